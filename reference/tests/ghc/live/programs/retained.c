/* Prints a closure's header, the mark that the runtime has in use, and the address that is left
 * without that mark, with the label of the first retainer in the set there. */
#include "Rts.h"
#include <stdio.h>

#if __GLASGOW_HASKELL__ >= 902
#define flip g_retainerTraverseState /* The mark is the first word of that structure. */
#endif
extern StgWord flip;
enum { FIRST_RETAINER = 4 }; /* In words. The runtime does not install the set's header. */

void print_retainer(StgStablePtr kept)
{
    const StgClosure *closure = UNTAG_CLOSURE((StgClosure *)deRefStablePtr(kept));
    CostCentreStack **set = (CostCentreStack **)(closure->header.prof.hp.ldvw ^ flip);
    for (size_t i = 0; i < sizeof(StgHeader); i++)
        printf("%02x", ((const unsigned char *)closure)[i]);
    printf(" %d %p %s\n", (int)flip, (void *)set, set[FIRST_RETAINER]->cc->label);
}
