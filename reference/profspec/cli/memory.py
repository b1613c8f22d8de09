"""Spending no time on memory that the end of the process frees anyway.

A command builds a few large values and keeps them to its end. Python's collector would search them
for garbage again and again as they grow, and then they would be freed piece by piece.
"""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def collecting(is_wanted: bool) -> Iterator[None]:
    """Turn the collector of cycles on or off for a while."""
    restore = gc.enable if gc.isenabled() else gc.disable
    (gc.enable if is_wanted else gc.disable)()
    try:
        yield
    finally:
        # Otherwise the collector would at once search all that was made while it was off.
        gc.freeze()
        gc.unfreeze()
        restore()


def skip_last_collection() -> None:
    atexit.register(gc.freeze)


def kept(value: T) -> T:
    """The value, which now only the collector can free, since a cycle holds it."""
    holder: list[object] = [value]
    holder.append(holder)
    return value
