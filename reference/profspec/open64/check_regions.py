"""Whether regions can lie where the file says: inside it, and each by itself.

A region is given by an offset and a count, and either may be the damaged one. Each that could be
gets a finding, so that `explain` marks it.
"""

from collections.abc import Container, Generator, Iterator

import numpy as np
from numpy.typing import NDArray

from profspec.errors import Finding
from profspec.open64.placement import ALIGNMENT
from profspec.open64.regions import Regions


def inside(
    regions: Regions, size: int, ends: Container[int] = ()
) -> Generator[Finding, None, Regions]:
    """Report the regions that leave a file of `size` bytes, and return the others.

    `ends` are those of other regions. A start that is one of them is taken to be sound.
    """
    fits = regions.end <= size
    for index in np.flatnonzero(~fits):
        fault = f"{regions.describe(index)} does not fit: the file ends at {size:#x}"
        unit = int(regions.unit[index])
        fits_nowhere = regions.count[index] * regions.item_size > size
        starts_outside = regions.start[index] >= size
        if fits_nowhere or not starts_outside:
            yield from (each.blamed(regions.bounds_rule, fault) for each in regions.sized_by(unit))
        if starts_outside or not (fits_nowhere or int(regions.start[index]) in ends):
            yield regions.placed_by(unit).blamed(regions.bounds_rule, fault)
    return regions.only(fits)


def disjoint(kinds: dict[str, Regions]) -> Generator[Finding, None, dict[str, Regions]]:
    """Report the regions that are to blame for overlaps, and return the others.

    What is left shares no byte, so reading it all takes no more memory than the file does.
    The file header must be the first kind.
    """
    groups = list(kinds.values())
    # The regions are inside the file, so 32 bits hold them.
    starts = np.concatenate([group.start.astype(np.uint32) for group in groups])
    ends = np.concatenate([group.end.astype(np.uint32) for group in groups])
    order = np.argsort(starts, kind="stable")
    starts, ends = starts[order], ends[order]
    if (starts[1:] >= ends[:-1]).all():
        return kinds

    firsts = np.cumsum([0] + [group.start.size for group in groups])

    def region(position: int) -> tuple[Regions, int]:
        group = int(firsts.searchsorted(order[position], "right")) - 1
        return groups[group], int(order[position] - firsts[group])

    keep = np.ones(starts.size, bool)
    for position, other, blames_size, blames_start in _culprits(starts, ends):
        keep[order[position]] = False
        (group, index), (other_group, other_index) = region(position), region(other)
        fault = (
            f"{group.describe(index)} overlaps {other_group.describe(other_index)}; "
            "no byte may be in both"
        )
        unit = int(group.unit[index])
        if blames_size:
            yield from (each.blamed("O64-OVERLAP", fault) for each in group.sized_by(unit))
        if blames_start:
            yield group.placed_by(unit).blamed("O64-OVERLAP", fault)
    masks = np.split(keep, firsts[1:-1])
    return {name: kinds[name].only(mask) for name, mask in zip(kinds, masks, strict=True)}


def _culprits(
    starts: NDArray[np.uint32], ends: NDArray[np.uint32]
) -> Iterator[tuple[int, int, bool, bool]]:
    """Each region to blame, one that it overlaps, and whether its size and its start are suspect.

    The regions are in order of their starts, so the file header is number 0.
    """
    reach = np.maximum.accumulate(ends)
    ended_before = np.sort(ends).searchsorted(starts, "right")
    overlaps = starts.searchsorted(ends) - ended_before - 1
    positions = np.arange(starts.size)
    # An earlier region that reaches into this one or, failing that, the next.
    others = np.where(ended_before < positions, reach.searchsorted(starts, "right"), positions + 1)
    others = others.clip(max=starts.size - 1)
    # Where one region runs over several, those are its victims. The header cannot run anywhere.
    is_victim = (overlaps == 1) & (overlaps[others] > 1) & (others != 0)
    # A wrong start is enough to explain a region that begins inside the only one it overlaps.
    is_size_sound = (starts.searchsorted(starts) > ended_before) & (overlaps == 1)
    starts_alone = starts.searchsorted(starts, "right") == ended_before + 1
    # Writers put regions end to end, so a start that follows an end is no accident.
    follows_another = np.isin(starts, ends) | np.isin(starts, ends + -ends % ALIGNMENT)
    is_start_sound = starts_alone & follows_another
    for at in np.flatnonzero((overlaps > 0) & ~is_victim & (positions != 0)).tolist():
        yield at, int(others[at]), not is_size_sound[at], not is_start_sound[at]
