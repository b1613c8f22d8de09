"""The values at which implementations go wrong, for each type that a place can have.

The reference's integers never overflow, but other people's have a width and a sign, or pass through
a double. An *edge* is a kind of value that shows one such mistake, with an example of it.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from operator import getitem
from typing import NamedTuple

from msgspec import inspect

from profspec.values.places import Place, values_in
from profspec.values.scalars import Json, Name, UInt64


class Edge(NamedTuple):
    name: str
    is_reached_by: Callable[[Json], bool]
    examples: tuple[Json, ...] = ()
    """Plain JSON values that reach it. There is none for the length of a list."""


def _is_no_double(number: int) -> bool:
    return int(float(number)) != number


# Each example has low bits set, so that cutting off its high bits leaves no zero.
_INTEGERS: dict[str, tuple[Callable[[int], bool], int]] = {
    "is 0": (lambda n: n == 0, 0),
    "has bit 7 as its highest": (lambda n: n >> 7 == 1, 2**7 + 5),
    "has bit 15 as its highest": (lambda n: n >> 15 == 1, 2**15 + 5),
    "has bit 31 as its highest": (lambda n: n >> 31 == 1, 2**31 + 5),
    "is past 32 bits, below 2^63, and no double": (
        lambda n: 0 < n < 2**63 and _is_no_double(n),
        2**53 + 2**32 + 5,
    ),
    "has bit 63 as its highest": (lambda n: n >> 63 == 1, 2**63 + 5),
    "is negative within 32 bits": (lambda n: -(2**31) <= n < 0, -5),
    "is negative and no double": (lambda n: n < 0 and _is_no_double(n), -(2**53) - 2**32 - 5),
}
_NARROW = {"has bit 7 as its highest": 2**8, "has bit 15 as its highest": 2**16}
"""These test a field's sign, so they apply only to a field of just that many values."""


def edges_of(place: Place) -> Iterator[Edge]:
    if place.is_optional:
        yield Edge("is null", lambda value: value is None, (None,))
    match kind := place.type:
        case inspect.IntType(ge=int(least), le=int(most)):
            yield from _integer_edges(range(least, most + 1), int, int)
        case inspect.IntType():
            yield Edge("is not 0", bool, (5,))
        case inspect.CustomType(cls=cls) if issubclass(cls, UInt64):
            yield from _integer_edges(cls.bounds, cls.from_json, lambda n: cls(n).to_json())
        case inspect.CustomType(cls=cls) if issubclass(cls, Name):
            yield Edge("is not ASCII", lambda v: isinstance(v, str) and not v.isascii(), ("é𝄞",))
            yield Edge("is not UTF-8", lambda v: isinstance(v, dict), ({"hex": "66ff"},))
        case inspect.CustomType():
            yield Edge("is not 0", bool)
        case inspect.BoolType():
            yield from map(_equal_to, (False, True))
        case inspect.LiteralType() if len(kind.values) > 1:
            yield from map(_equal_to, kind.values)
        case inspect.CollectionType() | inspect.DictType():
            yield Edge("is empty", lambda items: items in ([], {}))
            yield Edge("has 3 items or more", lambda items: len(items or ()) >= 3)


def moved_to(edge: str, root: Place, whole: Json, may_move: Callable[[str], bool]) -> Json:
    """A copy of plain JSON, with each place that `may_move` names at its edge of that name."""
    moved = deepcopy(whole)
    for place, (*steps, last), _ in list(values_in(root, moved)):
        examples = [each.examples for each in edges_of(place) if each.name == edge]
        if examples and examples[0] and may_move(place.name):
            # An enclosing value may have become null already.
            with suppress(TypeError):
                reduce(getitem, steps, moved)[last] = examples[0][0]
    return moved


def _equal_to(wanted: Json) -> Edge:
    return Edge(f"is {str(wanted).lower()}", lambda value: bool(value == wanted), (wanted,))


def _integer_edges(
    bounds: range, read: Callable[[Json], int], write: Callable[[int], Json]
) -> Iterator[Edge]:
    def edge(name: str, test: Callable[[int], bool], example: int) -> Edge:
        return Edge(name, lambda value: value is not None and test(read(value)), (write(example),))

    for name, (test, example) in _INTEGERS.items():
        if example in bounds and _NARROW.get(name, bounds.stop) == bounds.stop:
            yield edge(name, test, example)
    if bounds[0] != 0:
        yield edge("is its least", bounds[0].__eq__, bounds[0])
    yield edge("is its greatest", bounds[-1].__eq__, bounds[-1])
