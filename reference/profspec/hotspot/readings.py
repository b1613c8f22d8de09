"""The JDKs and layouts that a replay file may have, going by the form of its lines."""

from collections.abc import Iterator
from typing import NamedTuple

from profspec.hotspot import history
from profspec.hotspot.document import Layout
from profspec.hotspot.lines import Line, Text
from profspec.hotspot.names import HIDDEN_MARKS
from profspec.hotspot.releases import RELEASES, Release, release_of
from profspec.hotspot.variants import WIDTHS, Geometry, preset

_MOST_DECOMPILES = 100
"""Where JDK 17 counts decompilations, JDK 11 has a method's age in calls, which is far more."""
_SHORTEST_64_BIT_HEADER = 248


class Reading(NamedTuple):
    """One guess."""

    release: Release
    geometry: Geometry


def groups(text: Text, variant: str | None, layout: Layout) -> Iterator[list[Reading]]:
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
    is_small = length < history.JVMCI_SHORT or (
        history.LONG_FROM <= length < _SHORTEST_64_BIT_HEADER and length != history.EARLY_JDK_8
    )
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
        names = ["jdk11", "jdk16", "jdk17", "jdk21", "jdk23", "jdk24", "jdk25", "jdk26", "jdk27"]
    elif line.is_from_jhsdb and history.lock_in(line.orig) < 0:
        names = ["jdk17", "jdk21"]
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
