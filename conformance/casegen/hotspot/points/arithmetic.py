"""Records on which the accessors' sums, ties, rounding and spelling can go wrong."""

from collections.abc import Iterator
from itertools import permutations

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot import documents
from casegen.hotspot.constructed import add_both_ways
from casegen.hotspot.points.accessors import also_asked
from casegen.hotspot.points.listed import listed
from profspec.values.scalars import Json

_MOST, _TOP = 2**31 - 1, 2**32 - 1
_A, _B, _C, _D = 0x1004, 0x2000, 0x3008, 0x400C
_CLASSES = [
    *(f"[{letter}" for letter in "BCDFIJSZ"),
    "[[[I", "[La/b/C;", "[LI;", "B", "La/B;", "a/B+0x1f", "a/B+0x1F", "a/B+0x", "a+0x1/B+0x2",
    "a/B+0x1g", "[La/B+0x1f;", "@bci a/B run ()V 13 ;", "a/B$C",
    *({"hex": each} for each in ("61c0af", "61e282", "eda0bd", "efbfbdff", "f4908080")),
]  # fmt: skip
_METHODS = [
    "a/b/C f (BCDFIJSZ)V", "a/B <init> ([[La/b/C$D;LE;[J)La/F;", "a/B two words ()I",
    "a/B+0x1f get ()V", "@bci a/B run ()V 13 ; get ()V", "a/B f", "[La/B; clone ()La/C;",
]  # fmt: skip
_NAMED_CLASSES = {0x10000 + 8 * index: name for index, name in enumerate(_CLASSES)}
_NAMED_METHODS = {0x20000 + 8 * index: name for index, name in enumerate(_METHODS)}
_NAMES = _NAMED_CLASSES | _NAMED_METHODS
_Rows = list[tuple[int, int]]
_ROWS: dict[str, list[tuple[int, _Rows]]] = {
    "rows-up-to-each-width": [(5, [(_A, 1), (_B, 2), (_C, 3), (_D, 4)][:n]) for n in range(5)],
    "order-of-adding": [
        (missed, list(zip((_A, _B, _C), counts, strict=True)))
        for missed in (0, 3)
        for counts in permutations((1, 2, 4) if missed else (9, 18, 1))
    ],
    "ties": [
        (1, list(zip((_C, _A, _B), counts, strict=True)))
        for counts in ((5, 5, 5), (9, 5, 5), (5, 9, 5), (5, 5, 9), (1, 5, 5), (5, 1, 5))
    ],
    "one-pointer-twice": [
        (2, [(_A, 1), (_B, 3), (_A, 4)]),
        (2, [(_B, 3), (_A, _TOP), (_A, _TOP)]),
        (2, [(_A, 1), (_A, 2), (_A, 4)]),
    ],
    "empty-rows-with-counts": [(1, [(0, 7), (_A, 2), (0, 9)]), (1, [(_A, 1), (0, 4), (_B, 2)])],
    "no-total": [(0, [(_A, 0)]), (0, [(_A, 0), (_B, 2**32)]), (4, [(_A, 0)]), (4, [(0, 3)])],
    "large-totals": [
        (missed, [(_A, first), (_B, second), (_C, 4)])
        for missed, first, second in (
            (0, _MOST - 4, 0), (1, _MOST - 4, 0), (2**31, 1, 2), (0, 2**31, 2**31),
            (_TOP, _TOP, _TOP - 1), (2**32 + 1, 2**32 + 2, 3), (0, 2**24, 2**24 + 1),
        )
    ],
    "pointers-alike": [
        (1, [(_A, 1), (_A + 2**32, 2), (2**32, 3)]),
        (1, [(2**60, 1), (2**60 + 8, 2), (2**60 + 1, 3)]),
    ],
    "halves": [(0, [(_A, n), (_B, 200 - n)]) for n in (1, 25, 29, 57, 115)],
}  # fmt: skip
"""For each point, records: how many receivers no row counted, and each row's pointer and count."""
_BRANCHES = {
    "complement": [(n, 200 - n) for n in range(1, 200, 6)],
    "near-a-half": [(1, 200), (1, 198), (1249999, 8750001), (1, _TOP), (_TOP, 1), (199, 1)],
    "large-sums": [(_MOST, 0), (_MOST, 1), (2**31, 2**31), (_TOP, 5), (2**32, 2**32), (0, 1)],
}
_SWITCHES = [(0, 0, 0), (1, 2, 3, 4), (_MOST, 1), (2**31, 2**31, 4), (2**32, 0), (5,), (_TOP,) * 3]
_LAYOUTS = {"jdk11": (3, 2), "jdk8-graal": (4, 3), "jdk25": (3, 4)}
"""W and M."""


