"""Splitting a method's records into their five areas, which come in this order (HS-ORDER):

1. the main area: a record for each bytecode that is profiled;
2. trap slots, which the JVM fills when compiled code gives up elsewhere: used ones, then free;
3. one record of argument info;
4. perhaps one record of the parameters' types;
5. from JDK 22, a record for each exception handler.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct, field

from profspec.errors import Finding, InvalidInputError
from profspec.hotspot.codec.records.engine import Engine
from profspec.hotspot.codec.records.offsets import fixed_size, length_offset
from profspec.hotspot.codec.records.walk import LocatedRecord
from profspec.hotspot.codec.schema import AFTER_MAIN, WITH_LENGTH, Tag
from profspec.hotspot.variants import RecordLayout

_NEVER_MAIN = frozenset({Tag.free, Tag.arg_info, Tag.parameters_type, Tag.speculative_trap})
_NOT_ZERO = re.compile(rb"[^\0]")
_ASTRAY = 16
"""A length is suspected of causing a fault that comes within this many cells of its record."""
_WalkFrom = Callable[[int], Iterator[LocatedRecord]]


class Areas(Struct):
    """One method's records, and the rules that they break. A finding's offset is a position."""

    main: list[LocatedRecord] = field(default_factory=list)
    traps: list[LocatedRecord] = field(default_factory=list)
    free_slots: int = 0
    marked_free: list[LocatedRecord] = field(default_factory=list)
    """Those of the free slots that are not all zeros."""
    arg_info: LocatedRecord | None = None
    parameters: LocatedRecord | None = None
    handlers: list[LocatedRecord] = field(default_factory=list)
    flagged: list[LocatedRecord] = field(default_factory=list)
    """Those of `main` and `traps` that have a bit of their flag byte set."""
    findings: list[Finding] = field(default_factory=list)
    tags: set[int] = field(default_factory=set)
    """Each tag that was met, even that of a record which could not be read."""
    with_length: list[LocatedRecord] = field(default_factory=list)
    """Each record read that has a length cell, even one that belongs to no area."""

    @property
    def len_main(self) -> int:
        return self.main[-1].end if self.main else 0


def split(
    cells: bytes, layout: RecordLayout, len_main: int | None, is_main_only: bool, engine: Engine
) -> Areas:
    """Stops at the first record that cannot be read or is out of place, and gives a finding.

    Without `len_main`, the main area ends at the first tag that can begin the next.
    """
    areas = Areas()
    try:
        for record in _walk(areas, engine, cells[:len_main], layout, 0):
            if len_main is None and record.tag in AFTER_MAIN:
                break
            if record.tag in _NEVER_MAIN:
                raise _misplaced(record, "the main area holds only tags 1 to 8, 10 and 11")
            areas.main.append(record)
        if not is_main_only:
            walk_from = partial(_walk, areas, engine, cells, layout)
            end = _add_slots_and_arg_info(areas, walk_from, cells, layout)
            if end < len(cells):
                _add_parameters_and_handlers(areas, walk_from(end))
    except InvalidInputError as error:
        areas.findings = [error.finding, *_suspect_length(error.finding, areas, layout)]
    areas.flagged = [record for record in areas.main + areas.traps if record.stored.flag_byte]
    return areas


def _walk(
    areas: Areas, engine: Engine, cells: bytes, layout: RecordLayout, position: int
) -> Iterator[LocatedRecord]:
    try:
        for record in engine.walk(cells, layout, position):
            areas.tags.add(record.tag)
            if record.tag in WITH_LENGTH:
                areas.with_length.append(record)
            yield record
            position += record.size
    except InvalidInputError:
        areas.tags.add(cells[position])
        raise


def _add_slots_and_arg_info(
    areas: Areas, walk_from: _WalkFrom, cells: bytes, layout: RecordLayout
) -> int:
    """Returns where the argument info ends."""
    position, len_slot = areas.len_main, fixed_size(Tag.free, layout)
    records = walk_from(position)
    while areas.arg_info is None:
        # Much of a profile is free slots of only zeros. They are counted, and not read.
        not_zero = _NOT_ZERO.search(cells, position)
        if blank := ((not_zero.start() if not_zero else len(cells)) - position) // len_slot:
            areas.free_slots += blank
            records = walk_from(position + blank * len_slot)
        record = next(records, None)
        if record is None:
            message = "the data ends with no record of tag 9"
            raise InvalidInputError(Finding("HS-ORDER", message, len(cells)))
        if record.tag == Tag.arg_info:
            areas.arg_info = record
        elif record.tag == Tag.free:
            areas.free_slots += 1
            areas.marked_free.append(record)
        elif areas.free_slots:
            raise _misplaced(record, "after a free trap slot comes only tag 0 or 9")
        elif record.tag in (Tag.bit, Tag.speculative_trap):
            areas.traps.append(record)
        else:
            raise _misplaced(record, "after the main area comes only tag 0, 1, 9 or 13")
        position = record.end
    return position


def _add_parameters_and_handlers(areas: Areas, records: Iterator[LocatedRecord]) -> None:
    for record in records:
        if record.tag == Tag.parameters_type and not (areas.parameters or areas.handlers):
            areas.parameters = record
        elif record.tag == Tag.bit:
            areas.handlers.append(record)
        else:
            raise _misplaced(record, "after tag 9 come only one tag 12, then handlers with tag 1")


def _misplaced(record: LocatedRecord, expected: str) -> InvalidInputError:
    message = f"found tag {record.tag}, but {expected}"
    return InvalidInputError(Finding("HS-ORDER", message, record.position))


def _suspect_length(fault: Finding, areas: Areas, layout: RecordLayout) -> Iterator[Finding]:
    """A wrong length makes the walk miss the next record, and fail later, at sound cells."""
    at = fault.offset or 0
    record = next((each for each in reversed(areas.with_length) if each.position < at), None)
    if record and at - record.end <= _ASTRAY * layout.len_cell:
        length = (record.size - fixed_size(record.tag, layout)) // layout.len_cell
        found = f"the length of tag {record.tag} is {length}"
        offset = record.position + length_offset(record.tag, layout)
        yield Finding(fault.rule, f"{found}; if that is wrong, it causes the fault", offset)
