"""Answering `accessors` as JVMCI does: by a walk over the cells, and by a search for each bci."""

from collections.abc import Iterator

from msgspec.structs import replace

from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.offsets import fixed_size
from profspec.hotspot.codec.records.reader import RecordReader
from profspec.hotspot.codec.records.walk import LocatedRecord, walk
from profspec.hotspot.codec.schema import Tag
from profspec.hotspot.model import accessors
from profspec.hotspot.operations.messages import Answered, Answers, Cells
from profspec.hotspot.options import stated_names
from profspec.hotspot.variants import RecordLayout, jvm_of
from profspec.values.scalars import Address

_USED_SLOTS = (Tag.bit, Tag.speculative_trap)


def answer(request: Cells, format: str, variant: str | None) -> Answers:
    """Raises InvalidInputError where JVMCI throws, or would read past the cells."""
    if variant is None:
        raise UsageError("the accessors need a variant")
    jvm, names = jvm_of(variant, request.layout), stated_names({"names": request.names})
    reader = RecordReader(jvm, lambda _, address: names.get(address))
    records = [
        Answered(
            position=record.position,
            tag=record.tag,
            bci=record.stored.bci,
            size=record.size,
            profile=_profile(record, reader),
        )
        for record in _up_to_free(_packed(request.cells, jvm.layout), jvm.layout)
    ]
    slots = _SlotSearch(request, reader)
    found: dict[int, doc.Profile] = {}
    highest = -1
    for record in records:
        # JVMCI's search stops at the first record past the bci, so it finds none out of order.
        if record.bci > highest:
            highest, found[record.bci] = record.bci, record.profile
    by_bci = [
        _by_bci(found[bci], request.is_mature)
        if bci in found
        else doc.Profile(exception_seen=slots.exception_seen(bci))
        for bci in request.bcis
    ]
    return Answers(records=records, by_bci=by_bci)


def _packed(cells: list[Address], layout: RecordLayout) -> bytes:
    for index, cell in enumerate(cells):
        if cell >> 8 * layout.len_cell:
            raise UsageError(f"cell {index} does not fit {layout.len_cell} bytes")
    return layout.pack(cells)


def _up_to_free(cells: bytes, layout: RecordLayout) -> Iterator[LocatedRecord]:
    for record in walk(cells, layout):
        if record.tag == Tag.free:
            return
        yield record


def _profile(record: LocatedRecord, reader: RecordReader) -> doc.Profile:
    threw = "exception_seen" in reader.flags(record.stored)
    if record.tag == Tag.arg_info:
        length = record.stored.body.length.num_cells
        return doc.Profile(exception_seen=threw, text=f"length({length})")
    if record.tag in (Tag.parameters_type, Tag.speculative_trap):
        return accessors.undecoded(record.tag, threw)
    if record.tag == Tag.multi_branch and not record.stored.body.arms:
        length = record.stored.body.length.num_cells
        message = f"a switch's length is {length}, so it has no default"
        raise InvalidInputError(Finding("HS-EMPTY-SWITCH", message, record.position))
    return reader.site(record, {}).profile or doc.Profile()


class _SlotSearch:
    """Searches of the trap slots. Like JVMCI, they read a slot only when one of them gets to it."""

    def __init__(self, request: Cells, reader: RecordReader) -> None:
        self._reader, layout = reader, reader.layout
        cells = bytes(fixed_size(Tag.free, layout))
        if request.trap_slots is not None:
            cells = _packed(request.trap_slots, layout)
        self._unread = walk(cells, layout)
        self._thrown: dict[int, bool] = {}
        self._last_tag: int = Tag.bit
        # Before 21, JVMCI takes any record that it passes for a trap slot.
        is_old = not reader.releases[0].has_version_line
        self._answering = (*_USED_SLOTS, Tag.arg_info) if is_old else (Tag.bit,)

    def exception_seen(self, bci: int) -> bool | None:
        """With no slot for the bci and none free, an exception may have gone unrecorded."""
        while bci not in self._thrown and self._last_tag in _USED_SLOTS:
            if (slot := next(self._unread, None)) is None:
                break
            self._last_tag = slot.tag
            if slot.tag in self._answering:
                threw = "exception_seen" in self._reader.flags(slot.stored)
                self._thrown.setdefault(slot.stored.bci, threw)
        return self._thrown.get(bci, False if self._last_tag == Tag.free else None)


def _by_bci(profile: doc.Profile, is_mature: bool) -> doc.Profile:
    if is_mature:
        return replace(profile, text=None)
    return doc.Profile(null_seen=profile.null_seen, exception_seen=profile.exception_seen)
