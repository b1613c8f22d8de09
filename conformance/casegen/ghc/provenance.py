"""The cases of `ghc-ipe` whose bytes are packed here, from the specification."""

from dataclasses import dataclass, field

from casegen.builder import Cases
from casegen.ghc.images import container
from casegen.ghc.packing import VARIANTS, distinct, document, pack
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import StoredCase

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
        node |= {"tables": self.base + TABLES}
        node |= {"entries": self.base + ENTRIES, "len_entries": len(entries)}
        node |= {"strings": self.base + self.strings_at, "len_strings": len(text)}
        node |= {"unit": 5, "module": 1}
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
            "ghc-ipe",
            self.variant,
            layout=self.layout,
            is_compressed=self.is_compressed,
            next=following,
            unit="pkg-1.0",
            module="ain",
            entries=[dict(zip(keys, each, strict=True)) for each in entries],
        )


def add(cases: Cases) -> None:
    for variant in VARIANTS:
        for name, rule, sample in (
            ("9.12", "GHC-IPE-ENTRY", Sample(variant)),
            ("9.10.1", "GHC-IPE-CLOSURE-TYPE", Sample(variant, "9.10.1")),
            ("compressed", "GHC-IPE-COMPRESSED", Sample(variant, is_compressed=True)),
        ):
            about = f"A node of two entries ({name}), whose strings share bytes."
            case = _valid(cases, f"{name}-{variant}", about, f"{rule} GHC-IPE-NODE", sample)
            cases.also_written(case, "GHC-WRITE")
            if name == "9.12":
                cases.also_identified(case, "GHC-IDENTIFY")
    about = "Every address has its top bit set."
    _valid(cases, "high-addresses", about, "GHC-IPE-NODE", Sample("i386", base=2**31))
    empty = Sample("x86_64", node={"count": 0, "len_entries": 0})
    cases.also_written(
        _valid(cases, "no-entries", "A count of 0.", "GHC-IPE-NODE", empty, entries=[]), "GHC-WRITE"
    )
    _longest(cases)
    _damaged(cases)
    _refusals(cases)


def _valid(
    cases: Cases, name: str, about: str, rules: str, sample: Sample, **changes: Json
) -> StoredCase:
    """`changes` are the keys in which the answer differs from the usual document."""
    name, expected = f"valid/ipe/{name}", sample.document() | changes
    parts = ["compression"] if sample.is_compressed else []
    return cases.add("decode", name, about, rules, sample.image(), expected=expected, parts=parts)


