/* Each macro makes the run something other than one process that exits. */
#include "rt.h"
static inline long call(long number, const void *first, const void *second) {
    long r;
    register long fourth __asm__("r10") = 0;
    __asm__ volatile("syscall" : "=a"(r) : "0"(number), "D"(first), "S"(second), "d"(0L), "r"(fourth)
                     : "rcx", "r11", "memory");
    return r;
}
enum { PAUSE = 34, FORK = 57, EXECVE = 59, WAIT4 = 61 };
volatile int cells[4];
void run(void) {
    cells[0] = 1;
#ifdef FORKS
    if (call(FORK, 0, 0)) { call(WAIT4, (void *)-1, 0); return; }
#endif
    cells[1] = cells[0];
#ifdef EXECS
    static const char *const arguments[] = {"true", 0};
    call(EXECVE, "/bin/true", arguments);
#endif
#ifdef FAULTS
    int zero = cells[3];
    KEEP(zero);
    cells[2] = cells[1] / zero;
#endif
#ifdef WAITS
    call(PAUSE, 0, 0);
#endif
}
