"""What must be known of the JVM that wrote some records, because the records do not say."""

import struct
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple, get_args

from msgspec.structs import asdict

from profspec.hotspot.document import Layout, ObjectVariantName, VariantName
from profspec.hotspot.releases import Releases, release_of
from profspec.schema import layouts

VARIANTS: tuple[VariantName, ...] = get_args(VariantName)
OBJECT_VARIANTS: tuple[ObjectVariantName, ...] = get_args(ObjectVariantName)
DEFAULT_WIDTH = 2
WIDTHS = range(9)
"""The values that -XX:TypeProfileWidth can have."""
LARGEST_PROFILE = 2**23
"""The most bytes in one method's profile. The longest method that Java allows needs under half."""


class RecordLayout(NamedTuple):
    """The schema's parameters that decide the size of each record.

    A document's `Layout` is what a user may state of these, and any of it may be missing.
    """

    len_cell: int
    is_big_endian: bool
    is_wide: bool
    """Whether a record's header has 32 bits for its trap state, as from JDK 11, and not 4."""
    has_nonprofiled_cell: bool
    type_profile_width: int
    bci_profile_width: int
    method_profile_width: int

    @property
    def byte_order(self) -> Literal["little", "big"]:
        return "big" if self.is_big_endian else "little"

    @property
    def struct_order(self) -> str:
        return ">" if self.is_big_endian else "<"

    @property
    def for_document(self) -> Layout:
        return Layout(
            cell_size=8 if self.len_cell == 8 else 4,
            byte_order=self.byte_order,
            nonprofiled_cells=1 if self.has_nonprofiled_cell else 0,
            type_profile_width=self.type_profile_width,
            bci_profile_width=self.bci_profile_width,
            method_profile_width=self.method_profile_width,
        )

    def adjusted(self, stated: Layout) -> "RecordLayout":
        """This layout, with each value that is stated in place of its own."""
        given = {key: value for key, value in asdict(stated).items() if value is not None}
        merged = asdict(self.for_document) | given
        return RecordLayout(
            merged["cell_size"],
            merged["byte_order"] == "big",
            self.is_wide,
            merged["nonprofiled_cells"] == 1,
            merged["type_profile_width"],
            merged["bci_profile_width"],
            merged["method_profile_width"],
        )

    def pack(self, cells: Sequence[int]) -> bytes:
        return struct.pack(self._cells_format(len(cells)), *cells)

    def unpack(self, data: bytes) -> list[int]:
        return list(struct.unpack(self._cells_format(len(data) // self.len_cell), data))

    def _cells_format(self, count: int) -> str:
        return f"{self.struct_order}{count}{'Q' if self.len_cell == 8 else 'I'}"


class Jvm(NamedTuple):
    """All that a reader or a writer is told."""

    releases: Releases
    """More than one if it is not known which."""
    layout: RecordLayout


@lru_cache(maxsize=256)
def jvm_of(variant: str, stated: Layout) -> Jvm:
    """The release that a variant is named after, with its layout adjusted as stated."""
    return Jvm((release_of(variant),), preset(variant).adjusted(stated))


@cache
def preset(variant: str) -> RecordLayout:
    """The layout of a variant's usual build, run with no flags."""
    return RecordLayout._make(schema_params(variant)[name] for name in RecordLayout._fields)


def schema_params(variant: str) -> dict[str, int | bool]:
    return layout_table(variant).params


def layout_table(variant: str) -> layouts.VariantLayouts:
    return layouts.load("hotspot_method_data").variants[variant]
