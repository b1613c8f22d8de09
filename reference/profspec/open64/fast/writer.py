"""From a document to bytes, a column at a time. `codec/writer.py` says what they must be.

A document with a value that may not fit its field goes to that writer, which words the refusal.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter
from typing import Any

import numpy as np

from profspec.open64 import document as doc
from profspec.open64.arrays import Integers, Records
from profspec.open64.codec import writer as plain
from profspec.open64.codec.defaults import complete
from profspec.open64.codec.placement import DATA_FIELDS
from profspec.open64.fast.columns import Columns
from profspec.open64.frequency import TYPE_NUMBERS, UNINIT, Frequency
from profspec.open64.variants import SL_BIAS, Table, Variant, variant_named
from profspec.schema.layouts import Field
from profspec.values.scalars import LARGEST_SAFE_INTEGER


class _UnusualError(Exception):
    """The plain writer has to see this document."""


def encode(feedback: doc.Feedback, variant: str | None = None) -> bytes:
    target = variant_named(variant or feedback.variant)
    writer = _ColumnWriter(target, may_round=not variant_named(feedback.variant).is_sl)
    try:
        return writer.columns(complete(feedback, target)).to_bytes()
    except (_UnusualError, OverflowError):
        return plain.encode(feedback, variant)


@dataclass(frozen=True)
class _ColumnWriter:
    variant: Variant
    may_round: bool

    def columns(self, feedback: doc.Feedback) -> Columns:
        family, units = feedback.family or "whirl", feedback.units
        names = _each("name", units)
        _expect(0 not in b"".join(names))
        headers = self._zeros("pu_header", len(units))
        for name, key in DATA_FIELDS[family].items():
            headers[name] = self._integers(self.variant.pu_header.fields[name], _each(key, units))
        tables, counts = {}, {}
        for table in self.variant.tables(family):
            by_unit = _each(f"tables.{table.name}", units)
            records, sites = _joined(by_unit), _lengths(by_unit)
            if table.lengths:
                targets = _each("targets", records)
                lengths = self._zeros(table.lengths.record, len(targets))
                lengths["num_targets"] = self._counted(table.lengths.fields["num_targets"], targets)
                tables[table.lengths.name], counts[table.lengths.name] = lengths, sites
                tables[table.name] = self._frequencies(_joined(targets))
                before = np.cumsum([0, *map(len, targets)])
                counts[table.name] = np.diff(before[np.cumsum(sites)], prepend=0)
            else:
                tables[table.name], counts[table.name] = self._records(table, records), sites
        return Columns(self.variant, family, feedback.phase or 0, names, headers, tables, counts)

    def _records(self, table: Table, records: list[Any]) -> Records:
        stored = self._zeros(table.record, len(records))
        for name in doc.RECORDS[table.name].__struct_fields__:
            field, column = table.fields[name], _each(name, records)
            if field.type == "freq":
                stored[name] = self._frequencies(column)
            elif table.name == "value":
                self._fill_slots(table, stored, column)
            elif field.count:
                stored[name] = self._integers(field, _joined(column)).reshape(-1, field.count)
            else:
                stored[name] = self._integers(field, column)
        return stored

    def _fill_slots(self, table: Table, stored: Records, slots: list[list[doc.ValueCount]]) -> None:
        stored["num_used"] = self._counted(table.fields["num_used"], slots)
        is_used, pairs = np.arange(doc.SLOTS) < stored["num_used"][:, None], _joined(slots)
        stored["values"][is_used] = self._integers(table.fields["values"], _each("value", pairs))
        stored["freqs"] = self._frequencies([UNINIT])
        stored["freqs"][is_used] = self._frequencies(_each("freq", pairs))

    def _frequencies(self, frequencies: list[Frequency]) -> Records:
        stored = self._zeros("freq", len(frequencies))
        stored["type"] = [TYPE_NUMBERS[each.type] for each in frequencies]
        values = np.array([each.value for each in frequencies], np.float64)
        # Past this, the double may be a rounded integer, and rounding twice can go wrong.
        is_faithful = np.abs(values) < LARGEST_SAFE_INTEGER
        if self.variant.is_sl:
            least = np.where(stored["type"] < 0, -SL_BIAS, 0)
            _expect((least <= values) & (values < least + 2**32) & (values == np.floor(values)))
            stored["biased_value"] = (values.astype(np.int64) + SL_BIAS) % 2**32
            return stored
        with np.errstate(all="ignore"):
            stored["value"] = values
        is_kept = stored["value"] == values
        _expect(is_faithful | is_kept if self.may_round else is_faithful & is_kept)
        return stored

    def _integers(self, field: Field, numbers: list[int]) -> Records:
        _expect(not numbers or all(int(end(numbers)) in field.capacity for end in (min, max)))
        return np.fromiter(numbers, self.variant.layouts.dtype(field.type), len(numbers))

    def _counted(self, field: Field, lists: Sequence[list[Any]]) -> Integers:
        lengths = _lengths(lists)
        _expect(~field.refuses(lengths))
        return lengths

    def _zeros(self, type_name: str, count: int) -> Records:
        return np.zeros(count, self.variant.layouts.dtype(type_name))


def _expect(is_ordinary: Any) -> None:
    if not np.all(is_ordinary):
        raise _UnusualError


def _each(attribute: str, items: Iterable[object]) -> list[Any]:
    return list(map(attrgetter(attribute), items))


def _joined(lists: Iterable[list[Any]]) -> list[Any]:
    return list(chain.from_iterable(lists))


def _lengths(lists: Sequence[list[Any]]) -> Integers:
    return np.fromiter(map(len, lists), np.int64, len(lists))
