"""The request and the answer of `accessors`."""

from msgspec import field

from profspec.documents import Record
from profspec.hotspot import document as doc
from profspec.values.scalars import Address, Name


class Cells(Record, frozen=True, kw_only=True):
    """A main area as bare cells, and the bytecodes to ask about.

    `trap_slots` are the cells after it; null stands for one free slot.
    """

    cells: list[Address]
    layout: doc.Layout = field(default_factory=doc.Layout)
    names: dict[str, Name] = field(default_factory=dict)
    bcis: list[doc.Bci] = field(default_factory=list)
    trap_slots: list[Address] | None = None
    is_mature: bool = True


class Answered(Record, frozen=True, kw_only=True):
    """The accessors' answers for the record at one position."""

    position: int
    tag: int
    bci: int
    size: int
    profile: doc.Profile


class Answers(Record, frozen=True, kw_only=True):
    """Each record in turn, and a profile without `text` for each bci asked about."""

    records: list[Answered]
    by_bci: list[doc.Profile]
