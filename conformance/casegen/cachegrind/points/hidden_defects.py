"""Defects of a `cachegrind.out` file that no other check would show.

A reader that caps, wraps or drops a count out of range is still saved by the totals, unless they
agree with its misreading. So each such count comes with each misreading.
"""

from collections.abc import Iterator

from casegen.cachegrind.common import LEVELS, OUT, caches
from casegen.cachegrind.points.bad_profiles import READ
from casegen.cachegrind.points.probe import Probe, in_turn
from casegen.cachegrind.points.profiles import CACHES, HEAD, Row, body, document, in_column, name

_MOST, _LEAST = 2**64 - 1, -(2**63)
_MISREAD_AS = {
    "2^64": (2**64, {"the greatest": _MOST, "the greatest signed": 2**63 - 1, "0": 0}),
    "20 nines": (10**20 - 1, {"its low 64 bits": (10**20 - 1) % 2**64, "19 nines": 10**19 - 1}),
    "one below the least": (
        _LEAST - 1,
        {"the least": _LEAST, "its low 64 bits": 2**63 - 1, "0": 0},
    ),
    "minus the greatest": (-_MOST, {"the least": _LEAST, "its low 64 bits": 1}),
    "minus 2^64 minus 5": (-(2**64) - 5, {"the least": _LEAST, "minus 5": -5}),
}
# The counts of one place, and what a reader might take for their sum.
_MISADDED = {
    "capped at the greatest": ((_MOST, 1), _MOST),
    "capped at the least": ((_LEAST, -1), _LEAST),
    "wrapped past the greatest": ((_MOST, 6), 5),
    "wrapped past the least": ((_LEAST, -1), 2**63 - 1),
    "wrapped from twice the least": ((_LEAST, _LEAST), 0),
    "left as it was": ((5, _MOST), 5),
}
_UNWRITABLE = {
    "is only a tab": "\t",
    "is only LF": "\n",
    "starts with CR": "\ra",
    "holds CRLF": "a\r\n#b",
    "ends in a space and is not UTF-8": "\udcff ",
    "has LF after 300 bytes": "a" * 300 + "\n#b",
}
_DESCRIBED = [f"{level} cache:   0 B, 0000000064 B, 2-way associative" for level in LEVELS]
_WRITTEN = Probe(
    "CG-OUT-WRITE",
    OUT,
    "encode",
    "the caches come with an empty command and no place",
    given={"document": document(command="", caches=caches(*CACHES))},
)


def probes() -> Iterator[Probe]:
    yield from _misread_counts()
    for width in (1, 9, 64):
        yield from _last_of(width)
    yield from _losses()


def _one_place(column: int, counts: tuple[int, ...], total: int) -> str:
    rows: list[Row] = [("a", "f", 1, in_column(column, count)) for count in counts]
    return HEAD + body(rows, in_column(column, total))


def _misread_counts() -> Iterator[Probe]:
    files: dict[str, tuple[tuple[int, ...], int]] = {}
    for called, (bad, readings) in _MISREAD_AS.items():
        for taken, reading in readings.items():
            files[f"a count of {called} has {taken} for its total"] = (bad,), reading
            files[f"a total of {called} has {taken} for its count"] = (reading,), bad
    files |= {f"the total is a place's sum {how}": each for how, each in _MISADDED.items()}
    for column, (clause, (counts, total)) in in_turn(range(3), files.items()):
        yield READ.broken("CG-OUT-COUNTS", clause, _one_place(column, counts, total))


def _last_of(width: int) -> Iterator[Probe]:
    """Each check of a column, in the last one of the fewest, the usual and the most events."""
    events, zeros = " ".join(f"E{n}" for n in range(width)), [0] * (width - 1)

    def file(counts: list[str], total: str) -> str:
        before = "0 " * len(zeros)
        lines = "".join(f"1 {before}{count}\n" for count in counts)
        return f"cmd: a\nevents: {events}\nfl=a\nfn=f\n{lines}summary: {before}{total}\n"

    rule, last = "CG-OUT-COUNTS", f"the last of {width} columns"
    whole = document([("a", "f", 1, [*zeros, 5])], events)
    reader = Probe(rule, OUT, "decode", f"{last} adds up", file(["2", "3"], "5"), None, whole)
    writer = Probe(rule, OUT, "encode", f"{last} has a count", given={"document": whole})
    yield from (reader, writer)
    yield reader.broken(rule, f"a count follows {last}", file(["5 0"], "5"))
    yield reader.broken(rule, f"a total follows {last}", file(["5"], "5 0"))
    yield reader.broken(rule, f"{last} has a plus", file(["+5"], "5"))
    text = file([str(_MOST), "1", "-1"], str(_MOST))
    yield reader.broken(rule, f"{last} leaves the range and comes back", text)
    rule, clause = "CG-OUT-TOTALS", f"{last} has a wrong total"
    yield reader.broken(rule, clause, file(["5"], "6"))
    summary = whole["summary"] | {f"E{width - 1}": "6"}
    yield writer.broken(rule, clause, given={"document": whole | {"summary": summary}})


def _losses() -> Iterator[Probe]:
    """The text at fault is the only one of its kind, and the header has caches."""
    described = document(descriptions=[*_DESCRIBED, "a"])
    wholes = {"a fourth description follows three like caches": described}
    for clause, text in _UNWRITABLE.items():
        for key, whole in {
            "command": document(command=name(text)),
            "description": document(descriptions=[name(text)]),
            "file": document([(text, "f", 0, [0, 0, 0])]),
            "function": document([("", text, 0, [0, 0, 0])]),
        }.items():
            wholes[f"the only {key} {clause}"] = whole | {"caches": caches(*CACHES)}
    yield _WRITTEN
    for clause, whole in wholes.items():
        yield _WRITTEN.broken("CG-OUT-LOSS", clause, given={"document": whole})
