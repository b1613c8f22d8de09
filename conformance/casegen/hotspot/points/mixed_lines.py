"""Replay files that combine features, or have an empty or odd item among ordinary ones."""

from collections.abc import Iterator

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot.agreed import add_decoded
from casegen.hotspot.points.good_lines import BARE, SPECULATED, jhsdb, long_line
from casegen.hotspot.points.listed import listed
from casegen.hotspot.replays import START, line, told
from profspec.values.scalars import Json

_Row = tuple[str, str, Json, str]
"""A rule, a name, what the reader is told, and the text."""
_17, _25 = told("jdk17"), told("jdk25")
_WIDE = told("jdk17", type_profile_width=3, method_profile_width=2, bci_profile_width=3)
_MINUS_1 = hex(2**64 - 1)
_UNUSED = f"{_MINUS_1} 0x0 {_MINUS_1}"
_END = "0x9 0x0"
_OLD_CHECK = "0x10004 0x0 0x1000 0x1 0x2000 0x2"
_CALL = (
    "0x1000b 0x1 0x2 0x1000 0x3 0x0 0x0 0x2000 0x4 0x0 0x0 0x1000 0x5"
    f" 0x5 0x2 0x1 0x1 0x1002 0x3001 {_END}"
)
"""For `_WIDE`. Classes are in cells 3, 7, 17 and 18, a method in 11, and none in 5, 9 and 15."""


def points() -> Iterator[Point]:
    return (listed(rule, name) for rule, name, _, _ in (*_valid(), *_invalid()))


def add(cases: Cases) -> None:
    for rule, name, asked, text in _valid():
        fields = {"expected": {"format": "hotspot-replay"}, "points": [listed(rule, name)]}
        about = f"A valid replay file: {name}."
        add_decoded(cases, f"valid/replay-{name}", about, rule, text, **asked, **fields)
    for rule, name, asked, text in _invalid():
        parent = cases[f"decode/valid/replay-smallest-{asked['variant']}"]
        about, points = f"One defect in the text: {name}.", [listed(rule, name)]
        cases.damaged(parent, f"invalid/line-{name}", about, rule, text, points=points, **asked)


def _valid() -> Iterator[_Row]:
    renamed = line(lists="oops 1 5 a/Z methods 0", orig={0: 1, 17: 2, 12: 3})
    text = line() + line("", BARE) + renamed + line(lists=BARE)
    yield "HS-REPLAY-CELLS", "one-method-four-times", _17, text
    text = f"{line()}compile a\nversion 1\n{line(SPECULATED, BARE)}{START}"
    yield "HS-REPLAY-LINES", "profile-after-compile", _17, text
    text = line(_CALL, "oops 3 18 a/R 7 a/Y 17 a/A methods 1 11 a/B f ()V")
    yield "HS-ROWS", "gaps-in-rows-and-types", _WIDE, text
    rows = f"{_UNUSED} 0x9 0x2 0x58 {_MINUS_1} 0x3 {_MINUS_1}"
    yield "HS-RET", "gaps-in-ret-rows", _WIDE, line(f"0x10006 0x1 {rows} {_END}", BARE)
    rows = f"{_MINUS_1} 0x0 0x0 {_MINUS_1} 0x3 0x7 0x9 0x2 0x58"
    yield "HS-RET", "stale-unused-ret-rows", _WIDE, line(f"0x10006 0x1 {rows} {_END}", BARE)
    lists = "oops 2 3 [LList; 7 [[LLL; methods 1 11 LI f (LL;[LI;LLong;)V"
    yield "HS-TEXT", "names-like-descriptors", _WIDE, line(_CALL, lists)
    for name, word in (("letter", "b2"), ("sign", "-2")):
        text = long_line(_OLD_CHECK, f"oops 2 2 a methods 4 {word}", 264)
        yield "HS-REPLAY-SYNTAX", f"no-list-before-a-{name}", told("jdk8"), text
    arms = f"0x1 0x0 0x0 0x50 0x2 {2**64 - 16:#x} 0x3 0x68"
    text = line(f"0x10002 0x1 0x20008 0x8 {arms} 0x30003 0x1 0x0 0x10001 {_END}", BARE)
    yield "HS-TARGET", "self-next-back-and-end", _17, text
    cells = (
        "0x5000d 0x1000 0x30001 0x5000d 0x0 0x1000d 0x1000 0x0 0x9 0x0 0xc 0x4 0x3 0x1 0x1 0x1000"
    )
    text = line(f"{cells} 0x90001 0x1 0x90001", "oops 1 15 a/X methods 1 6 a/B f ()V")
    yield "HS-AREAS", "all-but-main-unsorted", _25, text
    cells = "0x1000a 0x1 0x1 0x1000"
    lists = "oops 3 9 a/Z 3 a/X 4 a/Y methods 2 4 a/B f ()V 8 a/B g ()V"
    yield "HS-REPLAY-JHSDB", "dropped-before-kept", _17, jhsdb(cells).replace(BARE, lists)
    yield "HS-REPLAY-JHSDB", "jhsdb-empty-in-the-middle", _17, jhsdb() + jhsdb("") + jhsdb(cells)


