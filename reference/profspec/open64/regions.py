"""Where a file's tables lie, as arrays over all its PUs, and whether they can all lie there."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from profspec.errors import Finding

Integers = NDArray[np.int64]
Records = NDArray[Any]
"""A structured array with one of the schema's layouts."""


@dataclass(frozen=True)
class Regions:
    """The non-empty regions of one kind. The arrays have one entry for each."""

    label: str
    """What a message calls one, with `{}` for the index of its PU."""
    bounds_rule: str
    item_size: int
    unit: Integers
    start: Integers
    count: Integers
    blame: Integers
    """The offset of the field that places the region."""

    @property
    def end(self) -> Integers:
        return self.start + self.count * self.item_size

    @property
    def firsts(self) -> Integers:
        """The index of each region's first item in `gather`'s result."""
        return np.cumsum(self.count) - self.count

    def only(self, keep: NDArray[np.bool_]) -> Self:
        if keep.all():
            return self
        unit, start, count, blame = (
            a[keep] for a in (self.unit, self.start, self.count, self.blame)
        )
        return replace(self, unit=unit, start=start, count=count, blame=blame)

    def describe(self, index: int | np.intp) -> str:
        start, count = int(self.start[index]), int(self.count[index])
        size = (
            f"{count * self.item_size} bytes" if count == 1 else f"{count} x {self.item_size} bytes"
        )
        return f"{self.label.format(self.unit[index])} ({size} at {start:#x})"

    def item_offsets(self) -> NDArray[np.uint32]:
        """The file offset of every item, region after region."""
        # Sums of steps, in place and in 32 bits, keep this smaller than the items themselves.
        steps = np.full(self.count.sum(), self.item_size, np.uint32)
        previous_last = np.concatenate([[0], self.end - self.item_size])[:-1]
        steps[self.firsts] = (self.start - previous_last).astype(np.uint32)
        return np.cumsum(steps, out=steps)

    def view(self, data: bytes, dtype: np.dtype[Any]) -> Records:
        """The items of a kind that has at most one region, without copying them."""
        return np.frombuffer(data, dtype, int(self.count.sum()), int(self.start.sum()))

    def gather(self, data: bytes, dtype: np.dtype[Any]) -> Records:
        """Every item in one array, region after region. The regions must be inside `data`."""
        if not self.start.size:
            return np.empty(0, dtype)
        shape = (len(data) - self.item_size + 1,)
        item_at_every_byte = np.ndarray(shape, f"V{self.item_size}", data, strides=(1,))
        return item_at_every_byte[self.item_offsets()].view(dtype)

    def locate(self, items: NDArray[np.intp]) -> Iterator[tuple[int, int, int]]:
        """For some indices into `gather`'s result: the PU, the index in its table, the offset."""
        firsts = self.firsts
        owners = np.searchsorted(firsts, items, side="right") - 1
        within = items - firsts[owners]
        offsets = self.start[owners] + within * self.item_size
        for unit, index, offset in zip(self.unit[owners], within, offsets, strict=True):
            yield int(unit), int(index), int(offset)


def inside(regions: Regions, size: int) -> Generator[Finding, None, Regions]:
    """Report the regions that leave a file of `size` bytes, and return the others."""
    fits = regions.end <= size
    for index in np.flatnonzero(~fits):
        message = f"{regions.describe(index)} does not fit: the file ends at {size:#x}"
        yield Finding(regions.bounds_rule, message, int(regions.blame[index]))
    return regions.only(fits)


def disjoint(kinds: dict[str, Regions]) -> Generator[Finding, None, dict[str, Regions]]:
    """Report each region that starts inside another, and return the others.

    What is left shares no byte, so reading it all takes no more memory than the file does.
    """
    groups = list(kinds.values())
    # The regions are inside the file, so 32 bits hold them.
    starts = np.concatenate([group.start.astype(np.uint32) for group in groups])
    ends = np.concatenate([group.end.astype(np.uint32) for group in groups])
    order = np.argsort(starts, kind="stable")
    reach = np.maximum.accumulate(ends[order])
    clashes = np.flatnonzero(starts[order][1:] < reach[:-1]) + 1
    if not clashes.size:
        return kinds

    firsts = np.cumsum([0] + [group.start.size for group in groups])
    culprits, victims = order[clashes], order[np.searchsorted(reach, reach[clashes - 1])]
    culprit_groups, victim_groups = (
        firsts.searchsorted(a, "right") - 1 for a in (culprits, victims)
    )
    for culprit, group, victim, other in zip(
        culprits, culprit_groups, victims, victim_groups, strict=True
    ):
        index = culprit - firsts[group]
        earlier = groups[other].describe(victim - firsts[other])
        message = f"{groups[group].describe(index)} overlaps {earlier}; no byte may be in both"
        yield Finding("O64-OVERLAP", message, int(groups[group].blame[index]))
    keep = np.ones(starts.size, bool)
    keep[culprits] = False
    masks = np.split(keep, firsts[1:-1])
    return {name: kinds[name].only(mask) for name, mask in zip(kinds, masks, strict=True)}
