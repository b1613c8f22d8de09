"""Working a replay file's layout and JDK out from all of its lines (HS-REPLAY-LAYOUT)."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.hotspot import history
from profspec.hotspot import walk as w
from profspec.hotspot.check import MOST_FINDINGS, Areas, check_release, is_fault, survey
from profspec.hotspot.document import Layout
from profspec.hotspot.lines import Line, Text
from profspec.hotspot.names import HIDDEN_MARKS
from profspec.hotspot.records import STATUS_BITS
from profspec.hotspot.releases import RELEASES, Candidates, Release, release_of
from profspec.hotspot.variants import DEFAULT_WIDTH, WIDTHS, Geometry, preset

_MOST_DECOMPILES = 100
"""Where JDK 17 counts decompilations, JDK 11 has a method's age in calls, which is far more."""
_SHORTEST_64_BIT_HEADER = 248
_USUAL_SLOT_BYTES = 48
"""With C2 on, a method that has a receiver record has at least six trap slots."""


class Reading(NamedTuple):
    """One guess."""

    release: Release
    geometry: Geometry


class Score(NamedTuple):
    """How many lines speak against a reading."""

    invalid: int = 0
    unusual: int = 0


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

    def score(self, lines: list[Line], reading: Reading, to_match: Score | None) -> Score | None:
        """None as soon as it is worse than `to_match`."""
        invalid = unusual = 0
        is_unusual_width = reading.geometry.type_profile_width != DEFAULT_WIDTH
        for line in lines:
            if findings := self.findings(line, reading):
                # Too great a width can swallow a damaged record, as a row that has no name.
                is_invalid = any(
                    is_fault(each) or (is_unusual_width and each.rule == "HS-REPLAY-NAMED")
                    for each in findings
                )
                invalid, unusual = invalid + is_invalid, unusual + (not is_invalid)
                if to_match is not None and (invalid, unusual) > to_match:
                    return None
        return Score(invalid, unusual)


class Fit(NamedTuple):
    """The best reading of a file. If the file is invalid, the one that fewest lines break."""

    candidates: Candidates
    geometry: Geometry
    widths: list[int]
    """Every type-profile width that fits as well."""
    surveyor: Surveyor

    @property
    def variants(self) -> list[str]:
        names = dict.fromkeys(release.variant for release in self.candidates)
        is_32_bit = self.geometry.len_cell == 4
        return ["jdk17-32bit" if name == "jdk17" and is_32_bit else name for name in names]

    @property
    def other_widths(self) -> list[int]:
        return [width for width in self.widths if width != self.geometry.type_profile_width]

    def require_width(self) -> None:
        """Refuse to guess among widths of which none is the JVM's default."""
        if self.other_widths and DEFAULT_WIDTH not in self.widths:
            raise UsageError(
                f"the file is too small to settle its layout: type-profile widths "
                f"{', '.join(map(str, self.widths))} all fit, and the default of {DEFAULT_WIDTH} "
                f"does not; give the JVM's -XX:TypeProfileWidth as --type-profile-width"
            )

    def findings(self, line: Line) -> list[Finding]:
        found = self.surveyor.findings(line, Reading(self.candidates[0], self.geometry))
        return [_in_line(each, line, self.geometry) for each in found]


def fit(text: Text, variant: str | None, layout: Layout) -> Fit:
    """Try each group of readings in turn, and stop at the first in which one is valid."""
    surveyor, best, tied = Surveyor(), None, []
    for group in _groups(text, variant, layout):
        is_new_best = False
        for reading in _likeliest_first(group, text.lines, surveyor):
            score = surveyor.score(text.lines, reading, best)
            if score is not None and (best is None or score < best):
                best, tied, is_new_best = score, [reading], True
            elif score is not None and is_new_best:
                tied.append(reading)
        if best is not None and not best.invalid:
            break
    if best is None:
        first = text.lines[0]
        message = f"found {first.shape}, which {variant or 'any JDK'} never writes"
        raise InvalidInputError(Finding("HS-REPLAY-JDK", message, line=first.number))
    geometries = dict.fromkeys(reading.geometry for reading in tied)
    geometry = min(geometries, key=lambda each: _preference(each, text.lines, surveyor))
    width = geometry.type_profile_width
    fitting = {each.release for each in tied if each.geometry.type_profile_width == width}
    widths = [width] if best.invalid else sorted({r.geometry.type_profile_width for r in tied})
    candidates = tuple(release for release in RELEASES.values() if release in fitting)
    return Fit(candidates, geometry, widths, surveyor)


def _preference(geometry: Geometry, lines: list[Line], surveyor: Surveyor) -> tuple[int, ...]:
    """Among readings that fit. A record taken as too long eats a length or a free trap slot."""
    width = geometry.type_profile_width
    surveys = [surveyor.areas(line, geometry) for line in lines]
    has_stray_count = any(
        row.count and not row.pointer
        for areas in surveys
        for record in areas.main
        if record.tag == w.VIRTUAL_CALL_TYPE
        for row in record.stored.body.call.receivers
    )
    is_short_of_slots = any(
        areas.len_slots < _USUAL_SLOT_BYTES
        for areas in surveys
        if areas.main and areas.main[-1].tag in w.WITH_RECEIVERS
    )
    doubts = has_stray_count, is_short_of_slots, not geometry.has_nonprofiled_cell
    return width != DEFAULT_WIDTH, width, *doubts


def _likeliest_first(group: list[Reading], lines: list[Line], surveyor: Surveyor) -> list[Reading]:
    """A good reading, scored first, lets every wrong one be dropped at its first bad line."""
    telling = next(([line] for line in lines if line.classes), [])
    return sorted(group, key=lambda each: surveyor.score(telling, each, None) or Score())


