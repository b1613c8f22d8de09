"""Constructed and damaged cases of `ghc-memory`, and of the image that holds it."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass

from casegen.ghc.collect import VARIANTS, Cases, document, patched
from casegen.ghc.records import pack, word_bits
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
        self.stacks = {
            MAIN: [
                10,
                main,
                0,
                CELLS,
                MAIN,
                0,
                2**63 + 11,
                1,
                big + 12,
                2**63 + 13,
                2**63 + 14,
                big + 15,
            ],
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

    def ranges(self) -> list[tuple[int, bytes]]:
        variant, garbage = self.variant, b"\xee" * (word_bits(self.variant) // 8 - 1)
        padding = b"\xee" * 4 * (variant == "armhf")

        def packed(codes: str, pointers: tuple[int, ...], values: list[int]) -> bytes:
            moved = (x + self.base if x and i in pointers else x for i, x in enumerate(values))
            return pack(variant, codes, *moved)

        pieces = {CC_LIST: packed("W", (0,), [self.head]), STRINGS: self.text}
        for at, values in self.centres.items():
            pieces[at] = packed("wWWWQWWW", (1, 2, 3, 7), values)
        for at, values in self.stacks.items():
            pieces[at] = packed("wWWWWWQWWQQW", (1, 2, 3, 4), values) + padding
        for at, values in self.cells.items():
            pieces[at] = packed("WWWB", (0, 1, 2), values) + garbage
        return [(self.base + at, pieces[at]) for at in sorted(pieces)]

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
        counters = ["scc_count", "selected", "time_ticks", "mem_alloc"]
        counters += ["inherited_alloc", "inherited_ticks"]
        stacks = [
            {"id": ids[at], "cost_centre": ids[x[1]], "parent": ids.get(x[2]), "root": ids[x[4]]}
            | {"depth": x[5], **dict(zip(counters, map(str, x[6:]), strict=True))}
            | {"index_table": [{"stack": ids[to], "is_back_edge": at == G} for to in tables[at]]}
            for at, x in self.stacks.items()
        ]
        ordered = [*centres[:3], centres[4], centres[3]]
        return document("memory", self.variant, cost_centres=ordered, stacks=stacks)


_CHANGES: list[tuple[str, str, str, dict[tuple[int, int], int]]] = [
    ("label-null", "POINTER", "A label pointer is null.", {(CENTRES, 1): 0}),
    (
        "srcloc-wild",
        "POINTER",
        "A srcloc points just past the strings.",
        {(CENTRES, 3): STRINGS + len(_TEXT)},
    ),
    ("link-wild", "POINTER", "CC_LIST leads out of the image.", {(CENTRES + 0x200, 7): 0x9000}),
    ("table-wild", "POINTER", "An index table is not in the image.", {(H, 3): 0x9000}),
    (
        "cell-partly-outside",
        "POINTER",
        "A cell runs past its range.",
        {(H, 3): STRINGS + len(_TEXT) - 4},
    ),
    ("next-wild", "POINTER", "A cell's `next` is not in the image.", {(CELLS + 0x40, 2): 8}),
    ("list-cycle", "CYCLE", "CC_LIST leads back to its start.", {(CENTRES + 0x200, 7): CENTRES}),
    ("table-cycle", "CYCLE", "A back edge's `next` is itself.", {(CELLS + 0xC0, 2): CELLS + 0xC0}),
    ("tree-cycle", "CYCLE", "A back edge has lost its flag.", {(CELLS + 0xC0, 3): 0}),
    ("parent-wrong", "PARENT", "A stack's parent is its uncle.", {(H, 2): F}),
    ("main-has-parent", "PARENT", "MAIN has a parent.", {(MAIN, 2): H}),
    ("depth-wrong", "PARENT", "A depth is one too many.", {(G, 5): 3}),
    ("root-wrong", "PARENT", "A stack below a CAF has MAIN as its root.", {(H, 4): MAIN}),
    ("root-deep", "PARENT", "A stack of depth 2 is its own root.", {(H, 4): H}),
    ("key-wrong", "CELL-KEY", "A child's cell has another key.", {(CELLS + 0x80, 0): CENTRES}),
    ("edge-key-wrong", "CELL-KEY", "A back edge has another key.", {(CELLS + 0xC0, 0): CENTRES}),
    (
        "edge-to-self",
        "BACK-EDGE",
        "A back edge leads to its owner.",
        {(CELLS + 0xC0, 0): CENTRES + 0x400, (CELLS + 0xC0, 1): G},
    ),
    (
        "edge-to-uncle",
        "BACK-EDGE",
        "A back edge leads to a parent's sibling.",
        {(H, 3): CELLS + 0xC0, (G, 3): 0},
    ),
    ("edge-to-later", "BACK-EDGE", "A back edge leads to a cousin.", {(CELLS + 0xC0, 1): H}),
    ("stack-id-twice", "ID", "Two stacks have one id.", {(H, 0): 14}),
    ("centre-id-twice", "ID", "Two cost centres have one id.", {(CENTRES + 0x400, 0): 3}),
    (
        "not-started",
        "NOT-STARTED",
        "MAIN has no root and no children yet.",
        {(MAIN, 4): 0, (MAIN, 3): 0},
    ),
]
"""Each change gives new values by a record's address and a field's index."""


def add(cases: Cases) -> None:
    parents = {}
    for variant in VARIANTS:
        sample = Sample(variant)
        parents[variant] = cases.add(
            *("decode", "memory", variant, f"valid/memory/small-{variant}"),
            "Odd names, unlisted cost centres, a back edge, and garbage in every padding.",
            *("INDEX-CELL CENTRES TREE IMAGE", sample.image(), sample.document()),
        )
        cases.also_written(parents[variant])
    for variant in ("armhf", "s390x"):
        sample = Sample(variant, base=1 << word_bits(variant) - 1)
        cases.add(
            *("decode", "memory", variant, f"valid/memory/high-addresses-{variant}"),
            *("Every address has its top bit set.", "IMAGE", sample.image(), sample.document()),
        )
    for index, (name, rule, about, changes) in enumerate(_CHANGES):
        sample = Sample(VARIANTS[index % len(VARIANTS)])
        for (address, field), value in changes.items():
            (sample.centres | sample.stacks | sample.cells)[address][field] = value
        cases.damaged(parents[sample.variant], name, about, rule, sample.image())
    _strings(cases, parents["x86_64"])
    _container(cases, parents["i386"])
    _refusals(cases)


def _strings(cases: Cases, parent: StoredCase) -> None:
    sample = Sample("x86_64")
    sample.text = _TEXT[:-1]
    cases.damaged(
        parent, "unterminated", "The last string has no terminator.", "STRING", sample.image()
    )
    sample.text, expected = _TEXT + b"x" * (_LONGEST + 1) + b"\0", sample.document()
    sample.centres[CENTRES][3] = STRINGS + len(_TEXT) + 1
    expected["cost_centres"][0]["srcloc"] = "x" * _LONGEST
    about, name = "A srcloc of exactly 2^20 bytes.", "valid/memory/longest-string"
    longest = cases.add(
        "decode", "memory", "x86_64", name, about, "LIMIT", sample.image(), expected
    )
    cases.also_written(longest)
    sample.centres[CENTRES][3] -= 1
    cases.damaged(
        longest, "string-too-long", "The srcloc is a byte longer.", "LIMIT", sample.image()
    )


def _container(cases: Cases, parent: StoredCase) -> None:
    sample = Sample("i386")
    data, ranges = sample.image(), sample.ranges()
    halves = [part for at, x in ranges for part in ((at, x[:3]), (at + 3, b""), (at + 3, x[3:]))]
    split = container("i386", 1, MAIN, CC_LIST, [*halves, (2**32 - 1, b"\1")])
    cases.add(
        *("decode", "memory", "i386", "valid/memory/split-ranges"),
        "Each record spans two ranges, the last range ends at 2^32, and `reserved` is not 0.",
        *("IMAGE", patched(split, 11, b"\x55"), sample.document()),
    )

    def with_range(address: int, extra: bytes) -> bytes:
        return container("i386", 1, MAIN, CC_LIST, [*ranges, (address, extra)])

    for name, rule, about, damaged in (
        ("magic", "HEADER", "The magic's last byte differs.", patched(data, 7, b"\0")),
        ("version-2", "HEADER", "The version is 2.", patched(data, 8, b"\2")),
        ("version-0", "HEADER", "The version is 0.", patched(data, 8, b"\0")),
        ("content-0", "HEADER", "The content is 0.", patched(data, 9, b"\0")),
        ("content-ipe", "HEADER", "The content is an IPE node.", patched(data, 9, b"\3")),
        ("target-5", "HEADER", "The target is 5.", patched(data, 10, b"\5")),
        ("target-other", "HEADER", "The image is a valid one for armhf.", Sample("armhf").image()),
        ("header-cut", "BOUNDS", "The file ends inside its header.", data[:31]),
        ("range-cut", "BOUNDS", "A last, unused range is cut.", with_range(0x9000, b"ab")[:-1]),
        (
            "count-huge",
            "BOUNDS",
            "There are said to be 2^32 - 1 ranges.",
            patched(data, 12, b"\xff" * 4),
        ),
        (
            "count-without-ranges",
            "BOUNDS",
            "None of 2^31 ranges is there.",
            patched(data, 12, b"\0\0\0\x80")[:32],
        ),
        (
            "length-huge",
            "BOUNDS",
            "A range is said to have 2^32 - 1 bytes.",
            patched(data, 40, b"\xff" * 4),
        ),
        (
            "last-length-top-bit",
            "BOUNDS",
            "A last, unused range is said to have 2^31 bytes, and has none.",
            with_range(0x9000, b"")[:-1] + b"\x80",
        ),
        ("trailing-byte", "BOUNDS", "A byte follows the last range.", data + b"\0"),
        (
            "overlap",
            "RANGES",
            "Two ranges share a byte.",
            with_range(STRINGS + len(_TEXT) - 1, b"\0"),
        ),
        ("out-of-order", "RANGES", "The last range has the lowest address.", with_range(16, b"a")),
        ("past-32-bits", "RANGES", "A range ends past 2^32.", with_range(2**32 - 1, b"ab")),
    ):
        cases.damaged(parent, name, about, f"IMAGE-{rule}", damaged)


def _refusals(cases: Cases) -> None:
    valid = Sample("i386").document()
    back_edge = [{"stack": "12", "is_back_edge": True}]
    for name, rule, about, key, index, changes in (
        ("label-nul", "STRING", "A label holds a zero byte.", "cost_centres", 1, {"label": "a\0b"}),
        ("ticks-wide", "RANGE", "Ticks need 33 bits.", "stacks", 1, {"time_ticks": str(2**32)}),
        (
            "centre-id-twice",
            "TREE",
            "Two cost centres have one id.",
            "cost_centres",
            2,
            {"id": "3"},
        ),
        (
            "centre-unknown",
            "TREE",
            "No cost centre has this id.",
            "stacks",
            4,
            {"cost_centre": "99"},
        ),
        (
            "centre-unreachable",
            "TREE",
            "Nothing leads to a cost centre.",
            "cost_centres",
            2,
            {"is_listed": False},
        ),
        ("second-main", "TREE", "A later stack has no parent.", "stacks", 4, _SECOND_MAIN),
        ("parent-unknown", "TREE", "No stack has this id.", "stacks", 4, {"parent": "99"}),
        ("depth-wrong", "TREE", "A depth is one too many.", "stacks", 4, {"depth": 3}),
        ("root-wrong", "TREE", "A root is not the parent's.", "stacks", 4, {"root": "10"}),
        ("child-unlisted", "TREE", "A table lacks a child.", "stacks", 3, {"index_table": []}),
        (
            "edge-to-uncle",
            "TREE",
            "A back edge leads to no ancestor.",
            "stacks",
            4,
            {"index_table": back_edge},
        ),
    ):
        body = deepcopy(valid)
        body[key][index] |= changes
        cases.refused("memory", "i386", name, about, f"WRITE-{rule}", body)
    leaf = valid["stacks"][4]
    for name, about, stacks in (
        (
            "orphan",
            "A stack has no parent, and is in no table.",
            [*valid["stacks"], leaf | _SECOND_MAIN | {"id": "99", "root": "99"}],
        ),
        (
            "main-has-parent",
            "The only stack has a parent.",
            [leaf | _SECOND_MAIN | {"parent": "10"}],
        ),
        ("stack-id-twice", "The last stack is there twice.", [*valid["stacks"], leaf]),
        (
            "edge-to-self",
            "A back edge leads to its owner.",
            [*valid["stacks"][:4], leaf | {"index_table": [back_edge[0] | {"stack": "-13"}]}],
        ),
        ("no-stacks", "There is no stack.", []),
    ):
        centres = [each | {"is_listed": True} for each in valid["cost_centres"]]
        body = valid | {"cost_centres": centres, "stacks": stacks}
        cases.refused("memory", "i386", name, about, "WRITE-TREE", body)
