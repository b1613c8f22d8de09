"""The one step in which the engines differ: between a record's bytes and its fields.

Everything else, each check and each error included, is the same code in both.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from kaitaistruct import KaitaiStructError

from profspec.hotspot.codec.records.walk import LocatedRecord, walk
from profspec.hotspot.codec.schema import Schema, root_params, unread
from profspec.hotspot.variants import RecordLayout
from profspec.schema import kaitai

Part = Any
"""A record that is ready to write, or a piece of one, in a form that only its engine knows."""
PartMaker = Callable[[Any, dict[str, Any]], Part]
"""From a generated class and its fields' values: numbers, bytes, parts, or lists of them."""


class Engine:
    """The plain engine, which goes through the generated classes."""

    def walk(self, cells: bytes, layout: RecordLayout, start: int) -> Iterator[LocatedRecord]:
        return walk(cells, layout, start)

    def read_header(self, data: bytes, variant: str, layout: RecordLayout) -> kaitai.Struct:
        """An object's header, up to `len_main` at least. The caller has to check that field."""
        header = unread(Schema.ObjectHeader, data, layout, variant)
        with suppress(KaitaiStructError):  # The schema refuses a negative `len_main`.
            header._read()
        return header

    def part_maker(self, layout: RecordLayout) -> PartMaker:
        return kaitai.Node

    def write(self, records: list[Part], size: int, layout: RecordLayout) -> bytes:
        """The records end to end, which take `size` bytes."""
        area = kaitai.Node(Schema.Area, {"records": records})
        root = kaitai.Node(Schema, {"rest": area}, root_params(layout))
        return kaitai.write(kaitai.assemble(root, not layout.is_big_endian), size)


PLAIN = Engine()
