"""A file's PUs and tables as arrays, with no offsets: to rearrange in bulk, and to write again."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from profspec.open64 import Family
from profspec.open64.arrays import FeedbackArrays, Integers, Records, at_every_byte, runs_of, starts
from profspec.open64.codec.placement import DATA_FIELDS, Placement, pack_tables, passes_for_key
from profspec.open64.variants import Variant


@dataclass
class Columns:
    variant: Variant
    family: Family
    phase: int
    names: list[bytes]
    units: Records
    """PU headers, of which only the `DATA_FIELDS` matter."""
    tables: dict[str, Records]
    counts: dict[str, Integers]
    """For each table, how many of its records each PU owns."""

    @classmethod
    def of(cls, file: FeedbackArrays) -> Self:
        tables, phase = {name: file.table(name) for name in file.kinds}, int(file.header["phase"])
        counts = {name: file.counts(name) for name in file.kinds}
        return cls(file.variant, file.family, phase, file.names(), file.units, tables, counts)

    def rows(self, table: str, units: Integers) -> Integers:
        """The indices of these PUs' records in a table."""
        return runs_of(starts(self.counts[table])[units], self.counts[table][units])

    def select(self, units: Integers) -> Self:
        """A copy with these PUs, in this order."""
        return replace(
            self,
            names=[self.names[unit] for unit in units.tolist()],
            units=self.units.take(units),
            tables={name: each.take(self.rows(name, units)) for name, each in self.tables.items()},
            counts={name: counts[units] for name, counts in self.counts.items()},
        )

    def extend(self, more: Self) -> None:
        def joined(ours: Records, theirs: Records) -> Records:
            # Unless it is told the type, numpy converts big-endian records to native order.
            return np.concatenate([ours, theirs], dtype=ours.dtype)

        self.names += more.names
        self.units = joined(self.units, more.units)
        for name in self.tables:
            self.tables[name] = joined(self.tables[name], more.tables[name])
            self.counts[name] = joined(self.counts[name], more.counts[name])

    def to_bytes(self) -> bytes:
        """The same bytes as `writer.encode` gives, if the records hold no garbage."""
        strings = b"\0".join([*self.names, b""])
        placement, units = self._place(len(strings))
        for name in DATA_FIELDS[self.family]:
            units[name] = self.units[name]
        fields = placement.header(self.phase)
        header = np.zeros((), self.variant.layouts.dtype("header"))
        for name, value in (fields | {"ident": list(fields["ident"])}).items():
            header[name] = value
        data, start = bytearray(placement.file_size), placement.ofs_pus
        data[: header.nbytes] = header.tobytes()
        data[start : start + units.nbytes + len(strings)] = units.tobytes() + strings
        bases = units["ofs_data"].astype(np.int64) + header["ofs_profile"]
        for name, table in self.variant.kinds(self.family).items():
            width = table.record_size
            offsets = runs_of(bases + units[table.offset_field], self.counts[name], width)
            at_every_byte(data, width)[offsets] = self.tables[name].view(f"V{width}")
        return bytes(data)

    def _place(self, len_strings: int, gap: int = 0) -> tuple[Placement, Records]:
        """Where the parts of the file lie, and the PU headers without their `DATA_FIELDS`."""
        variant, num_pus = self.variant, len(self.names)
        counts = {name: each.astype(np.int64, copy=False) for name, each in self.counts.items()}
        packed, sizes = pack_tables(variant, self.family, counts)
        placement = Placement(variant, self.family, num_pus, len_strings, int(sizes.sum()), gap)
        fields = placement.pu_header(packed, starts(sizes))
        if np.any(passes_for_key(fields)):
            return self._place(len_strings, gap + 1)
        units = np.zeros(num_pus, variant.layouts.dtype("pu_header"))
        units["ofs_name"] = starts(np.array([len(name) + 1 for name in self.names], np.int64))
        for name, column in fields.items():
            units[name] = column
        return placement, units
