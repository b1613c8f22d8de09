"""The cases of `ghc-ipe`. No compiler confirmed them: the bytes are packed here from the spec."""

from dataclasses import dataclass, field

from casegen.ghc.collect import VARIANTS, Cases, document
from casegen.ghc.images import container
from casegen.ghc.records import distinct, pack
from profspec.values.scalars import Json

NODE, TABLES, ENTRIES, STRINGS = 0x5000, 0x1000, 0x3000, 0x2000
_TEXT = b"Main\0pkg-1.0\0f_info\x0015\0Int\0f\0A.hs\x001:2-3\0g_info\0\0\xff\x004294967295\0"
_FRAME_MAGIC = bytes.fromhex("28b52ffd")


def _frame(data: bytes) -> bytes:
    """A zstd frame with no content size: a raw block, and a run-length block for the last byte."""
    raw, run = (len(data) - 1) << 3, 1 << 3 | 1 << 1 | 1
    blocks = raw.to_bytes(3, "little") + data[:-1] + run.to_bytes(3, "little") + data[-1:]
    return _FRAME_MAGIC + b"\0\0" + blocks


@dataclass
class Sample:
    variant: str
    layout: str = "9.12"
    is_compressed: bool = False
    text: bytes = _TEXT
    node: dict[str, int] = field(default_factory=dict)
    """Changes to the node's fields."""
    entry: dict[int, int] = field(default_factory=dict)
    """Changes to the last entry's fields, by index."""
    base: int = 0
    """Added to every address."""
    strings_at: int = STRINGS
    cut: int = 0
    """How many bytes the stored string table lacks."""

    def image(self) -> bytes:
        variant, at = self.variant, _TEXT.index
        types = (at(b"15"), at(b"4294")) if self.layout == "9.10.1" else (15, 2**32 - 1)
        first = [at(b"f_info"), types[0], at(b"Int"), at(b"f\0"), at(b"A.hs"), at(b"1:2")]
        last = [at(b"g_info"), types[1], at(b"\xff"), at(b"\0\0"), at(b"hs"), len(_TEXT) - 1]
        last = [self.entry.get(index, value) for index, value in enumerate(last)]
        entries, text = pack(variant, "12I", *first, *last), self.text
        following, *infos = distinct(variant, "WWW")
        node = {"next": following, "compressed": int(self.is_compressed), "count": 2}
        node |= {
            "tables": self.base + TABLES,
            "entries": self.base + ENTRIES,
            "len_entries": len(entries),
        }
        node |= {
            "strings": self.base + self.strings_at,
            "len_strings": len(text),
            "unit": 5,
            "module": 1,
        }
        if self.is_compressed:
            entries, text = _frame(entries) + b"more", _frame(text)
        ranges = [
            (TABLES, pack(variant, "WW", *infos)),
            (self.strings_at, text[: len(text) - self.cut]),
            (ENTRIES, entries + b"\xee" * 24),
            (NODE, pack(variant, "WWWWWWWWII", *(node | self.node).values())),
        ]
        ranges = [(self.base + address, data) for address, data in sorted(ranges)]
        content = 2 if self.layout == "9.10.1" else 3
        return container(variant, content, self.base + NODE, 0x77, ranges)

    def document(self) -> Json:
        following, *infos = map(hex, distinct(self.variant, "WWW"))
        keys = ("info", "table_name", "closure_type", "type", "label", "file", "span")
        entries = [
            (infos[0], "f_info", 15, "Int", "f", "A.hs", "1:2-3"),
            (infos[1], "g_info", 2**32 - 1, {"hex": "ff"}, "", "hs", ""),
        ]
        return document(
            *("ipe", self.variant),
            layout=self.layout,
            is_compressed=self.is_compressed,
            next=following,
            unit="pkg-1.0",
            module="ain",
            entries=[dict(zip(keys, each, strict=True)) for each in entries],
        )


