"""The JSON that several modules put into cases. None of it comes from the reference."""

import json
from pathlib import Path

from casegen.store import CASES
from profspec.values.scalars import Json

UPSTREAM = Path(__file__).with_name("upstream")
CAPTURED = CASES / "cachegrind" / "captured"
LEVELS = ("I1", "D1", "LL")
EVENTS = ["Ir", "I1mr", "ILmr", "Dr", "D1mr", "DLmr", "Dw", "D1mw", "DLmw"]
OUT = "cachegrind-out"


def upstream(name: str) -> Json:
    """What a real Valgrind answered, as kept in upstream/."""
    return json.loads((UPSTREAM / name).read_bytes())


def geometry(numbers: str | list[int]) -> Json:
    values = map(int, numbers.split(",")) if isinstance(numbers, str) else numbers
    return dict(zip(("size", "assoc", "line_size"), values, strict=True))


def caches(*geometries: str | list[int]) -> Json:
    return dict(zip(LEVELS, map(geometry, geometries), strict=True))


def counters(outcomes: list[tuple[str, int]]) -> Json:
    """The answer for records, each given as its kind and the number of levels that it misses."""
    counts = dict.fromkeys(EVENTS, 0)
    for kind, levels_missed in outcomes:
        first = {"I": 0, "L": 3, "M": 3, "S": 6}[kind]
        for event in EVENTS[first : first + 1 + levels_missed]:
            counts[event] += 1
    return {"counters": counts}