def _invalid() -> Iterator[_Row]:
    for name, lists in (
        ("class-at-method-row", "oops 1 11 a/X methods 0"),
        ("class-at-row-count", "oops 1 4 a/X methods 0"),
        ("middle-class-at-empty-row", "oops 3 3 a/X 5 a/X 7 a/X methods 0"),
        ("method-at-receiver", "oops 0 methods 1 3 a/B f ()V"),
        ("last-method-at-empty-row", "oops 1 3 a/X methods 2 11 a/B f ()V 9 a/B f ()V"),
    ):
        yield "HS-REPLAY-INDEX", name, _WIDE, line(_CALL, lists)
    for rule, name, row in (
        ("HS-RANGE", "bci", "0x10000 0x1 0x58"),
        ("HS-DISPLACEMENT", "displacement", "0x9 0x1 0x0"),
    ):
        text = line(f"0x10006 0x1 {_UNUSED} {row} {_UNUSED} {_END}", BARE)
        yield rule, f"ret-{name}-after-an-unused-row", _WIDE, text
    for name, cells in (
        ("bit-after-used-and-free", f"0x10001 0x0 0x20001 {_END}"),
        ("speculation-after-used-and-free", f"0x10001 0x0 0x2000d 0x1000 {_END}"),
        ("parameters-twice", f"{_END} 0xc 0x2 0x0 0x0 0xc 0x2 0x0 0x0"),
        ("free-among-handlers", f"{_END} 0x10001 0x0 0x20001"),
    ):
        yield "HS-ORDER", name, _25, line(cells, BARE)
    for rule, name, odd in (
        ("HS-REPLAY-SYNTAX", "too-few-classes", line(lists="oops 3 3 a/X 5 a/Y methods 0")),
        ("HS-REPLAY-SYNTAX", "too-few-methods", line(SPECULATED, "oops 0 methods 2 1 a/B f ()V")),
        ("HS-REPLAY-INDEX", "earlier-lines-index", line(SPECULATED, "oops 1 5 a/Y methods 0")),
        ("HS-BCI-ORDER", "one-bci-twice", line(f"0x10002 0x1 0x10002 0x1 {_END}", BARE)),
    ):
        yield rule, f"middle-has-{name}", _17, line() + odd + line()
    for word in ("2b", "12345678901"):
        text = long_line(_OLD_CHECK, f"oops 2 2 a methods 4 {word}", 264)
        yield "HS-REPLAY-SYNTAX", f"list-starts-before-{word}", told("jdk8"), text
    yield "HS-ORDER", "jhsdb-with-arg-info", _17, jhsdb(f"0x10002 0x5 {_END}")
    yield "HS-ORDER", "old-with-arg-info", told("jdk8"), long_line(_END, "oops 0", 264)
