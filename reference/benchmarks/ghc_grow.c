/* Makes the real runtime grow a tree of $STACKS stacks, then stops for a core to be taken. */
#include "Rts.h"

enum { FAN = 8, LEVELS = 8 };
static CostCentre centres[LEVELS][FAN];

int main(int argc, char **argv)
{
    long count = atol(getenv("STACKS"));
    CostCentreStack **stacks = calloc(count, sizeof *stacks);
    for (int i = 0; i < LEVELS * FAN; i++) {
        CostCentre *centre = &centres[i / FAN][i % FAN];
        *centre = (CostCentre){.label = "f", .module = "Grow", .srcloc = "<grow>"};
        registerCcList((CostCentre *[]){centre, NULL});
    }
    hs_init(&argc, &argv);
    stacks[0] = CCS_MAIN;
    for (long i = 1; i < count; i++) {
        CostCentreStack *parent = stacks[(i - 1) / FAN];
        stacks[i] = pushCostCentre(parent, &centres[parent->depth][i % FAN]);
        stacks[i]->scc_count = stacks[i]->mem_alloc = i % 1000;
    }
    abort();
}
