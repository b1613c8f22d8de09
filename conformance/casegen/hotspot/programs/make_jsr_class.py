"""Write a class of version 49 that uses jsr and ret, which javac no longer emits.

Usage: make_jsr_class.py NAME SITES DIR. NAME.sub(int) calls one subroutine from SITES places, and
run() calls it 20000 times.
"""

import struct
import sys
from pathlib import Path

pool: list[bytes] = []


def constant(entry: bytes) -> int:
    pool.append(entry)
    return len(pool)


def text(value: str) -> int:
    return constant(b"\1" + struct.pack(">H", len(value)) + value.encode())


def class_named(name: str) -> int:
    return constant(b"\7" + struct.pack(">H", text(name)))


def reference(holder: int, name: str, descriptor: str) -> bytes:
    signature = constant(b"\x0c" + struct.pack(">HH", text(name), text(descriptor)))
    return struct.pack(">H", constant(b"\x0a" + struct.pack(">HH", holder, signature)))


def method(flags: int, name: str, descriptor: str, code: bytes) -> bytes:
    body = struct.pack(">HHI", 2, 2, len(code)) + code + bytes(4)
    head = flags, text(name), text(descriptor), 1, text("Code"), len(body)
    return struct.pack(">HHHHHI", *head) + body


def class_file(name: str, sites: int) -> bytes:
    this, parent, runnable = map(class_named, (name, "java/lang/Object", "java/lang/Runnable"))
    calls = b"".join(b"\xa8" + struct.pack(">h", 3 * (sites - i) + 2) for i in range(sites))
    # iload_0, ireturn; then the subroutine: astore_1, iinc, ret
    sub = calls + b"\x1a\xac\x4c\x84\0\1\xa9\1"
    loop_end = b"\x57\x84\1\1\x1b\x11\x4e\x20\xa1\xff\xf4\xb1"
    methods = [
        method(1, "<init>", "()V", b"\x2a\xb7" + reference(parent, "<init>", "()V") + b"\xb1"),
        method(9, "sub", "(I)I", sub),
        method(1, "run", "()V", b"\x03\x3c\x1b\xb8" + reference(this, "sub", "(I)I") + loop_end),
    ]
    start = struct.pack(">IHHH", 0xCAFEBABE, 0, 49, len(pool) + 1)
    members = struct.pack(">7H", 0x21, this, parent, 1, runnable, 0, len(methods))
    return b"".join([start, *pool, members, *methods, bytes(2)])


if __name__ == "__main__":
    Path(sys.argv[3], f"{sys.argv[1]}.class").write_bytes(class_file(sys.argv[1], int(sys.argv[2])))
