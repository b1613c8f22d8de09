"""The results of a sweep, a row for each hierarchy."""

from collections.abc import Iterator, Sequence

from msgspec.structs import astuple

from profspec.cachegrind.document import LEVELS, Geometry
from profspec.cachegrind.model.simulator import EVENTS
from profspec.cachegrind.tools.simulation import Simulation
from profspec.cachegrind.views.summary import percent, rates, table


def as_table(results: Sequence[Simulation]) -> Iterator[str]:
    rows = [
        [
            *map(str, each.caches.levels().values()),
            *(f"{count:,}" for count in astuple(each.counters)),
            *(percent(*rates(each.counters)[level], decimals=2) for level in LEVELS),
        ]
        for each in results
    ]
    heading = [*LEVELS, *EVENTS, *(f"{level} rate" for level in LEVELS)]
    return table([heading, *rows], left=len(LEVELS))


def as_csv(results: Sequence[Simulation]) -> Iterator[str]:
    """Every cell is a number, so none needs quotes."""
    fields = [f"{level}_{field}" for level in LEVELS for field in Geometry.__struct_fields__]
    yield ",".join([*fields, *EVENTS])
    for each in results:
        yield ",".join(map(str, [*each.caches.levels().values(), *astuple(each.counters)]))
