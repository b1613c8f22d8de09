"""`reading` and `writing`, in the form that the codecs take."""

from collections.abc import Iterator

from profspec.hotspot.codec.records.engine import Engine, Part, PartMaker
from profspec.hotspot.codec.records.walk import LocatedRecord
from profspec.hotspot.fast import reading, writing
from profspec.hotspot.variants import RecordLayout
from profspec.schema.kaitai import Struct


class FastEngine(Engine):
    def walk(self, cells: bytes, layout: RecordLayout, start: int) -> Iterator[LocatedRecord]:
        return reading.walk(cells, layout, start)

    def read_header(self, data: bytes, variant: str, layout: RecordLayout) -> Struct:
        return reading.read_header(data, variant, layout)

    def part_maker(self, layout: RecordLayout) -> PartMaker:
        return writing.part_maker(layout)

    def write(self, records: list[Part], size: int, layout: RecordLayout) -> bytes:
        return b"".join(records)


FAST = FastEngine()