def _damaged(cases: Cases) -> None:
    size, old = len(_TEXT), "9.10.1"

    def damaged(name: str, about: str, rule: str, sample: Sample) -> None:
        kind = "compressed" if sample.is_compressed else sample.layout
        parent = cases[f"decode/valid/ipe/{kind}-{sample.variant}"]
        cases.damaged(parent, f"invalid/ipe/{name}", about, rule, sample.image())

    about = "`compressed` is 2."
    damaged("flag-2", about, "GHC-IPE-FLAG", Sample("x86_64", node={"compressed": 2}))
    about = "`compressed` has every bit set."
    damaged("flag-all-ones", about, "GHC-IPE-FLAG", Sample("i386", node={"compressed": 2**32 - 1}))
    about = "The entries take over 2^31 bytes."
    damaged(
        "entries-huge",
        about,
        "GHC-LIMIT",
        Sample("i386", node={"count": 2**27, "len_entries": 24 * 2**27}),
    )
    about = "The strings take 2^32 - 1 bytes."
    damaged("strings-huge", about, "GHC-LIMIT", Sample("armhf", node={"len_strings": 2**32 - 1}))
    about = "The module starts at 2^32 - 1."
    damaged("module-past-end", about, "GHC-IPE-STRING", Sample("armhf", node={"module": 2**32 - 1}))
    for key, index in {"name": 0, "type": 2, "label": 3, "file": 4, "span": 5}.items():
        about = f"An entry's {key} starts at 2^32 - 1."
        damaged(f"{key}-far", about, "GHC-IPE-STRING", Sample("x86_64", entry={index: 2**32 - 1}))
    about = "`len_entries` is an entry too long."
    damaged("size-more", about, "GHC-IPE-SIZE", Sample("i386", node={"len_entries": 72}))
    about = "`len_entries` is a byte short."
    damaged("size-less", about, "GHC-IPE-SIZE", Sample("s390x", node={"len_entries": 47}))
    about = "The last info pointer is outside."
    damaged("tables-wild", about, "GHC-POINTER", Sample("armhf", node={"tables": TABLES + 4}))
    about = "The string table runs past its range."
    damaged("strings-cut", about, "GHC-POINTER", Sample("x86_64", node={"len_strings": size + 1}))
    about = "A span starts at the table's end."
    damaged("offset-past-end", about, "GHC-IPE-STRING", Sample("x86_64", entry={5: size}))
    about = "The unit starts at 2^32 - 1."
    damaged("unit-past-end", about, "GHC-IPE-STRING", Sample("s390x", node={"unit": 2**32 - 1}))
    about = "The last terminator is outside the table."
    damaged(
        "unterminated",
        about,
        "GHC-IPE-STRING",
        Sample("i386", node={"len_strings": size - 1}, entry={5: size - 2}),
    )
    about = "A closure type reads `Main`."
    damaged("type-is-text", about, "GHC-IPE-CLOSURE-TYPE", Sample("x86_64", old, entry={1: 0}))
    about = "A closure type is empty."
    damaged("type-is-empty", about, "GHC-IPE-CLOSURE-TYPE", Sample("i386", old, entry={1: 4}))
    about = "A closure type is 2^32."
    damaged(
        "type-too-large",
        about,
        "GHC-IPE-CLOSURE-TYPE",
        Sample("armhf", old, text=_TEXT.replace(b"295", b"296")),
    )
    about = "A frame lacks its last byte."
    damaged("frame-cut", about, "GHC-IPE-FRAME", Sample("x86_64", is_compressed=True, cut=1))
    about = "A frame holds a byte too few."
    damaged(
        "frame-short",
        about,
        "GHC-IPE-FRAME",
        Sample("i386", is_compressed=True, node={"len_strings": size + 1}),
    )
    about = "A frame holds a byte too many."
    damaged(
        "frame-long",
        about,
        "GHC-IPE-FRAME",
        Sample("s390x", is_compressed=True, text=_TEXT + b"\0", node={"len_strings": size}),
    )
    about = "`entries` points inside a frame."
    damaged(
        "frame-missing",
        about,
        "GHC-IPE-FRAME",
        Sample("armhf", is_compressed=True, node={"entries": ENTRIES + 9}),
    )


def _refusals(cases: Cases) -> None:
    wide = Sample("i386").document()
    wide["entries"][1]["info"] = hex(2**32)
    nul = Sample("i386").document() | {"module": "a\0"}
    for name, about, rule, sent in (
        ("invalid/ipe/module-nul", "The module holds a zero byte.", "GHC-WRITE-STRING", nul),
        ("invalid/ipe/info-wide", "An info pointer needs 33 bits.", "GHC-WRITE-RANGE", wide),
    ):
        cases.add("encode", name, about, rule, input={"document": sent}, rejected=rule)


def _longest(cases: Cases) -> None:
    def with_span(size: int) -> Sample:
        text = _TEXT + b"x" * size + b"\0"
        return Sample("x86_64", text=text, entry={5: len(_TEXT)}, strings_at=0x8000)

    sample, about = with_span(2**20), "A span of exactly 2^20 bytes."
    entries = sample.document()["entries"]
    entries[1]["span"] = "x" * 2**20
    parent = _valid(cases, "longest-string", about, "GHC-LIMIT", sample, entries=entries)
    cases.also_written(parent, "GHC-WRITE")
    about = "The span is a byte longer."
    cases.damaged(
        parent, "invalid/ipe/string-too-long", about, "GHC-LIMIT", with_span(2**20 + 1).image()
    )
