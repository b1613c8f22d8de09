"""A trace's records as arrays, and what became of each in the caches."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from profspec.cachegrind.codec.reading import TraceReader
from profspec.cachegrind.document import KINDS, Caches
from profspec.cachegrind.fast.columns import Columns
from profspec.cachegrind.model.simulator import Access, Simulator, is_miss
from profspec.cachegrind.tools.simulation import Engine, choose_engine
from profspec.compression import Source

_AT_ONCE = 2**16


def parts_of(source: Source, reader: TraceReader, engine: Engine | None) -> Iterator[Columns]:
    """The records, some thousands at a time."""
    if choose_engine(engine) == "python":
        return _plain_parts(reader.accesses(source))
    from profspec.cachegrind.fast import batches, reading

    return map(batches.to_columns, reading.in_order(source, reader))


def outcomes(parts: Iterable[Columns], caches: Caches, engine: Engine | None) -> NDArray[np.uint8]:
    """How many levels each record missed: 0, 1 or 2."""
    if choose_engine(engine, [caches]) == "python":
        simulator = Simulator(caches)
        accesses = (access for part in parts for access in part.records())
        return np.fromiter((_levels_missed(simulator, access) for access in accesses), np.uint8)
    from profspec.cachegrind.fast import outcomes as fast

    return fast.outcomes(parts, caches)


def _plain_parts(accesses: Iterator[Access]) -> Iterator[Columns]:
    while some := list(islice(accesses, _AT_ONCE)):
        kinds, addresses, sizes = zip(*some, strict=True)
        codes = np.array([KINDS.index(kind) for kind in kinds], np.uint8)
        yield Columns(codes, np.array(addresses, np.uint64), np.array(sizes, np.uint16))


def _levels_missed(simulator: Simulator, access: Access) -> int:
    touches = simulator.access(*access)
    last_level = [touch for touch in touches if touch.cache == "LL"]
    return is_miss(touches) + is_miss(last_level)
