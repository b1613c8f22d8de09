"""The one place where areas meet. A new area is a package with an `area.AREA`, named here."""

from functools import cache
from importlib import import_module
from typing import Any

from profspec.errors import UsageError
from profspec.formats import Area, Format, Operation
from profspec.scalars import brief

AREA_NAMES = ("open64", "ghc", "hotspot", "cachegrind")


@cache
def areas() -> dict[str, Area]:
    return {name: import_module(f"profspec.{name}.area").AREA for name in AREA_NAMES}


@cache
def formats() -> dict[str, Format[Any]]:
    return {each.name: each for area in areas().values() for each in area.formats}


@cache
def operations() -> dict[str, Operation]:
    """The operations that areas add to identify, decode and encode."""
    return {each.name: each for area in areas().values() for each in area.operations()}


def find_format(name: str, variant: str | None = None) -> Format[Any]:
    """The format of this name, once it is known to have the variant."""
    if name not in formats():
        raise UsageError(f"unknown format {brief(name)}; choose from {', '.join(formats())}")
    found = formats()[name]
    if variant is not None and variant not in found.variants:
        choice = f"choose from {', '.join(found.variants)}" if found.variants else "it has none"
        raise UsageError(f"{name} has no variant {brief(variant)}; {choice}")
    return found
