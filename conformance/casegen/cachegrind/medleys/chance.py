"""Drawing values, and keeping the draws that differ."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar
from zlib import crc32

from casegen.cachegrind.points.probe import Probe, raw
from profspec.values.scalars import Json
from profspec.values.seeded import Seeded

T = TypeVar("T")


class Chance(Seeded):
    def __init__(self, topic: str) -> None:
        """Each topic has its own numbers, so that a change to one redraws no other."""
        super().__init__(crc32(topic.encode()))

    def some(self, items: Sequence[T], least: int, most: int) -> list[T]:
        return [self.choice(items) for _ in range(self.between(least, most))]

    def text(self, pieces: Sequence[str], least: int, most: int) -> str:
        """Stray bytes that meet, and so make a character, become that character."""
        return raw("".join(self.some(pieces, least, most))).decode(errors="surrogateescape")

    def seldom(self, times: int, text: str) -> str:
        return text if self.one_in(times) else ""

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.word())

    def cased(self, text: str) -> str:
        return "".join(self.choice((each.lower(), each.upper())) for each in text)


def medley(rule: str, format: str, op: str, clause: str, about: str = "", **fields: Json) -> Probe:
    return Probe(rule, format, op, clause, about=about, folder="medleys", **fields)


def novel(draws: Iterable[tuple[T, Iterable[str]]]) -> Iterator[tuple[T, str]]:
    """Of draws with their traits, those that have a new trait, and the first such."""
    seen: set[str] = set()
    for draw, traits in draws:
        if new := [trait for trait in traits if trait not in seen]:
            seen.update(new)
            yield draw, new[0]


def slips(text: str, strays: Sequence[str]) -> Iterator[tuple[int, str, str]]:
    """Each way to get one character wrong: its index, what was done, and the result."""
    for at in range(len(text) + 1):
        before, own, after = text[:at], text[at : at + 1], text[at + 1 :]
        if own:
            yield at, "a character dropped", before + after
            yield at, "a character doubled", before + own * 2 + after
            yield at, "a character repeated", before + own * 40 + after
        if own.isalpha():
            yield at, "the case changed", before + own.swapcase() + after
        for stray in strays:
            called = f"0x{raw(stray).hex()}"
            yield at, f"{called} put in", before + stray + own + after
            if own not in ("", stray):
                yield at, f"{called} put over a character", before + stray + after
