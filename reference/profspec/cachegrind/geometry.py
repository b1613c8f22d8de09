"""The shape of a cache: its option value, and the checks that it must pass."""

import re
from collections.abc import Iterator
from typing import Final, Literal

from profspec.documents import Int32, Record
from profspec.errors import Finding, InvalidInputError
from profspec.rules import RuleId
from profspec.schema import layouts
from profspec.values.wording import brief

Level = Literal["I1", "D1", "LL"]
LEVELS: Final[tuple[Level, ...]] = ("I1", "D1", "LL")
MIN_LINE_SIZE = layouts.load("cachegrind_cache").enums["limits"]["min_line_size"]
INT32 = range(-(2**31), 2**31)
_FIELD = r"((?:[ \t\n\v\f\r]*[+-]?[0-9]+)?)"
_VALUE = re.compile(f"{_FIELD},{_FIELD},{_FIELD}")


class Geometry(Record, frozen=True, kw_only=True):
    """One cache: its bytes, its ways and the bytes of each line."""

    size: Int32
    assoc: Int32
    line_size: Int32

    @property
    def sets(self) -> int:
        return self.size // (self.assoc * self.line_size)

    def __str__(self) -> str:
        return f"{self.size},{self.assoc},{self.line_size}"


class Caches(Record, frozen=True, kw_only=True):
    """The instruction cache, the data cache and the last-level cache that they share."""

    I1: Geometry
    D1: Geometry
    LL: Geometry

    @property
    def smallest_line(self) -> int:
        return min(self.I1.line_size, self.D1.line_size, self.LL.line_size)

    def levels(self) -> dict[Level, Geometry]:
        return {"I1": self.I1, "D1": self.D1, "LL": self.LL}


def triple(size: int, assoc: int, line_size: int) -> Geometry:
    """A geometry in the order of an option's value, unchecked."""
    return Geometry(size=size, assoc=assoc, line_size=line_size)


def parse_geometry(value: str, name: str = "geometry") -> Geometry:
    """The geometry of an option's value, such as `32768,8,64`. Errors begin with `name`."""
    found = _VALUE.fullmatch(value)
    if not found:
        reason = "expected size,ways,line size: three plain decimal numbers and nothing else"
        raise _refuse("CG-SYNTAX", f"{name} {brief(value)}: {reason}", value)
    numbers = [_number(field) for field in found.groups()]
    if any(number not in INT32 for number in numbers):
        reason = f"a number is outside {INT32.start} to {INT32.stop - 1}"
        raise _refuse("CG-OVERFLOW", f"{name} {brief(value)}: {reason}", triple(*numbers))
    return check_geometry(triple(*numbers), name)


def check_geometry(geometry: Geometry, name: str = "geometry") -> Geometry:
    """The same geometry, if it can be simulated."""
    for rule, reason in _problems(geometry.size, geometry.assoc, geometry.line_size):
        raise _refuse(rule, f"{name} {geometry}: {reason}", geometry)
    return geometry


def check_caches(caches: Caches) -> Caches:
    for level, geometry in caches.levels().items():
        check_geometry(geometry, level)
    return caches


def _problems(size: int, assoc: int, line_size: int) -> Iterator[tuple[str, str]]:
    """The checks, in order (CG-CHECK-ORDER). Only the first answer may be asked for."""
    if size not in INT32:
        yield "CG-OVERFLOW", f"the size is above {INT32.stop - 1}"
    if line_size == 0:
        yield "CG-ZERO-LINE", "the line size is 0"
    if assoc == 0:
        yield "CG-ZERO-ASSOC", "there are 0 ways"
    sets, left_over = divmod(size, assoc * line_size)
    if left_over or not _is_power_of_two(sets):
        count = f"{size / (assoc * line_size):.10g}"
        yield "CG-SET-COUNT", f"that makes {count} sets, expected a power of two"
    if not _is_power_of_two(line_size):
        yield "CG-LINE-POWER", f"the line size is {line_size}, expected a power of two"
    if line_size < MIN_LINE_SIZE:
        yield "CG-LINE-MIN", f"the line size is {line_size}, expected at least {MIN_LINE_SIZE}"
    if size <= line_size:
        yield "CG-ONE-LINE", f"the size is {size}, expected at least two lines"


def _is_power_of_two(number: int) -> bool:
    # Cachegrind tests the unsigned bits, which makes -2^31 a power of two.
    return (number % 2**32).bit_count() == 1


def _number(field: str) -> int:
    # Twenty digits are out of range already, and int() refuses thousands of them.
    magnitude = int(field.strip().lstrip("+-").lstrip("0")[:20] or "0")
    return -magnitude if "-" in field else magnitude


def _refuse(rule: RuleId, message: str, refused: Geometry | str) -> InvalidInputError:
    from profspec.cachegrind.suggest import advice  # It builds on this module.

    return InvalidInputError(Finding(rule, f"{message}; {advice(refused)}"))
