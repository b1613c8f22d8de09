"""Where a document's records will lie in a layout, and what follows from that.

A document gives a jump's target as a bci, which no layout changes. A record holds it as a
*displacement* in bytes, so each record's position must be known before any is written.
"""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate

from msgspec.structs import replace

from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.offsets import fixed_size
from profspec.hotspot.model import accessors
from profspec.hotspot.variants import RecordLayout

_WITH_LENGTH = frozenset({doc.MultiBranch, doc.CallType, doc.VirtualCallType})


class Positions:
    """The positions of the main area's records, whose bcis must ascend."""

    def __init__(self, records: Sequence[doc.Site], layout: RecordLayout) -> None:
        self.sizes = list(map(sizer(layout), records))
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
    if isinstance(record, (doc.CallType, doc.VirtualCallType)):
        return 2 * len(record.arguments) + (record.returned is not None)
    return 0


@cache
def sizer(layout: RecordLayout) -> Callable[[doc.Site], int]:
    """A function that gives the size of a record in this layout."""
    fixed = {kind: fixed_size(tag, layout) for kind, tag in doc.TAGS.items()}

    def size_of(record: doc.Site) -> int:
        kind = type(record)
        if kind in _WITH_LENGTH:
            return fixed[kind] + length_of(record) * layout.len_cell
        return fixed[kind]

    return size_of


def with_answers(records: Sequence[doc.Site], layout: RecordLayout) -> list[doc.Site]:
    """The records with `position`, `size` and `profile`, as a reader of their bytes gives them."""
    positions, answered = Positions(records, layout), []
    for index, record in enumerate(records):
        displacements = []
        if type(record) is doc.Branch or type(record) is doc.Jump:
            displacements = [positions.displacement(index, record.target)]
        elif type(record) is doc.MultiBranch:
            arms = record.default, *record.cases
            displacements = [positions.displacement(index, arm.target) for arm in arms]
        position, size = positions.starts[index], positions.sizes[index]
        profile = accessors.profile(record, layout, displacements)
        answered.append(replace(record, position=position, size=size, profile=profile))
    return answered
