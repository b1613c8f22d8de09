enum { SIDE = 96 };
extern int grid[SIDE][SIDE];
long by_columns(void);
long from_library(int count);

static inline int cell(int row, int column) {
    return grid[row][column];
}
