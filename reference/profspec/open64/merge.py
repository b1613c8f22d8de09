"""Combining the files of several runs into one, as the compiler does in memory.

Frequencies and counters are added as each run arrives. Tables of top values wait for the last run,
as only then is it known which ten values are the commonest, and where each function will lie.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from profspec.errors import Finding, InvalidInputError
from profspec.open64 import sums
from profspec.open64.addresses import NO_PU, find_callees, unambiguous, unique_names
from profspec.open64.arrays import FeedbackArrays
from profspec.open64.check import read_arrays
from profspec.open64.content import Content
from profspec.open64.regions import Integers, Records
from profspec.open64.top_merge import filled_slots, merge_slots
from profspec.rules import RuleId
from profspec.values.scalars import Name

_WITH_SLOTS = ("value", "icall", "cg_value", "stride")
# What becomes of a record's integer fields (O64-MERGE-COUNTERS). Of the others, `id` keeps the
# largest, `flag` the first, and `in_out_same` and the slots are worked out at the end.
_SUMMED = (
    "exec_counter",
    "zero_std_counter",
    "l1miss_counter",
    "l1hit_counter",
    "tlbmiss_counter",
    "tlbhit_counter",
)
# These describe the state of one run's table, so a sum of them means nothing.
_RESET = ("address", "clear_counter", "sample_counter", "stride_steps", "reserved")


class Merger:
    """Give it each run's bytes with `add`, then take the `result`. An error leaves it unusable."""

    def __init__(self, variant: str | None = None) -> None:
        self._variant = variant
        self._total: Content | None = None
        self._index: dict[bytes, int] = {}
        self._slots: dict[str, list[tuple[Integers, Records]]] = defaultdict(list)
        self._callees: list[Integers] = []
        """For each slot in `_slots["icall"]`, the PU of the result that it names, or NO_PU."""

    def add(self, data: bytes) -> None:
        file = read_arrays(data, self._variant)
        run = Content.of(file)
        if self._total:
            _demand_same_kind(self._total, run, file)
        if not (self._total and self._total.names):
            self._total = run.select(np.empty(0, np.int64))
        if not run.names:
            return
        total, known = self._total, len(self._total.names)
        places = self._places(run)
        if (is_new := places >= known).any():
            total.extend(run.select(np.flatnonzero(is_new)))
        _demand_same_sites(total, places, run, file)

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
            is_known = np.repeat(~is_new, run.counts[name])
            if not is_known.all():
                rows, records = rows[is_known], records[is_known]
            with _refusing_overflow(total, name, rows):
                _add_records(total.tables[name], rows, records)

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
            _finish(name, records)
        return total.to_bytes()

    def _places(self, run: Content) -> Integers:
        """Each PU's index in the result."""
        # A CG file's addresses are garbage.
        addresses = run.units["address"] if run.family == "whirl" else np.zeros(len(run.names))
        keys, index = unique_names(run.names, addresses), self._index
        return np.array([index.setdefault(key, len(index)) for key in keys], np.int64)

    def _settle_addresses(self, total: Content, icalls: Records) -> None:
        """Give each PU one address, and point every run's calls at it (O64-MERGE-ADDRESS)."""
        targets = icalls["values"]
        callees = np.concatenate([np.empty(targets[:0].shape, np.int64), *self._callees])
        self._callees.clear()
        is_pu = callees != NO_PU
        addresses = unambiguous(total.units["address"], targets[filled_slots(icalls) & ~is_pu])
        total.units["address"] = addresses
        targets[is_pu] = addresses[callees[is_pu]]


def _demand_same_kind(total: Content, run: Content, file: FeedbackArrays) -> None:
    # A Loongson file with no PUs cannot be told from a KEY one.
    variants = (run.variant.name, total.variant.name) if run.names and total.names else ("", "")
    for what, field, (found, expected) in [
        ("family", "ident", (run.family, total.family)),
        ("variant", "len_pu_header", variants),
        ("phase", "phase", (run.phase, total.phase)),
    ]:
        if found != expected:
            known = set(total.names)
            shared = next((name for name in run.names if name in known), None)
            subject = "the file" if shared is None else f"PU {Name(shared)}"
            message = f"{subject} has {what} {found} here, but {expected} in the earlier files"
            offset = file.variant.header.fields[field].offset
            raise InvalidInputError(Finding("O64-MERGE-KIND", message, offset))


