"""What every sweep is made of, and the values at which integers and names go wrong."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from casegen.builder import Cases
from casegen.cover import Point
from casegen.ghc.packing import VARIANTS, word_bits
from profspec.rules import RuleId
from profspec.values.scalars import Json

NARROW = ("i386", "armhf")
NAMES: list[Json] = ["\ufeffé𝄞\ufffd", {"hex": "66ff"}, "", {"hex": "eda080"}, ' "a"\\\t\x7f\r\n']
"""Names that a reader might decode, replace, trim or fail to escape."""
NESTED_NAMES = ["abc", "ab", "bc", "b", "", "abcd", "Abc", "12", "1"]
"""Names that a writer might confuse when it stores each string once."""


class Probe(NamedTuple):
    """A listed cover point, with the question that reaches it."""

    rule: RuleId
    what: str
    """Names the point and the case, so it is permanent."""
    data: bytes | None = None
    expected: Json = None
    """None if the question has to be rejected."""
    input: Json = None
    parts: Sequence[str] = ()


@dataclass(frozen=True)
class Sweep:
    """Probes for each variant. The parent of a damaged one is the last valid one before it."""

    op: str
    format: str
    make: Callable[[str], Iterable[Probe]]
    variants: Sequence[str] = VARIANTS
    spread: int = 3
    """Each variant but the first gets one in so many of the rejections. See `_is_asked`."""

    @cached_property
    def _probes(self) -> list[tuple[str, Probe]]:
        made = [(variant, probe) for variant in self.variants for probe in self.make(variant)]
        shared = {probe.what for variant, probe in made if variant == self.variants[0]}
        return [(x, probe) for x, probe in made if self._is_asked(x, probe, probe.what in shared)]

    def _is_asked(self, variant: str, probe: Probe, is_shared: bool) -> bool:
        """To ask every rejection of every variant would double the suite.

        So the first variant gets all of its own, and the others take turns. One that only 32-bit
        words have goes to one of the two such variants. A checksum picks, so that a new probe
        does not move the others.
        """
        place, turn = self.variants.index(variant), crc32(probe.what.encode())
        if probe.expected is not None or place == 0 or self.spread == 1:
            return True
        if is_shared:
            return turn % self.spread == place - 1
        return variant not in NARROW or variant == NARROW[turn % 2]

    def points(self) -> Iterator[Point]:
        return (self._point(variant, probe) for variant, probe in self._probes)

    def add(self, cases: Cases) -> None:
        parent = None
        for variant, probe in self._probes:
            rule, what, data, expected, given, parts = probe
            words = "-".join(re.findall(r"\w+", what.lower()))
            name = f"valid/{self.format.removeprefix('ghc-')}/{words}-{variant}"
            about = f"{what[0].upper()}{what[1:]}."
            fields: Json = {"format": self.format, "variant": variant}
            fields |= {"points": [self._point(variant, probe)]}
            fields |= {"input": self._shared(cases, given)} if given else {}
            fields |= {"parts": list(parts)} if parts else {}
            if expected is not None:
                parent = cases.add(self.op, name, about, rule, data, expected=expected, **fields)
                if self.op == "decode" and self.format != "ghc-object":
                    cases.also_written(parent, "GHC-WRITE")
            elif self.op == "encode" or parent is None:
                cases.add(self.op, f"in{name}", about, rule, data, rejected=rule, **fields)
            else:
                cases.damaged(parent, f"in{name}", about, rule, data, **fields)

    def _point(self, variant: str, probe: Probe) -> Point:
        return Point(probe.rule, f"{self.format} {self.op} {variant}: {probe.what}")

    def _shared(self, cases: Cases, given: Json) -> Json:
        """Many cores have one executable, which is therefore stored once, under its checksum."""
        if not (text := given.get("executable")):
            return given
        return {"executable": cases.store.json(f"recover/{crc32(text.encode()):08x}.json", text)}


def unsigned(bits: int) -> list[int]:
    """Five values of a field, which show a wrong sign or width, or a pass through a double."""
    if bits == 32:
        return [0, 2**31 + 5, 2**31 - 1, 2**16 + 5, 2**32 - 1]
    return [0, 2**31 + 5, 2**57 + 2**32 + 13, 2**63 + 5, 2**64 - 1]


def signed(bits: int) -> list[int]:
    """Seven such values of a signed field."""
    middle = [2**16 + 5, 2**24 + 1, -(2**24) - 1]
    if bits == 64:
        middle = [2**31 + 5, 2**53 + 2**32 + 5, -(2**53) - 2**32 - 5]
    return [0, -5, 2 ** (bits - 1) - 1, -(2 ** (bits - 1)), *middle]


def edge(variant: str, code: str, turn: int) -> int:
    """One of those values, for a field with this code of `pack`."""
    bits = {"Q": 64, "I": 32}.get(code, word_bits(variant))
    values = signed(bits) if code == "w" else unsigned(bits)
    return values[turn % len(values)]


def high_bits(variant: str) -> list[int]:
    """The bits of a word that a reader loses if it narrows the word, or masks its sign."""
    return [32, 63] if word_bits(variant) == 64 else [31]


NEAR_CAF_WORDS = [100, *(99 + 2**bit for bit in (7, 8, 16, 31)), 99 << 8, 99 << 24]
"""A reader that narrows or masks the word may take these for 99. On s390x, none means a CAF."""


def caf_words(variant: str) -> Iterator[tuple[int, bool, bool]]:
    """Values of `is_caf_word`, whether each means a CAF, and whether the runtime sees one."""
    size = word_bits(variant) // 8
    for word in [99, 98, *(0x80 << 8 * byte for byte in range(size)), *[99 + 2**32] * (size == 8)]:
        is_seen = any(word.to_bytes(size, "big" if variant == "s390x" else "little")[:4])
        yield word, is_seen or word == 99, is_seen
