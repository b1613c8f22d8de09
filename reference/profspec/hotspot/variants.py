"""The layout parameters: each variant's preset, adjusted by options or by a document."""

from functools import cache, lru_cache
from io import BytesIO
from typing import Literal, NamedTuple

from kaitaistruct import KaitaiStream
from msgspec.structs import asdict

from profspec.documents import from_json
from profspec.errors import InvalidInputError, UsageError
from profspec.formats import Options
from profspec.generated.hotspot_method_data import HotspotMethodData
from profspec.hotspot.document import Layout
from profspec.schema import layouts
from profspec.schema.kaitai import Struct

SCHEMA = "hotspot_method_data"
DEFAULT_WIDTH = 2
WIDTHS = range(9)
LARGEST_PROFILE = 2**23
"""The most bytes in one method's profile. The longest method that Java allows needs under half."""


class Geometry(NamedTuple):
    """The schema's first parameters: all that walking records needs."""

    len_cell: int
    is_big_endian: bool
    is_wide: bool
    has_nonprofiled_cell: bool
    type_profile_width: int
    bci_profile_width: int
    method_profile_width: int

    @property
    def byte_order(self) -> Literal["little", "big"]:
        return "big" if self.is_big_endian else "little"

    @property
    def layout(self) -> Layout:
        return Layout(
            cell_size=8 if self.len_cell == 8 else 4,
            byte_order=self.byte_order,
            nonprofiled_cells=1 if self.has_nonprofiled_cell else 0,
            type_profile_width=self.type_profile_width,
            bci_profile_width=self.bci_profile_width,
            method_profile_width=self.method_profile_width,
        )

    def adjusted(self, layout: Layout) -> "Geometry":
        """With whatever the layout states in place of this geometry's own."""
        stated = {key: value for key, value in asdict(layout).items() if value is not None}
        merged = asdict(self.layout) | stated
        return Geometry(
            merged["cell_size"],
            merged["byte_order"] == "big",
            self.is_wide,
            merged["nonprofiled_cells"] == 1,
            merged["type_profile_width"],
            merged["bci_profile_width"],
            merged["method_profile_width"],
        )


def preset_params(variant: str) -> dict[str, int | bool]:
    return layouts.load(SCHEMA).variants[variant].params


@cache
def preset(variant: str) -> Geometry:
    return Geometry._make(preset_params(variant)[name] for name in Geometry._fields)


def layout_from(options: Options) -> Layout:
    """The layout that a caller's options state."""
    given = {name: options[name] for name in Layout.__struct_fields__ if name in options}
    try:
        return from_json(given, Layout)
    except InvalidInputError as error:
        name = str(error.finding.path).removeprefix("$.")
        allowed = {"cell_size": "4 or 8", "byte_order": "little or big"}
        expected = (allowed | {"nonprofiled_cells": "0 or 1"}).get(name, "0 to 8")
        flag = f"--{name.replace('_', '-')}"
        raise UsageError(f"{flag} is {given[name]!r}, expected {expected}") from None


def root_params(geometry: Geometry, variant: str | None = None) -> tuple[int | bool, ...]:
    """The generated class's arguments: for a variant's whole object, or else for bare records."""
    params = preset_params(variant or "jdk8") | geometry._asdict() | {"is_bare": variant is None}
    return tuple(params.values())


@lru_cache(maxsize=256)
def _root(schema: Struct, geometry: Geometry, variant: str | None) -> Struct:
    """It only carries the parameters, so inner objects can share it."""
    return schema(*root_params(geometry, variant))


def piece(
    name: str, data: bytes, geometry: Geometry, variant: str | None = None, schema: Struct = None
) -> Struct:
    """An object of one of the schema's inner types, ready to be read from `data`."""
    schema = schema or HotspotMethodData
    root = _root(schema, geometry, variant)
    return getattr(schema, name)(
        KaitaiStream(BytesIO(data)), root, root, not geometry.is_big_endian
    )