def add(cases: Cases) -> None:
    parents = {}
    for variant in VARIANTS:
        for name, rule, sample in (
            ("9.12", "IPE-ENTRY", Sample(variant)),
            ("9.10.1", "IPE-CLOSURE-TYPE", Sample(variant, "9.10.1")),
            ("compressed", "IPE-COMPRESSED", Sample(variant, is_compressed=True)),
        ):
            parents[variant, sample.layout, sample.is_compressed] = case = cases.add(
                *("decode", "ipe", variant, f"valid/ipe/{name}-{variant}"),
                f"A node of two entries ({name}), whose strings share bytes.",
                *(f"{rule} IPE-NODE", sample.image(), sample.document()),
                parts=["compression"] if sample.is_compressed else [],
            )
            cases.also_written(case)
            if name == "9.12":
                cases.also_identified(case)
    high = Sample("i386", base=2**31)
    name, about = "valid/ipe/high-addresses", "Every address has its top bit set."
    cases.add("decode", "ipe", "i386", name, about, "IPE-NODE", high.image(), high.document())
    empty = Sample("x86_64", node={"count": 0, "len_entries": 0})
    name, expected = "valid/ipe/no-entries", empty.document() | {"entries": []}
    cases.also_written(
        cases.add(
            "decode", "ipe", "x86_64", name, "A count of 0.", "IPE-NODE", empty.image(), expected
        )
    )
    _longest(cases)
    size, old = len(_TEXT), "9.10.1"
    for name, rule, about, sample in (
        ("flag-2", "IPE-FLAG", "`compressed` is 2.", Sample("x86_64", node={"compressed": 2})),
        (
            "flag-all-ones",
            "IPE-FLAG",
            "`compressed` has every bit set.",
            Sample("i386", node={"compressed": 2**32 - 1}),
        ),
        (
            "entries-huge",
            "LIMIT",
            "The entries take over 2^31 bytes.",
            Sample("i386", node={"count": 2**27, "len_entries": 24 * 2**27}),
        ),
        (
            "strings-huge",
            "LIMIT",
            "The strings take 2^32 - 1 bytes.",
            Sample("armhf", node={"len_strings": 2**32 - 1}),
        ),
        (
            "module-past-end",
            "IPE-STRING",
            "The module starts at 2^32 - 1.",
            Sample("armhf", node={"module": 2**32 - 1}),
        ),
        *(
            (
                f"{key}-far",
                "IPE-STRING",
                f"An entry's {key} starts at 2^32 - 1.",
                Sample("x86_64", entry={index: 2**32 - 1}),
            )
            for key, index in {"name": 0, "type": 2, "label": 3, "file": 4, "span": 5}.items()
        ),
        (
            "size-more",
            "IPE-SIZE",
            "`len_entries` is an entry too long.",
            Sample("i386", node={"len_entries": 72}),
        ),
        (
            "size-less",
            "IPE-SIZE",
            "`len_entries` is a byte short.",
            Sample("s390x", node={"len_entries": 47}),
        ),
        (
            "tables-wild",
            "POINTER",
            "The last info pointer is outside.",
            Sample("armhf", node={"tables": TABLES + 4}),
        ),
        (
            "strings-cut",
            "POINTER",
            "The string table runs past its range.",
            Sample("x86_64", node={"len_strings": size + 1}),
        ),
        (
            "offset-past-end",
            "IPE-STRING",
            "A span starts at the table's end.",
            Sample("x86_64", entry={5: size}),
        ),
        (
            "unit-past-end",
            "IPE-STRING",
            "The unit starts at 2^32 - 1.",
            Sample("s390x", node={"unit": 2**32 - 1}),
        ),
        (
            "unterminated",
            "IPE-STRING",
            "The last terminator is outside the table.",
            Sample("i386", node={"len_strings": size - 1}, entry={5: size - 2}),
        ),
        (
            "type-is-text",
            "IPE-CLOSURE-TYPE",
            "A closure type reads `Main`.",
            Sample("x86_64", old, entry={1: 0}),
        ),
        (
            "type-is-empty",
            "IPE-CLOSURE-TYPE",
            "A closure type is empty.",
            Sample("i386", old, entry={1: 4}),
        ),
        (
            "type-too-large",
            "IPE-CLOSURE-TYPE",
            "A closure type is 2^32.",
            Sample("armhf", old, text=_TEXT.replace(b"295", b"296")),
        ),
        (
            "frame-cut",
            "IPE-FRAME",
            "A frame lacks its last byte.",
            Sample("x86_64", is_compressed=True, cut=1),
        ),
        (
            "frame-short",
            "IPE-FRAME",
            "A frame holds a byte too few.",
            Sample("i386", is_compressed=True, node={"len_strings": size + 1}),
        ),
        (
            "frame-long",
            "IPE-FRAME",
            "A frame holds a byte too many.",
            Sample("s390x", is_compressed=True, text=_TEXT + b"\0", node={"len_strings": size}),
        ),
        (
            "frame-missing",
            "IPE-FRAME",
            "`entries` points inside a frame.",
            Sample("armhf", is_compressed=True, node={"entries": ENTRIES + 9}),
        ),
    ):
        parent = parents[sample.variant, sample.layout, sample.is_compressed]
        cases.damaged(parent, name, about, rule, sample.image())
    body = Sample("i386").document()
    cases.refused(
        "ipe",
        "i386",
        "module-nul",
        "The module holds a zero byte.",
        "WRITE-STRING",
        body | {"module": "a\0"},
    )
    body["entries"][1]["info"] = hex(2**32)
    cases.refused("ipe", "i386", "info-wide", "An info pointer needs 33 bits.", "WRITE-RANGE", body)


def _longest(cases: Cases) -> None:
    def with_span(size: int) -> Sample:
        text = _TEXT + b"x" * size + b"\0"
        return Sample("x86_64", text=text, entry={5: len(_TEXT)}, strings_at=0x8000)

    sample = with_span(2**20)
    expected = sample.document()
    expected["entries"][1]["span"] = "x" * 2**20
    name, about = "valid/ipe/longest-string", "A span of exactly 2^20 bytes."
    parent = cases.add("decode", "ipe", "x86_64", name, about, "LIMIT", sample.image(), expected)
    cases.also_written(parent)
    about = "The span is a byte longer."
    cases.damaged(parent, "string-too-long", about, "LIMIT", with_span(2**20 + 1).image())
