"""Random choices for one case, and for the JVM that it is of."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar
from zlib import crc32

from casegen.hotspot import documents
from casegen.hotspot.model.jvms import JDKS, Jvm
from profspec.values.scalars import Json
from profspec.values.seeded import Seeded

T = TypeVar("T")


class Draw(Seeded):
    def __init__(self, name: str) -> None:
        super().__init__(crc32(name.encode()))

    def several(self, make: Callable[[], T], most: int, least: int = 0) -> list[T]:
        return [make() for _ in range(self.between(least, most))]

    def some_of(self, items: Sequence[T], most: int, least: int = 0) -> list[T]:
        """With repeats."""
        return self.several(lambda: self.choice(items), most, least)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.word())

    def rarely(self, usual: T, *others: T) -> T:
        return self.choice(others) if self.one_in(4) else usual

    def garbage(self, size: int) -> bytes:
        """It repeats every 13 bytes, so that it can be compressed."""
        return (bytes(self.shuffled((0, 0, *range(1, 8), 127, 128, 129, 255))) * size)[:size]

    def jvm(self, variant: str, jdk: int | None = None, **fixed: Json) -> Jvm:
        own = documents.layout_of(variant)
        layout = {
            "cell_size": self.rarely(own["cell_size"], 12 - own["cell_size"]),
            "byte_order": self.choice(("little", "little", "big")),
            "nonprofiled_cells": self.rarely(
                own["nonprofiled_cells"], 1 - own["nonprofiled_cells"]
            ),
            "type_profile_width": self.choice((0, 1, 2, 2, 3, 3, 4, 5, 8)),
            "bci_profile_width": self.choice((0, 1, 2, 3, 4, 8)),
            "method_profile_width": self.choice((0, 1, 2, 3, 8)),
        }
        return Jvm(variant, jdk or JDKS[variant][0], layout | fixed)


def until(make: Callable[[], T], fits: Callable[[T], object]) -> T:
    """The first drawn value that fits."""
    return next(value for value in (make() for _ in range(10_000)) if fits(value))
