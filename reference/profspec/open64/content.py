"""A file's content as arrays, free of any layout: to rearrange in bulk, and write again."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from profspec.open64.arrays import FeedbackArrays
from profspec.open64.document import Family
from profspec.open64.placement import MEANINGFUL, place, starts
from profspec.open64.regions import Integers, Records
from profspec.open64.variants import Variant


@dataclass
class Content:
    variant: Variant
    family: Family
    phase: int
    names: list[bytes]
    units: Records
    """PU headers, of which only the `MEANINGFUL` fields matter."""
    tables: dict[str, Records]
    counts: dict[str, Integers]
    """For each table, how many of its records each PU owns."""

    @classmethod
    def of(cls, file: FeedbackArrays) -> Self:
        tables = {name: file.table(name) for name in file.kinds}
        counts = {name: file.counts(name) for name in file.kinds}
        phase = int(file.header["phase"])
        return cls(file.variant, file.family, phase, file.names(), file.units, tables, counts)

    def rows(self, table: str, units: Integers) -> Integers:
        """The indices of these PUs' records in a table."""
        counts = self.counts[table][units]
        return np.repeat(starts(self.counts[table])[units] - starts(counts), counts) + np.arange(
            counts.sum()
        )

    def select(self, units: Integers) -> "Content":
        """A copy with these PUs, in this order."""
        return Content(
            self.variant,
            self.family,
            self.phase,
            [self.names[unit] for unit in units.tolist()],
            self.units.take(units),
            {name: records.take(self.rows(name, units)) for name, records in self.tables.items()},
            {name: counts[units] for name, counts in self.counts.items()},
        )

    def extend(self, more: "Content") -> None:
        def joined(ours: Records, theirs: Records) -> Records:
            return np.concatenate([ours, theirs], dtype=ours.dtype)

        self.names += more.names
        self.units = joined(self.units, more.units)
        for name in self.tables:
            self.tables[name] = joined(self.tables[name], more.tables[name])
            self.counts[name] = joined(self.counts[name], more.counts[name])

    def to_bytes(self) -> bytes:
        """The same bytes as `writer.encode` gives, if the records hold no garbage."""
        header, units, strings, size = place(
            self.variant, self.family, self.phase, self.names, self.counts
        )
        for name in MEANINGFUL[self.family]:
            units[name] = self.units[name]
        data = bytearray(size)
        for offset, part in [
            (0, header.tobytes()),
            (int(header["ofs_pus"]), units.tobytes()),
            (int(header["ofs_strings"]), strings),
        ]:
            data[offset : offset + len(part)] = part
        bases = units["ofs_data"].astype(np.int64) + header["ofs_profile"]
        for name, table in self.variant.kinds(self.family).items():
            records, counts = self.tables[name], self.counts[name]
            if width := records.size and records.itemsize:
                firsts = bases + units[table.offset_field] - starts(counts) * width
                offsets = np.repeat(firsts, counts) + np.arange(records.size) * width
                at_every_byte = np.ndarray((size - width + 1,), f"V{width}", data, strides=(1,))
                at_every_byte[offsets] = records.view(f"V{width}")
        return bytes(data)
