"""The numpy view of a feedback file: each table of the whole file as one structured array."""

from dataclasses import dataclass, field

import numpy as np

from profspec.open64.document import Family
from profspec.open64.regions import Integers, Records, Regions
from profspec.open64.variants import Table, Variant


@dataclass
class FeedbackArrays:
    """A file's records as they are stored, garbage included, under the schema's field names."""

    data: bytes
    variant: Variant
    family: Family
    header: np.void
    units: Records
    """The PU headers."""
    regions: dict[str, Regions]
    _gathered: dict[str, Records] = field(default_factory=dict)

    @property
    def kinds(self) -> dict[str, Table]:
        """The tables that this file can hold, `switch_lengths` and `compgoto_lengths` too."""
        return self.variant.kinds(self.family)

    def table(self, name: str) -> Records:
        """The records of all PUs, in header order. `switch` and `compgoto` hold frequencies."""
        if name not in self._gathered:
            dtype = self.variant.layouts.dtype(self.kinds[name].record)
            self._gathered[name] = self.regions[name].gather(self.data, dtype)
        return self._gathered[name]

    def counts(self, name: str) -> Integers:
        """How many of `table(name)`'s records each PU owns."""
        counts = np.zeros(len(self.units), np.int64)
        counts[self.regions[name].unit] = self.regions[name].count
        return counts

    def names(self) -> list[bytes]:
        starts = self.units["ofs_name"].astype(np.int64) + int(self.header["ofs_strings"])
        return [self.data[start : self.data.index(0, start)] for start in starts.tolist()]
