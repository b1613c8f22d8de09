"""The JVMs that may have written a replay file, going by the form of its lines and not their cells.

`detect_layout` tries them on the cells. docs/guides/read-a-replay-file.md gives the steps in words.
"""

from collections.abc import Iterator
from typing import NamedTuple

from profspec.errors import InvalidInputError
from profspec.hotspot.codec.replay.check import can_write, wrong_form
from profspec.hotspot.codec.replay.lines import ParsedFile
from profspec.hotspot.codec.replay.orig import (
    EARLY_JDK_8,
    JVMCI_SHORT,
    LONG_FROM,
    MEASURED_LONG,
    is_jvmci_build,
    short_length,
)
from profspec.hotspot.codec.replay.syntax import ProfileLine
from profspec.hotspot.document import Layout
from profspec.hotspot.model.names import HIDDEN_MARKS
from profspec.hotspot.releases import RELEASES, Release, release_of
from profspec.hotspot.variants import WIDTHS, Jvm, preset

_MOST_DECOMPILES = 100
"""A short `orig` begins with a count of decompilations in JDK 17, but in JDK 11 with the method's
age in calls, which is far larger. A number above this is taken for an age."""
_SHORTEST_64_BIT_HEADER = 248


class Told(NamedTuple):
    """What the user has said of the JVM. The search settles the rest."""

    variant: str | None = None
    release: Release | None = None
    layout: Layout = Layout()


def candidate_groups(file: ParsedFile, told: Told) -> Iterator[list[Jvm]]:
    """Each group is tried only if no JVM of an earlier one fits. Each JVM has one release.

    There is a group for each cell size and byte order, and after each, one for Graal's JDK 8.
    """
    variant, stated = told.variant, told.layout
    widths = WIDTHS if stated.type_profile_width is None else [stated.type_profile_width]
    for len_cell, is_big_endian in _hosts(file.profiles, variant, stated):
        releases = _releases(file, told, len_cell)
        graal = [release for release in releases if release.name == "jdk8-graal"]
        for kin in ([each for each in releases if each not in graal], graal):
            group = []
            for release in kin:
                host = preset(release.variant)._replace(
                    len_cell=len_cell, is_big_endian=is_big_endian
                )
                for has_cell in _nonprofiled_cells(release, file.profiles, len_cell, variant):
                    layout = host._replace(has_nonprofiled_cell=has_cell).adjusted(stated)
                    for width in widths:
                        group.append(Jvm((release,), layout._replace(type_profile_width=width)))
            yield group


def _hosts(
    profiles: list[ProfileLine], variant: str | None, stated: Layout
) -> list[tuple[int, bool]]:
    """Each cell size, and whether big-endian, likeliest first. Small cells give a short `orig`."""
    length = len(profiles[0].orig) if profiles else JVMCI_SHORT
    is_small = length < JVMCI_SHORT or (
        LONG_FROM <= length < _SHORTEST_64_BIT_HEADER and length != EARLY_JDK_8
    )
    if stated.cell_size or variant == "jdk17-32bit":
        sizes: list[int] = [stated.cell_size or 4]
    elif any(max(profile.cells, default=0) >> 32 for profile in profiles):
        sizes = [8]
    else:
        sizes = [4, 8] if is_small else [8, 4]
    orders = [stated.byte_order == "big"] if stated.byte_order else [False, True]
    return [(size, is_big_endian) for is_big_endian in orders for size in sizes]


def _releases(file: ParsedFile, told: Told, len_cell: int) -> list[Release]:
    """The releases that write lines of this form, and begin a file this way."""
    if told.release or told.variant:
        return _among_told(file, told, len_cell)
    releases = list(RELEASES.values())
    if file.profiles:
        writers = _writers(releases, file, "the JDK of the lines before it")
        releases = _seen_with_length(writers, file.profiles[0], len_cell)
    if file.version is not None or any(map(_has_hidden_name, file.profiles)):
        releases = [release for release in releases if release.has_version_line] or releases
    elif file.exports:
        releases = [release for release in releases if not release.has_version_line]
    if file.profiles and len(file.profiles[0].orig) < LONG_FROM:
        first_words = (int.from_bytes(profile.orig[:4], "little") for profile in file.profiles)
        if len_cell == 4 and max(first_words) <= _MOST_DECOMPILES:
            releases = [release for release in releases if release.variant != "jdk11"] or releases
        releases = [each for each in releases if _writes_short(each, file, len_cell)] or releases
    return releases


def _among_told(file: ParsedFile, told: Told, len_cell: int) -> list[Release]:
    """A variant means the release of its name or, if the lines are not that one's, its others."""
    named = told.release or release_of(told.variant or "")
    if not file.profiles:
        return [named]
    profile, label = file.profiles[0], told.variant or ""
    kin = [each for each in RELEASES.values() if each.variant == named.variant]
    if told.release:
        kin, label = [named], f"JDK {named.title}"
    writers = _writers(kin, file, label)
    likely = writers if told.release else _seen_with_length(writers, profile, len_cell)
    return [named] if named in likely else likely


def _writers(releases: list[Release], file: ParsedFile, label: str) -> list[Release]:
    """Those that write every line: lines of one shape may still differ in the lock's name."""
    for profile in file.profiles:
        if not (releases := [each for each in releases if can_write(each, profile)]):
            raise InvalidInputError(wrong_form(profile, label))
    return releases


def _seen_with_length(writers: list[Release], profile: ProfileLine, len_cell: int) -> list[Release]:
    """JDK 9 to 16 share the long form, but each length has been seen from only some of them."""
    if len(profile.orig) < LONG_FROM or not can_write(RELEASES["jdk9"], profile):
        return writers
    measured = {312: ["jdk9", "jdk10"], 328: ["jdk16"]} if len_cell == 8 else {}
    names = measured.get(len(profile.orig), ["jdk11", "jdk16"])
    return [each for each in writers if each.name in names]


def _writes_short(release: Release, file: ParsedFile, len_cell: int) -> bool:
    lengths = (short_length(release, len_cell, is_jvmci) for is_jvmci in (False, True))
    return len(file.profiles[0].orig) in lengths


def _nonprofiled_cells(
    release: Release, profiles: list[ProfileLine], len_cell: int, variant: str | None
) -> list[bool]:
    """The cell exists in JVMCI builds of 9 to 21, and the length of `orig` may show the build."""
    usual = preset(release.variant).has_nonprofiled_cell
    if not profiles:
        return [preset(variant).has_nonprofiled_cell if variant else usual]
    length = len(profiles[0].orig)
    if not usual or release.is_main_only or length in MEASURED_LONG:
        return [usual]
    if length < LONG_FROM:
        return [is_jvmci_build(length, preset(release.variant))]
    return [True, False] if len_cell == 8 else [False]


def _has_hidden_name(profile: ProfileLine) -> bool:
    return any(
        name.startswith(HIDDEN_MARKS) for name in (profile.holder, *profile.classes.values())
    )
