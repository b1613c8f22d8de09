"""A feedback file whose offsets and counts are not trusted yet.

The schema's instances follow offsets and allocate by counts without asking, so they suit only a
file that was checked. The checks use this module instead, to read one record at a time.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple

from kaitaistruct import KaitaiStream, KaitaiStructError

from profspec.generated.open64_feedback import Open64Feedback
from profspec.open64.codec.identify import family_of
from profspec.open64.variants import Table, Variant
from profspec.schema.kaitai import Struct, class_of


@dataclass(frozen=True, slots=True)
class Region:
    """Where the file says that something lies."""

    kind: str
    """`header`, `pus`, `strings` or the name of a table."""
    start: int
    count: int
    item_size: int
    unit: int = 0
    """For a table, the index of its PU."""

    @property
    def end(self) -> int:
        return self.start + self.count * self.item_size

    @property
    def offsets(self) -> range:
        """Where each item starts."""
        return range(self.start, self.end, self.item_size)


class Location(NamedTuple):
    """Where one record is: its PU, its number in that PU's table, and its offset in the file."""

    unit: int
    number: int
    offset: int


class FeedbackFile:
    """Any bytes, read as one variant. The checks fill in `regions` and `num_units`."""

    def __init__(self, data: bytes, variant: Variant, top_class: Any = Open64Feedback) -> None:
        self.data, self.variant, self.family = data, variant, family_of(data)
        self.kinds = variant.kinds(self.family)
        self.regions: dict[str, list[Region]] = {}
        """By kind, the regions that were found to be safe to read. None of them is empty."""
        self.num_units = 0
        """How many PU headers are safe to read: all or none."""
        self._stream = KaitaiStream(BytesIO(data))
        self._root = _read_leniently(top_class(*variant.layouts.params.values(), self._stream))
        self.header: Struct = self._root.header

    def read(self, type_name: str, offset: int) -> Struct:
        """One object of a type of the schema."""
        root = self._root
        self._stream.seek(offset)
        struct = class_of(root, type_name)(self._stream, root, root)
        struct._is_le = root._is_le
        return _read_leniently(struct)

    def pu(self, unit: int) -> Struct:
        return self.read("pu_header", self.pu_offset(unit))

    def pu_offset(self, unit: int) -> int:
        return int(self.header.ofs_pus + unit * self.variant.pu_header.size)

    def strings(self) -> bytes:
        """The string table, or nothing if it is not safe to read."""
        return self._root.strings if self.regions["strings"] else b""

    def switch_lengths(self, array: Region) -> list[int]:
        return [self.read("switch_length", offset).num_targets for offset in array.offsets]

    def safe_regions(self) -> list[Region]:
        return [region for regions in self.regions.values() for region in regions]

    def locations(self, kind: str) -> Iterator[Location]:
        """Where each record lies, in the safe regions of one kind."""
        for region in self.regions.get(kind, ()):
            for number, offset in enumerate(region.offsets):
                yield Location(region.unit, number, offset)


def table_region(table: Table, unit: int, pu: Struct) -> Region:
    """Where a PU header puts a table (O64-TABLE-BASE). Its count is the number of sites."""
    start = pu.base + getattr(pu, table.offset_field)
    return Region(table.name, start, getattr(pu, table.count_field), table.record_size, unit)


def _read_leniently(struct: Struct) -> Struct:
    """Generated code raises just after it stores an invalid field. The checks want that field."""
    with suppress(KaitaiStructError, EOFError):
        struct._read()
    return struct
