/* A position-independent stand-in for a profiled program, as Debian's profiled libraries cannot be
 * linked into one. It registers whatever is linked with it, and hangs the stacks below MAIN. */
#include "Rts.h"

CostCentre *CC_LIST;
CostCentre CC_MAIN[1] = {{.label = "MAIN", .module = "MAIN", .srcloc = "<built-in>"}};
CostCentreStack CCS_MAIN[1] = {{.cc = CC_MAIN}};
static int centres, stacks;

void registerCcList(CostCentre **list)
{
    for (; *list; CC_LIST = *list++) {
        (*list)->ccID = ++centres;
        (*list)->link = CC_LIST;
    }
}

void registerCcsList(CostCentreStack **list)
{
    for (; *list; list++) {
        CostCentreStack *stack = *list;
        IndexTable *cell = malloc(sizeof *cell);
        *cell = (IndexTable){.cc = stack->cc, .ccs = stack, .next = CCS_MAIN->indexTable};
        *stack = (CostCentreStack){.ccsID = ++stacks, .cc = stack->cc, .prevStack = CCS_MAIN,
                                   .root = stack, .depth = 1, .scc_count = 7, .mem_alloc = 5};
        CCS_MAIN->indexTable = cell;
    }
}

int main(void)
{
    registerCcList((CostCentre *[]){CC_MAIN, NULL});
    CCS_MAIN->root = CCS_MAIN;
    abort();
}
