"""The image that holds `ghc-memory` and `ghc-ipe`, and any piece of it that a pointer leads to."""

from collections.abc import Callable, Iterator

from casegen.ghc.packers.pieces import Pieces
from casegen.ghc.packing import VARIANTS, pack, word_bits
from casegen.ghc.sweeps.sweep import Probe, high_bits
from casegen.patches import patched
from profspec.values.scalars import Json

Fresh = Callable[[], Pieces]
"""Gives the undamaged pieces, anew each time."""


def odd_images(fresh: Fresh, expected: Json, last: str) -> Iterator[Probe]:
    """`last` is a piece to put at the top of the address space."""
    memory = fresh()
    single = [(at + i, data[i : i + 1]) for at, data in memory.ranges() for i in range(len(data))]
    yield Probe("GHC-IMAGE", "a range for each byte", memory.image(single), expected)
    top = min(2 ** word_bits(memory.variant), 2**64 - 1)
    spaced = [each for at, data in memory.ranges() for each in ((at, b""), (at, data))]
    data = memory.image([*spaced, (top, b"")])
    yield Probe("GHC-IMAGE-RANGES", "empty ranges, the last at the top", data, expected)
    data = fresh().move(last, -memory.size(last)).image()
    yield Probe("GHC-IMAGE", f"{last} ends the address space", data, expected)


def damaged_images(memory: Pieces) -> Iterator[Probe]:
    data, ranges, top = memory.image(), memory.ranges(), 2 ** word_bits(memory.variant)
    header = {f"byte {at} of the magic differs": (at, data[at] ^ 0x20) for at in (0, 5, 6, 7)}
    header |= {f"version {x}": (8, x) for x in (0, 2, 129)}
    header |= {f"content {x}": (9, x) for x in (0, 4, 2 if memory.content == 1 else 1)}
    own = VARIANTS.index(memory.variant) + 1
    header |= {f"target {x}": (10, x) for x in range(6) if x != own}
    for what, (at, byte) in header.items():
        yield Probe("GHC-IMAGE-HEADER", what, patched(data, at, bytes([byte])))

    spare = memory.image([*ranges, (top - 2, b"ab")])
    for what, damaged in {
        "a range too many is counted": patched(data, 12, pack("i386", "I", len(ranges) + 1)),
        "2^16 ranges too many are counted": patched(data, 14, b"\1"),
        "an unused range is not counted": patched(spare, 12, data[12:16]),
        "an unused range lacks a byte": spare[:-1],
        "an unused range lacks its length": memory.image([*ranges, (top - 2, b"")])[:-1],
        "a zero follows the ranges": data + b"\0",
    }.items():
        yield Probe("GHC-IMAGE-BOUNDS", what, damaged)

    (middle, text), (last, tail) = ranges[2], ranges[-1]
    overlap = (middle + len(text) - 1, text[-1:])
    for what, wrong in {
        "the first two ranges share a byte": [(0, b"\xee"), *ranges],
        "two middle ranges share a byte": [*ranges[:3], overlap, *ranges[3:]],
        "the last range is there twice": [*ranges, ranges[-1]],
        "an empty range starts inside the last": [*ranges, (last + len(tail) - 1, b"")],
        "an empty range is first and highest": [(top - 1, b""), *ranges],
        "an empty range in the middle is too high": [*ranges[:3], (top - 1, b""), *ranges[3:]],
        "an empty range in the middle is too low": [*ranges[:3], (0x1000, b""), *ranges[3:]],
        "a range starts a byte below an empty one": [*ranges, (top - 2, b""), (top - 3, b"a")],
        "two empty ranges are out of order": [*ranges, (top - 2, b""), (top - 3, b"")],
        "a low range follows a high one": [*ranges, (0x1000, b"a")],
        "a range follows one that ends at the top": [*ranges, (top - 1, b"a"), (top - 1, b"a")],
        "a range ends a byte past the top": [*ranges, (top - 1, b"ab")],
        "a range ends past 2^64": [*ranges, (2**64 - 2, b"abc")],
    }.items():
        yield Probe("GHC-IMAGE-RANGES", what, memory.image(wrong))
    if top == 2**32:
        wrong = [*ranges, (top + 1, b"")]
        yield Probe("GHC-IMAGE-RANGES", "an empty range past the top", memory.image(wrong))
    for key, at in {"start": 16, "cc_list": 24}.items():
        if key == "start" or memory.content == 1:
            flipped = bytes([data[at + 4] ^ 2])
            yield Probe("GHC-POINTER", f"{key} is 2^33 off", patched(data, at + 4, flipped))


def damaged_pieces(fresh: Fresh, name: str) -> Iterator[tuple[str, Pieces]]:
    """A reader that lacks the one test still finds the piece's bytes, or all that it uses."""
    yield f"{name} is at the address 0", fresh().move(name, 0)
    yield f"{name} lacks its last byte", fresh().cut(name)
    yield f"{name} wraps past the top", fresh().move(name, 1 - fresh().size(name))


def wild_pointers(fresh: Fresh, name: str, key: str) -> Iterator[tuple[str, Pieces]]:
    bit = high_bits(fresh().variant)[0]
    yield f"{key} of {name} is 2^{bit} off", fresh().flip(name, key, bit)
    # Only the nearest range below shows a reader that narrows the offset into it.
    memory = fresh()
    if isinstance(target := memory.values[name][key], str):
        half = word_bits(memory.variant) // 2
        memory.move(target, memory.base).set(name, **{key: memory.base + 2**half})
        yield f"{key} of {name} is 2^{half} past the last range", memory
