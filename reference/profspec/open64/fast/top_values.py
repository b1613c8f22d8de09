"""Merging tables of top values: pool every run's pairs for a site, then keep the commonest.

A loop over the sites would be slow. So sites that equally many runs have are taken together, as the
rows of one array, and numpy sorts each row.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from profspec.open64.arrays import Integers, Records, starts
from profspec.open64.document import SLOTS
from profspec.open64.fast.sums import SumTooLargeError, counts_of, demand_room, store
from profspec.open64.frequency import TYPE_NUMBERS
from profspec.open64.model.addresses import SIGN_EXTENDED

NO_PU = -1
_BATCH = 2**16
"""Slots sorted at once: few enough to stay in the processor's cache."""
_EXACT = TYPE_NUMBERS["exact"]


def merge_slots(total: Records, sites: Integers, records: Records) -> None:
    """Fill the slots of `total` from every run's `records`, of which `sites` gives the indices."""
    is_value = "freqs" in (total.dtype.names or ())
    for merged, indices in _batches(sites, len(total)):
        if is_value and indices.shape[1] == 1:
            continue  # The pairs of a value record that only one run has stay as they are.
        runs, result = records.take(indices), total.take(merged)
        try:
            (_merge_values if is_value else _merge_top)(result, runs)
        except SumTooLargeError as error:
            raise SumTooLargeError(int(merged[error.args[0]])) from None
        total[merged] = result
    if is_value:
        _blank_unused(total)


def filled_slots(records: Records) -> NDArray[np.bool_]:
    """Which slots of `top_values` records count: those before the first empty one."""
    return np.logical_and.accumulate(records["counters"] != 0, axis=-1)


def find_callees(addresses: Records, targets: Records) -> Integers:
    """For each target, the index of the first PU with that address, or NO_PU."""
    addresses, targets = _comparable(addresses), _comparable(targets)
    known, firsts = np.unique(addresses, return_index=True)
    nearest = np.searchsorted(known, targets).clip(max=known.size - 1)
    return np.where((known[nearest] == targets) & (targets != 0), firsts[nearest], NO_PU)


def _comparable(addresses: Records) -> Records:
    wide = addresses.astype(np.uint64)
    return np.where(wide >= SIGN_EXTENDED, wide & 0xFFFF_FFFF, wide)


