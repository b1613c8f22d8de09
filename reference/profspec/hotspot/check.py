"""Splitting records into their areas, and the rules that hold in both formats."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, pairwise

from profspec.errors import Finding, InvalidInputError
from profspec.hotspot import walk as w
from profspec.hotspot.releases import Release
from profspec.hotspot.variants import Geometry
from profspec.hotspot.walk import Placed
from profspec.schema.kaitai import Struct

MOST_FINDINGS = 100
"""For one method. Under a wrong layout every record may break a rule."""
_WARNINGS = frozenset(
    {"HS-BLANK", "HS-FLAGS-KNOWN", "HS-REPLAY-NAMED", "HS-REPLAY-END", "HS-REPLAY-WHOLE"}
)
_ASTRAY = 16
"""How many cells a walk may go on for after a wrong length, which is still suspected."""
_NOT_ZERO = re.compile(rb"[^\0]")
_NEVER_MAIN = frozenset({w.FREE, w.ARG_INFO, w.PARAMETERS, w.SPECULATIVE_TRAP})


def is_fault(finding: Finding) -> bool:
    """Whether the rule is a MUST. Known here, so that a dump need not parse the specification."""
    return finding.rule not in _WARNINGS


@dataclass
class Areas:
    """One method's records, and the rules that they break. Offsets are positions."""

    main: list[Placed] = field(default_factory=list)
    traps: list[Placed] = field(default_factory=list)
    free_slots: int = 0
    marked_free: list[Placed] = field(default_factory=list)
    """Those of the free slots that are not all zeros."""
    arg_info: Placed | None = None
    parameters: Placed | None = None
    handlers: list[Placed] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    has_receivers: bool = False
    """If not, the result is the same for every type-profile width, with or without N."""

    @property
    def len_main(self) -> int:
        return self.main[-1].position + self.main[-1].size if self.main else 0

    @property
    def len_slots(self) -> int:
        return self.arg_info.position - self.len_main if self.arg_info else 0

    def with_pointers(self) -> list[Placed]:
        return self.main + self.traps + ([self.parameters] if self.parameters else [])


def survey(cells: bytes, geometry: Geometry, len_main: int | None, is_main_only: bool) -> Areas:
    """Walk and check. Without `len_main`, the main area ends where a tag of the next one comes."""
    areas = Areas()
    with_length: list[Placed] = []

    def walk(area: bytes, start: int) -> Iterator[Placed]:
        # The tag is noted before the record is read, as reading it may fail.
        records = w.walk(area, geometry, start)
        while start < len(area):
            areas.has_receivers |= area[start] in w.WITH_RECEIVERS
            record = next(records)
            if record.tag in w.WITH_LENGTH:
                with_length.append(record)
            yield record
            start += record.size

    try:
        for record in walk(cells[:len_main], 0):
            if len_main is None and record.tag in w.AFTER_MAIN:
                break
            if record.tag in _NEVER_MAIN:
                raise _misplaced(record, "the main area holds only tags 1 to 8, 10 and 11")
            areas.main.append(record)
        if not is_main_only:
            end = _sort_slots(areas, cells, partial(walk, cells), w.fixed_size(w.FREE, geometry))
            _sort_last(areas, walk(cells, end))
    except InvalidInputError as error:
        areas.findings += [error.finding, *_suspect_length(error.finding, with_length, geometry)]
        return areas
    areas.findings += islice(_check_records(areas), MOST_FINDINGS)
    areas.findings += islice(_check_blank(areas), MOST_FINDINGS)
    return areas


def check_release(areas: Areas, release: Release) -> Iterator[Finding]:
    """The findings that depend on the JDK as well as on the layout."""
    if areas.handlers and not release.has_handlers:
        message = f"a record follows the last area; JDK {release.title} has no handler records"
        yield Finding("HS-ORDER", message, areas.handlers[0].position)
    known = (1 << len(release.flags)) - 1
    if release.has_handlers:
        known ^= 1 << release.flags.index("exception_handler_entered")
    strange = (
        r for r in areas.main + areas.traps if r.stored.flag_byte and r.stored.flags & ~known
    )
    for record in islice(strange, MOST_FINDINGS):
        message = (
            f"the flags are {record.stored.flags:#x}; JDK {release.title} sets only {known:#x}"
        )
        yield Finding("HS-FLAGS-KNOWN", message, record.position)


def _suspect_length(fault: Finding, walked: list[Placed], geometry: Geometry) -> Iterator[Finding]:
    """A wrong length leads the walk astray, to fail at cells that are sound."""
    at = fault.offset or 0
    record = next((each for each in reversed(walked) if each.position < at), None)
    if record and at - record.position - record.size <= _ASTRAY * geometry.len_cell:
        fixed = w.fixed_size(record.tag, geometry)
        length = (record.size - fixed) // geometry.len_cell
        message = (
            f"the length of tag {record.tag} is {length}; if that is wrong, it causes the fault"
        )
        yield Finding(fault.rule, message, record.position + fixed - geometry.len_cell)


