"""The short human view: hottest functions, branch bias, loop trips and call targets."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from profspec.open64.addresses import NO_PU, find_callees
from profspec.open64.arrays import FeedbackArrays
from profspec.open64.regions import Records
from profspec.open64.sums import counts_of
from profspec.schema.layouts import load
from profspec.values.scalars import Name
from profspec.views.tables import percent, table

_ROWS = 10
Counts = NDArray[np.float64]
Row = list[object]


def show(file: FeedbackArrays) -> Iterator[str]:
    phases = {number: name for name, number in load("open64_feedback").enums["phases"].items()}
    phase = int(file.header["phase"])
    yield (
        f"Open64 feedback, {file.family.upper()} family, variant {file.variant.name}, "
        f"phase {phase} ({phases[phase]}), {len(file.units):,} functions"
    )
    yield ""
    view = _View(file)
    if file.family == "whirl":
        yield from table(
            "Hottest functions", ["entered", "share", "function"], view.hottest("invoke")
        )
        yield from table("Busiest branches", ["runs", "taken", "site"], view.branches())
        yield from table("Busiest loops", ["trips", "entered", "per entry", "site"], view.loops())
        yield from table("Busiest indirect calls", ["calls", "site: targets"], view.top("icall"))
    else:
        yield from table(
            "Hottest functions", ["edges crossed", "share", "function"], view.hottest("edge")
        )
        yield from table("Busiest value sites", ["hits", "site: values"], view.top("cg_value"))
        yield from table("Busiest loads", ["hits", "site: strides"], view.top("stride"))


def _counts(frequencies: Records) -> Counts:
    with np.errstate(invalid="ignore"):
        counts: Counts = np.nan_to_num(
            counts_of(frequencies).astype(np.float64), posinf=0, neginf=0
        )
    return counts


def _largest(weights: Counts) -> list[int]:
    return [int(i) for i in np.argsort(-weights, kind="stable")[:_ROWS] if weights[i] > 0]


class _View:
    def __init__(self, file: FeedbackArrays) -> None:
        self.file = file
        self.names = file.names()

    def site(self, kind: str, row: int) -> str:
        unit, site, _ = next(self.file.regions[kind].locate(np.array([row])))
        return f"{Name(self.names[unit])} #{site}"

    def hottest(self, kind: str) -> Iterator[Row]:
        owners = np.repeat(np.arange(len(self.names)), self.file.counts(kind))
        counts = _counts(self.file.table(kind)[kind])
        totals = np.bincount(owners, counts, len(self.names)).astype(np.float64)
        for unit in _largest(totals):
            yield [round(totals[unit]), percent(totals[unit], totals.sum()), Name(self.names[unit])]

    def branches(self) -> Iterator[Row]:
        records = self.file.table("branch")
        taken = _counts(records["taken"])
        runs = taken + _counts(records["not_taken"])
        for row in _largest(runs):
            yield [round(runs[row]), percent(taken[row], runs[row]), self.site("branch", row)]

    def loops(self) -> Iterator[Row]:
        records = self.file.table("loop")
        trips = _counts(records["iterate"])
        entries = _counts(records["zero"]) + _counts(records["positive"])
        for row in _largest(trips):
            mean = f"{trips[row] / entries[row]:,.1f}" if entries[row] else "-"
            yield [round(trips[row]), round(entries[row]), mean, self.site("loop", row)]

    def top(self, kind: str) -> Iterator[Row]:
        records = self.file.table(kind)
        for row in _largest(records["exec_counter"].astype(np.float64)):
            record = records[row]
            hits = int(record["exec_counter"])
            pairs = sorted(
                zip(record["counters"].tolist(), record["values"].tolist(), strict=True),
                reverse=True,
            )
            shares = [
                f"{self.value(kind, value)} {percent(n, hits)}" for n, value in pairs[:4] if n
            ]
            yield [hits, f"{self.site(kind, row)}: {', '.join(shares)}"]

    def value(self, kind: str, value: int) -> str:
        if kind != "icall":
            return str(value - 2**64 if value >= 2**63 else value)
        (callee,) = find_callees(self.file.units["address"], [value])
        return hex(value) if callee == NO_PU else str(Name(self.names[callee]))
