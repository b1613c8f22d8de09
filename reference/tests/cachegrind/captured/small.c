/* small was built with: gcc -g -O0 -nostdlib -static-pie -Wl,-z,noseparate-code
       -fdebug-prefix-map=$PWD=/src small.c -o small
   small.lackey is its log under -v -v, less most messages. small.out is from Cachegrind 3.19. */
long table[256] = {1};

static long walk(int step) {
    long sum = 0;
    for (int i = 0; i < 4; i++)
        sum += table[i * step]++;
    return sum;
}

void _start(void) {
    walk(1);
    walk(64);
    __asm__("syscall" : : "a"(60), "D"(0));
}
