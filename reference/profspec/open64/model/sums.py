"""Combining several runs' records of one site. A sum that is too large raises OverflowError."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from profspec.open64 import document as doc
from profspec.open64.frequency import TYPE_NUMBERS, ZERO, Frequency, least_certain, to_binary32
from profspec.open64.variants import Table
from profspec.values.scalars import UInt64

# What becomes of a record's integer fields (O64-MERGE-COUNTERS). `id` keeps the largest, and `flag`
# the first. The fields that are reset describe one run's table, so their sum would mean nothing.
SUMMED = ("zero_std_counter", *doc.CACHE_COUNTERS)
RESET = ("address", "clear_counter", "sample_counter", "stride_steps")
TOLERANCE = to_binary32(0.0001)
"""The compiler takes two frequencies for equal if they differ by less than this share."""


def merge_records(records: Sequence[Any], table: Table, is_sl: bool) -> Any:
    """One site's record from each run, made one. What no step below sets stays as in the first."""
    fields: dict[str, Any] = {}
    for name in records[0].__struct_fields__:
        terms = [getattr(record, name) for record in records]
        if isinstance(terms[0], Frequency):
            fields[name] = _add_frequencies(terms, is_sl)
        elif name == "targets":
            fields[name] = [_add_frequencies(target, is_sl) for target in zip(*terms, strict=True)]
        elif name in SUMMED:
            fields[name] = UInt64(add_counters(terms, table.fields[name].capacity))
        elif name in RESET:
            fields[name] = type(terms[0])(0)
        elif name == "id":
            fields[name] = max(terms)
    match records[0]:
        case doc.Call():
            fields["in_out_same"] = _are_close(fields["entry"], fields["exit"])
        case doc.Value() if len(records) > 1:
            fields["values"] = _merge_values(records, is_sl)
        case doc.TopCounters():
            fields |= _merge_slots(records, table.fields["counters"].capacity)
    return replace(records[0], **fields)


def add_counters(terms: Iterable[int], capacity: range) -> int:
    if (total := sum(terms)) not in capacity:
        raise OverflowError
    return total


def filled_slots(record: doc.TopValues | doc.TopTargets) -> Iterable[tuple[UInt64, UInt64]]:
    """Each value with its count, up to the first empty slot."""
    return takewhile(lambda slot: slot[1] != 0, zip(record.values, record.counters, strict=True))


def _add_frequencies(terms: Iterable[Frequency], is_sl: bool) -> Frequency:
    """Start from an exact 0, and add each term. Each addition rounds, except in SL."""
    total = ZERO
    for term in terms:
        kind = least_certain([total, term])
        if TYPE_NUMBERS[kind] < 0:
            value: float = TYPE_NUMBERS[kind]
        elif is_sl:
            value = add_counters([int(total.value), int(term.value)], range(2**32))
        else:
            value = to_binary32(total.value + term.value)
            if math.isinf(value) and math.isfinite(total.value) and math.isfinite(term.value):
                raise OverflowError
        total = Frequency(value, kind)
    return total


def _are_close(entry: Frequency, exit: Frequency) -> bool:
    """The compiler's test of equality, in binary32 and whatever the types (O64-MERGE-CALL)."""
    one, other = to_binary32(entry.value), to_binary32(exit.value)
    if not (one < other or other < one):
        return True  # They are equal, or one is NaN.
    low, high = sorted([one, other])
    return high < TOLERANCE or to_binary32(high * to_binary32(1 - TOLERANCE)) < low


def _merge_values(records: Sequence[doc.Value], is_sl: bool) -> list[doc.ValueCount]:
    """The commonest values, by falling frequency and then by rising value. NaN comes last."""
    terms = defaultdict(list)
    for pair in (pair for record in records for pair in record.values):
        terms[pair.value].append(pair.freq)
    pairs = [doc.ValueCount(value=v, freq=_add_frequencies(terms[v], is_sl)) for v in sorted(terms)]
    pairs.sort(key=lambda pair: (1, 0) if math.isnan(pair.freq.value) else (0, -pair.freq.value))
    return pairs[: doc.SLOTS]


def _merge_slots(records: Sequence[Any], capacity: range) -> dict[str, list[UInt64]]:
    """The commonest values, by falling count and then by rising value, and then empty slots."""
    counts: dict[int, int] = defaultdict(int)
    for value, count in (slot for record in records for slot in filled_slots(record)):
        counts[value] = add_counters([counts[value], count], capacity)
    slots = sorted(counts.items(), key=lambda slot: (-slot[1], slot[0])) + [(0, 0)] * doc.SLOTS
    values, counters = zip(*slots[: doc.SLOTS], strict=True)
    value_type = type(records[0].values[0])
    return {"values": [*map(value_type, values)], "counters": [*map(UInt64, counters)]}