def _batches(sites: Integers, count: int) -> Iterator[tuple[Integers, Integers]]:
    """Sites that the same number of runs have, and a row of record indices for each."""
    order = np.argsort(sites, kind="stable")
    runs = np.bincount(sites, minlength=count)
    firsts = starts(runs)
    for size in np.unique(runs).tolist():
        alike = np.flatnonzero(runs == size)
        batches = min(len(alike), 1 + len(alike) * size * SLOTS // _BATCH)
        for batch in np.array_split(alike, batches):
            yield batch, order[firsts[batch, None] + np.arange(size)]


def _merge_values(result: Records, runs: Records) -> None:
    is_used = np.arange(SLOTS) < runs["num_used"][..., None]
    pool = _Pool(runs["values"], is_used)
    types = pool.fold(np.minimum, runs["freqs"]["type"], _EXACT)
    terms = counts_of(runs["freqs"])
    totals = pool.fold(np.add, terms, 0)
    if _is_out_of_range(totals).any():
        # Once a term is infinite, NaN or of a negative type, no later addition can overflow. So
        # only the terms before the first such one can make a sum too large (O64-MERGE-RANGE).
        is_early = pool.before_first((runs["freqs"]["type"] < 0) | ~np.isfinite(terms))
        demand_room(_is_out_of_range(pool.fold(np.add, np.where(is_early, terms, 0), 0)))
    counts = np.where(types < 0, types, totals).astype(terms.dtype)
    best = np.lexsort((-counts, ~pool.exists))[:, :SLOTS]
    result["num_used"] = np.minimum(pool.exists.sum(axis=1), SLOTS)
    result["values"] = np.take_along_axis(pool.values, best, 1)
    store(result["freqs"], np.take_along_axis(types, best, 1), np.take_along_axis(counts, best, 1))


def _is_out_of_range(totals: NDArray[Any]) -> NDArray[np.bool_]:
    """Totals are binary32 numbers or, in SL, integers that must fit in 32 bits."""
    return ~np.isfinite(totals) if totals.dtype.kind == "f" else totals >= 2**32


def _merge_top(result: Records, runs: Records) -> None:
    counters = runs["counters"].astype(np.uint64)
    pool = _Pool(runs["values"], filled_slots(runs))
    counts = pool.fold(np.add, counters, 0)
    limit = int(np.iinfo(result["counters"].dtype).max)
    # The sums may have wrapped. Where that is possible, add again with Python's integers.
    if int(counters.max()) * counters[0].size > limit:
        demand_room(pool.fold(np.add, counters.astype(object), 0) > limit)
    # The counts are unsigned, so `~` reverses their order. Ties keep the pool's rising values.
    best = np.argsort(~counts, axis=1, kind="stable")[:, :SLOTS]
    result["values"] = np.take_along_axis(pool.values, best, 1)
    result["counters"] = np.take_along_axis(counts, best, 1)


class _Pool:
    """For each site, its distinct values over all runs, rising. Rows are filled up with zeros."""

    def __init__(self, values: NDArray[Any], is_used: NDArray[np.bool_]) -> None:
        self._is_used = is_used
        rows, is_used = values.reshape(len(values), -1), is_used.reshape(len(values), -1)
        # An unused slot borrows the row's largest value, so it makes no entry of its own.
        largest = rows.max(axis=1, where=is_used, initial=np.iinfo(rows.dtype).min, keepdims=True)
        rows = np.where(is_used, rows, largest)
        order = np.argsort(rows, axis=1)
        ordered = np.take_along_axis(rows, order, 1)
        ranks = np.zeros(rows.shape, np.intp)
        np.cumsum(ordered[:, 1:] != ordered[:, :-1], axis=1, out=ranks[:, 1:])
        sizes = np.where(is_used.any(axis=1), ranks[:, -1] + 1, 0)
        self.exists = np.arange(max(sizes.max(), SLOTS)) < sizes[:, None]
        entries = np.empty_like(ranks)
        np.put_along_axis(entries, order, ranks, 1)
        self._entries = (entries + np.arange(len(rows))[:, None] * self.exists.shape[1])[is_used]
        self.values = np.zeros(self.exists.shape, rows.dtype)
        self.values.reshape(-1)[self._entries] = rows[is_used]

    def fold(self, operation: np.ufunc, slots: NDArray[Any], start: int) -> NDArray[Any]:
        """For each distinct value, its slots combined in the order of the runs."""
        used = slots[self._is_used].astype(slots.dtype.newbyteorder("="), copy=False)
        result = np.full(self.exists.size, start, used.dtype)
        with np.errstate(all="ignore"):
            operation.at(result, self._entries, used)
        return result.reshape(self.exists.shape)

    def before_first(self, is_marked: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """For each used slot, whether it comes before every marked slot of the same value."""
        places, never = np.arange(is_marked.size).reshape(is_marked.shape), is_marked.size
        firsts = self.fold(np.minimum, np.where(is_marked, places, never), never).reshape(-1)
        is_before = np.zeros(is_marked.shape, bool)
        is_before[self._is_used] = places[self._is_used] < firsts[self._entries]
        return is_before


def _blank_unused(total: Records) -> None:
    is_unused = np.arange(SLOTS) >= total["num_used"][:, None]
    blank = np.zeros(1, total["freqs"].dtype)
    store(blank, np.array([TYPE_NUMBERS["uninit"]]), counts_of(blank))
    total["values"][is_unused] = 0
    total["freqs"][is_unused] = blank
