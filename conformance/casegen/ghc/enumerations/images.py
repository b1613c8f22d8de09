"""Small images: each byte of the header, each kind of piece at each end of memory, each variant."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from casegen.ghc.arithmetic import Report
from casegen.ghc.packers.pieces import Pieces, tree_pieces
from casegen.ghc.packing import VARIANTS, word_bits
from casegen.ghc.sweeps.sweep import Probe, Sweep
from casegen.ghc.sweeps.trees import Tree, lone
from casegen.patches import patched
from profspec.values.scalars import Json

_KINDS = ["CC_LIST", "stack 1", "stack 2", "cell 1.0", "cell 2.0", "centre 1", "centre 2"]
_KINDS += ["label 1", "srcloc 2"]
_LONGEST = 2**20


def _pair(variant: str) -> Json:
    """MAIN and a child, which has a back edge and an unlisted cost centre with an empty srcloc."""
    tree = Tree(variant)
    main = tree.leaf(None, "MAIN")
    tree.back_edges(tree.stack(main, tree.centre("f", "M", "", is_listed=False)), main)
    return tree.document()


def _apart(tree: Json) -> Pieces:
    return tree_pieces(tree, gap=8)


def _low(memory: Pieces, name: str) -> bytes:
    """Nothing lies below the piece."""
    return memory.move(name, 1).image(memory.ranges()[1:])


def _flipped(data: bytes, at: int, bit: int) -> bytes:
    return patched(data, at, bytes([data[at] ^ 1 << bit]))


def pieces(variant: str) -> Iterator[Probe]:
    """A record's size differs between variants, so each is asked."""
    tree = _pair(variant)
    yield Probe("GHC-POINTER", "a hole follows each piece", _apart(tree).image(), tree)
    for name in _KINDS[:-2]:
        yield Probe("GHC-POINTER", f"a hole cuts {name} short", _apart(tree).cut(name).image())
    data, top = _apart(tree).image(), 2 ** word_bits(variant)
    for key, at in {"start": 16, "cc_list": 24}.items():
        for byte, bit in (4, 0), (7, 7):
            what = f"bit {8 * byte + bit} of {key} is flipped"
            yield Probe("GHC-POINTER", what, _flipped(data, at + byte, bit))
    memory = _apart(tree)
    for what, more in {
        "an empty range starts where a full one does": [(top - 2, b"a"), (top - 2, b"")],
        "a range starts in the last byte of memory, and has two": [(top - 1, b"ab")],
    }.items():
        yield Probe("GHC-IMAGE-RANGES", what, memory.image(memory.ranges() + more))
    for at in (x for x in (2**32, 2**33 - 8, 2**63, 2**64 - 1) if x >= top):
        data = memory.image([*memory.ranges(), (at, b"a")])
        yield Probe("GHC-IMAGE-RANGES", f"a byte lies at {at:#x}", data)


def ends(variant: str) -> Iterator[Probe]:
    tree = _pair(variant)
    for name in _KINDS:
        yield Probe("GHC-POINTER", f"{name} is at the address 1", _low(_apart(tree), name), tree)
        memory = _apart(tree)
        data = memory.move(name, -memory.size(name)).image()
        yield Probe("GHC-IMAGE", f"{name} of a pair ends the address space", data, tree)


