"""The model of model/simulator.py, rearranged so that a cache takes a whole batch at once.

A first-level cache never hears from LL, so each can filter a whole batch down to its misses, once
for all the hierarchies that share it. Each LL then takes its two lists of misses, merged back into
trace order.
"""

from collections.abc import Iterable, Sequence

from profspec.cachegrind.document import LARGEST_SIZE, Caches, Geometry
from profspec.cachegrind.fast import _engine
from profspec.cachegrind.fast.batches import Batch, first, length, merged, new_buffer, zeros
from profspec.cachegrind.fast.threads import CORES, Threads
from profspec.cachegrind.model.simulator import EVENTS, Counters


def simulate(batches: Iterable[Batch], hierarchies: Sequence[Caches]) -> list[Counters]:
    """The counters of each hierarchy, from one pass over the batches."""
    with Threads(min(len(hierarchies), CORES)) as threads:
        sweep = _Sweep(hierarchies, threads)
        for batch in batches:
            sweep.feed(batch)
    return [sweep.counters(caches) for caches in hierarchies]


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
        self._buffers = [new_buffer() for _ in range(4)]

    def first_level_misses(self, batch: Batch) -> memoryview:
        fetches = self._i1.misses(batch.fetches, self._buffers[0])
        return merged(fetches, self._d1.misses(batch.data, self._buffers[1]), self._buffers[2])

    def last_level_misses(self, first_level_misses: memoryview) -> memoryview:
        return self._ll.misses(first_level_misses, self._buffers[3])


class _Sweep:
    """The distinct caches of several hierarchies."""

    def __init__(self, hierarchies: Sequence[Caches], threads: Threads) -> None:
        self._threads = threads
        self._num_fetches = self._num_data = 0
        i1s = {each.I1: Cache(each.I1) for each in hierarchies}
        # Data is clipped to the smallest line of all three caches (CG-CLIP-SMALLEST), so two
        # hierarchies can share a D1 only if they agree on that too.
        clipped = dict.fromkeys((each.D1, each.smallest_line) for each in hierarchies)
        d1s = {key: Cache(*key) for key in clipped}
        self._hierarchies = {
            each: (i1s[each.I1], d1s[each.D1, each.smallest_line], Cache(each.LL))
            for each in hierarchies
        }
        self._first_levels = [(cache, False, new_buffer()) for cache in d1s.values()]
        self._first_levels += [(cache, True, new_buffer()) for cache in i1s.values()]
        self._scratch = [new_buffer() for _ in range(threads.count)]

    def feed(self, batch: Batch) -> None:
        # Caches differ in cost, so each thread takes the next one when it is free.
        first_levels, last_levels = iter(self._first_levels), iter(self._hierarchies.values())

        def filter_first_levels(_: int) -> None:
            for cache, is_i1, buffer in first_levels:
                cache.misses(batch.fetches if is_i1 else batch.data, buffer)

        def filter_last_levels(thread: int) -> None:
            buffer = self._scratch[thread]
            for i1, d1, ll in last_levels:
                ll.misses(merged(i1.missed, d1.missed, buffer), buffer)

        self._num_fetches += batch.num_fetches
        self._num_data += length(batch.data)
        self._threads.share(filter_first_levels, batch.num_records)
        self._threads.share(filter_last_levels, batch.num_records)

    def counters(self, caches: Caches) -> Counters:
        i1, d1, ll = self._hierarchies[caches]
        accesses = self._num_fetches, self._num_data - d1.num_stores, d1.num_stores
        counts = [
            count
            for kind, l1 in enumerate((i1, d1, d1))
            for count in (accesses[kind], l1.num_misses[kind], ll.num_misses[kind])
        ]
        return Counters(**dict(zip(EVENTS, counts, strict=True)))
