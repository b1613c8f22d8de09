#include <algorithm>
#include <map>
#include <string>
#include <vector>

struct Shape {
    virtual ~Shape() {}
    virtual int area(int side) const = 0;
};

struct Square : Shape {
    int area(int side) const override {
        if (side == 50) throw side;
        return side * side;
    }
};

int main() {
    std::map<std::string, int> seen;
    std::vector<int> areas;
    Shape *shape = new Square;
    for (int i = 0; i < 60; i++) {
        try {
            areas.push_back(shape->area(i * 37 % 60));
        } catch (int side) {
            seen[std::to_string(side)]++;
        }
    }
    std::sort(areas.begin(), areas.end(), [](int a, int b) { return a > b; });
    delete shape;
}
