"""The checks on what records hold."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from profspec.errors import Finding
from profspec.open64.arrays import FeedbackArrays
from profspec.open64.document import SLOTS
from profspec.open64.frequency import TYPE_NAMES
from profspec.open64.regions import Records
from profspec.open64.variants import Table

_TYPES = range(min(TYPE_NAMES), max(TYPE_NAMES) + 1)


def check_records(file: FeedbackArrays) -> Iterator[Finding]:
    for table in file.kinds.values():
        if not file.regions[table.name].start.size:
            continue
        records = file.table(table.name)
        if table.record == "freq":
            yield from _check_frequencies(file, table, records, "targets", 0)
        for name, field in file.variant.layouts.types[table.record].fields.items():
            if field.type == "freq" and field.count is None:
                yield from _check_frequencies(file, table, records[name], name, field.offset)
        if table.name == "value":
            yield from _check_values(file, table, records)


def _check_values(file: FeedbackArrays, table: Table, records: Records) -> Iterator[Finding]:
    fields = file.variant.layouts.types[table.record].fields
    used, slots = fields["num_used"], fields["freqs"]
    is_wrong = used.refuses(records["num_used"])
    for found, place, offset in _where(file, table, is_wrong, records["num_used"]):
        message = f"{place} has num_used {found}, expected {used.allowed}"
        yield Finding("O64-VALUE-COUNT", message, offset + used.offset)
    counts = np.where(is_wrong, 0, records["num_used"])
    for slot in range(SLOTS):
        offset = slots.offset + slot * records["freqs"].itemsize
        frequencies = records["freqs"][:, slot]
        yield from _check_frequencies(
            file, table, frequencies, f"freqs[{slot}]", offset, slot < counts
        )


def _check_frequencies(
    file: FeedbackArrays,
    table: Table,
    frequencies: Records,
    name: str,
    field_offset: int,
    is_used: NDArray[np.bool_] | bool = True,
) -> Iterator[Finding]:
    types = frequencies["type"]
    is_wrong = ((types < _TYPES[0]) | (types > _TYPES[-1])) & is_used
    for found, place, offset in _where(file, table, is_wrong, types):
        message = f"{name} of {place} has type {found}, expected {_TYPES[0]} to {_TYPES[-1]}"
        yield Finding("O64-FREQ-TYPE", message, offset + field_offset)
    if file.variant.is_sl:
        return
    values = frequencies["value"]
    is_odd = ~((values >= 0) & (values < np.inf)) & (types >= 0) & ~is_wrong & is_used
    value_offset = file.variant.layouts.types["freq"].fields["value"].offset
    for found, place, offset in _where(file, table, is_odd, values):
        message = f"{name} of {place} is {found}, expected a finite count of 0 or more"
        yield Finding("O64-FREQ-VALUE", message, offset + field_offset + value_offset)


def _where(
    file: FeedbackArrays, table: Table, is_wrong: NDArray[np.bool_], column: Records
) -> Iterator[tuple[object, str, int]]:
    """For each record at fault: its value in the column, its name in a message, and its offset."""
    if not is_wrong.any():
        return
    wrong = np.flatnonzero(is_wrong)
    noun = "frequency" if table.lengths else "record"
    places = file.regions[table.name].locate(wrong)
    for found, (unit, index, offset) in zip(column[wrong], places, strict=True):
        yield found, f"{table.name} {noun} {index} of PU {unit}", offset
