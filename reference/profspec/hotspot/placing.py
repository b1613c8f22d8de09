"""Where a document's records go in a layout, and what follows from that."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate

from msgspec.structs import replace

from profspec.hotspot import accessors
from profspec.hotspot import document as doc
from profspec.hotspot.variants import Geometry
from profspec.hotspot.walk import fixed_size


class Placement:
    """The positions of the main area's records, whose bcis must ascend."""

    def __init__(self, records: Sequence[doc.Site], geometry: Geometry) -> None:
        self.sizes = [size_of(record, geometry) for record in records]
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


def size_of(record: doc.Site, geometry: Geometry) -> int:
    return fixed_size(doc.tag_of(record), geometry) + length_of(record) * geometry.len_cell


def with_answers(records: Sequence[doc.Site], geometry: Geometry) -> list[doc.Site]:
    """The records with `position`, `size` and `profile`, as a reader of their bytes gives them."""
    placement = Placement(records, geometry)
    return [
        replace(
            record,
            position=placement.starts[index],
            size=placement.sizes[index],
            profile=accessors.profile(
                record, geometry, [placement.displacement(index, to) for to in _targets(record)]
            ),
        )
        for index, record in enumerate(records)
    ]


def pointers_in(body: doc.Body) -> Iterator[doc.Pointer]:
    for record in body.records:
        yield from getattr(record, "receivers", ())
        yield from getattr(record, "methods", ())
        yield from getattr(record, "arguments", ())
        if returned := getattr(record, "returned", None):
            yield returned
    yield from (slot.method for slot in body.traps if isinstance(slot, doc.SpeculativeSlot))
    yield from body.parameters


def _targets(record: doc.Site) -> list[int | None]:
    if isinstance(record, doc.MultiBranch):
        return [arm.target for arm in (record.default, *record.cases)]
    return [record.target] if isinstance(record, doc.Jump | doc.Branch) else []
