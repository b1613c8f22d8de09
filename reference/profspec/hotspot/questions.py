"""The accessors on bare cells: a walk by position, and a search by bci."""

from collections.abc import Iterator

from msgspec import field
from msgspec.structs import replace

from profspec.documents import Record
from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.hotspot import accessors
from profspec.hotspot import document as doc
from profspec.hotspot import walk as w
from profspec.hotspot.names import names_from
from profspec.hotspot.records import RecordReader
from profspec.hotspot.releases import release_of
from profspec.hotspot.variants import Geometry, preset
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


def answer(request: Cells, format: str, variant: str | None) -> Answers:
    """Raises InvalidInputError where JVMCI throws, or would read past the cells."""
    if variant is None:
        raise UsageError("the accessors need a variant")
    geometry, names = preset(variant).adjusted(request.layout), names_from(request.names)
    reader = RecordReader(geometry, (release_of(variant),), lambda _, address: names.get(address))
    records = [
        Answered(
            position=record.position,
            tag=record.tag,
            bci=record.stored.bci,
            size=record.size,
            profile=_profile(record, reader),
        )
        for record in _up_to_free(_packed(request.cells, geometry), geometry)
    ]
    thrown, otherwise = _thrown_in_slots(request, reader)
    found: dict[int, doc.Profile] = {}
    highest = -1
    for record in records:
        # A search by bci stops at the first record past it.
        if record.bci > highest:
            highest, found[record.bci] = record.bci, record.profile
    by_bci = [
        _by_bci(found[bci], request.is_mature)
        if bci in found
        else doc.Profile(exception_seen=thrown.get(bci, otherwise))
        for bci in request.bcis
    ]
    return Answers(records=records, by_bci=by_bci)


def _packed(cells: list[Address], geometry: Geometry) -> bytes:
    for index, cell in enumerate(cells):
        if cell >> 8 * geometry.len_cell:
            raise UsageError(f"cell {index} does not fit {geometry.len_cell} bytes")
    return b"".join(cell.to_bytes(geometry.len_cell, geometry.byte_order) for cell in cells)


def _up_to_free(cells: bytes, geometry: Geometry) -> Iterator[w.Placed]:
    for record in w.walk(cells, geometry):
        if record.tag == w.FREE:
            return
        yield record


def _profile(record: w.Placed, reader: RecordReader) -> doc.Profile:
    threw = "exception_seen" in reader.flags(record.stored)
    if record.tag == w.ARG_INFO:
        length = record.stored.body.length.num_cells
        return doc.Profile(exception_seen=threw, text=f"length({length})")
    if record.tag in (w.PARAMETERS, w.SPECULATIVE_TRAP):
        return accessors.undecoded(record.tag, threw)
    if record.tag == w.MULTI_BRANCH and not record.stored.body.arms:
        message = (
            f"a switch's length is {record.stored.body.length.num_cells}, so it has no default"
        )
        raise InvalidInputError(Finding("HS-EMPTY-SWITCH", message, record.position))
    return reader.site(record, {}).profile or doc.Profile()


def _thrown_in_slots(request: Cells, reader: RecordReader) -> tuple[dict[int, bool], bool | None]:
    """`exception_seen` by bci, and for any other: unknown, if there was no room to record it."""
    thrown: dict[int, bool] = {}
    if request.trap_slots is None:
        return thrown, False
    # Before 21, JVMCI takes any record that it passes for a trap slot.
    is_old = not reader.candidates[0].has_version_line
    answering = (w.BIT, w.SPECULATIVE_TRAP, w.ARG_INFO) if is_old else (w.BIT,)
    for slot in w.walk(_packed(request.trap_slots, reader.geometry), reader.geometry):
        if slot.tag in answering:
            thrown.setdefault(slot.stored.bci, "exception_seen" in reader.flags(slot.stored))
        if slot.tag not in (w.BIT, w.SPECULATIVE_TRAP):
            return thrown, False if slot.tag == w.FREE else None
    return thrown, None


def _by_bci(profile: doc.Profile, is_mature: bool) -> doc.Profile:
    if is_mature:
        return replace(profile, text=None)
    return doc.Profile(null_seen=profile.null_seen, exception_seen=profile.exception_seen)
