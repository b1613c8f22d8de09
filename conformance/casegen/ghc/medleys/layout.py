"""Where the bytes lie: pieces in an address space, and the parts of an ELF file."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from casegen.ghc.medleys.dice import Dice
from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import Section, Segment
from casegen.ghc.packers.pieces import Pieces, Ranges
from casegen.ghc.packing import pack
from casegen.patches import patched

Bytes = dict[int, int]
"""Each byte by its address."""
BEFORE_HEADERS = 16
"""How far before the program headers a segment starts, if it is to load them."""


def line_up(dice: Dice, memory: Pieces, names: Iterable[str], around: int) -> None:
    """Put the pieces near each other, in any order, and across an address."""
    order = dice.shuffled(names)
    sizes = [memory.size(name) + dice.choice([0, 0, 0, 1, 3, 8]) for name in order]
    start = min(max(1, around - dice.below(sum(sizes))), 2**dice.bits - sum(sizes))
    for name, address in zip(order, accumulate(sizes, initial=start), strict=False):
        memory.move(name, address)


def landmarks(dice: Dice) -> list[int]:
    """The addresses at which a narrow or signed number, or a double, goes wrong."""
    return dice.shuffled(2**bit for bit in (0, 16, 31, 32, 53, 63, 64) if bit <= dice.bits)


def bytes_of(memory: Pieces, names: Iterable[str]) -> Bytes:
    return {
        at: byte
        for name in names
        for at, byte in enumerate(memory.packed(name), memory.number(name))
    }


def in_ranges(held: Bytes, cuts: Sequence[int]) -> Ranges:
    """A range starts after each gap, and at each cut. A cut that is there twice is an empty one."""
    runs: dict[int, bytearray] = {}
    for at in sorted(held):
        if at - 1 not in held or at in cuts:
            run = runs[at] = bytearray()
        run.append(held[at])
    empty = [(at, b"") for at in set(cuts) if cuts.count(at) > 1]
    return sorted([*((at, bytes(data)) for at, data in runs.items()), *empty])


class Scattered:
    """The layout of an image, which a damaged copy of the same pieces can be given too."""

    def __init__(self, dice: Dice, memory: Pieces) -> None:
        names, count = dice.shuffled(memory.addresses), dice.between(1, 3)
        for index, around in enumerate(landmarks(dice)[:count]):
            line_up(dice, memory, names[index::count], around)
        addresses = sorted(bytes_of(memory, names))
        ends = [memory.number(name) + memory.size(name) for name in names]
        self.garbage = {
            at: dice.choice([0, 0xEE])
            for end in ends[dice.below(3) :]
            for at in range(end, min(end + 8, 2**dice.bits))
        }
        self.cuts = dice.some(addresses, 0, 5) * dice.between(1, 2) + dice.some(addresses, 0, 5)
        self.reserved = dice.garbage(1)

    def ranges(self, memory: Pieces, hole: int = -1) -> Ranges:
        held = self.garbage | bytes_of(memory, memory.addresses)
        held.pop(hole, None)
        return in_ranges(held, self.cuts)

    def image(self, memory: Pieces, hole: int = -1) -> bytes:
        return patched(memory.image(self.ranges(memory, hole)), 11, self.reserved)


def elf_file(
    dice: Dice,
    kind: int,
    sections: Sequence[Section] = (),
    segments: Sequence[Segment] = (),
    entry: int = 0,
) -> bytes:
    """The contents and the two tables lie in any order, and the counts may be in section 0."""
    variant, is_wide = dice.variant, dice.bits == 64
    segment_size, section_size = (56, 64) if is_wide else (32, 40)
    is_extended = dice.one_in(4)
    count = len(sections) + 1 if sections or is_extended else 0
    parts = [bytes(segment_size * len(segments)), bytes(section_size * count)]
    parts += [x.data for x in segments]
    parts += [x.data * (x.type != elf_files.NOBITS) for x in sections]
    data, offsets = bytes(elf_files.header_size(variant)), [0] * len(parts)
    for index in dice.shuffled(range(len(parts))):
        data += dice.garbage(dice.choice([0, 0, 1, 8]))
        offsets[index] = len(data)
        data += parts[index]
    rows = b""
    for x, offset in zip(segments, offsets[2:], strict=False):
        size = len(x.data)
        if x.is_headers:
            offset, size = offsets[0] - BEFORE_HEADERS, BEFORE_HEADERS + len(parts[0])
        words = pack(variant, "5W", offset, x.address, dice.number(32), size, size + x.size)
        flags = pack(variant, "I", x.flags)
        rows += pack(variant, "I", x.type) + (flags + words if is_wide else words + flags)
        rows += pack(variant, "W", x.align)
    counts = (count, 0, len(segments)) if is_extended else (0, 0, 0)
    table = pack(variant, "IIWWWWIIWW", 0, 0, 0, 0, 0, *counts, 0, 0) * bool(count)
    for y, offset in zip(sections, offsets[2 + len(segments) :], strict=True):
        place, align = (y.address, offset, len(y.data)), dice.below(2)
        row_size = _row_size(y.type, dice.bits // 8)
        table += pack(
            variant, "IIWWWWIIWW", 0, y.type, y.flags, *place, y.link, y.info, align, row_size
        )
    ident = b"\x7fELF" + bytes([1 + is_wide, 1 + (variant == "s390x"), 1, dice.choice([0, 3])])
    header = pack(variant, "16sHHIW", ident, kind, elf_files.MACHINES[variant], 1, entry)
    header += pack(variant, "WW", offsets[0] * bool(segments), offsets[1] * bool(count))
    header += pack(variant, "IH", dice.choice([0, 0x5000400]), elf_files.header_size(variant))
    # A table that is not there may have rows of no size.
    many = 0xFFFF if is_extended and segments else len(segments)
    header += pack(variant, "HH", segment_size * bool(segments), many)
    header += pack(variant, "HHH", section_size * bool(count), count * (not is_extended), 0)
    return patched(patched(patched(data, offsets[0], rows), offsets[1], table), 0, header)


def _row_size(kind: int, word: int) -> int:
    symbols = dict.fromkeys((elf_files.SYMTAB, elf_files.DYNSYM), 8 + 2 * word)
    others = {elf_files.REL_TABLE: 2 * word, elf_files.RELA_TABLE: 3 * word}
    return (symbols | others | {elf_files.WIDE_INDICES: 4}).get(kind, 0)
