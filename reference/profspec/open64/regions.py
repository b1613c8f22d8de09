"""Where a file's tables lie, as arrays over all its PUs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from profspec.errors import Finding
from profspec.rules import RuleId

Integers = NDArray[np.int64]
Records = NDArray[Any]
"""A structured array with one of the schema's layouts."""


class Source(NamedTuple):
    """A field of the file that says where a region lies, or how large it is."""

    path: str
    value: int
    offset: int

    def blamed(self, rule: RuleId, fault: str) -> Finding:
        return Finding(rule, f"{self.path} is {self.value}, so {fault}", self.offset)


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
    placed_by: Callable[[int], Source]
    """From a PU's index to the field that gives its region's start."""
    sized_by: Callable[[int], list[Source]]
    """The same for its size, which for a switch's frequencies comes from several fields."""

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
        return replace(self, unit=self.unit[keep], start=self.start[keep], count=self.count[keep])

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
