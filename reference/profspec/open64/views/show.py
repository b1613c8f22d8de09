"""The short human view: hottest functions, branch bias, loop trips and call targets."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from profspec.formats import Options
from profspec.open64.arrays import FeedbackArrays
from profspec.open64.check import read_arrays
from profspec.open64.codec.placement import Records
from profspec.open64.fast.sums import counts_of
from profspec.open64.model.addresses import callee_finder
from profspec.values.scalars import Name
from profspec.views.tables import percent, table

_ROWS = 10
Counts = NDArray[np.float64]
Row = list[object]


def show(data: bytes, variant: str | None, options: Options) -> Iterator[str]:
    file = read_arrays(data, variant)
    phase = file.file.header.phase
    kind = f"{file.family.upper()} family, variant {file.variant.name}"
    yield f"Open64 feedback, {kind}, phase {phase:d} ({phase.name}), {len(file.units):,} functions"
    yield ""
    rows = _Rows(file)
    entries, unit = ("invoke", "entered") if file.family == "whirl" else ("edge", "edges crossed")
    yield from table("Hottest functions", [unit, "share", "function"], rows.hottest(entries))
    if file.family == "whirl":
        yield from table("Busiest branches", ["runs", "taken", "site"], rows.branches())
        yield from table("Busiest loops", ["trips", "entered", "per entry", "site"], rows.loops())
        yield from table("Busiest indirect calls", ["calls", "site: targets"], rows.top("icall"))
    else:
        yield from table("Busiest value sites", ["hits", "site: values"], rows.top("cg_value"))
        yield from table("Busiest loads", ["hits", "site: strides"], rows.top("stride"))


def _counts(frequencies: Records) -> Counts:
    """A count that is NaN or infinite cannot be ranked, and is shown as 0."""
    counts = counts_of(frequencies)
    return np.where(np.isfinite(counts), counts, 0).astype(np.float64)


def _largest(weights: Counts) -> list[int]:
    return [int(i) for i in np.argsort(-weights, kind="stable")[:_ROWS] if weights[i] > 0]


class _Rows:
    """The rows of each of the view's tables, busiest first."""

    def __init__(self, file: FeedbackArrays) -> None:
        self.file = file
        self.names = file.names()
        self.callee_of = callee_finder(file.units["address"].tolist())

    def site(self, kind: str, row: int) -> str:
        unit, site, _ = next(self.file.locate(kind, np.array([row])))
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
            hits, counts, values = records[["exec_counter", "counters", "values"]][row].tolist()
            slots = sorted(zip(counts.tolist(), values.tolist(), strict=True), reverse=True)
            shares = [f"{self.value(kind, v)} {percent(n, hits)}" for n, v in slots[:4] if n]
            yield [hits, f"{self.site(kind, row)}: {', '.join(shares)}"]

    def value(self, kind: str, value: int) -> str:
        if kind != "icall":
            return str(value - 2**64 if value >= 2**63 else value)
        callee = self.callee_of(value)
        return hex(value) if callee is None else str(Name(self.names[callee]))
