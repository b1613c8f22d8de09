"""Caches that take a whole run of records at once, and keep those that miss."""

from profspec.cachegrind.document import LARGEST_SIZE, Caches, Geometry
from profspec.cachegrind.fast import _engine
from profspec.cachegrind.fast.batches import Batch, first, merged, new_buffer, zeros


class Cache:
    """One cache, which sees at most `clip` bytes of a record, and its counts so far."""

    def __init__(self, geometry: Geometry, clip: int = LARGEST_SIZE) -> None:
        self._ways = zeros(geometry.sets * geometry.assoc * 8)
        self._ways.cast("Q")[0] = 1  # A way holds its block plus 1, so this is block 0 (CG-COLD).
        self._shape = geometry.assoc, geometry.line_size.bit_length() - 1, clip
        self.missed = memoryview(b"")
        """Of the records last given."""
        self.num_stores = 0
        self.num_misses = [0, 0, 0]
        """Of fetches, reads and writes."""

    def misses(self, records: memoryview, buffer: memoryview) -> memoryview:
        """Simulate the records, and keep those that miss in `buffer`, which may be their own."""
        stores, count, fetches, writes = _engine.reference(
            self._ways, *self._shape, records, buffer
        )
        self.num_stores += stores
        for kind, more in enumerate((fetches, count - fetches - writes, writes)):
            self.num_misses[kind] += more
        self.missed = first(count, buffer)
        return self.missed

    def deep(self, records: memoryview, buffer: memoryview, at_depth: memoryview) -> memoryview:
        """Keep the records that were not the most recent of their set, and count them by depth."""
        _, count, _, _ = _engine.reference(self._ways, *self._shape, records, buffer, at_depth)
        return first(count, buffer)


class Hierarchy:
    """Three caches, for a caller that wants the records that miss and not only their number."""

    def __init__(self, caches: Caches) -> None:
        self._i1, self._d1 = Cache(caches.I1), Cache(caches.D1, caches.smallest_line)
        self._ll = Cache(caches.LL)
        self.i1_line_size = caches.I1.line_size
        self._buffers = [new_buffer() for _ in range(4)]

    def first_level_misses(self, batch: Batch) -> memoryview:
        fetches = self._i1.misses(batch.fetches, self._buffers[0])
        return merged(fetches, self._d1.misses(batch.data, self._buffers[1]), self._buffers[2])

    def last_level_misses(self, first_level_misses: memoryview) -> memoryview:
        return self._ll.misses(first_level_misses, self._buffers[3])
