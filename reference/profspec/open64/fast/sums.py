"""Adding arrays of records, as `model/sums.py` adds single ones. Slots are for `top_values.py`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from profspec.open64.arrays import Integers, Records
from profspec.open64.model.sums import RESET, SUMMED, TOLERANCE
from profspec.open64.variants import SL_BIAS


class SumTooLargeError(Exception):
    """A sum does not fit its field. The argument is the index of its record."""


def add_records(table: Records, rows: Integers, more: Records) -> None:
    """Add one run's records to these rows of the table."""
    # Runs of one program mostly have the same PUs in the same order, which spares two copies.
    is_in_order = len(rows) == len(table) and bool((rows[1:] > rows[:-1]).all())
    total = table if is_in_order else table.take(rows)
    for ours, theirs in zip(frequency_columns(total), frequency_columns(more), strict=True):
        _add_frequencies(ours, theirs)
    for name in total.dtype.names or ():
        if name == "id":
            np.maximum(total[name], more[name], out=total[name])
        elif name in SUMMED:
            add_counters(total[name], more[name])
    if not is_in_order:
        table.put(rows, total)


def finish_records(table: str, records: Records) -> None:
    """After the last run: reset what is not summed, and work out what follows from the sums."""
    for field in {*RESET, "reserved"} & set(records.dtype.names or ()):
        records[field] = 0
    for column in frequency_columns(records):
        # Each sum began as a copy of its first term, but O64-MERGE-SUM begins with an exact 0.
        # Adding that now turns -0.0 into 0.0, and gives a negative type its own number as value.
        with np.errstate(invalid="ignore"):
            store(column, column["type"], counts_of(column) + 0)
    if table == "call":
        records["in_out_same"] = _are_close(counts_of(records["entry"]), counts_of(records["exit"]))


def frequency_columns(records: Records) -> list[Records]:
    """Each field that is one frequency; for a switch table, the records themselves."""
    names = records.dtype.names or ()
    if "type" in names:
        return [records]
    return [records[name] for name in names if records.dtype[name].names]


def counts_of(frequencies: Records) -> NDArray[Any]:
    """The values, as binary32 or (SL) without bias as 64-bit integers; 0 for a negative type."""
    if "value" in (frequencies.dtype.names or ()):
        values = frequencies["value"].astype(np.float32)
    else:
        values = (frequencies["biased_value"] - np.uint32(SL_BIAS)).astype(np.int64)
    values[frequencies["type"] < 0] = 0
    return values


def store(target: Records, types: NDArray[Any], counts: NDArray[Any]) -> None:
    """Set frequencies from their types and `counts_of`'s kind of values."""
    target["type"] = types
    if counts.dtype.kind == "f":
        target["value"] = np.where(types < 0, types, counts)
    else:
        demand_room((counts >= 2**32) & (types >= 0))
        target["biased_value"] = (np.where(types < 0, types, counts) + SL_BIAS).astype(np.uint32)


def _add_frequencies(total: Records, more: Records) -> None:
    ours, theirs = counts_of(total), counts_of(more)
    with np.errstate(all="ignore"):
        counts = ours + theirs
    if (is_infinite := np.isinf(counts)).any():
        demand_room(is_infinite & np.isfinite(ours) & np.isfinite(theirs))
    store(total, np.minimum(total["type"], more["type"]), counts)


def add_counters(total: Records, more: Records) -> None:
    total += more
    demand_room(total < more)  # Only an unsigned sum that wrapped is less than a term.


def demand_room(is_too_large: NDArray[np.bool_]) -> None:
    if is_too_large.any():
        raise SumTooLargeError(int(np.argwhere(is_too_large)[0, 0]))


def _are_close(one: NDArray[Any], other: NDArray[Any]) -> NDArray[np.bool_]:
    """The compiler's approximate equality of two frequencies' values."""
    low, high = (f(one, other).astype(np.float32) for f in (np.minimum, np.maximum))
    epsilon = np.float32(TOLERANCE)
    # `low < high` is false for equal values, and for NaN.
    is_close: NDArray[np.bool_] = ~(low < high) | (high < epsilon) | (high * (1 - epsilon) < low)
    return is_close
