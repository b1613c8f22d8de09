#include <dlfcn.h>
#include <stdio.h>

#include "grid.h"

/* Each argument is a library. They are loaded in turn, and so at one address. */
int main(int count, char **words) {
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            grid[row][column] = cell(column, row) + count;
    long sum = by_columns() + from_library(100);
#ifdef PLUGINS
    for (int i = 1; i < count; i++) {
        void *library = dlopen(words[i], RTLD_NOW);
        sum += ((long (*)(int))dlsym(library, "plugin"))(50 * i);
        dlclose(library);
    }
#endif
    printf("%ld\n", sum);
}
