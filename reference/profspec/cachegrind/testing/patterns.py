"""The data accesses of small loops, each a well-known way to use a cache.

A pattern returns a row for each round of its loop and a column for each access in the round.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from profspec.values.seeded import Seeded

Offsets = NDArray[np.uint64]


class Loop(NamedTuple):
    kinds: str
    """A letter for each column."""
    sizes: tuple[int, ...]
    offsets: Offsets
    """From the start of the heap."""


def _sequential(random: Seeded, rounds: Offsets) -> Loop:
    """Copy one array to another, again and again."""
    length = 8 * random.between(8192, 65536)
    at = rounds * 8 % length
    return Loop("LS", (8, 8), np.column_stack([at, length + at]))


def _strided(random: Seeded, rounds: Offsets) -> Loop:
    """Update one field in each of an array of large structures."""
    stride, count = random.choice([128, 192, 256, 1024, 4096]), random.between(64, 4096)
    at = rounds % count * stride
    return Loop("LM", (8, 4), np.column_stack([at, at + 8]))


def _random(random: Seeded, rounds: Offsets) -> Loop:
    """Look up a hash table, and count in a small histogram."""
    slots, words = 2 ** random.between(13, 18), random.words(len(rounds))
    return Loop("LM", (8, 4), np.column_stack([4096 + words % slots * 8, (words >> 54) * 4]))


def _matrix(random: Seeded, rounds: Offsets) -> Loop:
    """Multiply square matrices: one is read by rows, and one by columns."""
    n = random.choice([48, 64, 100, 128, 256])
    i, j, k = rounds // (n * n) % n, rounds // n % n, rounds % n
    cells = [i * n + k, (n + k) * n + j, (2 * n + i) * n + j]
    return Loop("LLM", (8, 8, 8), np.column_stack(cells) * 8)


def _pointer_chase(random: Seeded, rounds: Offsets) -> Loop:
    """Walk a circular list whose nodes lie in a random order."""
    order = np.argsort(random.words(random.between(256, 16384)), kind="stable").astype(np.uint64)
    node = order[rounds % len(order)] * 48
    return Loop("LL", (4, 8), np.column_stack([node + 8, node]))


def _straddling(random: Seeded, rounds: Offsets) -> Loop:
    """Move unaligned vectors, most of which cross from one 64-byte line into the next."""
    lines, words = random.between(512, 4096), random.words(len(rounds))
    source = (rounds % lines + 1) * 64 - 1 - words % 40
    target = (lines + 2 + (words >> 32) % lines) * 64 - 1 - (words >> 16) % 20
    return Loop("LS", (32, 16), np.column_stack([source, target]))


PATTERNS: dict[str, Callable[[Seeded, Offsets], Loop]] = {
    "sequential": _sequential,
    "strided": _strided,
    "random": _random,
    "matrix": _matrix,
    "pointer-chase": _pointer_chase,
    "straddling": _straddling,
}
