/* Reports on a tree with a stack below GC, a user's own GC, costs of exactly 1% and a tie. */
#include "Rts.h"
#include <stdio.h>
#include <unistd.h>

void reportCCSProfiling(void);

static CostCentre under = {.label = "under", .module = "M", .srcloc = "x"},
                  own = {.label = "GC", .module = "GC", .srcloc = "user.hs"},
                  one = {.label = "same", .module = "M", .srcloc = "x"},
                  other = {.label = "same", .module = "M", .srcloc = "y"};

static void charge(CostCentreStack *stack, StgWord ticks, StgWord64 words)
{
    stack->time_ticks = ticks;
    stack->mem_alloc = words;
}

int main(int argc, char **argv)
{
    RtsConfig config = defaultRtsConfig;
    config.rts_opts_enabled = RtsOptsAll;
    registerCcList((CostCentre *[]){&under, &own, &one, &other, NULL});
    hs_init_ghc(&argc, &argv, config);
    charge(CCS_MAIN, 2, 0);
    charge(CCS_GC, 1000, 1000);
    charge(pushCostCentre(CCS_GC, &under), 3, 0);
    charge(pushCostCentre(CCS_MAIN, &own), 0, 4);
    charge(CCS_PINNED, 195, 296);
    charge(CCS_IDLE, 2000, 0);
    charge(CCS_DONT_CARE, 0, 4000);
    charge(pushCostCentre(CCS_MAIN, &one), 0, 3);
    pushCostCentre(CCS_MAIN, &other);
    reportCCSProfiling();
    fflush(NULL);
    _exit(0);
}