def _misplaced(record: Placed, expected: str) -> InvalidInputError:
    message = f"found tag {record.tag}, but {expected}"
    return InvalidInputError(Finding("HS-ORDER", message, record.position))


def _sort_slots(
    areas: Areas, cells: bytes, walk: Callable[[int], Iterator[Placed]], len_slot: int
) -> int:
    """Returns the end of tag 9. Runs of zeros, which are much of a profile, are only counted."""
    position = areas.len_main
    while areas.arg_info is None:
        next_set = _NOT_ZERO.search(cells, position)
        blank = ((next_set.start() if next_set else len(cells)) - position) // len_slot
        areas.free_slots += blank
        record = next(walk(position + blank * len_slot), None)
        if record is None:
            message = "the data ends with no record of tag 9"
            raise InvalidInputError(Finding("HS-ORDER", message, len(cells)))
        if record.tag == w.ARG_INFO:
            areas.arg_info = record
        elif record.tag == w.FREE:
            areas.free_slots += 1
            areas.marked_free.append(record)
        elif areas.free_slots:
            raise _misplaced(record, "after a free trap slot comes only tag 0 or 9")
        elif record.tag in (w.BIT, w.SPECULATIVE_TRAP):
            areas.traps.append(record)
        else:
            raise _misplaced(record, "after the main area comes only tag 0, 1, 9 or 13")
        position = record.position + record.size
    return position


def _sort_last(areas: Areas, records: Iterator[Placed]) -> None:
    for record in records:
        if record.tag == w.PARAMETERS and not (areas.parameters or areas.handlers):
            areas.parameters = record
        elif record.tag == w.BIT:
            areas.handlers.append(record)
        else:
            raise _misplaced(record, "after tag 9 come only one tag 12, then handlers with tag 1")


def _check_records(areas: Areas) -> Iterator[Finding]:
    bcis = [record.stored.bci for record in areas.main]
    for (earlier, later), record in zip(pairwise(bcis), areas.main[1:], strict=True):
        if later <= earlier:
            message = f"the bci is {later}, expected more than the {earlier} before it"
            yield Finding("HS-BCI-ORDER", message, record.position)
    starts = [*(record.position for record in areas.main), areas.len_main]
    landings = set(starts)
    for record in areas.main:
        for displacement in w.displacements(record):
            if record.position + displacement not in landings:
                message = (
                    f"the displacement {displacement} leads to position "
                    f"{record.position + displacement}, expected the start of a record in the "
                    f"main area, or its end at {areas.len_main}"
                )
                yield Finding("HS-DISPLACEMENT", message, record.position)
        if record.tag == w.RET:
            yield from _check_returns(record, bcis, starts)
        elif record.tag == w.MULTI_BRANCH:
            yield from _check_pairs(record)
        elif record.tag in (w.CALL_TYPE, w.VIRTUAL_CALL_TYPE):
            yield from _check_call_types(record)
    if areas.parameters:
        yield from _check_pairs(areas.parameters)
        yield from _check_slots(areas.parameters, areas.parameters.stored.body.parameters)


def _check_returns(record: Placed, bcis: list[int], starts: list[int]) -> Iterator[Finding]:
    for row in record.stored.body.returns:
        if not -1 <= row.bci <= 0xFFFF:
            message = f"a ret row's bci is {row.bci}, expected -1 to 65535"
            yield Finding("HS-RANGE", message, record.position)
        elif row.bci >= 0:
            expected = starts[bisect_left(bcis, row.bci)] - record.position
            if row.displacement != expected:
                found = f"the displacement to bci {row.bci} is {row.displacement}"
                yield Finding("HS-DISPLACEMENT", f"{found}, expected {expected}", record.position)


def _check_pairs(record: Placed) -> Iterator[Finding]:
    length = record.stored.body.length.num_cells
    if length == 0 or length % 2:
        message = f"the length of tag {record.tag} is {length}, expected an even number from 2"
        yield Finding("HS-LENGTH-SHAPE", message, record.position)


def _check_call_types(record: Placed) -> Iterator[Finding]:
    types = record.stored.body.types
    if types.length.num_cells == 0:
        message = f"the length of tag {record.tag} is 0, expected 1 or more"
        yield Finding("HS-LENGTH-SHAPE", message, record.position)
    yield from _check_slots(record, types.arguments)


def _check_slots(record: Placed, arguments: list[Struct]) -> Iterator[Finding]:
    for argument in arguments:
        if argument.slot > 0xFF:
            message = f"an argument's slot is {argument.slot}, expected 0 to 255"
            yield Finding("HS-RANGE", message, record.position)


def _check_blank(areas: Areas) -> Iterator[Finding]:
    for record in (*areas.marked_free, areas.arg_info, areas.parameters):
        if record is not None:
            stored = record.stored
            if stored.flag_byte or stored.bci or getattr(stored, "wide_trap_state", 0):
                message = f"the header of tag {record.tag} holds more than its tag, expected zeros"
                yield Finding("HS-BLANK", message, record.position)
