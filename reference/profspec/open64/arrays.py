"""The numpy view of a feedback file: each kind of table, over all PUs, as one structured array."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from profspec.open64.codec.file import FeedbackFile, Location
from profspec.open64.variants import Table

Integers = NDArray[np.integer[Any]]
Records = NDArray[Any]
"""A structured array with one of the schema's layouts."""


class FeedbackArrays:
    """A file's records as they are stored, garbage included, under the schema's field names."""

    def __init__(self, file: FeedbackFile) -> None:
        # `starts` and `sizes` give, for each kind of table, every PU's offset and count. They are
        # as the file claims until `fast.suspects` sums the switches and zeroes the unsafe counts.
        self.file, self.data, self.variant, self.family = file, file.data, file.variant, file.family
        dtype, start = file.variant.layouts.dtype, file.header.ofs_pus if file.num_units else 0
        self.header: np.void = np.frombuffer(file.data, dtype("header"), 1)[0]
        self.units: Records = np.frombuffer(file.data, dtype("pu_header"), file.num_units, start)
        """The PU headers."""
        self.kinds: dict[str, Table] = file.kinds
        """The tables that this file can hold, `switch_lengths` and `compgoto_lengths` too."""
        self.bases = self.units["ofs_data"].astype(np.int64) + file.header.ofs_profile
        self.starts = {n: self.bases + self.units[t.offset_field] for n, t in self.kinds.items()}
        self.sizes = {n: self.units[t.count_field].astype(np.int64) for n, t in self.kinds.items()}
        self._tables: dict[str, Records] = {}

    def table(self, name: str) -> Records:
        """The records of all PUs, in header order. `switch` and `compgoto` hold frequencies."""
        if name not in self._tables:
            self._tables[name] = self.gather(name)
        return self._tables[name]

    def counts(self, name: str) -> Integers:
        """How many of `table(name)`'s records each PU owns."""
        return self.sizes[name].copy()

    def names(self) -> list[bytes]:
        offsets = self.units["ofs_name"].astype(np.int64) + int(self.header["ofs_strings"])
        return [self.data[start : self.data.index(0, start)] for start in offsets.tolist()]

    def gather(self, name: str) -> Records:
        table, size = self.kinds[name], self.kinds[name].record_size
        records = at_every_byte(self.data, size)[runs_of(self.starts[name], self.sizes[name], size)]
        return records.view(self.variant.layouts.dtype(table.record))

    def locate(self, name: str, rows: Integers) -> Iterator[Location]:
        # From indices into `table(name)` to the places of those records in the file.
        firsts = starts(self.sizes[name])
        units = np.searchsorted(firsts, rows, "right") - 1
        numbers = rows - firsts[units]
        offsets = self.starts[name][units] + numbers * self.kinds[name].record_size
        return map(Location, map(int, units), map(int, numbers), map(int, offsets))


def starts(sizes: Integers) -> Integers:
    """Where each item starts, if they lie end to end from 0."""
    return np.cumsum(sizes) - sizes


def runs_of(firsts: Integers, counts: Integers, step: int = 1) -> Integers:
    """For each first number, a run of that many numbers `step` apart; all runs end to end."""
    used = np.flatnonzero(counts > 0)
    firsts, counts = firsts[used], counts[used]
    # Summing the steps in place, in 32 bits, takes less memory than the records that they index.
    steps = np.full(counts.sum(), step, np.uint32)
    previous_lasts = np.concatenate([[0], firsts + (counts - 1) * step])[:-1]
    steps[starts(counts)] = (firsts - previous_lasts).astype(np.uint32)
    return np.cumsum(steps, out=steps)


def at_every_byte(data: bytes | bytearray, size: int) -> Records:
    """A view whose item n is the `size` bytes from offset n, since a table may start anywhere."""
    return np.ndarray((max(len(data) - size + 1, 0),), f"V{size}", data, strides=(1,))
