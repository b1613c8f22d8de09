"""Working out which JVM wrote a replay file, by reading its cells as each.

Under a wrong layout the walk soon meets a count where it expects a tag, so most candidates fail
on the first line that has receivers. One line may still fit several widths, as an empty row looks
like two free trap slots. So all the lines are tried together, and the JVM that fewest speak
against is chosen. If the file is invalid, that gives the findings most likely to be the true ones.
"""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from msgspec.structs import asdict, replace

from profspec.errors import UsageError
from profspec.hotspot.codec.records.areas import Areas
from profspec.hotspot.codec.records.check import check_release, first_fault
from profspec.hotspot.codec.replay.check import areas_of
from profspec.hotspot.codec.replay.lines import ParsedFile
from profspec.hotspot.codec.replay.syntax import ProfileLine
from profspec.hotspot.codec.schema import WITH_RECEIVERS, Tag
from profspec.hotspot.document import Layout
from profspec.hotspot.fast.engine import FAST
from profspec.hotspot.releases import RELEASES
from profspec.hotspot.tools.candidates import Told, candidate_groups
from profspec.hotspot.variants import DEFAULT_WIDTH, Jvm, RecordLayout

_USUAL_SLOT_BYTES = 48
"""With C2 on, a method that has a receiver record has at least six trap slots."""
_HOPELESS = 20
"""A JVM is given up at this many invalid lines, or each would read all of a ruined file."""


class Guess(NamedTuple):
    """The JVM that fits a file best, and what the file leaves open."""

    jvm: Jvm
    other_widths: list[int]
    """The other type-profile widths that fit as well."""
    unknown: frozenset[str]
    """The keys of the layout on which nothing in the file depends, and that were not given."""

    @property
    def shown_layout(self) -> Layout:
        return replace(self.jvm.layout.for_document, **dict.fromkeys(self.unknown))

    @property
    def variants(self) -> list[str]:
        names = dict.fromkeys(release.variant for release in self.jvm.releases)
        is_32_bit = self.jvm.layout.len_cell == 4
        return ["jdk17-32bit" if name == "jdk17" and is_32_bit else name for name in names]

    def require_width(self) -> None:
        """Refuse to choose among widths of which none is the JVM's default."""
        widths = sorted([self.jvm.layout.type_profile_width, *self.other_widths])
        if self.other_widths and DEFAULT_WIDTH not in widths:
            raise UsageError(
                f"the file is too small to settle its layout: type-profile widths "
                f"{', '.join(map(str, widths))} all fit, and the default of {DEFAULT_WIDTH} "
                f"does not; give the JVM's -XX:TypeProfileWidth as --type-profile-width"
            )


class _Score(NamedTuple):
    """How many lines speak against a JVM. Less is better."""

    invalid: int = 0
    unread: int = 0
    """Those left when it was given up."""
    unusual: int = 0
    """Those that break only a SHOULD."""


@cache
def _at_any_width(layout: RecordLayout) -> RecordLayout:
    return layout._replace(type_profile_width=-1, has_nonprofiled_cell=False)


