"""Write a version 49 class that uses jsr/ret, which javac no longer emits.

Usage: make_jsr_class.py NAME SITES DIR.  NAME.sub(int) calls one subroutine from SITES places; run() calls it 20000 times."""

import struct, sys

name, sites, out = sys.argv[1], int(sys.argv[2]), sys.argv[3]
pool = []


def add(b):
    pool.append(b)
    return len(pool)


def utf(s):
    return add(b"\1" + struct.pack(">H", len(s)) + s.encode())


def cls(s):
    return add(b"\7" + struct.pack(">H", utf(s)))


def ref(c, n, d):
    return add(b"\x0a" + struct.pack(">HH", c, add(b"\x0c" + struct.pack(">HH", utf(n), utf(d)))))


this, obj, runnable, code_name = (
    cls(name),
    cls("java/lang/Object"),
    cls("java/lang/Runnable"),
    utf("Code"),
)


def method(flags, n, d, code):
    body = struct.pack(">HHI", 2, 2, len(code)) + code + b"\0\0\0\0"
    return struct.pack(">HHHHHI", flags, utf(n), utf(d), 1, code_name, len(body)) + body


sub = b"".join(b"\xa8" + struct.pack(">h", 3 * (sites - i) + 2) for i in range(sites))  # jsr ...
sub += b"\x1a\xac" + b"\x4c\x84\0\1\xa9\1"  # iload_0 ireturn; astore_1 iinc ret
run = (
    b"\x03\x3c\x1b\xb8"
    + struct.pack(">H", ref(this, "sub", "(I)I"))
    + b"\x57\x84\1\1\x1b\x11\x4e\x20\xa1\xff\xf4\xb1"
)
ms = [
    method(
        1, "<init>", "()V", b"\x2a\xb7" + struct.pack(">H", ref(obj, "<init>", "()V")) + b"\xb1"
    ),
    method(9, "sub", "(I)I", sub),
    method(1, "run", "()V", run),
]
with open(f"{out}/{name}.class", "wb") as f:
    f.write(
        struct.pack(">IHHH", 0xCAFEBABE, 0, 49, len(pool) + 1)
        + b"".join(pool)
        + struct.pack(">7H", 0x21, this, obj, 1, runnable, 0, len(ms))
        + b"".join(ms)
        + b"\0\0"
    )
