"""Random choices that aim at other people's mistakes: widths, signs, ties and exact bounds."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import TypeVar

T = TypeVar("T")
_WIDTHS = (7, 8, 8, 15, 16, 16, 24, 31, 31, 32, 32, 32, 53, 63, 63, 64, 64)


class Dice(Random):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self._picked: Counter[str] = Counter()

    def rare(self, by_name: Mapping[str, T]) -> T:
        """Favours what it has picked least, so that a field that few inputs have gets its share."""
        name = min(self.choices(list(by_name), k=8), key=self._picked.__getitem__)
        self._picked[name] += 1
        return by_name[name]

    def near(self, number: int) -> int:
        """A neighbour of the number or of a power of 2, or one that a narrow type takes for it."""
        power, step = 1 << self.choice(_WIDTHS), self.choice((-1, -1, 0, 0, 1))
        small = self.choice((0, 1, self.randrange(40), (1 << self.randrange(13)) + step))
        bit = 1 << self.randrange(self.choice((4, 32, 64)))
        edges = (power + step, power + step, -power + step, number + power, number + power, -number)
        return self.choice((*edges, number + 1, number - 1, number ^ bit, small, small))

    def rearranged(self, items: list[T], others: list[T]) -> list[T]:
        """With items added, repeated, left out or reordered, or spliced with the others."""
        at, every = self.randint(0, len(items)), items + others
        added = self.choices(every, k=3) if every else []
        before, after = items[:at], items[at:]
        return self.choice(
            (
                before + added[: self.randint(1, 2)] + after,
                before + before[-1:] + after,
                before + after[1:],
                before + after[1::-1] + after[2:],
                before + others[self.randint(0, len(others)) :],
                self.sample(items, len(items)),
                self.choice((added, added, every, [])),
            )
        )
