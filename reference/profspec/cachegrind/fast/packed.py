"""From a packed trace to batches. Each block is one, and other threads decode the next few."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

from profspec.cachegrind.codec.packed.block import Block
from profspec.cachegrind.fast import _engine, threads
from profspec.cachegrind.fast.batches import Batch, first, new_buffer


def unpack(blocks: Iterator[Block], line_size: int) -> Iterator[Batch]:
    spares = cycle((new_buffer(), new_buffer()) for _ in range(threads.IN_FLIGHT))
    return threads.ahead(partial(_batch, block, line_size, *next(spares)) for block in blocks)


def _batch(block: Block, line_size: int, fetches: memoryview, data: memoryview) -> Batch:
    num_kept = _engine.unpack(*block.columns(), line_size, fetches, data)
    if num_kept is None:
        block.records()
        raise AssertionError("the plain reader takes a block that the C loops refuse")
    stored = block.stored
    return Batch(first(num_kept, fetches), first(stored.num_data, data), stored.num_fetches)
