"""Answering `accessors` as JVMCI does: by a walk over the cells, and by a search for each bci."""

from collections.abc import Iterator

from msgspec.structs import replace

from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.reader import RecordReader
from profspec.hotspot.codec.records.walk import LocatedRecord, walk
from profspec.hotspot.codec.schema import Tag
from profspec.hotspot.model import accessors
from profspec.hotspot.operations.messages import Answered, Answers, Cells
from profspec.hotspot.options import stated_names
from profspec.hotspot.variants import RecordLayout, jvm_of
from profspec.values.scalars import Address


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
    thrown, otherwise = _thrown_in_slots(request, reader)
    found: dict[int, doc.Profile] = {}
    highest = -1
    for record in records:
        # JVMCI's search stops at the first record past the bci, so it finds none out of order.
        if record.bci > highest:
            highest, found[record.bci] = record.bci, record.profile
    by_bci = [
        _by_bci(found[bci], request.is_mature)
        if bci in found
        else doc.Profile(exception_seen=thrown.get(bci, otherwise))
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


def _thrown_in_slots(request: Cells, reader: RecordReader) -> tuple[dict[int, bool], bool | None]:
    """`exception_seen` for each bci that has a trap slot, and then the answer for any other.

    That is false if a slot is still free. If none is, an exception may have gone unrecorded.
    """
    thrown: dict[int, bool] = {}
    if request.trap_slots is None:
        return thrown, False
    # Before 21, JVMCI takes any record that it passes for a trap slot.
    is_old = not reader.releases[0].has_version_line
    answering = (Tag.bit, Tag.speculative_trap, Tag.arg_info) if is_old else (Tag.bit,)
    for slot in walk(_packed(request.trap_slots, reader.layout), reader.layout):
        if slot.tag in answering:
            thrown.setdefault(slot.stored.bci, "exception_seen" in reader.flags(slot.stored))
        if slot.tag not in (Tag.bit, Tag.speculative_trap):
            return thrown, False if slot.tag == Tag.free else None
    return thrown, None


def _by_bci(profile: doc.Profile, is_mature: bool) -> doc.Profile:
    if is_mature:
        return replace(profile, text=None)
    return doc.Profile(null_seen=profile.null_seen, exception_seen=profile.exception_seen)
