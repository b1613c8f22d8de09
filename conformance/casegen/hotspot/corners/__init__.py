"""Small cases for what a draw never hits: a key left out, a list of 256, a value that wraps.

Each module lists its cases as `Corner`s, and each case is a cover point of its own.
"""

from collections.abc import Iterator
from functools import cache

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot.corners import defaults, lengths, near_misses, origs, unfinished, wrapping
from casegen.hotspot.corners.corner import Corner
from casegen.hotspot.points.listed import listed


def points() -> Iterator[Point]:
    return (listed(corner.rule, corner.name) for corner in _all())


def add(cases: Cases) -> None:
    for op, rule, name, about, fields, parent in _all():
        fields = fields | {"points": [listed(rule, name)]}
        if parent:
            cases.damaged(cases[f"{op}/valid/{parent}"], f"invalid/{name}", about, rule, **fields)
        else:
            case = cases.add(op, f"valid/{name}", about, rule, **fields)
            if op == "decode":
                cases.also_written(case, "HS-WRITE")


@cache
def _all() -> list[Corner]:
    modules = defaults, lengths, near_misses, origs, unfinished, wrapping
    return [each for module in modules for each in module.corners()]
