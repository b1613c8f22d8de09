"""One level's misses in a whole family of geometries, from one pass over a trace.

A block's *depth* is how many other blocks of its set were touched since it last was. Under LRU, a
reference misses in a cache of N ways if one of its blocks is N or more deep. So one *stack*, a
cache of 16 ways that counts references by depth, answers for every number of ways up to 16.

Doubling the sets splits each in two, so a block at depth 0 stays at depth 0, where a touch changes
nothing. Each stack therefore sees only the references that were deeper in the one before it.
"""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from profspec.cachegrind.codec.reading import TraceReader
from profspec.cachegrind.document import INT32, LEVELS, Caches, Geometry, Level, triple
from profspec.cachegrind.model.simulator import Access, Cache, Simulator
from profspec.cachegrind.tools.simulation import Engine, choose_engine
from profspec.compression import Source
from profspec.documents import Record
from profspec.errors import UsageError
from profspec.values.wording import brief

if TYPE_CHECKING:
    from profspec.cachegrind.fast.columns import Columns

MOST_WAYS = 16
_FEWEST_STACKS = 7
_PAST_THE_GIVEN_SIZE = 16
"""Even the direct-mapped caches go on to this many times the given size."""
_MOST_SETS = 2**22
"""Unless the given cache has more. A stack takes up to 128 bytes for each set."""
Depths = tuple[int, int, list[list[int]]]
"""The fetches, the other records, and for each stack its references by depth, but for depth 0."""


class Point(Record, frozen=True, kw_only=True):
    size: int
    assoc: int
    line_size: int
    misses: int


class MissCurve(Record, frozen=True, kw_only=True):
    """The other two levels are those of `caches`."""

    level: Level
    caches: Caches
    accesses: int
    """What Cachegrind divides this level's misses by (CG-RATES)."""
    points: list[Point]
    """By size, and then by ways."""


def of_trace(
    source: Source, reader: TraceReader, level: Level, caches: Caches, engine: Engine | None
) -> MissCurve:
    engine, stacks = choose_engine(engine, [caches]), _stacks(level, caches)
    if engine == "python":
        return _curve(level, caches, _count_depths(reader.accesses(source), level, caches, stacks))
    from profspec.cachegrind.fast import depths, reading

    batches = reading.batches_of(source, reader, caches.I1.line_size)
    return _curve(level, caches, depths.count_depths(batches, level, caches, stacks))


def of_arrays(
    accesses: "Columns", level: Level, caches: Caches, engine: Engine | None
) -> MissCurve:
    engine, stacks = choose_engine(engine, [caches]), _stacks(level, caches)
    if engine == "python":
        return _curve(level, caches, _count_depths(accesses.records(), level, caches, stacks))
    from profspec.cachegrind.fast import batches, depths

    counted = depths.count_depths(batches.of_columns(accesses), level, caches, stacks)
    return _curve(level, caches, counted)


def _stacks(level: Level, caches: Caches) -> list[Geometry]:
    """A cache of the most ways for 1 set, 2 sets, 4 sets and so on."""
    if level not in LEVELS:
        raise UsageError(f"unknown level {brief(level)}; choose from {', '.join(LEVELS)}")
    given = caches.levels()[level]
    lines = given.size // given.line_size
    most_sets = max(given.sets, min(_PAST_THE_GIVEN_SIZE * lines, _MOST_SETS))
    count = max(_FEWEST_STACKS, (most_sets - 1).bit_length() + 1)
    way_sizes = (given.line_size << power for power in range(count))
    return [
        triple(MOST_WAYS * way, MOST_WAYS, given.line_size) for way in way_sizes if way in INT32
    ]


def _curve(level: Level, caches: Caches, depths: Depths) -> MissCurve:
    num_fetches, num_data, by_stack = depths
    line_size = caches.levels()[level].line_size
    points = [
        Point(size=size, assoc=ways, line_size=line_size, misses=sum(at_depth[ways:]))
        for power, at_depth in enumerate(by_stack)
        for ways in range(1, MOST_WAYS + 1)
        # Cachegrind refuses the others (CG-ONE-LINE, CG-OVERFLOW).
        if line_size < (size := ways * line_size << power) < INT32.stop
    ]
    points.sort(key=lambda point: (point.size, point.assoc))
    accesses = {"I1": num_fetches, "D1": num_data, "LL": num_fetches + num_data}[level]
    return MissCurve(level=level, caches=caches, accesses=accesses, points=points)


def _count_depths(
    accesses: Iterable[Access], level: Level, caches: Caches, stacks: Sequence[Geometry]
) -> Depths:
    simulator = Simulator(caches)
    counted = [(Cache(level, each), [0] * (MOST_WAYS + 1)) for each in stacks]
    for access in accesses:
        blocks = [touch.block for touch in simulator.access(*access) if touch.cache == level]
        for cache, at_depth in counted:
            depth = max((_touch(cache, block) for block in blocks), default=0)
            if depth == 0:
                break
            at_depth[depth] += 1
    totals = simulator.counters()
    return totals.Ir, totals.Dr + totals.Dw, [at_depth for _, at_depth in counted]


def _touch(cache: Cache, block: int) -> int:
    """The block's depth before it was touched."""
    blocks = cache.sets.get(block % cache.num_sets, [])
    depth = blocks.index(block) if block in blocks else cache.ways
    cache.touch(block)
    return depth
