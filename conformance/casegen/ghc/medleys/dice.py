"""What every medley draws from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar
from zlib import crc32

from casegen.ghc.packing import VARIANTS, word_bits
from casegen.ghc.sweeps.sweep import Probe, Sweep
from profspec.values.scalars import Json
from profspec.values.seeded import Seeded

T = TypeVar("T")
_TEXTS = ["a", "a", "b", "A", "1", "0", " ", ".", ":", "\\", '"', "\n", "\x01", "MAIN", "CAF"]
_TEXTS += ["é", "e\u0301", "\ufffd", "\uffff", "𝄞", "\ufeff", "\u2028", "__proto__", "null", "ff"]
_TEXTS += ["long" * 17]
_NO_TEXTS = [b"\xff", b"\xc3", b"\xa9", b"\xc0\x80", b"\xed\xb0\x80", b"\xf4\x90\x80\x80"]
_SYLLABLES = [*map(str.encode, _TEXTS), *_NO_TEXTS]


class Dice(Seeded):
    """The dice of one medley. `turn` counts the medleys of its kind, through all variants."""

    def __init__(self, kind: str, variant: str, number: int) -> None:
        super().__init__(crc32(f"{kind} {variant} {number}".encode()))
        self.variant, self.bits = variant, word_bits(variant)
        self.turn = number * len(VARIANTS) + VARIANTS.index(variant)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.word())

    def some(self, items: Sequence[T], least: int, most: int) -> list[T]:
        """An item may be drawn more than once."""
        return [self.choice(items) for _ in range(self.between(least, most))]

    def in_turn(self, items: Sequence[T], count: int) -> list[T]:
        """This medley's share of the items. It moves on by one each round, to another variant."""
        first = self.turn * count
        return [items[(first + first // len(items) + i) % len(items)] for i in range(count)]

    def garbage(self, size: int) -> bytes:
        return bytes([self.choice([0, 1, 99, 0x80, 0xFF])]) * size

    def number(self, bits: int) -> int:
        """A small number, perhaps with one high bit set or counted down from the top."""
        high = [1 << bit for bit in (7, 8, 15, 16, 31, 32, 53, 63) if bit < bits]
        return self.choice([0, 0, *high, (1 << bits) - 4]) + self.below(4)

    def pointer(self, pieces: Sequence[str]) -> int | str:
        """Null, wild, or the name of one of the pieces."""
        return self.below(2) if self.one_in(3) else self.choice(pieces)

    def name(self) -> Json:
        return as_name(b"".join(self.some(_SYLLABLES, 0, 3)))


def as_name(data: bytes) -> Json:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return {"hex": data.hex()}


def medleys(op: str, format: str, draw: Callable[[Dice], Iterable[Probe]], count: int) -> Sweep:
    """So many medleys for each variant. A probe's `what` says what it adds to its medley."""

    def make(variant: str) -> Iterator[Probe]:
        for number in range(count):
            for probe in draw(Dice(f"{format} {op} {draw.__name__}", variant, number)):
                yield probe._replace(
                    what=f"medley {number} of {draw.__name__} {probe.what}".strip()
                )

    return Sweep(op, format, make, spread=1)
