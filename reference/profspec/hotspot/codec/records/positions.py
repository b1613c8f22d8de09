"""Where a document's records will lie in a layout, and what follows from that.

A document gives a jump's target as a bci, which no layout changes. A record holds it as a
*displacement* in bytes, so each record's position must be known before any is written.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.offsets import fixed_size
from profspec.hotspot.model import accessors
from profspec.hotspot.variants import RecordLayout


class Positions:
    """The positions of the main area's records, whose bcis must ascend."""

    def __init__(self, records: Sequence[doc.Site], layout: RecordLayout) -> None:
        self.sizes = [size_of(record, layout) for record in records]
        self.starts = [0, *accumulate(self.sizes)]
        """The position of each record, then the end of the area."""
        self._bcis = [record.bci for record in records]

    def displacement(self, index: int, target: int | None) -> int:
        """From one record to the first at or after a bci (HS-WRITE-DISPLACEMENT)."""
        landing = len(self._bcis) if target is None else bisect_left(self._bcis, target)
        return self.starts[landing] - self.starts[index]


def length_of(record: doc.Site) -> int:
    """What the record's length cell holds, or 0 if it has none."""
    if isinstance(record, doc.MultiBranch):
        return 2 * (len(record.cases) + 1)
    if isinstance(record, doc.CallType | doc.VirtualCallType):
        return 2 * len(record.arguments) + (record.returned is not None)
    return 0


def size_of(record: doc.Site, layout: RecordLayout) -> int:
    return fixed_size(doc.tag_of(record), layout) + length_of(record) * layout.len_cell


def with_answers(records: Sequence[doc.Site], layout: RecordLayout) -> list[doc.Site]:
    """The records with `position`, `size` and `profile`, as a reader of their bytes gives them."""
    positions = Positions(records, layout)
    return [
        replace(
            record,
            position=positions.starts[index],
            size=positions.sizes[index],
            profile=accessors.profile(
                record, layout, [positions.displacement(index, to) for to in _targets(record)]
            ),
        )
        for index, record in enumerate(records)
    ]


def _targets(record: doc.Site) -> list[int | None]:
    if isinstance(record, doc.MultiBranch):
        return [arm.target for arm in (record.default, *record.cases)]
    return [record.target] if isinstance(record, doc.Jump | doc.Branch) else []
