"""Working a replay file's layout and JDK out from all of its lines (HS-REPLAY-LAYOUT)."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import asdict, replace

from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.hotspot import walk as w
from profspec.hotspot.check import is_fault
from profspec.hotspot.check_lines import Surveyor, in_line
from profspec.hotspot.document import Layout
from profspec.hotspot.lines import Line, Text
from profspec.hotspot.readings import Reading, groups
from profspec.hotspot.releases import RELEASES, Candidates
from profspec.hotspot.variants import DEFAULT_WIDTH, Geometry

_USUAL_SLOT_BYTES = 48
"""With C2 on, a method that has a receiver record has at least six trap slots."""
_HOPELESS = 20
"""A reading is given up at this many invalid lines, or each would walk all of a ruined file."""


class Score(NamedTuple):
    """How many lines speak against a reading."""

    invalid: int = 0
    unread: int = 0
    """Those left when it became hopeless."""
    unusual: int = 0


class Fit(NamedTuple):
    """The best reading of a file. If the file is invalid, the one that fewest lines break."""

    candidates: Candidates
    geometry: Geometry
    widths: list[int]
    """Every type-profile width that fits as well."""
    surveyor: Surveyor
    unknown: frozenset[str]
    """The keys of the layout on which nothing in the file depends, and that were not given."""

    @property
    def layout(self) -> Layout:
        return replace(self.geometry.layout, **dict.fromkeys(self.unknown))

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
        return [in_line(each, line, self.geometry) for each in found]


def fit(text: Text, variant: str | None, layout: Layout) -> Fit:
    """Try each group of readings in turn, and stop at the first in which one is valid."""
    surveyor, best, tied = Surveyor(), None, []
    for group in groups(text, variant, layout):
        is_new_best = False
        for reading in _likeliest_first(group, text.lines, surveyor):
            score = _score(text.lines, reading, surveyor, best)
            if score is not None and (best is None or score < best):
                best, tied, is_new_best = score, [reading], True
            elif score == best and is_new_best:
                tied.append(reading)
        if best is not None and not best.invalid:
            break
    if best is None:
        first = text.lines[0]
        message = f"found {first.shape}, which {variant or 'any JDK'} never writes"
        raise InvalidInputError(Finding("HS-REPLAY-JDK", message, line=first.number))
    geometries = dict.fromkeys(reading.geometry for reading in tied)
    read = text.lines[: len(text.lines) - best.unread]
    geometry = min(geometries, key=lambda each: _preference(each, read, surveyor))
    width = geometry.type_profile_width
    fitting = {each.release for each in tied if each.geometry.type_profile_width == width}
    widths = [width] if best.invalid else sorted({r.geometry.type_profile_width for r in tied})
    candidates = tuple(release for release in RELEASES.values() if release in fitting)
    unknown = frozenset(_unknown(read, list(geometries), layout, surveyor))
    if "type_profile_width" in unknown:
        widths = [width]
    return Fit(candidates, geometry, widths, surveyor, unknown)


def _unknown(
    lines: list[Line], fitting: list[Geometry], given: Layout, surveyor: Surveyor
) -> Iterator[str]:
    if not lines:
        yield from (key for key, value in asdict(given).items() if value is None)
    elif not any(surveyor.areas(line, fitting[0]).has_receivers for line in lines):
        if given.type_profile_width is None:
            yield "type_profile_width"
        if len({each.has_nonprofiled_cell for each in fitting}) > 1:
            yield "nonprofiled_cells"


def _score(
    lines: list[Line], reading: Reading, surveyor: Surveyor, to_match: Score | None
) -> Score | None:
    """None as soon as it is worse than `to_match`."""
    invalid = unusual = 0
    is_unusual_width = reading.geometry.type_profile_width != DEFAULT_WIDTH
    for index, line in enumerate(lines):
        if findings := surveyor.findings(line, reading):
            # Too great a width can swallow a damaged record, as a row that has no name.
            is_invalid = any(
                is_fault(each) or (is_unusual_width and each.rule == "HS-REPLAY-NAMED")
                for each in findings
            )
            invalid, unusual = invalid + is_invalid, unusual + (not is_invalid)
            if invalid == _HOPELESS:
                return Score(invalid, len(lines) - index)
            if to_match is not None and Score(invalid, unusual=unusual) > to_match:
                return None
    return Score(invalid, unusual=unusual)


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
    return sorted(group, key=lambda each: _score(telling, each, surveyor, None) or Score())