def _groups(text: Text, variant: str | None, layout: Layout) -> Iterator[list[Reading]]:
    """Readings by host, likeliest first. Graal's JDK 8 comes only after the plain one."""
    widths = WIDTHS if layout.type_profile_width is None else [layout.type_profile_width]
    for len_cell, is_big_endian in _hosts(text.lines, variant, layout):
        releases = _releases(text, variant, len_cell)
        graal = [release for release in releases if release.name == "jdk8-graal"]
        for kin in ([each for each in releases if each not in graal], graal):
            yield [
                Reading(release, geometry._replace(type_profile_width=width))
                for release in kin
                for has_cell in _nonprofiled_cells(release, text.lines, len_cell, variant)
                for geometry in [
                    preset(release.variant)
                    ._replace(len_cell=len_cell, is_big_endian=is_big_endian)
                    ._replace(has_nonprofiled_cell=has_cell)
                    .adjusted(layout)
                ]
                for width in widths
            ]


def _hosts(lines: list[Line], variant: str | None, layout: Layout) -> list[tuple[int, bool]]:
    length = len(lines[0].orig) if lines else history.JVMCI_SHORT
    is_small = length < history.JVMCI_SHORT or history.LONG_FROM <= length < _SHORTEST_64_BIT_HEADER
    if layout.cell_size or variant == "jdk17-32bit":
        sizes: list[int] = [layout.cell_size or 4]
    elif any(max(line.cells, default=0) >> 32 for line in lines):
        sizes = [8]
    else:
        sizes = [4, 8] if is_small else [8, 4]
    orders = [layout.byte_order == "big"] if layout.byte_order else [False, True]
    return [(size, is_big_endian) for is_big_endian in orders for size in sizes]


def _releases(text: Text, variant: str | None, len_cell: int) -> list[Release]:
    """The releases that write lines of this shape, and begin a file this way (HS-REPLAY-JDK)."""
    releases = _by_shape(text.lines[0], len_cell) if text.lines else list(RELEASES.values())
    if variant is not None:
        named = release_of(variant)
        kin = [release for release in releases if release.variant == named.variant]
        return [named] if named in kin else kin
    if text.version is not None or any(map(_has_hidden_name, text.lines)):
        releases = [release for release in releases if release.has_version_line] or releases
    elif text.exports:
        releases = [release for release in releases if not release.has_version_line]
    if text.lines and len(text.lines[0].orig) < history.LONG_FROM:
        first_words = (int.from_bytes(line.orig[:4], "little") for line in text.lines)
        if len_cell == 4 and max(first_words) <= _MOST_DECOMPILES:
            releases = [release for release in releases if release.variant != "jdk11"] or releases
        releases = [each for each in releases if _writes_short(each, text, len_cell)] or releases
    return releases


def _by_shape(line: Line, len_cell: int) -> list[Release]:
    length = len(line.orig)
    if line.methods is None:
        names = ["jdk8", "jdk8-graal"]
    elif length < history.LONG_FROM:
        names = ["jdk11", "jdk16", "jdk17", "jdk21", "jdk23", "jdk24", "jdk25"]
    else:
        measured = {312: ["jdk9", "jdk10"], 328: ["jdk16"]} if len_cell == 8 else {}
        names = measured.get(length, ["jdk11", "jdk16"])
    return [RELEASES[name] for name in names]


def _writes_short(release: Release, text: Text, len_cell: int) -> bool:
    lengths = (history.short_length(release, len_cell, is_jvmci) for is_jvmci in (False, True))
    return len(text.lines[0].orig) in lengths


def _nonprofiled_cells(
    release: Release, lines: list[Line], len_cell: int, variant: str | None
) -> list[bool]:
    """The cell exists in JVMCI builds of 9 to 21, and the length of `orig` may show the build."""
    usual = preset(release.variant).has_nonprofiled_cell
    if not lines:
        return [preset(variant).has_nonprofiled_cell if variant else usual]
    length = len(lines[0].orig)
    if not usual or release.is_main_only or length in history.MEASURED_LONG:
        return [usual]
    if length < history.LONG_FROM:
        return [length >= history.JVMCI_SHORT - 8]
    return [True, False] if len_cell == 8 else [False]


def _has_hidden_name(line: Line) -> bool:
    return any(name.startswith(HIDDEN_MARKS) for name in (line.holder, *line.classes.values()))


def _survey_line(line: Line, geometry: Geometry) -> Areas:
    size, order = geometry.len_cell, geometry.byte_order
    if max(line.cells, default=0) >> 8 * size:
        index = next(index for index, cell in enumerate(line.cells) if cell >> 8 * size)
        message = f"found {line.cells[index]:#x}, expected a cell of {size} bytes"
        return Areas(findings=[Finding("HS-REPLAY-SYNTAX", message, index * size)])
    cells = b"".join([cell.to_bytes(size, order) for cell in line.cells])
    is_main_only = line.methods is None or not cells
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
            message = f"`{keyword}` gives it a name, but it holds no {kind} pointer"
            yield Finding("HS-REPLAY-INDEX", message, index * size)
    for index in sorted(rows - line.classes.keys()):
        message = f"`oops` gives no name to the receiver {cells[index]:#x}"
        yield Finding("HS-REPLAY-NAMED", message, index * size)


def _in_line(finding: Finding, line: Line, geometry: Geometry) -> Finding:
    cell = (finding.offset or 0) // geometry.len_cell
    message = f"{line.holder}.{line.name}, cell {cell}: {finding.message}"
    return replace(finding, message=message, offset=None, line=line.number)
