"""The short human view: hottest functions, branch bias, loop trips and call targets."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from profspec.formats import Options
from profspec.open64.arrays import FeedbackArrays, Integers, Records
from profspec.open64.check import read_arrays
from profspec.open64.fast.sums import counts_of
from profspec.open64.model.addresses import callee_finder
from profspec.values.scalars import Name
from profspec.views.tables import more, percent, table, top

_ROWS = 10
_VALUES = 4
Counts = NDArray[np.float64]


def show(data: bytes, variant: str | None, options: Options) -> Iterator[str]:
    file = read_arrays(data, variant)
    phase = file.file.header.phase
    kind = f"{file.family.upper()} family, variant {file.variant.name}"
    yield f"Open64 feedback, {kind}, phase {phase:d} ({phase.name}), {len(file.units):,} functions"
    yield ""
    rank = _Rankings(file, options)
    if file.family == "whirl":
        yield from rank.functions("invoke", "entered")
        yield from rank.branches()
        yield from rank.loops()
        yield from rank.values("icall", "Busiest indirect calls", ["calls", "site: targets"])
    else:
        yield from rank.functions("edge", "edges crossed")
        yield from rank.values("cg_value", "Busiest value sites", ["hits", "site: values"])
        yield from rank.values("stride", "Busiest loads", ["hits", "site: strides"])


def _counts(frequencies: Records) -> Counts:
    """A count that is NaN or infinite cannot be ranked, and is shown as 0."""
    counts = counts_of(frequencies)
    return np.where(np.isfinite(counts), counts, 0).astype(np.float64)


class _Rankings:
    """Each of the view's tables, busiest first."""

    def __init__(self, file: FeedbackArrays, options: Options) -> None:
        self.file = file
        self.most_rows, self.most_values = top(options, _ROWS), top(options, _VALUES)
        self.names = file.names()
        self.callee_of = callee_finder(file.units["address"].tolist())

    def largest(self, weights: Counts) -> Integers:
        order = np.argsort(-weights, kind="stable")[: self.most_rows]
        return order[weights[order] > 0]

    def sites(self, kind: str, weights: Counts) -> Iterator[tuple[int, str]]:
        """The busiest rows of a table, each with the name of its site."""
        rows = self.largest(weights)
        for row, (unit, site, _) in zip(rows.tolist(), self.file.locate(kind, rows), strict=True):
            yield row, f"{Name(self.names[unit])} #{site}"

    def functions(self, kind: str, what: str) -> Iterator[str]:
        owners = np.repeat(np.arange(len(self.names)), self.file.counts(kind))
        counts = _counts(self.file.table(kind)[kind])
        totals = np.bincount(owners, counts, len(self.names)).astype(np.float64)
        whole = totals.sum()
        rows = (
            [round(totals[unit]), percent(totals[unit], whole), Name(self.names[unit])]
            for unit in self.largest(totals)
        )
        return table("Hottest functions", [what, "share", "function"], rows, _busy(totals))

    def branches(self) -> Iterator[str]:
        records = self.file.table("branch")
        taken = _counts(records["taken"])
        runs = taken + _counts(records["not_taken"])
        rows = (
            [round(runs[row]), percent(taken[row], runs[row]), site]
            for row, site in self.sites("branch", runs)
        )
        return table("Busiest branches", ["runs", "taken", "site"], rows, _busy(runs))

    def loops(self) -> Iterator[str]:
        records = self.file.table("loop")
        trips = _counts(records["iterate"])
        entries = _counts(records["zero"]) + _counts(records["positive"])
        rows = []
        for row, site in self.sites("loop", trips):
            mean = f"{trips[row] / entries[row]:,.1f}" if entries[row] else "-"
            rows.append([round(trips[row]), round(entries[row]), mean, site])
        return table("Busiest loops", ["trips", "entered", "per entry", "site"], rows, _busy(trips))

    def values(self, kind: str, title: str, heading: list[str]) -> Iterator[str]:
        records = self.file.table(kind)[["exec_counter", "counters", "values"]]
        weights = records["exec_counter"].astype(np.float64)
        rows = []
        for row, site in self.sites(kind, weights):
            hits, counts, values = records[row].tolist()
            slots = sorted(zip(counts.tolist(), values.tolist(), strict=True), reverse=True)
            shares = [f"{self.value(kind, v)} {percent(n, hits)}" for n, v in slots if n]
            shares[self.most_values :] = more(len(shares) - self.most_values)
            rows.append([hits, f"{site}: {', '.join(shares)}"])
        return table(title, heading, rows, _busy(weights))

    def value(self, kind: str, value: int) -> str:
        if kind != "icall":
            return str(value - 2**64 if value >= 2**63 else value)
        callee = self.callee_of(value)
        return hex(value) if callee is None else str(Name(self.names[callee]))


def _busy(weights: Counts) -> int:
    return int(np.count_nonzero(weights > 0))
