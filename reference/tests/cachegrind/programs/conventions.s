# Each paragraph puts one question to Valgrind about names or lines.
    .macro symbol name, size, type=function, binding=globl
    .\binding "\name"
    .type "\name", @\type
    .size "\name", \size
"\name":
    .endm
    .macro code file, line, size
    .loc \file \line
    .rept \size
    nop
    .endr
    .endm
    .macro named name
    symbol "\name", 1, function, local
    code 1 99 1
    .endm

    .file 1 "here.c"
    .file 2 "/absolute/a.h"
    .file 3 "relative/../r.h"
    .file 4 "/top.h"
    .data # Valgrind reads no symbols from a file with no data.
    .quad 1
    .text

    symbol _start, 1
    code 1 1 1

# Aliases.
    symbol bbb, 2; symbol aaa, 2; symbol a_long, 2
    code 2 2 2
    symbol strong, 2; symbol wk, 2, function, weak
    code 3 3 2
    symbol global, 2; symbol lo, 2, function, local
    code 4 4 2
    symbol MPI_x, 2; symbol PMPI_x, 2
    code 1 5 2
    symbol vv, 1; named vw@LONG
    symbol xy, 1; named xyz@L

# Symbols that overlap.
    symbol outer, 10
    code 1 6 2
    symbol inner, 3
    code 1 7 8
    symbol big, 6; symbol smaller, 2
    code 1 8 6
    symbol first, 4
    code 1 9 2
    symbol second, 4
    code 1 9 4

# Symbols that are not plainly functions.
    symbol no_size, 0
    code 1 10 2
    symbol no_type, 2, notype
    code 1 11 2
    symbol object, 2, object
    code 1 12 2

# Long rows, a huge line number, one line number in two files, and a row that is no statement.
    symbol rows, 14210
    code 1 13 4095
    code 1 14 4096
    code 1 15 3000
    code 2 15 3000
    code 1 1048575 1
    code 1 1048576 2
    code 1 16 3
    code 2 16 4
    .loc 1 17 is_stmt 0
    nop

# Names that are rewritten, and some like them that are not.
    named __libc_start_main
    named __libc_start_main.cold
    named __libc_start_call_main
    named __libc_start_call_main.cold
    named generic_start_main
    named _Z1fi.cold
    named _Z1gSs
    named _Z1gi@V1
    named _GLOBAL__sub_I__Z1fv
    named _ZN3old4rust17h0123456789abcdefE
    named _RNvCs1234_3new4rust
    jmp elsewhere

    .section .elsewhere, "ax"
    symbol elsewhere, 9
    .loc 1 18
    mov $60, %eax
    xor %edi, %edi
    syscall
