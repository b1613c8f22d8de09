"""Changing single fields of a valid file. Damaged fixtures and damaged cases are made so."""

from typing import NamedTuple

import numpy as np

from profspec.open64.codec.file import FeedbackFile
from profspec.schema.layouts import Field


class Surgery(NamedTuple):
    """A valid file, and its bytes after some changes. Each change returns a new Surgery."""

    valid: FeedbackFile
    data: bytes

    @property
    def size(self) -> int:
        return len(self.valid.data)

    def base(self, unit: int) -> int:
        return int(self.valid.pu(unit).base)

    def span(self, kind: str, unit: int = 0) -> range:
        """The bytes of one PU's table, or of `pus` or `strings`."""
        (region,) = (each for each in self.valid.regions[kind] if each.unit == unit)
        return range(region.start, region.end)

    def raw(self, at: int, content: bytes) -> "Surgery":
        return self._replace(data=self.data[:at] + content + self.data[at + len(content) :])

    def cut(self, size: int) -> "Surgery":
        return self._replace(data=self.data[:size])

    def header(self, **values: int) -> "Surgery":
        return self.record("header", 0, **values)

    def pu(self, unit: int, **values: int) -> "Surgery":
        return self.record("pu_header", self.valid.pu_offset(unit), **values)

    def record(self, type_name: str, at: int, **values: int) -> "Surgery":
        """Set fields of the record at this offset. An integer is cut to its field's width."""
        data = bytearray(self.data)
        record = np.frombuffer(data, self.valid.variant.layouts.dtype(type_name), 1, at)
        for name, value in values.items():
            record[name] = np.array(value).astype(record[name].dtype)
        return self._replace(data=bytes(data))

    def field(self, type_name: str, name: str) -> Field:
        return self.valid.variant.layouts.types[type_name].fields[name]
