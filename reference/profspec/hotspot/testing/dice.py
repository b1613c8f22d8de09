"""A seed's random numbers, made ahead in batches: a large file takes them by the million."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from profspec.values.seeded import Seeded

_ONE_BY_ONE = 2**14
"""A small file takes fewer than this, and is not kept waiting for numpy to load."""
_BATCH = 2**14


class Dice(Seeded):
    """Gives the words that `source` would give, and leaves `source` at an unknown place."""

    def __init__(self, source: Seeded) -> None:
        self.word = chain.from_iterable(_batches(source)).__next__  # type: ignore[method-assign]


def _batches(source: Seeded) -> Iterator[Iterable[int]]:
    yield islice(iter(source.word, None), _ONE_BY_ONE)
    while True:
        yield source.words(_BATCH).tolist()
