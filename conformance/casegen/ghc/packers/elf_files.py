"""Small ELF files and archives, packed by hand, so that cases need hold none of GHC's libraries."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from casegen.ghc.packing import pack, word_bits

REL, EXEC, DYN, CORE = 1, 2, 3, 4
PROGBITS, SYMTAB, STRTAB, RELA_TABLE, NOBITS = 1, 2, 3, 4, 8
REL_TABLE, DYNSYM, WIDE_INDICES = 9, 11, 18
LOAD, NOTES = 1, 4
WRITE, ALLOC = 1, 2
LOCAL_OBJECT, SECTION_SYMBOL = 0x01, 0x03
UNDEFINED, GLOBAL_OBJECT, GLOBAL_FUNCTION = 0x10, 0x11, 0x12
ABSOLUTE = 0xFFF1
MACHINES = {"x86_64": 62, "i386": 3, "armhf": 40, "s390x": 22}


class Section(NamedTuple):
    type: int
    data: bytes
    flags: int = 0
    address: int = 0
    link: int = 0
    info: int = 0


class Segment(NamedTuple):
    type: int
    address: int
    data: bytes
    flags: int = 4
    size: int = 0
    """In memory, if that is more than `data`."""
    align: int = 4
    is_headers: bool = False
    """It maps the file's own headers, and has no `data`."""


class Symbol(NamedTuple):
    name: str
    section: int
    value: int
    size: int = 0
    info: int = GLOBAL_OBJECT


def header_size(variant: str) -> int:
    return 64 if word_bits(variant) == 64 else 52


def elf(
    variant: str,
    kind: int,
    sections: Sequence[Section] = (),
    segments: Sequence[Segment] = (),
    entry: int = 0,
    is_extended: bool = False,
) -> bytes:
    """Headers, segments, sections, then the section table. Sections are numbered from 1.

    If `is_extended`, the null section holds the numbers of sections and segments, as it must
    from 65,280 sections or 65,535 segments on.
    """
    is_wide = word_bits(variant) == 64
    segment_size, section_size = (56, 64) if is_wide else (32, 40)
    start, body, rows = header_size(variant) + segment_size * len(segments), bytearray(), b""
    for x in segments:
        fields = (start + len(body), x.address, 0, len(x.data), max(x.size, len(x.data)))
        fields = (0, x.address, 0, start, start) if x.is_headers else fields
        flags, words = pack(variant, "I", x.flags), pack(variant, "5W", *fields)
        middle = flags + words if is_wide else words + flags
        rows += pack(variant, "I", x.type) + middle + pack(variant, "W", x.align)
        body += x.data
    count = len(sections) + 1 if sections or is_extended else 0
    counts = (count, 0, len(segments)) if is_extended else (0, 0, 0)
    table = pack(variant, "IIWWWWIIWW", 0, 0, 0, 0, 0, *counts, 0, 0) if count else b""
    headers = []
    for y in sections:
        place = (y.address, start + len(body), len(y.data))
        headers.append(
            pack(variant, "IIWWWWIIWW", 0, y.type, y.flags, *place, y.link, y.info, 1, 0)
        )
        body += y.data
    ident = b"\x7fELF" + bytes([1 + is_wide, 1 + (variant == "s390x"), 1])
    offsets = header_size(variant) if segments else 0, start + len(body) if count else 0
    sizes = (
        header_size(variant),
        segment_size,
        0xFFFF if is_extended and segments else len(segments),
        section_size,
        count * (not is_extended),
    )
    header = pack(
        variant, "16sHHIWWWI6H", ident, kind, MACHINES[variant], 1, entry, *offsets, 0, *sizes, 0
    )
    return header + rows + body + table + b"".join(headers)


def symbol_table(variant: str, symbols: Iterable[Symbol]) -> tuple[bytes, bytes]:
    """The table, which starts with the null symbol, and its strings."""
    table, names = bytearray(), bytearray()
    for x in [Symbol("", 0, 0, 0, 0), *symbols]:
        place = pack(variant, "WW", x.value, x.size)
        kind = pack(variant, "BBH", x.info, 0, x.section)
        rest = kind + place if word_bits(variant) == 64 else place + kind
        table += pack(variant, "I", len(names)) + rest
        names += x.name.encode() + b"\0"
    return bytes(table), bytes(names)


def note(variant: str, owner: bytes, kind: int, data: bytes, align: int = 4) -> bytes:
    head = pack(variant, "III", len(owner) + 1, len(data), kind) + owner + b"\0"
    return b"".join(part + bytes(-len(part) % align) for part in (head, data))


def archive(members: Iterable[tuple[str, bytes]]) -> bytes:
    return b"!<arch>\n" + b"".join(
        f"{name:16}{0:<12}{0:<6}{0:<6}{644:<8}{len(data):<10}`\n".encode()
        + data
        + b"\n" * (len(data) % 2)
        for name, data in members
    )
