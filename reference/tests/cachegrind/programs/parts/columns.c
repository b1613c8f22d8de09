#include "grid.h"

int grid[SIDE][SIDE];

long by_columns(void) {
    long sum = 0;
    for (int column = 0; column < SIDE; column++)
        for (int row = 0; row < SIDE; row++)
            sum += cell(row, column) * (row + 1);
    return sum;
}
