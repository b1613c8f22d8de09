"""Sweeps: from a short description to the many hierarchies that it stands for."""

from collections.abc import Iterable
from itertools import islice, product
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from profspec.cachegrind.document import Caches, Geometry
from profspec.cachegrind.model.geometry import parse_geometry
from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.values.wording import brief

T = TypeVar("T")
MOST_HIERARCHIES = 1024
_NAMES = {"I1": "I1", "D1": "D1", "LL": "LL", "L2": "LL"}


class Sweep(NamedTuple):
    hierarchies: list[Caches]
    notes: list[str]
    """One for each geometry that was skipped, as no cache can have it."""


def expand(descriptions: Iterable[str], base: Caches) -> Sweep:
    """The hierarchies of descriptions such as `D1=16384/32768,4/8,64 LL=1048576,16,64`.

    Each gives every combination of its alternatives. A cache that it leaves out is that of `base`.
    """
    skipped: list[Finding] = []
    hierarchies = _limited(
        replace(base, **dict(settings))
        for description in descriptions
        for settings in product(*(_alternatives(each, skipped) for each in description.split()))
    )
    if skipped and not hierarchies:
        raise _refuse(skipped[0], "--sweep has no possible row")
    return Sweep(hierarchies, [f"--sweep skips {each}" for each in dict.fromkeys(skipped)])


def _alternatives(setting: str, skipped: list[Finding]) -> list[tuple[str, Geometry]]:
    name, equals, value = setting.removeprefix("--").removeprefix("cachegrind:").partition("=")
    if name not in _NAMES or not equals:
        message = f"found {brief(setting)}, expected I1=, D1=, LL= or L2= and a value"
        raise _refuse(Finding("CG-OPTION-NAME", message), "--sweep")
    possible = []
    for fields in _limited(product(*(field.split("/") for field in value.split(",")))):
        try:
            possible.append((_NAMES[name], parse_geometry(",".join(fields), name)))
        except InvalidInputError as error:
            if error.finding.rule == "CG-SYNTAX":
                raise _refuse(error.finding, "--sweep") from None
            skipped.append(error.finding)
    return possible


def _refuse(finding: Finding, subject: str) -> InvalidInputError:
    return InvalidInputError(Finding(finding.rule, f"{subject}: {finding.message}"))


def _limited(items: Iterable[T]) -> list[T]:
    kept = list(islice(items, MOST_HIERARCHIES + 1))
    if len(kept) > MOST_HIERARCHIES:
        raise UsageError(f"a sweep has at most {MOST_HIERARCHIES} rows")
    return kept
