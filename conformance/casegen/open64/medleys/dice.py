"""Drawing at random, with a case's name for the seed."""

from collections.abc import Callable, Iterable
from typing import TypeVar
from zlib import crc32

from profspec.values.seeded import Seeded

T = TypeVar("T")


class Dice(Seeded):
    def __init__(self, name: str) -> None:
        super().__init__(crc32(name.encode()))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.word())

    def few(self, items: Iterable[T], least: int, most: int) -> list[T]:
        return self.shuffled(items)[: self.between(least, most)]


def first_to_succeed(attempt: Callable[[], T | None]) -> T:
    """Draw again and again, for as long as what is drawn does not suit."""
    for _ in range(1000):
        if result := attempt():
            return result
    raise ValueError(f"no draw suits {attempt}")
