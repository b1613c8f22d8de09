"""Batches, the form in which records reach the C loops, and the buffers that hold them."""

import mmap
import struct
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from profspec.cachegrind.codec.packed import MOST_RECORDS
from profspec.cachegrind.document import KINDS
from profspec.cachegrind.fast import _engine

if TYPE_CHECKING:
    from profspec.cachegrind.fast.columns import Columns

BATCH = MOST_RECORDS
"""The most records in a batch: those of a packed block."""
# These three mirror `Record` in loops/records.h.
RECORD = struct.Struct("=QIHH")
WITHOUT_ORDER = struct.Struct("=Q4xHH")
RECORD_FIELDS = [("address", "u8"), ("order", "u4"), ("size", "u2"), ("kind", "u2")]
EVERY_FETCH = 0
"""The `line_size` at which no fetch is left out."""


class Batch(NamedTuple):
    """Records in two runs. A record's *order* is the number of fetches up to and including it.

    Most fetches lie in the line where the one before them ended. Such a fetch hits and changes
    nothing, so whatever makes batches takes a `line_size`, and may leave it out of `fetches`.

    Buffers are used again, so a batch holds only until the next is asked for.
    """

    fetches: memoryview
    data: memoryview
    num_fetches: int
    """With those that were left out."""

    @property
    def num_records(self) -> int:
        return self.num_fetches + length(self.data)


def of_columns(accesses: "Columns") -> Iterator[Batch]:
    """The records of checked arrays. Here an order is the record's place, which merges as well."""
    import numpy as np

    for start in range(0, len(accesses.kinds), BATCH):
        kinds, addresses, sizes = (column[start : start + BATCH] for column in accesses)
        records = np.empty(len(kinds), RECORD_FIELDS)
        records["address"], records["size"], records["kind"] = addresses, sizes, kinds
        is_fetch = kinds == KINDS.index("I")
        records["order"] = np.arange(len(kinds))
        fetches, data = (records[run].view(np.uint8).data for run in (is_fetch, ~is_fetch))
        yield Batch(fetches, data, length(fetches))


def to_columns(records: memoryview) -> "Columns":
    """A copy of a run of records."""
    import numpy as np

    from profspec.cachegrind.fast.columns import Columns

    run = np.frombuffer(records, RECORD_FIELDS)
    return Columns(run["kind"].astype(np.uint8), run["address"].copy(), run["size"].copy())


def merged(fetches: memoryview, data: memoryview, buffer: memoryview) -> memoryview:
    """Records of a batch's two runs, in the order of their trace."""
    return first(_engine.merge(fetches, data, buffer), buffer)


def zeros(size: int) -> memoryview:
    # Mapped memory costs nothing until it is touched, and most of a large cache never is.
    return memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY))


def new_buffer() -> memoryview:
    """Room for a batch's worth of records."""
    return zeros(BATCH * RECORD.size)


def first(count: int, records: memoryview) -> memoryview:
    """The part of a buffer that `_engine` says it filled."""
    return records[: count * RECORD.size]


def length(records: memoryview) -> int:
    return len(records) // RECORD.size
