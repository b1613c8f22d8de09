"""Constructed and damaged cases of `ghc-memory`, and of the image that holds it."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from itertools import cycle

from casegen.builder import Cases
from casegen.ghc.packing import (
    CELL_KEYS,
    CENTRE,
    CENTRE_KEYS,
    STACK,
    STACK_KEYS,
    VARIANTS,
    document,
    pack,
    word_bits,
)
from casegen.patches import patched
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import StoredCase

MAIN, CAF, F, G, H = 0x2000, 0x2100, 0x2200, 0x2300, 0x2400
"""The stacks: MAIN has the children F and CAF, F has G, and CAF has H. G has a back edge to F."""
CELLS, CENTRES, STRINGS, CC_LIST = 0x3000, 0x1000, 0x4000, 0x800
_TEXT = b'MAIN\0<built-in>\0CAF\0M\xc3\xb6d\0say"\\\n\0\xff\xfe\0A.hs:1:2\0'
_LONGEST = 2**20
_SECOND_MAIN = {"parent": None, "root": "-13", "depth": 0}


def container(
    variant: str, content: int, start: int, cc_list: int, ranges: Iterable[tuple[int, bytes]]
) -> bytes:
    body = [pack("x86_64", "QI", address, len(data)) + data for address, data in ranges]
    header = (1, content, VARIANTS.index(variant) + 1, 0, len(body), start, cc_list)
    return b"GHCIMG\r\n" + pack("x86_64", "BBBBIQQ", *header) + b"".join(body)


@dataclass
class Sample:
    """A small program's memory, as the values of each record's fields by the record's address."""

    variant: str
    base: int = 0
    """Added to every address."""

    def __post_init__(self) -> None:
        self.text, self.head, big = _TEXT, CENTRES, 1 << word_bits(self.variant) - 1
        at = {name: STRINGS + _TEXT.index(name) for name in _TEXT.split(b"\0")}
        main, module, span = at[b"MAIN"], at["Möd".encode()], at[b"A.hs:1:2"]
        self.centres = {
            CENTRES: [9, main, main, at[b"<built-in>"], 2**63 + 1, big + 2, 0, CENTRES + 0x100],
            CENTRES + 0x100: [3, at[b"CAF"], module, span, 3, 4, 99, CENTRES + 0x200],
            CENTRES + 0x200: [4, main + 1, module, main + 4, 5, 6, 0, 0],
            CENTRES + 0x300: [-2, at[b'say"\\\n'], module, span, 7, 8, 0, CENTRES],
            CENTRES + 0x400: [7, at[b"\xff\xfe"], module, span, 9, 10, 0, 0xDEAD],
        }
        main, caf, _, f, g = self.centres
        huge = 2**63
        large = [huge + 11, 1, big + 12, huge + 13, huge + 14, big + 15]
        self.stacks = {
            MAIN: [10, main, 0, CELLS, MAIN, 0, *large],
            F: [12, f, MAIN, CELLS + 0x80, MAIN, 1, 21, 0, 22, 23, 24, 25],
            G: [14, g, F, CELLS + 0xC0, MAIN, 2, 31, 1, 32, 33, 34, 35],
            CAF: [11, caf, MAIN, CELLS + 0x100, CAF, 1, 41, 1, 42, 43, 44, 45],
            H: [-13, f, CAF, 0, CAF, 2, 0, 1, 0, 0, 0, 0],
        }
        self.cells = {
            CELLS: [f, F, CELLS + 0x40, 0],
            CELLS + 0x40: [caf, CAF, 0, 0],
            CELLS + 0x80: [g, G, 0, 0],
            CELLS + 0xC0: [f, F, 0, 0x80],
            CELLS + 0x100: [f, H, 0, 0],
        }

    def kinds(self) -> list[tuple[dict[int, list[int]], str]]:
        """The records of each kind, and the names of their fields."""
        return [(self.centres, CENTRE_KEYS), (self.stacks, STACK_KEYS), (self.cells, CELL_KEYS)]

    def ranges(self) -> list[tuple[int, bytes]]:
        variant, garbage = self.variant, b"\xee" * (word_bits(self.variant) // 8 - 1)
        padding = b"\xee" * 4 if variant == "armhf" else b""

        def packed(codes: str, pointers: tuple[int, ...], values: list[int]) -> bytes:
            moved = (x + self.base if x and i in pointers else x for i, x in enumerate(values))
            return pack(variant, codes, *moved)

        ranges = {CC_LIST: packed("W", (0,), [self.head]), STRINGS: self.text}
        for at, values in self.centres.items():
            ranges[at] = packed(CENTRE, (1, 2, 3, 7), values)
        for at, values in self.stacks.items():
            ranges[at] = packed(STACK, (1, 2, 3, 4), values) + padding
        for at, values in self.cells.items():
            ranges[at] = packed("WWWB", (0, 1, 2), values) + garbage
        return [(self.base + at, ranges[at]) for at in sorted(ranges)]

    def image(self) -> bytes:
        return container(self.variant, 1, self.base + MAIN, self.base + CC_LIST, self.ranges())

    def document(self) -> Json:
        texts = [
            ("MAIN", "MAIN", "<built-in>"),
            ("CAF", "Möd", "A.hs:1:2"),
            ("AIN", "Möd", ""),
            ('say"\\\n', "Möd", "A.hs:1:2"),
            ({"hex": "fffe"}, "Möd", "A.hs:1:2"),
        ]
        centres = [
            dict(zip(("label", "module", "srcloc"), names, strict=True))
            | {"id": str(x[0]), "is_caf": x[6] == 99, "is_listed": index < 3}
            | {"mem_alloc": str(x[4]), "time_ticks": str(x[5])}
            for index, (x, names) in enumerate(zip(self.centres.values(), texts, strict=True))
        ]
        ids = {at: str(x[0]) for at, x in (self.centres | self.stacks).items()}
        tables = {MAIN: [F, CAF], F: [G], G: [F], CAF: [H], H: []}
        counters = STACK_KEYS.split()[6:]
        stacks = [
            {"id": ids[at], "cost_centre": ids[x[1]], "parent": ids.get(x[2]), "root": ids[x[4]]}
            | {"depth": x[5], **dict(zip(counters, map(str, x[6:]), strict=True))}
            | {"index_table": [{"stack": ids[to], "is_back_edge": at == G} for to in tables[at]]}
            for at, x in self.stacks.items()
        ]
        ordered = [*centres[:3], centres[4], centres[3]]
        return document("ghc-memory", self.variant, cost_centres=ordered, stacks=stacks)


def add(cases: Cases) -> None:
    for variant in VARIANTS:
        about = "Odd names, unlisted cost centres, a back edge, and garbage in every padding."
        rules = "GHC-INDEX-CELL GHC-CENTRES GHC-TREE GHC-IMAGE"
        cases.also_written(
            _valid(cases, f"small-{variant}", about, rules, Sample(variant)), "GHC-WRITE"
        )
    for variant in ("armhf", "s390x"):
        sample = Sample(variant, base=1 << word_bits(variant) - 1)
        about = "Every address has its top bit set."
        _valid(cases, f"high-addresses-{variant}", about, "GHC-IMAGE", sample)
    _damaged_records(cases)
    _strings(cases, cases["decode/valid/memory/small-x86_64"])
    _container(cases, cases["decode/valid/memory/small-i386"])
    _refusals(cases)


def _valid(cases: Cases, name: str, about: str, rules: str, sample: Sample) -> StoredCase:
    data, expected = sample.image(), sample.document()
    return cases.add("decode", f"valid/memory/{name}", about, rules, data, expected=expected)


def _damaged_records(cases: Cases) -> None:
    variants = cycle(VARIANTS)

    def damaged(name: str, about: str, rule: str, changes: dict[tuple[int, str], int]) -> None:
        """`changes` gives new values, each by a record's address and a field's name."""
        sample = Sample(next(variants))
        for (address, field), value in changes.items():
            for records, keys in sample.kinds():
                if address in records:
                    records[address][keys.split().index(field)] = value
        parent = cases[f"decode/valid/memory/small-{sample.variant}"]
        cases.damaged(parent, f"invalid/memory/{name}", about, rule, sample.image())

    damaged("label-null", "A label pointer is null.", "GHC-POINTER", {(CENTRES, "label"): 0})
    about = "A srcloc points just past the strings."
    damaged("srcloc-wild", about, "GHC-POINTER", {(CENTRES, "srcloc"): STRINGS + len(_TEXT)})
    about = "CC_LIST leads out of the image."
    damaged("link-wild", about, "GHC-POINTER", {(CENTRES + 0x200, "link"): 0x9000})
    damaged(
        "table-wild",
        "An index table is not in the image.",
        "GHC-POINTER",
        {(H, "index_table"): 0x9000},
    )
    about = "A cell runs past its range."
    damaged(
        "cell-partly-outside", about, "GHC-POINTER", {(H, "index_table"): STRINGS + len(_TEXT) - 4}
    )
    about = "A cell's `next` is not in the image."
    damaged("next-wild", about, "GHC-POINTER", {(CELLS + 0x40, "next"): 8})
    about = "CC_LIST leads back to its start."
    damaged("list-cycle", about, "GHC-CYCLE", {(CENTRES + 0x200, "link"): CENTRES})
    about = "A back edge's `next` is itself."
    damaged("table-cycle", about, "GHC-CYCLE", {(CELLS + 0xC0, "next"): CELLS + 0xC0})
    damaged(
        "tree-cycle",
        "A back edge has lost its flag.",
        "GHC-CYCLE",
        {(CELLS + 0xC0, "back_edge"): 0},
    )
    damaged("parent-wrong", "A stack's parent is its uncle.", "GHC-PARENT", {(H, "parent"): F})
    damaged("main-has-parent", "MAIN has a parent.", "GHC-PARENT", {(MAIN, "parent"): H})
    damaged("depth-wrong", "A depth is one too many.", "GHC-PARENT", {(G, "depth"): 3})
    damaged(
        "root-wrong", "A stack below a CAF has MAIN as its root.", "GHC-PARENT", {(H, "root"): MAIN}
    )
    damaged("root-deep", "A stack of depth 2 is its own root.", "GHC-PARENT", {(H, "root"): H})
    about = "A child's cell has another key."
    damaged("key-wrong", about, "GHC-CELL-KEY", {(CELLS + 0x80, "cost_centre"): CENTRES})
    about = "A back edge has another key."
    damaged("edge-key-wrong", about, "GHC-CELL-KEY", {(CELLS + 0xC0, "cost_centre"): CENTRES})
    about = "A back edge leads to its owner."
    damaged(
        "edge-to-self",
        about,
        "GHC-BACK-EDGE",
        {(CELLS + 0xC0, "cost_centre"): CENTRES + 0x400, (CELLS + 0xC0, "stack"): G},
    )
    about = "A back edge leads to a parent's sibling."
    damaged(
        "edge-to-uncle",
        about,
        "GHC-BACK-EDGE",
        {(H, "index_table"): CELLS + 0xC0, (G, "index_table"): 0},
    )
    about = "A back edge leads to a cousin."
    damaged("edge-to-later", about, "GHC-BACK-EDGE", {(CELLS + 0xC0, "stack"): H})
    damaged("stack-id-twice", "Two stacks have one id.", "GHC-ID", {(H, "id"): 14})
    damaged(
        "centre-id-twice", "Two cost centres have one id.", "GHC-ID", {(CENTRES + 0x400, "id"): 3}
    )
    about = "MAIN has no root and no children yet."
    damaged("not-started", about, "GHC-NOT-STARTED", {(MAIN, "root"): 0, (MAIN, "index_table"): 0})


def _strings(cases: Cases, parent: StoredCase) -> None:
    sample = Sample("x86_64")
    sample.text = _TEXT[:-1]
    cases.damaged(
        parent,
        "invalid/memory/unterminated",
        "The last string has no terminator.",
        "GHC-STRING",
        sample.image(),
    )
    sample.text, expected = _TEXT + b"x" * (_LONGEST + 1) + b"\0", sample.document()
    sample.centres[CENTRES][3] = STRINGS + len(_TEXT) + 1
    expected["cost_centres"][0]["srcloc"] = "x" * _LONGEST
    about, name = "A srcloc of exactly 2^20 bytes.", "valid/memory/longest-string"
    longest = cases.add("decode", name, about, "GHC-LIMIT", sample.image(), expected=expected)
    cases.also_written(longest, "GHC-WRITE")
    sample.centres[CENTRES][3] -= 1
    cases.damaged(
        longest,
        "invalid/memory/string-too-long",
        "The srcloc is a byte longer.",
        "GHC-LIMIT",
        sample.image(),
    )


def _container(cases: Cases, parent: StoredCase) -> None:
    sample = Sample("i386")
    data, ranges = sample.image(), sample.ranges()
    halves = [part for at, x in ranges for part in ((at, x[:3]), (at + 3, b""), (at + 3, x[3:]))]
    split = container("i386", 1, MAIN, CC_LIST, [*halves, (2**32 - 1, b"\1")])
    cases.add(
        "decode",
        "valid/memory/split-ranges",
        "Each record spans two ranges, the last range ends at 2^32, and `reserved` is not 0.",
        "GHC-IMAGE",
        patched(split, 11, b"\x55"),
        expected=sample.document(),
    )

    def with_range(address: int, extra: bytes) -> bytes:
        return container("i386", 1, MAIN, CC_LIST, [*ranges, (address, extra)])

    def damaged(name: str, about: str, rule: str, data: bytes) -> None:
        cases.damaged(parent, f"invalid/memory/{name}", about, rule, data)

    damaged("magic", "The magic's last byte differs.", "GHC-IMAGE-HEADER", patched(data, 7, b"\0"))
    damaged("version-2", "The version is 2.", "GHC-IMAGE-HEADER", patched(data, 8, b"\2"))
    damaged("version-0", "The version is 0.", "GHC-IMAGE-HEADER", patched(data, 8, b"\0"))
    damaged("content-0", "The content is 0.", "GHC-IMAGE-HEADER", patched(data, 9, b"\0"))
    about = "The content is an IPE node."
    damaged("content-ipe", about, "GHC-IMAGE-HEADER", patched(data, 9, b"\3"))
    damaged("target-5", "The target is 5.", "GHC-IMAGE-HEADER", patched(data, 10, b"\5"))
    about = "The image is a valid one for armhf."
    damaged("target-other", about, "GHC-IMAGE-HEADER", Sample("armhf").image())
    damaged("header-cut", "The file ends inside its header.", "GHC-IMAGE-BOUNDS", data[:31])
    about = "A last, unused range is cut."
    damaged("range-cut", about, "GHC-IMAGE-BOUNDS", with_range(0x9000, b"ab")[:-1])
    about = "There are said to be 2^32 - 1 ranges."
    damaged("count-huge", about, "GHC-IMAGE-BOUNDS", patched(data, 12, b"\xff" * 4))
    about = "None of 2^31 ranges is there."
    damaged(
        "count-without-ranges", about, "GHC-IMAGE-BOUNDS", patched(data, 12, b"\0\0\0\x80")[:32]
    )
    about = "A range is said to have 2^32 - 1 bytes."
    damaged("length-huge", about, "GHC-IMAGE-BOUNDS", patched(data, 40, b"\xff" * 4))
    about = "A last, unused range is said to have 2^31 bytes, and has none."
    damaged(
        "last-length-top-bit", about, "GHC-IMAGE-BOUNDS", with_range(0x9000, b"")[:-1] + b"\x80"
    )
    damaged("trailing-byte", "A byte follows the last range.", "GHC-IMAGE-BOUNDS", data + b"\0")
    about = "Two ranges share a byte."
    damaged("overlap", about, "GHC-IMAGE-RANGES", with_range(STRINGS + len(_TEXT) - 1, b"\0"))
    about = "The last range has the lowest address."
    damaged("out-of-order", about, "GHC-IMAGE-RANGES", with_range(16, b"a"))
    about = "A range ends past 2^32."
    damaged("past-32-bits", about, "GHC-IMAGE-RANGES", with_range(2**32 - 1, b"ab"))


def _refusals(cases: Cases) -> None:
    valid = Sample("i386").document()
    back_edge = [{"stack": "12", "is_back_edge": True}]

    def refused(name: str, about: str, rule: str, sent: Json) -> None:
        name = f"invalid/memory/{name}"
        cases.add("encode", name, about, rule, input={"document": sent}, rejected=rule)

    def changed(name: str, about: str, rule: str, key: str, index: int, changes: Json) -> None:
        sent = deepcopy(valid)
        sent[key][index] |= changes
        refused(name, about, rule, sent)

    about = "A label holds a zero byte."
    changed("label-nul", about, "GHC-WRITE-STRING", "cost_centres", 1, {"label": "a\0b"})
    about = "Ticks need 33 bits."
    changed("ticks-wide", about, "GHC-WRITE-RANGE", "stacks", 1, {"time_ticks": str(2**32)})
    about = "Two cost centres have one id."
    changed("centre-id-twice", about, "GHC-WRITE-TREE", "cost_centres", 2, {"id": "3"})
    about = "No cost centre has this id."
    changed("centre-unknown", about, "GHC-WRITE-TREE", "stacks", 4, {"cost_centre": "99"})
    about = "Nothing leads to a cost centre."
    changed("centre-unreachable", about, "GHC-WRITE-TREE", "cost_centres", 2, {"is_listed": False})
    about = "A later stack has no parent."
    changed("second-main", about, "GHC-WRITE-TREE", "stacks", 4, _SECOND_MAIN)
    about = "No stack has this id."
    changed("parent-unknown", about, "GHC-WRITE-TREE", "stacks", 4, {"parent": "99"})
    changed("depth-wrong", "A depth is one too many.", "GHC-WRITE-TREE", "stacks", 4, {"depth": 3})
    about = "A root is not the parent's."
    changed("root-wrong", about, "GHC-WRITE-TREE", "stacks", 4, {"root": "10"})
    about = "A table lacks a child."
    changed("child-unlisted", about, "GHC-WRITE-TREE", "stacks", 3, {"index_table": []})
    about = "A back edge leads to no ancestor."
    changed("edge-to-uncle", about, "GHC-WRITE-TREE", "stacks", 4, {"index_table": back_edge})
    leaf = valid["stacks"][4]
    looped = leaf | {"index_table": [{"stack": "-13", "is_back_edge": True}]}

    def with_stacks(name: str, about: str, stacks: Json) -> None:
        centres = [each | {"is_listed": True} for each in valid["cost_centres"]]
        refused(name, about, "GHC-WRITE-TREE", valid | {"cost_centres": centres, "stacks": stacks})

    about = "A stack has no parent, and is in no table."
    with_stacks(
        "orphan", about, [*valid["stacks"], leaf | _SECOND_MAIN | {"id": "99", "root": "99"}]
    )
    about = "The only stack has a parent."
    with_stacks("main-has-parent", about, [leaf | _SECOND_MAIN | {"parent": "10"}])
    with_stacks("stack-id-twice", "The last stack is there twice.", [*valid["stacks"], leaf])
    about = "A back edge leads to its owner."
    with_stacks("edge-to-self", about, [*valid["stacks"][:4], looped])
    with_stacks("no-stacks", "There is no stack.", [])
