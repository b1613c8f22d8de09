"""The nine counters of each instruction, a batch at a time.

Instructions are numbered from 1 as they are first fetched, through a hash table of their addresses.
Number 0 stands for no instruction. A record's order in its batch counts the fetches up to it, so it
is also the place of the record's instruction in `owners`, the numbers of that batch's fetches.
"""

import struct

from profspec.cachegrind.fast import _engine, batches
from profspec.cachegrind.fast.batches import RECORD, Batch, first, length, zeros
from profspec.cachegrind.fast.caches import Hierarchy
from profspec.cachegrind.model.simulator import EVENTS

_ROW = struct.Struct(f"={len(EVENTS)}Q8x")
"""The counters, and after them the size of the instruction's last fetch."""


class Ledger:
    """Counts by instruction, from batches that hold every fetch."""

    def __init__(self, hierarchy: Hierarchy) -> None:
        self._hierarchy = hierarchy
        self._owners = zeros(4 * (batches.BATCH + 1)).cast("I")
        self._count = 0
        self._allocate(2 * batches.BATCH)

    def feed(self, batch: Batch) -> None:
        if self._count + batch.num_fetches >= len(self._addresses):
            self._grow()
        owners = self._owners
        self._count, num_kept = self._number(batch.fetches, self._count, owners)
        batch = batch._replace(fetches=first(num_kept, batch.fetches))
        missed = self._hierarchy.first_level_misses(batch)
        missed_both = self._hierarchy.last_level_misses(missed)
        for level, records in (0, batch.data), (1, missed), (2, missed_both):
            _engine.charge(self._counts, owners, records, level)
        owners[0] = owners[batch.num_fetches]  # The next batch may start with this one's data.

    def counts(self) -> dict[int | None, tuple[int, ...]]:
        rows = _ROW.iter_unpack(self._counts[: (self._count + 1) * _ROW.size])
        unowned = next(rows)
        counts: dict[int | None, tuple[int, ...]] = {None: unowned} if any(unowned) else {}
        counts.update(zip(self._addresses[1 : self._count + 1].tolist(), rows, strict=True))
        return counts

    def sizes(self) -> dict[int, int]:
        sizes = self._counts.cast("Q")[len(EVENTS) :: len(EVENTS) + 1]
        numbers = slice(1, self._count + 1)
        return dict(zip(self._addresses[numbers].tolist(), sizes[numbers].tolist(), strict=True))

    def _number(self, fetches: memoryview, count: int, owners: memoryview) -> tuple[int, int]:
        tables = self._index, self._addresses, self._counts
        return _engine.number(*tables, count, fetches, owners, self._hierarchy.i1_line_size)

    def _allocate(self, rows: int) -> None:
        self._index = zeros(4 << (2 * rows - 1).bit_length())
        self._addresses = zeros(8 * rows).cast("Q")
        self._counts = zeros(_ROW.size * rows)

    def _grow(self) -> None:
        addresses, counts = self._addresses[1 : self._count + 1], self._counts
        self._allocate(2 * len(self._addresses))
        # Fetching the old addresses in their order gives each its old number.
        fetches = zeros(RECORD.size * len(addresses))
        fetches.cast("Q")[:: RECORD.size // 8] = addresses
        self._number(fetches, 0, zeros(4 * (length(fetches) + 1)))
        self._counts[: len(counts)] = counts
