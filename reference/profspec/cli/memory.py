"""Spending no time on memory that the end of the process frees anyway.

A command builds a few large values and keeps them to its end. Python's collector would search them
for garbage again and again as they grow, and then they would be freed piece by piece.
"""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

NEVER = 0
SELDOM = 100_000
"""For what runs long, and leaves garbage as it goes."""
T = TypeVar("T")


@contextmanager
def collecting(every: int) -> Iterator[None]:
    """For a while, collect cycles only once this many more objects are alive."""
    thresholds = gc.get_threshold()
    gc.set_threshold(every)
    try:
        yield
    finally:
        # Otherwise the collector would at once search all that was made meanwhile.
        gc.freeze()
        gc.unfreeze()
        gc.set_threshold(*thresholds)


def skip_last_collection() -> None:
    atexit.register(gc.freeze)


def kept(value: T) -> T:
    """The value, which now only the collector can free, since a cycle holds it."""
    holder: list[object] = [value]
    holder.append(holder)
    return value
