"""The checks on what records hold: their frequencies, and how many slots a value record uses."""

import math
from collections.abc import Callable, Iterable, Iterator

from profspec.errors import Finding
from profspec.open64.codec.file import FeedbackFile, Location
from profspec.open64.document import SLOTS
from profspec.open64.frequency import TYPE_NAMES
from profspec.open64.variants import Table

Locations = Iterable[Location]


def check_records(
    file: FeedbackFile, table: Table, records: Callable[[], Locations]
) -> Iterator[Finding]:
    """Check some records of one kind, a field at a time. Each call of `records` lists them anew."""
    if table.record == "freq":
        yield from _check_frequencies(file, table, records(), "targets", 0)
    for name, field in table.fields.items():
        if field.type == "freq" and field.count is None:
            yield from _check_frequencies(file, table, records(), name, field.offset)
    if table.name == "value":
        yield from _check_slots(file, table, records())


def _check_slots(file: FeedbackFile, table: Table, records: Locations) -> Iterator[Finding]:
    """A value record uses the first `num_used` of its slots. The rest may hold anything."""
    num_used, freqs = table.fields["num_used"], table.fields["freqs"]
    slots_used = {}
    for record in records:
        found = file.read(table.record, record.offset).num_used
        if num_used.refuses(found):
            message = f"{_name(table, record)} has num_used {found}, expected {num_used.allowed}"
            yield Finding("O64-VALUE-COUNT", message, record.offset + num_used.offset)
        else:
            slots_used[record] = found
    for slot in range(SLOTS):
        users = (record for record, used in slots_used.items() if slot < used)
        offset = freqs.offset + slot * freqs.size // SLOTS
        yield from _check_frequencies(file, table, users, f"freqs[{slot}]", offset)


def _check_frequencies(
    file: FeedbackFile, table: Table, records: Locations, name: str, field_offset: int
) -> Iterator[Finding]:
    """Check one frequency of each record.

    Its type must be one of five. If the type is not negative, the value is a count, and should be
    finite and not negative. SL's values are unsigned integers, and so cannot be otherwise.
    """
    warnings = []
    for record in records:
        offset = record.offset + field_offset
        frequency = file.read("freq", offset)
        if frequency.type not in TYPE_NAMES:
            fault = f"has type {frequency.type}, expected {min(TYPE_NAMES)} to {max(TYPE_NAMES)}"
            yield Finding("O64-FREQ-TYPE", f"{name} of {_name(table, record)} {fault}", offset)
        elif frequency.type >= 0 and not file.variant.is_sl and not 0 <= frequency.value < math.inf:
            fault = f"is {frequency.value}, expected a finite count of 0 or more"
            message = f"{name} of {_name(table, record)} {fault}"
            offset += file.variant.layouts.types["freq"].fields["value"].offset
            warnings.append(Finding("O64-FREQ-VALUE", message, offset))
    yield from warnings


def _name(table: Table, record: Location) -> str:
    noun = "frequency" if table.lengths else "record"
    return f"{table.name} {noun} {record.number} of PU {record.unit}"
