"""Profiles with next to nothing in them, where a check or a step is easy to skip."""

import re
from collections.abc import Iterator

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot import documents
from casegen.hotspot.constructed import add_both_ways
from casegen.hotspot.model.whole import bodies_of, complete
from casegen.hotspot.points.damage import OFS_LEN_MAIN
from casegen.hotspot.points.listed import listed
from casegen.patches import patched
from profspec.values.scalars import Json

_KINDS = {"distinct": documents.method_data, "replay": documents.replay}
_ARGUMENT = {"slot": 1, "address": "0x1000", "name": None, "null_seen": False, "unknown": False}
_MARK = {"bci": 1, "flags": [], "trap": None}
_ALONE = {
    "records": [{"tag": 2, "count": "1"} | _MARK],
    "traps": [{"tag": 1} | _MARK],
    "free_slots": 1,
    "parameters": [_ARGUMENT],
    "handlers": [_MARK],
}
_NAMES = {
    "number-inside": "a 4 b",
    "number": "45",
    "not-ascii": "é😀\x7f",
    "decoder-marks": "\ufeffa\ufffd\uffff\U0010ffff",
    "line-ends": "a\nb\rc",
    "tab": "a\tb",
    "outer-spaces": " a ",
    "escape": "\\u0041",
    "hidden-mark": "@cpi",
    "list-start": "methods",
    "numbers-start": "1 2 orig 3",
}
"""Each is read back as another unless it is escaped."""


def points() -> Iterator[Point]:
    for variant in documents.VARIANTS:
        yield from (_stale(kind, variant) for kind in _KINDS)
        yield from (_offset(variant, name) for name, _, _ in _wrong_offsets(variant))
    yield from map(_alone, _ALONE)
    yield from (_name(variant, name) for variant in ("jdk8", "jdk21") for name in _NAMES)


def _stale(kind: str, variant: str) -> Point:
    return listed("HS-WRITE", f"{kind} {variant}: zeros over a stale header")


def _offset(variant: str, name: str) -> Point:
    return listed("HS-AREA-OFFSETS", f"bare {variant} {name}")


def _alone(area: str) -> Point:
    return listed("HS-WRITE", f"null arg_info, and only {area}")


def _name(variant: str, name: str) -> Point:
    return listed("HS-WRITE-NAMES", f"{variant} {name} in every place")


def add(cases: Cases) -> None:
    for variant in documents.VARIANTS:
        for kind in _KINDS:
            about = "No record but a tag 9 with no mask, and no trap."
            add_both_ways(cases, f"bare-{kind}-{variant}", about, _bare(kind, variant), {})
            _add_stale(cases, kind, variant)
        parent = cases[f"decode/valid/bare-distinct-{variant}"]
        for name, at, value in _wrong_offsets(variant):
            data = patched(cases.bytes_of(parent), at, value.to_bytes(4, "little", signed=True))
            stem = f"invalid/bare-{variant}-{name.replace(' ', '-')}"
            about, points = f"The area is absent, but {name}.", [_offset(variant, name)]
            cases.damaged(parent, stem, about, "HS-AREA-OFFSETS", data, points=points)
    for area, alone in _ALONE.items():
        about = f"A line needs a tag 9 for its {area}, although `arg_info` is null."
        expected = _bare("replay", "jdk25", **{area: alone})
        given = _bare("replay", "jdk25", **{area: alone}, arg_info=None)
        _add_written(cases, f"only-{area}", about, _alone(area), given, expected)
    for variant in ("jdk8", "jdk21"):
        for name, text in _NAMES.items():
            document, about = _named(variant, text), f"Every name is, or holds, {text!r}."
            point = _name(variant, name)
            _add_written(cases, f"names-{variant}-{name}", about, point, document, document)


def _add_written(
    cases: Cases, name: str, about: str, point: Point, given: Json, expected: Json
) -> None:
    fields = {"input": {"document": given}, "expected": expected, "points": [point]}
    cases.add("encode", f"valid/{name}", about, point.rule, **fields)


def _bare(kind: str, variant: str, **keys: Json) -> Json:
    document = _KINDS[kind](variant)
    (body,) = bodies_of(document)
    body |= {area: [] for area in _ALONE} | {"free_slots": 0, "trap_history": {}}
    body["counters"] = dict.fromkeys(body["counters"], 0)
    body["arg_info"] = body["arg_info"] and []
    body |= keys
    complete(document)
    return document


def _add_stale(cases: Cases, kind: str, variant: str) -> None:
    data = cases.bytes_of(cases[f"decode/valid/{kind}-{variant}"])
    if kind == "replay":
        header = bytes(map(int, re.split(rb" orig \d+ | data ", data)[1].split()))
    else:
        header = data[: documents.VARIANTS[variant][3]]
    about = "`opaque` still holds the counters, the history and the sizes of another profile."
    given, expected = _bare(kind, variant, opaque=header.hex()), _bare(kind, variant)
    _add_written(cases, f"stale-{kind}-{variant}", about, _stale(kind, variant), given, expected)


def _wrong_offsets(variant: str) -> Iterator[tuple[str, int, int]]:
    cell, is_wide, _, len_header = documents.VARIANTS[variant]
    at, end = len_header + OFS_LEN_MAIN.get(variant, -8), 8 + cell
    for value in (0, end, -1 if is_wide else -2):
        yield f"ofs_parameters is {value}", at + 4, value
    if variant == "jdk25":
        for value in (0, -1, -2, end + 8, len_header + end):
            yield f"ofs_handlers is {value}", at + 8, value


def _named(variant: str, text: str) -> Json:
    arguments = [_ARGUMENT | {"name": text}, _ARGUMENT | {"address": "0x2000", "name": text}]
    call = {"tag": 10, "count": "1", "arguments": arguments, "returned": None} | _MARK
    method = {"address": "0x3000", "name": f"{text.strip(' @')}/M {text} (L{text};)V"}
    traps = [] if variant == "jdk8" else [{"tag": 13, "method": method} | _MARK]
    own = {"holder": text, "name": text, "descriptor": f"(L{text};)V"}
    return _bare("replay", variant, records=[call], traps=traps, **own)
