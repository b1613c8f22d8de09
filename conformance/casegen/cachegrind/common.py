"""The JSON that several modules put into cases. None of it comes from the reference."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from casegen.store import CASES
from profspec.values.scalars import Json

UPSTREAM = Path(__file__).with_name("upstream")
CAPTURED = CASES / "cachegrind" / "captured"
LEVELS = ("I1", "D1", "LL")
EVENTS = ["Ir", "I1mr", "ILmr", "Dr", "D1mr", "DLmr", "Dw", "D1mw", "DLmw"]
OUT = "cachegrind-out"
RULE_OF_REASON = {
    "syntax": "CG-SYNTAX",
    "overflow": "CG-OVERFLOW",
    "zero_line": "CG-ZERO-LINE",
    "zero_assoc": "CG-ZERO-ASSOC",
    "set_count": "CG-SET-COUNT",
    "line_not_pow2": "CG-LINE-POWER",
    "line_too_small": "CG-LINE-MIN",
    "size_le_line": "CG-ONE-LINE",
    "valid": "CG-VALUE",
}
KINDS = {"lackey": "ILSM", "din": "ILS", "xdin": "ILS"}
"""The kinds of record that each trace format holds."""
_LINES = {"lackey": "{} {:08x},{}\n", "din": "{} {:x}\n", "xdin": "{} {:x} {:x}\n"}
_LABELS = {"lackey": ("I ", " L", " S", " M"), "din": tuple("2013"), "xdin": tuple("irwm")}


class Access(NamedTuple):
    kind: str
    address: int
    size: int = 4


def spelt(format: str, accesses: Iterable[Access]) -> str:
    """The plainest text of some records. In Dinero's formats, `M` gives a miscellaneous access."""
    labels = dict(zip("ILSM", _LABELS[format], strict=True))
    return "".join(_LINES[format].format(labels[kind], *rest) for kind, *rest in accesses)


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
