"""Both sides of each limit whose valid side is small enough to send. Sizes know no target."""

from collections.abc import Iterator

from casegen.ghc.arithmetic import Report
from casegen.ghc.packers.elf_files import ABSOLUTE, Symbol, archive
from casegen.ghc.packers.linkable import TEXT, Headers, Link, Place
from casegen.ghc.packers.pieces import STRINGS, tree_pieces
from casegen.ghc.packing import pack
from casegen.ghc.sweeps import provenance, scripts, trees
from casegen.ghc.sweeps.objects import Small
from casegen.ghc.sweeps.sweep import Probe, Sweep
from casegen.ghc.sweeps.symbols import Listing
from casegen.patches import patched

_LONGEST = 2**20
_TOO_LONG = "é".encode() * (_LONGEST // 2) + b"x\0"
"""It is a byte too long, though it has far fewer characters."""
_MANY = {"one string is used 257 times": [1] * 257, "64 tails of a string": list(range(1, 129, 2))}
"""Offsets in that string, whose tails pass the limit on all strings or on distinct ones."""


def in_trees(variant: str) -> Iterator[Probe]:
    def image(names: list[str], offsets: list[int]) -> bytes:
        memory = tree_pieces(tree)
        memory.put_bytes("long", _TOO_LONG)
        for number, (name, offset) in enumerate(zip(names, offsets, strict=False), 1):
            memory.set(f"centre {number}", **{name: memory.addresses["long"] + offset})
        return memory.image()

    made = trees.Tree(variant)
    made.leaf(None, "MAIN")
    for _ in range(256):
        made.centre()
    tree = made.document()
    yield Probe("GHC-LIMIT", "a long string that nothing points at", image([], []), tree)
    for key in STRINGS:
        yield Probe("GHC-LIMIT", f"the {key} is a byte too long", image([key], [0]))
    for what, offsets in _MANY.items():
        yield Probe("GHC-LIMIT", what, image(["label"] * 257, offsets))


def in_nodes(variant: str) -> Iterator[Probe]:
    meaning = provenance.node(variant, count=257)

    def image(offsets: dict[tuple[int, str], int]) -> bytes:
        return provenance.pieces(meaning, _TOO_LONG, offsets=offsets).image()

    yield Probe("GHC-LIMIT", "a long string that no offset leads to", image({}), meaning)
    for place in (-1, "unit"), (-1, "module"), *((1, key) for key in provenance.TEXTS):
        yield Probe("GHC-LIMIT", f"the {place[1]} is a byte too long", image({place: 0}))
    for what, offsets in _MANY.items():
        yield Probe("GHC-LIMIT", what, image({(i, "label"): x for i, x in enumerate(offsets)}))


def in_frames(variant: str) -> Iterator[Probe]:
    meaning = provenance.node(variant, is_compressed=True)

    def image(size: int) -> bytes:
        """The string table is filled up to this size with blocks that repeat one byte."""

        def frame(data: bytes) -> bytes:
            start = provenance.raw_frame(data)[:5] + pack("i386", "I", size)
            full, rest = divmod(size - len(data), 2**17)
            heads = [2**17 << 3 | 2] * full + [rest << 3 | 3]
            runs = b"".join(head.to_bytes(3, "little") + b"x" for head in heads)
            return start + (len(data) << 3).to_bytes(3, "little") + data + runs

        memory = provenance.pieces(meaning, frames={"strings": frame})
        return memory.set("node", len_strings=size).image()

    most, parts = 2**24 + 32 * len(image(2**24 + 2**15)), ["compression"]
    yield Probe("GHC-LIMIT", "a table unpacks to the limit", image(most), meaning, parts=parts)
    yield Probe("GHC-LIMIT", "a table unpacks to a byte more", image(most + 1))


def in_objects(variant: str) -> Iterator[Probe]:
    def fresh() -> tuple[Small, Place]:
        file = Small(variant)
        return file, file.put(_TOO_LONG, TEXT)

    yield fresh()[0].probe("GHC-LIMIT", "a long string that nothing points at")
    for key in STRINGS:
        file, long = fresh()
        yield Probe("GHC-LIMIT", f"the {key} is a byte too long", file.pointed(key, Link(long)))
    for what, offsets in _MANY.items():
        file, long = fresh()
        for index, offset in enumerate(offsets):
            file.name(f"M_{index}_cc", file.centre(Link(long, offset), file.usual, file.usual))
        yield Probe("GHC-LIMIT", what, file.to_bytes())
    file = Small(variant)
    file.name("x" * 2**17, Place(ABSOLUTE, 0))
    file.symbols += [file.symbols[-1]._replace(name="")] * 200
    data, size = file.to_bytes(), 24
    # The last symbol is the undefined `f`.
    last = sum(Headers(variant, data).get(key, 4) for key in ("offset", "size")) - size
    long_symbol = data[last - 201 * size : last - 200 * size]
    data = patched(data, last - 200 * size, long_symbol * 200)
    yield Probe("GHC-LIMIT", "200 symbols share a long name", data)


def in_symbols(variant: str) -> Iterator[Probe]:
    """A document's symbols are among its strings, and an archive's members share the limits."""

    def named(size: int) -> Probe:
        file = Listing(variant)
        file.add_centre(f"{'M' * (size - 3)}_cc")
        return file.probe("GHC-LIMIT", f"a symbol of {size} bytes")

    yield named(_LONGEST)
    yield named(_LONGEST + 1)._replace(expected=None)
    file = Listing(variant)
    long = file.string(_TOO_LONG[1:-1])
    for index in range(43):
        file.name(f"M_{index}_cc", file.centre(long, long, long))
    data = archive([("a.o/", file.to_bytes())] * 2)
    yield Probe("GHC-LIMIT", "two members use a string 129 times each", data, parts=["archives"])
    file = Listing(variant)
    file.symbols += [Symbol("", ABSOLUTE, 0)] * 2**16
    file.add_stack("M_cc_ccs")
    yield file.probe("GHC-OBJECT-RECORDS", "a relocation has a symbol past 2^16")


def long_names(variant: str) -> Iterator[Probe]:
    """Read, and written too: a writer's offsets then pass 2^16."""
    meaning = provenance.node(variant, module="x" * _LONGEST)
    yield Probe("GHC-LIMIT", "the longest module", provenance.pieces(meaning).image(), meaning)


def long_frames(variant: str) -> Iterator[Probe]:
    sent = provenance.node(variant, module="x" * 2**18, is_compressed=True)
    what = "strings that fill three blocks"
    yield Probe("GHC-IPE-COMPRESSED", what, None, sent, {"document": sent}, ["compression"])


def long_labels(variant: str) -> Iterator[Probe]:
    label, tree = "é" * (_LONGEST // 2), scripts.with_children(variant, [{"scc_count": 1}])
    yield scripts.run(
        "the longest label", "GHC-LIMIT", [f"cc {label}", f"scc {label} 1 0"], tree, [0]
    )
    yield Probe("GHC-LIMIT", "a label is a byte too long", input={"script": f"cc {label}x"})


def deep_trees(variant: str) -> Iterator[Probe]:
    tree = trees.chain(variant, 12_000)
    memory = tree_pieces(tree)
    ranges = memory.ranges()[1:]
    data = memory.image([(ranges[0][0], b"".join(data for _, data in ranges))])
    yield Probe("GHC-TREE", "a tree of depth 12,000", data, Report(tree, "pa").json())


def long_scripts(variant: str) -> Iterator[Probe]:
    tree = scripts.with_children(variant, [{"scc_count": 100_000}])
    lines = ["cc c0", "# no step", *["scc c0 1 0"] * 100_000]
    yield (probe := scripts.run("100,000 steps", "GHC-LIMIT", lines, tree, [0] * 100_000))
    given = probe.input | {"script": probe.input["script"] + "\nset MAIN"}
    yield Probe("GHC-LIMIT", "100,001 steps", input=given)
    # Slot 0 has 20 cost centres below a CAF. To enter it from a new pair makes 20 stacks.
    lines = ["caf k", "set k", *(f"cc f{i}\nscc f{i} 0 1" for i in range(20)), "save 0"]
    lines += [f"cc c{i}" for i in range(100)]
    count = 22
    for first in range(100):
        lines += ["set MAIN", f"scc c{first} 0 1", "save 1"]
        count += 1
        for second in (each for each in range(100) if each != first):
            if room := 200_001 - count - (99 - first):
                lines += ["restore 1", f"scc c{second} 0 1", *["enter 0"] * (room > 120)]
                count += 21 if room > 120 else 1
    assert count == 200_001
    yield Probe("GHC-LIMIT", "200,001 stacks", input={"script": "\n".join(lines), "report": "p"})


SWEEPS = [
    Sweep("decode", "ghc-memory", in_trees, ["x86_64"]),
    Sweep("decode", "ghc-ipe", in_nodes, ["x86_64"]),
    Sweep("decode", "ghc-ipe", in_frames, ["x86_64"]),
    Sweep("decode", "ghc-object", in_objects, ["x86_64"]),
    Sweep("decode", "ghc-object", in_symbols, ["i386"]),
    Sweep("decode", "ghc-ipe", long_names, ["i386"]),
    Sweep("encode", "ghc-ipe", long_frames, ["s390x"]),
    Sweep("run-stacks", "ghc-memory", long_labels, ["i386"]),
    Sweep("json-report", "ghc-memory", deep_trees, ["x86_64"]),
    Sweep("run-stacks", "ghc-memory", long_scripts, ["i386"]),
]