def points() -> Iterator[Point]:
    return (point for variant in _LAYOUTS for point, _ in _lists(variant))


def add(cases: Cases) -> None:
    for variant in _LAYOUTS:
        for point, records in _lists(variant):
            document = documents.method_data(variant, **_widths(variant))
            document["records"] = [each | {"bci": 2 + at} for at, each in enumerate(records)]
            names = {hex(at): name for at, name in _NAMES.items() if "names" in point.name}
            options = _widths(variant) | {"names": names}
            about = f"The accessors' arithmetic and text: {point.name}."
            decoded = add_both_ways(cases, point.name, about, document, options, points=[point])
            also_asked(cases, decoded, document, names)


def _widths(variant: str) -> Json:
    return dict(zip(("type_profile_width", "method_profile_width"), _LAYOUTS[variant], strict=True))


def _lists(variant: str) -> Iterator[tuple[Point, list[Json]]]:
    def point(rule: str, name: str) -> Point:
        return listed(rule, f"{variant}-{name}")

    for name, sites in _ROWS.items():
        checks = [_site(variant, 4, missed, rows, []) for missed, rows in sites]
        calls = [_site(variant, 5, missed, rows, []) for missed, rows in sites]
        yield point("HS-TYPE-PROFILE", f"classes-{name}"), checks + calls
        calls = [_site(variant, 5, missed, [], rows) for missed, rows in sites]
        yield point("HS-METHOD-PROFILE", f"methods-{name}"), calls
    if variant != "jdk11":
        return
    named = [_site(variant, 4, 1, [(at, 1)], []) for at in _NAMED_CLASSES]
    named += [_site(variant, 5, 1, [], [(at, 1)]) for at in _NAMED_METHODS]
    yield point("HS-TEXT", "names"), named
    for name, pairs in _BRANCHES.items():
        branches = [{"taken": str(yes), "not_taken": str(no)} for yes, no in pairs]
        rule = "HS-EXECUTION-COUNT" if name == "large-sums" else "HS-ROUNDING"
        yield point(rule, f"branch-{name}"), [b | {"tag": 7, "target": 2} for b in branches]
    arms = [[{"count": str(count), "target": 2} for count in counts] for counts in _SWITCHES]
    switches = [{"tag": 8, "default": first, "cases": rest} for first, *rest in arms]
    yield point("HS-SWITCH-PROBABILITIES", "switch-sums"), switches


def _site(variant: str, tag: int, missed: int, classes: _Rows, methods: _Rows) -> Json:
    """`missed` goes in the cell that the profile reads, and another number in the other."""

    def rows(pairs: _Rows) -> list[Json]:
        return [{"address": hex(p), "name": _NAMES.get(p), "count": str(n)} for p, n in pairs]

    has_cell, (width, method_width) = documents.VARIANTS[variant][2], _LAYOUTS[variant]
    count, nonprofiled = (11, missed) if methods or (tag == 4 and has_cell) else (missed, 11)
    record = {"tag": tag, "count": str(count), "receivers": rows(classes[:width])}
    record["nonprofiled_count"] = str(nonprofiled) if has_cell else None
    return record | ({"methods": rows(methods[:method_width])} if tag == 5 else {})