class Detector:
    """The search over one file. It keeps the records that it read, for the reader to use."""

    def __init__(self, file: ParsedFile) -> None:
        self._file = file
        self._read: dict[tuple[int, RecordLayout], Areas] = {}

    def areas_of(self, profile: ProfileLine, layout: RecordLayout) -> Areas:
        # A line with no receiver record reads alike at every width, so it is read only once.
        any_width = _at_any_width(layout)
        for key in (any_width, layout):
            if (known := self._read.get((profile.number, key))) is not None:
                return known
        areas = areas_of(profile, layout, FAST)
        self._read[profile.number, layout if areas.tags & WITH_RECEIVERS else any_width] = areas
        return areas

    def guess(self, told: Told) -> Guess:
        best, tied = self._best(told)
        read = self._file.profiles[: len(self._file.profiles) - best.unread]
        layouts = list(dict.fromkeys(jvm.layout for jvm in tied))
        layout = min(layouts, key=partial(self._doubts, read)) if layouts[1:] else layouts[0]
        width = layout.type_profile_width
        fitting = {jvm.releases[0] for jvm in tied if jvm.layout.type_profile_width == width}
        releases = tuple(release for release in RELEASES.values() if release in fitting)
        unknown = frozenset(self._unknown_keys(read, layouts, told.layout))
        others = sorted({each.type_profile_width for each in layouts} - {width})
        if best.invalid or "type_profile_width" in unknown:
            others = []
        return Guess(Jvm(releases, layout), others, unknown)

    def _best(self, told: Told) -> tuple[_Score, list[Jvm]]:
        """The best score, and each JVM that has it in the first group to reach it."""
        profiles, best, tied = self._file.profiles, None, []
        telling = next(([profile] for profile in profiles if profile.classes), [])
        for group in candidate_groups(self._file, told):
            is_best_group = False
            # Once a good JVM has been scored, each wrong one is dropped at its first bad line.
            # So they go in order of their score on one line that has receivers.
            for jvm in sorted(group, key=lambda each: self._score(telling, each, None) or _Score()):
                score = self._score(profiles, jvm, best)
                if score is not None and (best is None or score < best):
                    best, tied, is_best_group = score, [jvm], True
                elif score == best and is_best_group:
                    tied.append(jvm)
            if best is not None and not best.invalid:
                break
        if best is None:
            raise UsageError(
                f"the file has {profiles[0].shape}, which {told.variant or 'any such JDK'} has not "
                "been seen to write; give the JDK's number as --jdk, with no --variant"
            )
        return best, tied

    def _score(self, profiles: list[ProfileLine], jvm: Jvm, best: _Score | None) -> _Score | None:
        """None as soon as it is worse than the best so far."""
        invalid = unusual = 0
        is_unusual_width = jvm.layout.type_profile_width != DEFAULT_WIDTH
        for index, profile in enumerate(profiles):
            areas = self.areas_of(profile, jvm.layout)
            if findings := [*areas.findings, *check_release(areas, jvm.releases[0])]:
                # Too great a width can hide a damaged record, by reading it as a row. That row has
                # no name, so at an unusual width an unnamed row counts as a fault.
                has_unnamed_row = any(each.rule == "HS-REPLAY-NAMED" for each in findings)
                if first_fault(findings) or (is_unusual_width and has_unnamed_row):
                    invalid += 1
                else:
                    unusual += 1
                if invalid == _HOPELESS:
                    return _Score(invalid, len(profiles) - index)
                if best is not None and _Score(invalid, unusual=unusual) > best:
                    return None
        return _Score(invalid, unusual=unusual)

    def _doubts(self, profiles: list[ProfileLine], layout: RecordLayout) -> tuple[int, ...]:
        """What speaks against one of several layouts that fit, the weightiest first.

        A layout with one cell too many takes the cell after a record's rows for a count. If that
        was a length, an empty row seems to have a count; if a free trap slot, too few are left.
        """
        width = layout.type_profile_width
        methods = [self.areas_of(profile, layout) for profile in profiles]
        has_stray_count = any(
            row.count and not row.pointer
            for areas in methods
            for record in areas.main
            if record.tag == Tag.virtual_call_type
            for row in record.stored.body.call.receivers
        )
        is_short_of_slots = any(
            not areas.arg_info or areas.arg_info.position - areas.len_main < _USUAL_SLOT_BYTES
            for areas in methods
            if areas.main and areas.main[-1].tag in WITH_RECEIVERS
        )
        about_cell = has_stray_count, is_short_of_slots, not layout.has_nonprofiled_cell
        return width != DEFAULT_WIDTH, width, *about_cell

    def _unknown_keys(
        self, profiles: list[ProfileLine], fitting: list[RecordLayout], stated: Layout
    ) -> Iterator[str]:
        if not profiles:
            yield from (key for key, value in asdict(stated).items() if value is None)
        elif not any(self.areas_of(each, fitting[0]).tags & WITH_RECEIVERS for each in profiles):
            if stated.type_profile_width is None:
                yield "type_profile_width"
            if len({each.has_nonprofiled_cell for each in fitting}) > 1:
                yield "nonprofiled_cells"
