"""The model of model/simulator.py, rearranged so that a cache takes a whole batch at once.

A first-level cache never hears from LL, so each can filter a whole batch down to its misses, once
for all the hierarchies that share it. Each LL then takes its two lists of misses, merged back into
trace order.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from profspec.cachegrind.document import LARGEST_SIZE, Caches, Geometry, triple
from profspec.cachegrind.fast.batches import Batch, length, merged, new_buffer
from profspec.cachegrind.fast.caches import Cache
from profspec.cachegrind.fast.threads import CORES, Threads
from profspec.cachegrind.model.simulator import EVENTS, Counters


def simulate(batches: Iterable[Batch], hierarchies: Sequence[Caches]) -> list[Counters]:
    """The counters of each hierarchy, from one pass over the batches."""
    with Threads(min(len(hierarchies), CORES)) as threads:
        sweep = _Sweep(hierarchies, threads)
        for batch in batches:
            sweep.feed(batch)
    return [sweep.counters(caches) for caches in hierarchies]


class _Family:
    """First-level caches that take the same records, clipped alike, in lines of one size.

    A record that is the most recent of its set hits and changes nothing, and still does with more
    sets. A direct-mapped cache lets just the other records through. So if there are several caches,
    a row of such *sieves*, each with more sets than the last, spares them most of their work.
    """

    def __init__(self, geometries: Collection[Geometry], clip: int, is_i1: bool) -> None:
        self.caches = {each: (Cache(each, clip), new_buffer()) for each in geometries}
        (line_size,) = {each.line_size for each in geometries}
        all_sets = sorted({each.sets for each in geometries}) if len(geometries) > 2 else []
        self._sieves = {
            sets: (Cache(triple(sets * line_size, 1, line_size), clip), new_buffer())
            for sets in all_sets
        }
        self._is_i1 = is_i1
        self._records = memoryview(b"")

    @property
    def num_stores(self) -> int:
        sees_all, _ = next(iter((self._sieves or self.caches).values()))
        return sees_all.num_stores

    def sift(self, batch: Batch) -> None:
        self._records = records = batch.fetches if self._is_i1 else batch.data
        for sieve, buffer in self._sieves.values():
            records = sieve.misses(records, buffer)

    def simulate(self, geometry: Geometry) -> None:
        cache, buffer = self.caches[geometry]
        cache.misses(
            self._sieves[geometry.sets][0].missed if self._sieves else self._records, buffer
        )


class _Sweep:
    """The distinct caches of several hierarchies."""

    def __init__(self, hierarchies: Sequence[Caches], threads: Threads) -> None:
        self._threads = threads
        self._num_fetches = self._num_data = 0
        members: dict[_FamilyKey, set[Geometry]] = defaultdict(set)
        for each in hierarchies:
            members[_d1_family(each)].add(each.D1)
            members[_i1_family(each)].add(each.I1)
        self._families = {
            key: _Family(found, key.clip, key.is_i1) for key, found in members.items()
        }
        self._hierarchies = {
            each: (
                self._families[_i1_family(each)].caches[each.I1][0],
                self._families[_d1_family(each)].caches[each.D1][0],
                Cache(each.LL),
            )
            for each in hierarchies
        }
        self._scratch = [new_buffer() for _ in range(threads.count)]

    def feed(self, batch: Batch) -> None:
        # Caches differ in cost, so each thread takes the next one when it is free.
        families = iter(self._families.values())
        first_levels = iter([(f, each) for f in self._families.values() for each in f.caches])
        last_levels = iter(self._hierarchies.values())

        def sift(_: int) -> None:
            for family in families:
                family.sift(batch)

        def filter_first_levels(_: int) -> None:
            for family, geometry in first_levels:
                family.simulate(geometry)

        def filter_last_levels(thread: int) -> None:
            buffer = self._scratch[thread]
            for i1, d1, ll in last_levels:
                ll.misses(merged(i1.missed, d1.missed, buffer), buffer)

        self._num_fetches += batch.num_fetches
        self._num_data += length(batch.data)
        for stage in sift, filter_first_levels, filter_last_levels:
            self._threads.share(stage, batch.num_records)

    def counters(self, caches: Caches) -> Counters:
        i1, d1, ll = self._hierarchies[caches]
        num_stores = self._families[_d1_family(caches)].num_stores
        accesses = self._num_fetches, self._num_data - num_stores, num_stores
        counts = [
            count
            for kind, l1 in enumerate((i1, d1, d1))
            for count in (accesses[kind], l1.num_misses[kind], ll.num_misses[kind])
        ]
        return Counters(**dict(zip(EVENTS, counts, strict=True)))


class _FamilyKey(NamedTuple):
    is_i1: bool
    line_size: int
    clip: int


def _i1_family(caches: Caches) -> _FamilyKey:
    return _FamilyKey(True, caches.I1.line_size, LARGEST_SIZE)


def _d1_family(caches: Caches) -> _FamilyKey:
    """Data is clipped to the smallest line of all three caches (CG-CLIP-SMALLEST)."""
    return _FamilyKey(False, caches.D1.line_size, caches.smallest_line)
