"""The one place where areas meet. A new area is a package with an `area.AREA`, listed here."""

from functools import cache
from typing import Any

from profspec.cachegrind.area import AREA as CACHEGRIND
from profspec.errors import UsageError
from profspec.formats import Area, Format, Operation
from profspec.ghc.area import AREA as GHC
from profspec.hotspot.area import AREA as HOTSPOT
from profspec.open64.area import AREA as OPEN64
from profspec.values.wording import brief

# Bytes are shown to the formats in this order, so those with a firm signature come first.
_AREAS = (OPEN64, GHC, HOTSPOT, CACHEGRIND)


@cache
def areas() -> dict[str, Area]:
    return {area.name: area for area in _AREAS}


@cache
def formats() -> dict[str, Format[Any]]:
    """Those of the specification: all that the runner, the adapter and the site know."""
    return {each.name: each for area in _AREAS for each in area.formats}


@cache
def all_formats() -> dict[str, Format[Any]]:
    """Those that only the tools know, and then those of the specification."""
    return {each.name: each for area in _AREAS for each in area.tool_formats} | formats()


@cache
def operations() -> dict[str, Operation]:
    """The operations that areas add to identify, decode and encode."""
    return {each.name: each for area in _AREAS for each in area.operations()}


def area_of(format: Format[Any]) -> Area:
    return next(area for area in _AREAS if format in area.formats)


def find_format(name: str, variant: str | None = None) -> Format[Any]:
    """The specified format of this name, once it is known to have the variant."""
    return _find(formats(), name, variant)


def find_any_format(name: str, variant: str | None = None) -> Format[Any]:
    """`find_format` for the commands and the library, which know more formats."""
    return _find(all_formats(), name, variant)


def _find(known: dict[str, Format[Any]], name: str, variant: str | None) -> Format[Any]:
    if name not in known:
        raise UsageError(f"unknown format {brief(name)}; choose from {', '.join(known)}")
    found = known[name]
    if variant is not None and variant not in found.variants:
        choice = f"choose from {', '.join(found.variants)}" if found.variants else "it has none"
        raise UsageError(f"{name} has no variant {brief(variant)}; {choice}")
    return found
