"""The model of model/simulator.py, rearranged so that a cache takes a whole batch at once.

A first-level cache never hears from LL, so each can filter a whole batch down to its misses, once
for all the hierarchies that share it. Each LL then takes its two lists of misses, merged back into
trace order. Meanwhile the caller's thread parses the next batch.

Counts are kept in lists of three: for fetches, reads and writes.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from profspec.cachegrind.document import LARGEST_SIZE, Caches, Geometry
from profspec.cachegrind.fast import _engine
from profspec.cachegrind.fast.batches import RECORD, Batch, first, new_buffer, zeros
from profspec.cachegrind.model.simulator import EVENTS, Counters


def simulate(batches: Iterable[Batch], hierarchies: Sequence[Caches]) -> list[Counters]:
    """The counters of each hierarchy, from one pass over the batches."""
    num_threads = min(len(hierarchies), os.cpu_count() or 1)
    # One thread drives the simulation and takes a share of it; the others take the rest.
    with ThreadPoolExecutor(num_threads) as pool:
        all_caches = _Hierarchies(hierarchies, pool, num_threads)
        running: Future[None] | None = None
        try:
            for batch in batches:
                if running:
                    running.result()
                running = pool.submit(all_caches.feed, batch)
        finally:
            if running:
                running.result()
    return [all_caches.counters(caches) for caches in hierarchies]


class _Cache:
    """One cache, the records of the present batch that missed it, and its misses so far."""

    def __init__(self, geometry: Geometry, clip: int = LARGEST_SIZE) -> None:
        self._ways = zeros(geometry.sets * geometry.assoc * 8)
        self._ways.cast("Q")[0] = 1  # A way holds its block plus 1, so this is block 0 (CG-COLD).
        self._shape = geometry.assoc, geometry.line_size.bit_length() - 1, clip
        self.missed = memoryview(b"")
        self.misses = [0, 0, 0]

    def filter(self, records: memoryview, buffer: memoryview) -> None:
        """Simulate the records, and keep those that miss in `buffer`, which may be their own."""
        count = _engine.reference(self._ways, *self._shape, records, buffer)
        self.missed = first(count, buffer)
        _add(self.misses, self.missed)


class _Hierarchies:
    """The distinct caches of several hierarchies."""

    def __init__(
        self, hierarchies: Sequence[Caches], pool: ThreadPoolExecutor, num_threads: int
    ) -> None:
        self._pool, self._num_threads = pool, num_threads
        self._accesses = [0, 0, 0]
        i1s = {each.I1: _Cache(each.I1) for each in hierarchies}
        # Data is clipped to the smallest line of all three caches (CG-CLIP-SMALLEST), so two
        # hierarchies can share a D1 only if they agree on that too.
        d1s = {key: _Cache(*key) for key in {(each.D1, each.smallest_line) for each in hierarchies}}
        self._hierarchies = {
            each: (i1s[each.I1], d1s[each.D1, each.smallest_line], _Cache(each.LL))
            for each in hierarchies
        }
        self._first_levels = [(cache, True, new_buffer()) for cache in i1s.values()]
        self._first_levels += [(cache, False, new_buffer()) for cache in d1s.values()]
        self._last_levels = list(self._hierarchies.values())
        self._scratch = [new_buffer() for _ in range(num_threads)]

    def feed(self, batch: Batch) -> None:
        def first_levels(thread: int) -> None:
            for cache, is_i1, buffer in self._first_levels[thread :: self._num_threads]:
                cache.filter(batch.fetches if is_i1 else batch.data, buffer)

        def last_levels(thread: int) -> None:
            buffer = self._scratch[thread]
            for i1, d1, ll in self._last_levels[thread :: self._num_threads]:
                ll.filter(first(_engine.merge(i1.missed, d1.missed, buffer), buffer), buffer)

        self._accesses[0] += len(batch.fetches) // RECORD.size
        _add(self._accesses, batch.data)
        self._on_every_thread(first_levels)
        self._on_every_thread(last_levels)

    def counters(self, caches: Caches) -> Counters:
        i1, d1, ll = self._hierarchies[caches]
        counts = [
            count
            for kind, l1 in enumerate((i1, d1, d1))
            for count in (self._accesses[kind], l1.misses[kind], ll.misses[kind])
        ]
        return Counters(**dict(zip(EVENTS, counts, strict=True)))

    def _on_every_thread(self, work: Callable[[int], None]) -> None:
        others = [self._pool.submit(work, thread) for thread in range(1, self._num_threads)]
        work(0)
        for other in others:
            other.result()


def _add(counts: list[int], records: memoryview) -> None:
    for kind, count in enumerate(_engine.tally(records)):
        counts[kind] += count
