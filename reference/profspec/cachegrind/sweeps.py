"""Sweeps: from a short description to many hierarchies, and their counters as rows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import TypeVar

from msgspec.structs import astuple, replace

from profspec.cachegrind.configure import parse_options
from profspec.cachegrind.geometry import LEVELS, Caches, Geometry
from profspec.cachegrind.model import EVENTS
from profspec.cachegrind.simulation import Simulation
from profspec.cachegrind.views import percent, rates, table
from profspec.errors import UsageError

T = TypeVar("T")
MOST_HIERARCHIES = 1024


def expand(descriptions: Iterable[str], base: Caches) -> list[Caches]:
    """The hierarchies of descriptions such as `D1=16384/32768,4/8,64 LL=1048576,16,64`.

    Each gives every combination of its alternatives. A cache that it leaves out is that of `base`.
    """
    hierarchies = (
        replace(base, **parse_options(options))
        for description in descriptions
        for options in product(*map(_alternatives, description.split()))
    )
    return _limited(hierarchies)


def as_table(results: Sequence[Simulation]) -> Iterator[str]:
    shown = ("I1", "D1", "LL")
    rows = [
        [
            *map(str, each.caches.levels().values()),
            *(f"{count:,}" for count in astuple(each.counters)),
            *(percent(*rates(each.counters)[level], decimals=2) for level in shown),
        ]
        for each in results
    ]
    heading = [*LEVELS, *EVENTS, *(f"{level} rate" for level in shown)]
    return table([heading, *rows], left=len(LEVELS))


def as_csv(results: Sequence[Simulation]) -> Iterator[str]:
    """Every cell is a number, so none needs quotes."""
    fields = [f"{level}_{field}" for level in LEVELS for field in Geometry.__struct_fields__]
    yield ",".join([*fields, *EVENTS])
    for each in results:
        yield ",".join(map(str, [*each.caches.levels().values(), *astuple(each.counters)]))


def _alternatives(setting: str) -> list[str]:
    name, equals, value = setting.removeprefix("--").partition("=")
    combinations = product(*(field.split("/") for field in value.split(",")))
    return _limited(f"--{name}{equals}{','.join(fields)}" for fields in combinations)


def _limited(items: Iterable[T]) -> list[T]:
    kept = list(islice(items, MOST_HIERARCHIES + 1))
    if len(kept) > MOST_HIERARCHIES:
        raise UsageError(f"a sweep has at most {MOST_HIERARCHIES} rows")
    return kept
