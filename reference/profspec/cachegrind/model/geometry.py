"""From an option's value to a geometry, and the checks that a geometry must pass."""

import re
from collections.abc import Iterator

from profspec.cachegrind.document import INT32, MIN_LINE_SIZE, Caches, Geometry, triple
from profspec.cachegrind.model.suggest import advice
from profspec.errors import Finding, InvalidInputError
from profspec.rules import RuleId
from profspec.values.wording import brief

_FIELD = r"((?:[ \t\n\v\f\r]*[+-]?[0-9]+)?)"
_VALUE = re.compile(f"{_FIELD},{_FIELD},{_FIELD}")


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


def _problems(size: int, assoc: int, line_size: int) -> Iterator[tuple[RuleId, str]]:
    """The checks that fail, in order (CG-CHECK-ORDER).

    Each check assumes that the earlier ones passed, so a caller must stop at the first problem.
    """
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
    # int() refuses a number of thousands of digits. Twenty are enough to be out of range.
    magnitude = int(field.strip().lstrip("+-").lstrip("0")[:20] or "0")
    return -magnitude if "-" in field else magnitude


def _refuse(rule: RuleId, message: str, refused: Geometry | str) -> InvalidInputError:
    return InvalidInputError(Finding(rule, f"{message}; {advice(refused)}"))