def round_addresses(variant: str) -> Iterator[Probe]:
    """The low half of every pointer is 0, so that a narrow test takes it for null."""
    for what, tree in {"a lone stack": lone(variant), "a pair": _pair(variant)}.items():
        memory = tree_pieces(tree)
        for index, name in enumerate(memory.addresses, 1):
            memory.move(name, index << word_bits(variant) // 2)
        yield Probe("GHC-POINTER", f"{what} lies at round addresses", memory.image(), tree)


def long_ranges(variant: str) -> Iterator[Probe]:
    memory = _apart(tree := lone(variant))
    for size in 2**8, 2**16:
        for start in size, size - 1:
            more = [(memory.base, bytes(size)), (memory.base + start, b"\0")]
            data, what = memory.image(memory.ranges() + more), f"{start} bytes into {size}"
            expected = tree if start == size else None
            yield Probe("GHC-IMAGE-RANGES", f"a range starts {what}", data, expected)


def header_bits(variant: str) -> Iterator[Probe]:
    memory = _apart(tree := _pair(variant))
    data = memory.image([*memory.ranges(), (2 ** word_bits(variant) - 2**25, b"a")])
    yield Probe("GHC-IMAGE", "the last range is unused", data, tree)
    flips = [(at, 5) for at in range(1, 5)]
    for at, bit in flips + [(at, bit) for at in (8, 9, 10) for bit in (2, 4, 7)]:
        what = f"bit {bit} of byte {at} of the header is flipped"
        yield Probe("GHC-IMAGE-HEADER", what, _flipped(data, at, bit))
    for key, at in {"the count of ranges": 12, "the last range's size": len(data) - 5}.items():
        for byte, bit in (1, 0), (2, 0), (3, 0), (3, 7):
            what = f"bit {8 * byte + bit} of {key} is flipped"
            yield Probe("GHC-IMAGE-BOUNDS", what, _flipped(data, at + byte, bit))
    for size in 8, 11, 16, 24, 32, 43:
        yield Probe("GHC-IMAGE-BOUNDS", f"only {size} bytes are there", data[:size])
    for what, more in {"an empty range": bytes(12), "a second image": data, "LF": b"\n"}.items():
        yield Probe("GHC-IMAGE-BOUNDS", f"{what} follows the image", data + more)


def twin_centres(variant: str) -> Iterator[Probe]:
    """Cost centres that differ only in their ids. One is on no stack, and two are unlisted."""
    tree = Tree(variant)
    for number in range(1, 5):
        tree.centre("f", is_listed=number < 3)
    tree.stack(tree.stack(tree.stack(None, 2), 3), 4)
    tree.back_edges(3, 1, 2)
    fresh = partial(tree_pieces, whole := tree.document())
    yield Probe("GHC-CENTRES", "four twins", fresh().image(), whole)
    for first, second in combinations(range(1, 5), 2):
        data = fresh().set(f"centre {second}", id=first).image()
        yield Probe("GHC-ID", f"twins {first} and {second} have one id", data)
    for cell, own in {"1.0": 3, "2.0": 4, "3.0": 2, "3.1": 3}.items():
        for other in (x for x in range(1, 5) if x != own):
            data = fresh().set(f"cell {cell}", cost_centre=f"centre {other}").image()
            yield Probe("GHC-CELL-KEY", f"the key of cell {cell} is twin {other}", data)
    for key in ("label", "module", "srcloc"):
        data = fresh().set("centre 1", **{key: 0}).image()
        yield Probe("GHC-POINTER", f"the {key} of an unused twin is null", data)


def strangers(op: str, variant: str) -> Iterator[Probe]:
    """Each operation that takes an image has to hold it to the format and variant asked for."""
    data, report = tree_pieces(tree := lone(variant)).image(), Report(tree, "p")
    answer = {"decode": tree, "run-report": report.text(), "json-report": report.json()}[op]
    yield Probe("GHC-TREE", "a lone stack", data, answer)
    for other in (x for x in VARIANTS if x != variant):
        yield Probe(
            "GHC-IMAGE-HEADER", f"a lone stack of {other}", tree_pieces(lone(other)).image()
        )
    yield Probe("GHC-IMAGE-HEADER", "a lone stack is called provenance", patched(data, 9, b"\2"))


def split_string(variant: str) -> Iterator[Probe]:
    tree = lone(variant)
    tree["cost_centres"][0]["srcloc"] = "x" * _LONGEST
    memory = tree_pieces(tree)
    *ranges, (at, text) = memory.ranges()
    data = memory.image([*ranges, (at, text[:-1]), (at + _LONGEST, b"\0")])
    what = "the longest string has its zero byte in the next range"
    yield Probe("GHC-LIMIT", what, data, Report(tree, "pa").json())


SWEEPS = [
    Sweep("decode", "ghc-memory", pieces, spread=1),
    Sweep("decode", "ghc-memory", ends, ["armhf", "s390x"]),
    Sweep("decode", "ghc-memory", round_addresses, ["x86_64", "i386"]),
    Sweep("decode", "ghc-memory", long_ranges, ["i386"]),
    Sweep("decode", "ghc-memory", header_bits, ["x86_64"]),
    Sweep("decode", "ghc-memory", twin_centres, ["s390x"]),
    *(
        Sweep(op, "ghc-memory", partial(strangers, op), spread=1)
        for op in ("decode", "run-report", "json-report")
    ),
    Sweep("json-report", "ghc-memory", split_string, ["i386"]),
]
