"""Small builders that the producers share. None of them calls the reference."""

from pathlib import Path

from msgspec.structs import replace

from casegen.store import CASES
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Change, Patch, StoredCase

UPSTREAM = Path(__file__).with_name("upstream")
CAPTURED = CASES / "cachegrind" / "captured"
LEVELS = ("I1", "D1", "LL")
EVENTS = ["Ir", "I1mr", "ILmr", "Dr", "D1mr", "DLmr", "Dw", "D1mw", "DLmw"]
OUT = "cachegrind-out"


def case(op: str, format: str, name: str, about: str, rules: str, **fields: Json) -> StoredCase:
    """A constructed case, unless `fields` give another origin. `rules` leave out `CG-`."""
    return StoredCase(
        name=f"cachegrind/{op}/{name}",
        about=about,
        rules=[f"CG-{rule}" for rule in rules.split()],
        op=op,
        format=format,
        **{"origin": "constructed", **fields},
    )


def refused(valid: StoredCase, parent: str | None = None) -> StoredCase:
    """The case, now to be rejected under its first rule."""
    return replace(valid, rejected=valid.rules[0], expected=None, parent=parent)


def swap(text: str, old: str, new: str) -> Change:
    """The change that replaces the only `old` in the text."""
    assert text.count(old) == 1, old
    at = text.encode().index(old.encode())
    return Change(patches=[Patch(at=at, hex=new.encode().hex(), replaces=len(old.encode()))])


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


def lackey_line(kind: str, address: int, size: int) -> str:
    return f"{'I ' if kind == 'I' else ' ' + kind} {address:08x},{size}\n"
