"""Sweeps: from a short description to the many hierarchies that it stands for."""

from collections.abc import Iterable
from itertools import islice, product
from typing import TypeVar

from msgspec.structs import replace

from profspec.cachegrind.document import Caches
from profspec.cachegrind.model.configure import parse_options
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


def _alternatives(setting: str) -> list[str]:
    name, equals, value = setting.removeprefix("--").partition("=")
    combinations = product(*(field.split("/") for field in value.split(",")))
    return _limited(f"--{name}{equals}{','.join(fields)}" for fields in combinations)


def _limited(items: Iterable[T]) -> list[T]:
    kept = list(islice(items, MOST_HIERARCHIES + 1))
    if len(kept) > MOST_HIERARCHIES:
        raise UsageError(f"a sweep has at most {MOST_HIERARCHIES} rows")
    return kept