def _demand_same_sites(
    total: Content, places: Integers, run: Content, file: FeedbackArrays
) -> None:
    def demand(
        rule: RuleId, what: str, found: Records, expected: Records, owners: Integers
    ) -> None:
        for first in np.flatnonzero(found != expected)[:1]:
            unit = int(np.searchsorted(np.cumsum(owners), first, "right"))
            message = (
                f"PU {Name(run.names[unit])} has {what} {found[first]} here, but {expected[first]} "
                "in the earlier files: they come from different source"
            )
            offset = int(file.header["ofs_pus"]) + unit * run.units.itemsize
            raise InvalidInputError(Finding(rule, message, offset))

    each = np.ones(len(places), np.int64)
    checksums = total.units["checksum"][places]
    demand("O64-MERGE-CHECKSUM", "checksum", run.units["checksum"], checksums, each)
    for name, table in file.kinds.items():
        if not table.lengths:
            what = f"a {name.removesuffix('_lengths')} table of length"
            demand("O64-MERGE-SITES", what, run.counts[name], total.counts[name][places], each)
        if table.record == "switch_length":
            found = run.tables[name]["num_targets"]
            expected = total.tables[name]["num_targets"][total.rows(name, places)]
            what = f"a {name.removesuffix('_lengths')} whose number of targets is"
            demand("O64-MERGE-SITES", what, found, expected, run.counts[name])


def _frequency_columns(records: Records) -> list[Records]:
    names = records.dtype.names or ()
    if "type" in names:
        return [records]
    return [records[name] for name in names if records.dtype[name].names]


def _add_headers(total: Content, places: Integers, more: Records) -> None:
    if total.family == "whirl":
        addresses = total.units["address"][places]
        total.units["address"][places] = np.where(addresses == 0, more["address"], addresses)
        return
    hits = total.units["instr_exec_count"][places]
    try:
        sums.add_counters(hits, more["instr_exec_count"])
    except sums.SumTooLargeError as error:
        raise _too_large(total, "the sum of instr_exec_count", places[error.args[0]]) from None
    total.units["instr_exec_count"][places] = hits


def _add_records(table: Records, rows: Integers, more: Records) -> None:
    # Runs of one program mostly have the same PUs in the same order, which spares two copies.
    is_in_order = len(rows) == len(table) and bool((rows[1:] > rows[:-1]).all())
    total = table if is_in_order else table.take(rows)
    for ours, theirs in zip(_frequency_columns(total), _frequency_columns(more), strict=True):
        sums.add_frequencies(ours, theirs)
    for name in total.dtype.names or ():
        if name == "id":
            np.maximum(total[name], more[name], out=total[name])
        elif name in _SUMMED:
            sums.add_counters(total[name], more[name])
    if not is_in_order:
        table.put(rows, total)


def _finish(name: str, records: Records) -> None:
    for field in set(_RESET) & set(records.dtype.names or ()):
        records[field] = 0
    for column in _frequency_columns(records):
        # A sum starts from an exact 0, so even one term of a negative type loses its value.
        sums.store(column, column["type"], sums.counts_of(column))
    if name == "call":
        entry, returns = sums.counts_of(records["entry"]), sums.counts_of(records["exit"])
        records["in_out_same"] = sums.are_close(entry, returns)


@contextmanager
def _refusing_overflow(total: Content, table: str, rows: Integers) -> Iterator[None]:
    try:
        yield
    except sums.SumTooLargeError as error:
        unit = int(np.searchsorted(np.cumsum(total.counts[table]), rows[error.args[0]], "right"))
        raise _too_large(total, f"a sum in the {table} table", unit) from None


def _too_large(total: Content, what: str, unit: int) -> InvalidInputError:
    message = (
        f"{what} of PU {Name(total.names[unit])} is too large for its field in variant "
        f"{total.variant.name}; merge fewer runs"
    )
    return InvalidInputError(Finding("O64-MERGE-RANGE", message))
