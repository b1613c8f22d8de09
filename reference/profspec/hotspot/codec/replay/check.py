"""Reading one profile's cells as records, and checking them against the line's lists of names."""

import struct
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from profspec.errors import Finding
from profspec.hotspot.codec.records.areas import Areas
from profspec.hotspot.codec.records.check import (
    MOST_FINDINGS,
    check_release,
    checked_areas,
    first_fault,
)
from profspec.hotspot.codec.records.engine import Engine
from profspec.hotspot.codec.records.offsets import pointer_offsets
from profspec.hotspot.codec.records.reader import STATUS_BITS
from profspec.hotspot.codec.replay.orig import LONG_FROM, lock_in
from profspec.hotspot.codec.replay.syntax import ProfileLine
from profspec.hotspot.codec.schema import WITH_POINTERS
from profspec.hotspot.releases import Release
from profspec.hotspot.variants import Jvm, RecordLayout
from profspec.values.scalars import Name

AreasOf = Callable[[ProfileLine, RecordLayout], Areas]


class CheckedLine(NamedTuple):
    profile: ProfileLine
    areas: Areas
    findings: list[Finding]
    """Each names its line, method and cell."""


def can_write(release: Release, profile: ProfileLine) -> bool:
    """Whether lines of this form come from this release (HS-REPLAY-FORM)."""
    first, _ = release.jdks
    if profile.methods is None:
        return first == 8
    if len(profile.orig) < LONG_FROM:
        return first >= 11
    if profile.is_from_jhsdb and lock_in(profile.orig) < 0:
        return 17 <= first <= 21
    return 9 <= first <= 16


def wrong_form(profile: ProfileLine, writer: str) -> Finding:
    message = f"found {profile.shape}, which {writer} never writes"
    return Finding("HS-REPLAY-FORM", message, line=profile.number)


def areas_of(profile: ProfileLine, layout: RecordLayout, engine: Engine) -> Areas:
    """The line's records, with each finding that depends on the layout alone."""
    size = layout.len_cell
    try:
        cells = layout.pack(profile.cells)
    except struct.error:
        index = next(index for index, cell in enumerate(profile.cells) if cell >> 8 * size)
        message = f"found {profile.cells[index]:#x}, expected a cell of {size} bytes"
        return Areas(findings=[Finding("HS-REPLAY-SYNTAX", message, index * size)])
    is_main_only = profile.methods is None or profile.is_from_jhsdb or not cells
    areas = checked_areas(cells, layout, len(cells) if is_main_only else None, is_main_only, engine)
    if not first_fault(areas.findings):
        areas.findings += islice(_check_indices(profile, areas, layout), MOST_FINDINGS)
    return areas


def check_line(profile: ProfileLine, areas: Areas, jvm: Jvm) -> CheckedLine:
    """Add the findings that depend on the release, and say in each where it is."""
    findings = []
    for finding in (*areas.findings, *check_release(areas, jvm.releases[0])):
        method = f"{Name(profile.holder[:200])}.{Name(profile.name[:200])}"
        cell = (finding.offset or 0) // jvm.layout.len_cell
        message = f"{method}, cell {cell}: {finding.message}"
        findings.append(Finding(finding.rule, message, line=profile.number))
    return CheckedLine(profile, areas, findings)


def _pointer_cells(cells: list[int], areas: Areas, layout: RecordLayout) -> list[set[int]]:
    """The index of each cell that holds a receiver, of each with a method, and of each entry."""
    size = layout.len_cell
    receivers, methods, entries = set(), set(), set()
    for record in (*areas.main, *areas.traps, areas.parameters):
        if record and record.tag in WITH_POINTERS:
            start, offsets = record.position, pointer_offsets(record.tag, record.size, layout)
            for offset in offsets.receivers:
                if cells[index := (start + offset) // size]:
                    receivers.add(index)
            for offset in offsets.methods:
                if cells[index := (start + offset) // size]:
                    methods.add(index)
            for offset in offsets.entries:
                if cells[index := (start + offset) // size] & ~STATUS_BITS:
                    entries.add(index)
    return [receivers, methods, entries]


def _check_indices(profile: ProfileLine, areas: Areas, layout: RecordLayout) -> Iterator[Finding]:
    size, cells = layout.len_cell, profile.cells
    receivers, methods, entries = _pointer_cells(cells, areas, layout)
    for keyword, kind, named, pointers in (
        ("oops", "class", profile.classes, receivers | entries),
        ("methods", "method", profile.methods or {}, methods),
    ):
        for index in sorted(named.keys() - pointers):
            if profile.is_from_jhsdb and index >= len(cells):
                continue  # jhsdb names the pointers of areas whose cells it leaves out.
            message = f"`{keyword}` gives it a name, but it holds no {kind} pointer"
            yield Finding("HS-REPLAY-INDEX", message, index * size)
    for index in sorted(receivers - profile.classes.keys()):
        message = f"`oops` gives no name to the receiver {cells[index]:#x}"
        yield Finding("HS-REPLAY-NAMED", message, index * size)
