"""Checking the cells of a replay line under one reading."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from profspec.errors import Finding
from profspec.hotspot import walk as w
from profspec.hotspot.check import MOST_FINDINGS, Areas, check_release, is_fault, survey
from profspec.hotspot.lines import Line
from profspec.hotspot.readings import Reading
from profspec.hotspot.records import STATUS_BITS
from profspec.hotspot.variants import Geometry
from profspec.values.scalars import Name


@dataclass
class Surveyor:
    """Checks lines under readings, and never walks a line twice where the result is the same."""

    _surveys: dict[tuple[int, Geometry], Areas] = field(default_factory=dict)

    def areas(self, line: Line, geometry: Geometry) -> Areas:
        any_width = geometry._replace(type_profile_width=-1, has_nonprofiled_cell=False)
        for key in (any_width, geometry):
            if (known := self._surveys.get((line.number, key))) is not None:
                return known
        areas = _survey_line(line, geometry)
        self._surveys[line.number, geometry if areas.has_receivers else any_width] = areas
        return areas

    def findings(self, line: Line, reading: Reading) -> list[Finding]:
        """With positions for offsets."""
        areas = self.areas(line, reading.geometry)
        return [*areas.findings, *check_release(areas, reading.release)]


def _survey_line(line: Line, geometry: Geometry) -> Areas:
    size, order = geometry.len_cell, geometry.byte_order
    if max(line.cells, default=0) >> 8 * size:
        index = next(index for index, cell in enumerate(line.cells) if cell >> 8 * size)
        message = f"found {line.cells[index]:#x}, expected a cell of {size} bytes"
        return Areas(findings=[Finding("HS-REPLAY-SYNTAX", message, index * size)])
    cells = b"".join([cell.to_bytes(size, order) for cell in line.cells])
    is_main_only = line.methods is None or line.is_from_jhsdb or not cells
    areas = survey(cells, geometry, len(cells) if is_main_only else None, is_main_only)
    if not any(map(is_fault, areas.findings)):
        areas.findings += list(_check_indices(line, areas, geometry))[:MOST_FINDINGS]
    return areas


def _check_indices(line: Line, areas: Areas, geometry: Geometry) -> Iterator[Finding]:
    size, cells = geometry.len_cell, line.cells
    rows: set[int] = set()
    entries: set[int] = set()
    methods: set[int] = set()
    for record in areas.with_pointers():
        if record.tag in w.WITH_RECEIVERS or record.tag >= w.CALL_TYPE:
            offsets = w.pointer_cells(record.tag, record.size, geometry)
            for found, where in zip((rows, methods, entries), offsets, strict=True):
                found.update((record.position + offset) // size for offset in where)
    rows, methods = ({index for index in each if cells[index]} for each in (rows, methods))
    entries = {index for index in entries if cells[index] & ~STATUS_BITS}
    for keyword, kind, named, pointers in (
        ("oops", "class", line.classes, rows | entries),
        ("methods", "method", line.methods or {}, methods),
    ):
        for index in sorted(named.keys() - pointers):
            if line.is_from_jhsdb and index >= len(cells):
                continue  # It names the pointers of the areas that it leaves out.
            message = f"`{keyword}` gives it a name, but it holds no {kind} pointer"
            yield Finding("HS-REPLAY-INDEX", message, index * size)
    for index in sorted(rows - line.classes.keys()):
        message = f"`oops` gives no name to the receiver {cells[index]:#x}"
        yield Finding("HS-REPLAY-NAMED", message, index * size)


def in_line(finding: Finding, line: Line, geometry: Geometry) -> Finding:
    cell = (finding.offset or 0) // geometry.len_cell
    message = f"{Name(line.holder[:200])}.{Name(line.name[:200])}, cell {cell}: {finding.message}"
    return replace(finding, message=message, offset=None, line=line.number)
