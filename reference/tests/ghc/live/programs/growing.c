/* Has the runtime add two stacks for each byte that it reads, and echoes the byte. One goes below
   the last such stack, and one anywhere. Stack N has the label N, and N entries. */
#include "Rts.h"
#include <unistd.h>

enum { MOST = 100000 };
static CostCentre centres[MOST];
static CostCentreStack *stacks[MOST];
static char labels[MOST][8];
static int count = 1;

static void grow(CostCentreStack *parent)
{
    sprintf(labels[count], "%d", count);
    centres[count] = (CostCentre){.label = labels[count], .module = "Grow", .srcloc = "<grow>"};
    registerCcList((CostCentre *[]){&centres[count], NULL});
    stacks[count] = pushCostCentre(parent, &centres[count]);
    stacks[count]->scc_count = count;
    count++;
}

int main(int argc, char **argv)
{
    hs_init_with_rtsopts(&argc, &argv);
    stacks[0] = CCS_MAIN;
    for (char byte; count < MOST - 2 && read(0, &byte, 1) == 1;) {
        grow(stacks[count > 1 ? count - 2 : 0]);
        grow(stacks[rand() % count]);
        if (write(1, &byte, 1) < 1)
            break;
    }
    hs_exit();
}
