"""Adding arrays of frequencies and counters, as merging does (O64-MERGE-SUM)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from profspec.open64.regions import Records
from profspec.open64.variants import SL_BIAS


class SumTooLargeError(Exception):
    """A sum does not fit its field. The argument is its index."""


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


def add_frequencies(total: Records, more: Records) -> None:
    ours, theirs = counts_of(total), counts_of(more)
    with np.errstate(all="ignore"):
        counts = ours + theirs
    if (is_infinite := np.isinf(counts)).any():
        demand_room(is_infinite & np.isfinite(ours) & np.isfinite(theirs))
    store(total, np.minimum(total["type"], more["type"]), counts)


def add_counters(total: Records, more: Records) -> None:
    total += more
    demand_room(total < more)


def demand_room(is_too_large: NDArray[np.bool_]) -> None:
    if is_too_large.any():
        raise SumTooLargeError(int(np.argwhere(is_too_large)[0, 0]))


def are_close(one: NDArray[Any], other: NDArray[Any]) -> NDArray[np.bool_]:
    """The compiler's approximate equality of two frequencies' values."""
    low, high = (f(one, other).astype(np.float32) for f in (np.minimum, np.maximum))
    epsilon = np.float32(0.0001)
    is_close: NDArray[np.bool_] = (low == high) | (high < epsilon) | (high * (1 - epsilon) < low)
    return is_close
