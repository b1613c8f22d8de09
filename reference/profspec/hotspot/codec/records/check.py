"""The rules for records, which hold in both formats."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice

from profspec.errors import Finding
from profspec.hotspot.codec.records.areas import Areas, split
from profspec.hotspot.codec.records.engine import Engine
from profspec.hotspot.codec.records.walk import LocatedRecord, displacements
from profspec.hotspot.codec.schema import WITH_CALL_TYPES, WITH_TARGETS, Tag
from profspec.hotspot.releases import Release
from profspec.hotspot.variants import RecordLayout
from profspec.rules import is_must
from profspec.schema.kaitai import Struct

MOST_FINDINGS = 100
"""The most to report for one method, since under a wrong layout every record may break a rule."""
_WITH_OWN_RULES = WITH_CALL_TYPES | {Tag.ret, Tag.multi_branch}


def first_fault(findings: Iterable[Finding]) -> Finding | None:
    """A *fault* is a finding under a MUST. Data with none is valid."""
    for finding in findings:
        if is_must(finding.rule):
            return finding
    return None


def checked_areas(
    cells: bytes, layout: RecordLayout, len_main: int | None, is_main_only: bool, engine: Engine
) -> Areas:
    """The areas, with each finding that depends on the layout alone."""
    areas = split(cells, layout, len_main, is_main_only, engine)
    if not areas.findings:
        areas.findings += islice(_check_records(areas), MOST_FINDINGS)
        areas.findings += islice(_check_blank(areas), MOST_FINDINGS)
    return areas


def check_release(areas: Areas, release: Release) -> Iterator[Finding]:
    """The findings that depend on the JDK as well as on the layout."""
    if areas.handlers and not release.has_handlers:
        message = f"a record follows the last area; JDK {release.title} has no handler records"
        yield Finding("HS-ORDER", message, areas.handlers[0].position)
    if not areas.flagged:
        return
    known = (1 << len(release.flags)) - 1
    if release.has_handlers:
        known ^= 1 << release.flags.index("exception_handler_entered")
    strange = (record for record in areas.flagged if record.stored.flags & ~known)
    for record in islice(strange, MOST_FINDINGS):
        flags = record.stored.flags
        message = f"the flags are {flags:#x}; JDK {release.title} sets only {known:#x}"
        yield Finding("HS-FLAGS-KNOWN", message, record.position)


def _check_records(areas: Areas) -> Iterator[Finding]:
    bcis = [record.stored.bci for record in areas.main]
    starts = [record.position for record in areas.main] + [areas.len_main]
    earlier = -1
    for index, later in enumerate(bcis):
        if later <= earlier:
            message = f"the bci is {later}, expected more than the {earlier} before it"
            yield Finding("HS-BCI-ORDER", message, starts[index])
        earlier = later
    landings = set(starts)
    for record in areas.main:
        for displacement in displacements(record) if record.tag in WITH_TARGETS else ():
            if record.position + displacement not in landings:
                message = (
                    f"the displacement {displacement} leads to position "
                    f"{record.position + displacement}, expected the start of a record in the "
                    f"main area, or its end at {areas.len_main}"
                )
                yield Finding("HS-DISPLACEMENT", message, record.position)
        if record.tag not in _WITH_OWN_RULES:
            continue
        if record.tag == Tag.ret:
            yield from _check_returns(record, bcis, starts)
        elif record.tag == Tag.multi_branch:
            yield from _check_pairs(record)
        else:
            yield from _check_call_types(record)
    if areas.parameters:
        yield from _check_pairs(areas.parameters)
        yield from _check_slots(areas.parameters, areas.parameters.stored.body.parameters)


def _check_returns(record: LocatedRecord, bcis: list[int], starts: list[int]) -> Iterator[Finding]:
    for row in record.stored.body.returns:
        if not -1 <= row.bci <= 0xFFFF:
            message = f"a ret row's bci is {row.bci}, expected -1 to 65535"
            yield Finding("HS-RANGE", message, record.position)
        elif row.bci >= 0:
            expected = starts[bisect_left(bcis, row.bci)] - record.position
            if row.displacement != expected:
                found = f"the displacement to bci {row.bci} is {row.displacement}"
                yield Finding("HS-DISPLACEMENT", f"{found}, expected {expected}", record.position)


def _check_pairs(record: LocatedRecord) -> Iterator[Finding]:
    length = record.stored.body.length.num_cells
    if length == 0 or length % 2:
        message = f"the length of tag {record.tag} is {length}, expected an even number from 2"
        yield Finding("HS-LENGTH-SHAPE", message, record.position)


def _check_call_types(record: LocatedRecord) -> Iterator[Finding]:
    types = record.stored.body.types
    if types.length.num_cells == 0:
        message = f"the length of tag {record.tag} is 0, expected 1 or more"
        yield Finding("HS-LENGTH-SHAPE", message, record.position)
    yield from _check_slots(record, types.arguments)


def _check_slots(record: LocatedRecord, arguments: list[Struct]) -> Iterator[Finding]:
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
