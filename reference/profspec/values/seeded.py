"""Random numbers that are the same on every machine and with every version of every library."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

T = TypeVar("T")
_MASK = 2**64 - 1
_STEP = 0x9E3779B97F4A7C15


class Seeded:
    """The SplitMix64 generator. Changing what it returns changes every user's fixtures."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def word(self) -> int:
        """The next 64 random bits."""
        self._state = (self._state + _STEP) & _MASK
        return int(_mix(self._state))

    def words(self, count: int) -> "NDArray[np.uint64]":
        """The next `count` words at once."""
        import numpy as np

        states = np.arange(1, count + 1, dtype=np.uint64) * np.uint64(_STEP) + np.uint64(
            self._state
        )
        self._state = (self._state + count * _STEP) & _MASK
        mixed: NDArray[np.uint64] = _mix(states)
        return mixed

    def below(self, limit: int) -> int:
        return self.word() * limit >> 64

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def one_in(self, times: int) -> bool:
        return self.below(times) == 0

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def skewed(self, bits: int) -> int:
        """A number below 2^bits, each magnitude as likely as the next, as profile counts are."""
        return self.below(1 << self.between(1, bits))

    def split(self, total: int, parts: int) -> list[int]:
        """Numbers that add up to `total`."""
        cuts = sorted(self.between(0, total) for _ in range(parts - 1))
        return [high - low for low, high in zip([0, *cuts], [*cuts, total], strict=True)]


def _mix(state: Any) -> Any:
    state = ((state ^ state >> 30) * 0xBF58476D1CE4E5B9) & _MASK
    state = ((state ^ state >> 27) * 0x94D049BB133111EB) & _MASK
    return state ^ state >> 31
