"""LRU depths for many numbers of sets, a batch at a time. tools/curves.py has the reasoning."""

from collections.abc import Iterable, Sequence

from profspec.cachegrind.document import LARGEST_SIZE, Caches, Geometry, Level
from profspec.cachegrind.fast.batches import Batch, length, new_buffer, zeros
from profspec.cachegrind.fast.caches import Cache, Hierarchy


def count_depths(
    batches: Iterable[Batch], level: Level, caches: Caches, stacks: Sequence[Geometry]
) -> tuple[int, int, list[list[int]]]:
    """The fetches, the other records, and for each of the stacks its references by depth."""
    clip = caches.smallest_line if level == "D1" else LARGEST_SIZE
    counted = [(Cache(each, clip), zeros(8 * (each.assoc + 1))) for each in stacks]
    hierarchy, buffer = Hierarchy(caches), new_buffer()
    num_fetches = num_data = 0
    for batch in batches:
        num_fetches += batch.num_fetches
        num_data += length(batch.data)
        if level == "LL":
            records = hierarchy.first_level_misses(batch)
        else:
            records = batch.fetches if level == "I1" else batch.data
        for cache, at_depth in counted:
            records = cache.deep(records, buffer, at_depth)
    return num_fetches, num_data, [at_depth.cast("Q").tolist() for _, at_depth in counted]
