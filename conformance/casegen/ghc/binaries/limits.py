"""Both sides of the limits that grow with the input, met to the byte by tails of one string."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product

from casegen.builder import Cases
from casegen.ghc.arithmetic import Report
from casegen.ghc.binaries.process import PAGE, Process
from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import LOAD, REL, Section, Segment, Symbol, archive
from casegen.ghc.packers.linkable import TEXT, Headers, Link
from casegen.ghc.packers.pieces import STRINGS, tree_pieces
from casegen.ghc.packing import CENTRE, pack
from casegen.ghc.sweeps import provenance, trees
from casegen.ghc.sweeps.sweep import Probe, Sweep
from casegen.ghc.sweeps.symbols import Listing
from casegen.patches import patched
from profspec.values.scalars import Json

_LONG = 100_000
_TEXT = b"y" * _LONG + b"\0"
_TAILS = 225
"""Enough to pass the limit of an input that is little more than that text."""
_SYMBOL_COST = 64
_PARTS = ["archives"]


def _allowance(data: bytes) -> int:
    return 2**24 + 32 * len(data)


def _tails(total: int) -> list[int]:
    """The sizes of tails that differ and add up to the total, and then repeats of the last."""
    sizes: list[int] = []
    while total:
        sizes.append(min(total, _LONG - len(sizes)))
        total -= sizes[-1]
    assert len(sizes) < _TAILS
    return sizes + sizes[-1:] * (_TAILS - len(sizes))


def _filled(make: Callable[[list[int]], bytes], others: Iterable[str], excess: int) -> list[int]:
    """The tails that bring the distinct strings, with these others, so far past the limit."""
    return _tails(_allowance(make([0] * _TAILS)) + excess - sum(map(len, set(others))))


def in_archives(variant: str) -> Iterator[Probe]:
    """Both members have the same symbols, and one symbol is a label too. Each counts once."""

    def member(sizes: list[int]) -> Probe:
        file = Listing(variant)
        long, label = file.put(_TEXT * bool(sizes), TEXT), file.string(b"M_cc")
        centre = file.name("M_cc", file.centre(label, label, label))
        file.expect_centre(centre, "M_cc", *["M_cc"] * 3)
        for index in range(0, len(sizes), 3):
            three = sizes[index : index + 3]
            place = file.name("M_y_cc", file.centre(*(Link(long, _LONG - x) for x in three)))
            file.expect_centre(place, "M_y_cc", *("y" * x for x in three))
        stack = file.name("M_cc_ccs", file.stack(Link("elsewhere")))
        file.found["stacks"].append((stack, {"symbol": "M_cc_ccs", "cost_centre": "elsewhere"}))
        file.add_closure("M_closure", (Link("f"), Link("CCS_DONT_CARE")), ("f", "CCS_DONT_CARE"))
        return file.probe("GHC-LIMIT", "")

    def joined(sizes: list[int]) -> bytes:
        return archive(("a.o/", member(x).data or b"") for x in (sizes, []))

    others = ["M_cc", "M_y_cc", "M_cc_ccs", "elsewhere", "M_closure", "f", "CCS_DONT_CARE"]
    sizes = _filled(joined, others, 0)
    first, second = member(sizes).expected, member([]).expected
    lists = {key: first[key] + second[key] for key in Listing(variant).found}
    what = "the distinct strings of two members"
    yield Probe("GHC-LIMIT", f"{what} reach the limit", joined(sizes), first | lists, None, _PARTS)
    data = joined(_filled(joined, others, 1))
    yield Probe("GHC-LIMIT", f"{what} are a byte too many", data, parts=_PARTS)


def in_trees(variant: str) -> Iterator[Probe]:
    def tree(sizes: list[int]) -> Json:
        made = trees.Tree(variant)
        made.leaf(None, "MAIN", "MAIN", "MAIN")
        for index in range(0, _TAILS, 3):
            made.centre(*("y" * x for x in sizes[index : index + 3]))
        return made.document()

    def image(sizes: list[int]) -> bytes:
        memory = tree_pieces(tree([0] * _TAILS))
        memory.put_bytes("long", _TEXT)
        places = product(range(2, 2 + _TAILS // 3), STRINGS)
        for (number, key), size in zip(places, sizes, strict=True):
            memory.set(f"centre {number}", **{key: memory.number("long") + _LONG - size})
        return memory.image()

    sizes, what = _filled(image, ["MAIN"], 0), "the distinct strings"
    yield Probe(
        "GHC-LIMIT", f"{what} reach the limit", image(sizes), Report(tree(sizes), "pa").json()
    )
    yield Probe("GHC-LIMIT", f"{what} are a byte too many", image(_filled(image, ["MAIN"], 1)))


def _node(variant: str) -> Json:
    """Its closure types are strings in the image, but not in the document."""
    entry = {"info": "0x0", "closure_type": 12} | dict.fromkeys(provenance.TEXTS, "")
    keys: Json = {"layout": "9.10.1", "unit": "unit", "module": "module"}
    return provenance.node(variant, entries=[entry] * (_TAILS // len(provenance.TEXTS)), **keys)


def _full_node(variant: str, excess: int) -> bytes:
    def image(sizes: list[int]) -> bytes:
        places = product(range(len(meaning["entries"])), provenance.TEXTS)
        offsets = {place: _LONG - size for place, size in zip(places, sizes, strict=True)}
        return provenance.pieces(meaning, _TEXT, offsets=offsets).image()

    meaning = _node(variant)
    return image(_filled(image, ["unit", "module"], excess))


def add_full_node(cases: Cases) -> None:
    """The answer leaves the entries out, so that no writer is asked for 20 MB of them."""
    name, rule = "valid/ipe/the-distinct-strings-reach-the-limit-i386", "GHC-LIMIT"
    answer = {key: value for key, value in _node("i386").items() if key != "entries"}
    about, data = "The distinct strings reach the limit.", _full_node("i386", 0)
    parent = cases.add("decode", name, about, rule, data, expected=answer, is_partial=True)
    name = "invalid/ipe/the-distinct-strings-are-a-byte-too-many-i386"
    about = "The distinct strings are a byte too many."
    cases.damaged(parent, name, about, rule, _full_node("i386", 1))


def in_frames(variant: str) -> Iterator[Probe]:
    """The image is so large that only the limit of 2^28 bytes stops the table."""
    meaning, size = provenance.node(variant, count=0, is_compressed=True), 2**28 + 1

    def frame(data: bytes) -> bytes:
        start = provenance.raw_frame(data)[:4] + b"\x80\x38" + pack("i386", "I", size)
        full, rest = divmod(size - len(data), 2**17)
        heads = [2**17 << 3 | 2] * full + [rest << 3 | 3]
        runs = b"".join(head.to_bytes(3, "little") + b"x" for head in heads)
        return start + (len(data) << 3).to_bytes(3, "little") + data + runs

    memory = provenance.pieces(meaning, frames={"strings": frame}).set("node", len_strings=size)
    memory.put_bytes("filler", bytes((size - 2**24) // 32))
    yield Probe(
        "GHC-LIMIT", "a table unpacks to a byte over 2^28", memory.image(), parts=["compression"]
    )


def _named(variant: str, sizes: list[int]) -> tuple[bytes, bytes]:
    """Undefined symbols whose names have these sizes, and the table of those names."""
    row = elf_files.symbol_table(variant, [])[0]
    rows = (patched(row, 0, pack(variant, "I", 1 + _LONG - size)) for size in sizes)
    return row + b"".join(rows), b"\0" + _TEXT


def in_symbols(variant: str) -> Iterator[Probe]:
    """A reader may count the null symbol or not, so the wrong side is past the limit either way."""

    def alone(sizes: list[int]) -> bytes:
        table, names = _named(variant, sizes)
        sections = [Section(elf_files.SYMTAB, table, link=2), Section(elf_files.STRTAB, names)]
        return elf_files.elf(variant, REL, sections)

    def twice(sizes: list[int]) -> bytes:
        return archive([("a.o/", alone(sizes))] * 2)

    def sizes(limit: int) -> list[int]:
        quotient, rest = divmod(limit - _SYMBOL_COST * (count + 1), count)
        return [quotient + (index < rest) for index in range(count)]

    count, empty = 300, Listing(variant).probe("GHC-LIMIT", "")
    for what, (make, parts) in {"an object": (alone, []), "each member": (twice, _PARTS)}.items():
        limit, what = _allowance(make([0] * count)), f"the symbols of {what}"
        yield empty._replace(what=f"{what} reach the limit", data=make(sizes(limit)), parts=parts)
        data = make(sizes(limit + _SYMBOL_COST + 1))
        yield Probe("GHC-LIMIT", f"{what} pass the limit", data, parts=parts)


def long_symbols(variant: str) -> Iterator[Probe]:
    """A symbol counts as a string only if the document has it."""
    long = "M" * 2**20
    file = Listing(variant)
    file.name(f"{long}x", file.put(b"x"))
    yield file.probe("GHC-LIMIT", "a symbol that is not listed is a byte too long")
    for key in ("cost_centre", "info", "closure"):
        file = Listing(variant)
        file.name(
            "M_cc_ccs", stack := file.stack(Link(long + "x" if key == "cost_centre" else "c"))
        )
        links = Link(long + "x" if key == "info" else "f"), Link(stack)
        file.add_closure(f"{long[7:] if key == 'closure' else 'M'}_closure", links, None)
        parts = ["static_closures"] * (key != "cost_centre")
        yield Probe(
            "GHC-LIMIT", f"the {key} symbol is a byte too long", file.to_bytes(), parts=parts
        )


def in_cores(variant: str) -> Iterator[Probe]:
    """Each is past its limit whichever size a model takes for the input's."""
    yield Process(variant).valid("GHC-LIMIT", "a process that is far from the limits")
    process = Process(variant).poke("centre 3", label=PAGE)
    process.with_segment("long", Segment(LOAD, PAGE, b"y" * (2**20 + 1) + b"\0"))
    yield process.refused("GHC-LIMIT", "a label in the core is a byte too long")

    process, size = Process(variant), 7 * Listing(variant).word + 8
    first, count = PAGE + len(_TEXT), _TAILS // 3
    centres = (
        pack(variant, CENTRE, 9 + i, *range(PAGE + 3 * i, PAGE + 3 * i + 3), 0, 0, 0, link)
        for i, link in enumerate([*range(first + size, first + count * size, size), 0])
    )
    process.with_segment("long", Segment(LOAD, PAGE, _TEXT + b"".join(centres)))
    yield process.poke("centre 3", link=first).refused(
        "GHC-LIMIT", "225 tails of a string in the core"
    )

    process = Process(variant)
    process.more_symbols = [Symbol(_TEXT[:-1].decode(), 0, 0), *[Symbol("", 0, 0)] * _TAILS]
    file, row = process.executable(), len(elf_files.symbol_table(variant, [])[0])
    at = Headers(variant, file).get("offset", 3) + row
    file = patched(file, at + row, file[at : at + row] * _TAILS)
    yield process.refused("GHC-LIMIT", "226 symbols share a long name", executable=file)


SWEEPS = [
    Sweep("decode", "ghc-object", in_archives, ["i386"]),
    Sweep("json-report", "ghc-memory", in_trees, ["armhf"]),
    Sweep("decode", "ghc-ipe", in_frames, ["i386"]),
    Sweep("decode", "ghc-object", in_symbols, ["armhf"]),
    Sweep("decode", "ghc-object", long_symbols, ["i386"]),
    Sweep("recover", "ghc-memory", in_cores, ["i386"]),
]
