"""Merging large files quickly, on arrays. `model/merging.py` says what the result must be.

Frequencies and counters are added as each run arrives. Tables of top values wait for the last run,
as only then is it known which ten values are the commonest, and where each function will lie.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from profspec.open64.arrays import Integers, Records
from profspec.open64.check import read_arrays
from profspec.open64.fast import sums
from profspec.open64.fast.columns import Columns
from profspec.open64.fast.top_values import NO_PU, filled_slots, find_callees, merge_slots
from profspec.open64.model.addresses import unambiguous, unique_names
from profspec.open64.model.merging import Heading, demand_same_kind, other_source, too_large
from profspec.rules import RuleId

_WITH_SLOTS = ("value", "icall", "cg_value", "stride")
_HEADING_FIELDS = {"family": "ident", "variant": "len_pu_header", "phase": "phase"}


class Merger:
    """Give it each run's bytes with `add`, then take the `result`. An error leaves it unusable."""

    def __init__(self, variant: str | None = None) -> None:
        self._variant = variant
        self._total: Columns | None = None
        self._index: dict[bytes, int] = {}
        """From each of the `unique_names` so far to its PU's index in the total."""
        self._slots: dict[str, list[tuple[Integers, Records]]] = defaultdict(list)
        """For each table with slots, each run's records and the total's rows that they add to."""
        self._callees: list[Integers] = []
        """For each slot in `_slots["icall"]`, the PU of the total that it names, or NO_PU."""

    def add(self, data: bytes) -> None:
        file = read_arrays(data, self._variant)
        run = Columns.of(file)
        if self._total:
            fields = run.variant.header.fields
            offsets = {what: fields[name].offset for what, name in _HEADING_FIELDS.items()}
            demand_same_kind(_heading(self._total), _heading(run), offsets)
        if not (self._total and self._total.names):
            self._total = run.select(np.empty(0, np.int64))
        if not run.names:
            return
        total, places = self._total, self._places(run)
        if (is_new := places >= len(total.names)).any():
            total.extend(run.select(np.flatnonzero(is_new)))
        _demand_same_source(total, places, run, int(file.header["ofs_pus"]))

        _add_headers(total, places[~is_new], run.units[~is_new])
        for name, records in run.tables.items():
            if name.endswith("_lengths") or not records.size:
                continue
            rows = total.rows(name, places)
            if name in _WITH_SLOTS:
                self._slots[name].append((rows, records))
            if name == "icall":
                callees = find_callees(run.units["address"], records["values"])
                self._callees.append(np.where(callees == NO_PU, NO_PU, places[callees]))
            # The records of a new PU were copied into the total above.
            is_known = np.repeat(~is_new, run.counts[name])
            if not is_known.all():
                rows, records = rows[is_known], records[is_known]
            with _refusing_overflow(total, name, rows):
                sums.add_records(total.tables[name], rows, records)

    def result(self) -> bytes:
        if self._total is None:
            raise ValueError("no file was added")
        total = self._total
        for name, records in total.tables.items():
            runs = self._slots.pop(name, [])
            pooled = np.concatenate([records[:0], *(each for _, each in runs)], dtype=records.dtype)
            if name == "icall":
                self._settle_addresses(total, pooled)
            if runs:
                with _refusing_overflow(total, name, np.arange(len(records))):
                    merge_slots(records, np.concatenate([rows for rows, _ in runs]), pooled)
            sums.finish_records(name, records)
        return total.to_bytes()

    def _places(self, run: Columns) -> Integers:
        """Each PU's index in the total."""
        # A CG file's addresses are garbage.
        addresses = run.units["address"].tolist() if run.family == "whirl" else [0] * len(run.names)
        keys, index = unique_names(run.names, addresses), self._index
        return np.array([index.setdefault(key, len(index)) for key in keys], np.int64)

    def _settle_addresses(self, total: Columns, icalls: Records) -> None:
        """Give each PU one address, and point every run's calls at it (O64-MERGE-ADDRESS)."""
        targets, addresses = icalls["values"], total.units["address"]
        callees = np.concatenate([np.empty(targets[:0].shape, np.int64), *self._callees])
        self._callees.clear()
        is_pu = callees != NO_PU
        others = np.unique(targets[filled_slots(icalls) & ~is_pu])
        addresses[:] = unambiguous(addresses.tolist(), others.tolist())
        targets[is_pu] = addresses[callees[is_pu]]


def _heading(run: Columns) -> Heading:
    return Heading(run.family, run.variant.name, run.phase, run.names)


def _demand_same_source(total: Columns, places: Integers, run: Columns, ofs_pus: int) -> None:
    def demand(rule: RuleId, what: str, found: Records, expected: Records, owned: Integers) -> None:
        """`owned` says how many of the numbers belong to each PU."""
        for first in np.flatnonzero(found != expected)[:1]:
            unit = _owner(owned, first)
            offset = ofs_pus + unit * run.units.itemsize
            raise other_source(rule, run.names[unit], what, found[first], expected[first], offset)

    ones = np.ones(len(places), np.int64)
    checksums = total.units["checksum"][places]
    demand("O64-MERGE-CHECKSUM", "checksum", run.units["checksum"], checksums, ones)
    for table in run.variant.tables(run.family):
        sites = (table.lengths or table).name
        what = f"a {table.name} table of length"
        demand("O64-MERGE-SITES", what, run.counts[sites], total.counts[sites][places], ones)
        if table.lengths:
            found = run.tables[sites]["num_targets"]
            expected = total.tables[sites]["num_targets"][total.rows(sites, places)]
            what = f"a {table.name} whose number of targets is"
            demand("O64-MERGE-SITES", what, found, expected, run.counts[sites])


def _add_headers(total: Columns, places: Integers, more: Records) -> None:
    if total.family == "whirl":
        addresses = total.units["address"][places]
        total.units["address"][places] = np.where(addresses == 0, more["address"], addresses)
        return
    hits = total.units["instr_exec_count"][places]
    with _refusing_overflow(total, None, places):
        sums.add_counters(hits, more["instr_exec_count"])
    total.units["instr_exec_count"][places] = hits


@contextmanager
def _refusing_overflow(total: Columns, table: str | None, rows: Integers) -> Iterator[None]:
    """Name the PU of a sum that is too large. `rows` are those added to: with no table, PUs."""
    try:
        yield
    except sums.SumTooLargeError as error:
        row = rows[error.args[0]]
        unit = _owner(total.counts[table], row) if table else row
        raise too_large(total.names[unit], table, total.variant) from None


def _owner(counts: Integers, row: np.intp) -> int:
    return int(np.searchsorted(np.cumsum(counts), row, "right"))
