"""Replay files that an identifier has to recognise by one line."""

from collections.abc import Iterator

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot.points.listed import listed
from casegen.hotspot.replays import START, line
from profspec.values.scalars import Json

_RULE = "HS-REPLAY-IDENTIFY"
_FILES = {
    "only-exports": START,
    "windows-exports": f"version 2\n{START}".replace("\n", "\r\n"),
    "profile-at-59999": "ciInstanceKlass ".ljust(59_998, "x") + f"\n{line()}",
}


def points() -> Iterator[Point]:
    return (listed(_RULE, name) for name in _FILES)


def add(cases: Cases) -> None:
    fields: Json = {
        "variant": "jdk21",
        "expected": {"format": "hotspot-replay"},
        "is_partial": True,
    }
    for name, text in _FILES.items():
        about, points = f"A replay file: {name}.", [listed(_RULE, name)]
        cases.add("identify", f"valid/{name}", about, _RULE, text, points=points, **fields)
