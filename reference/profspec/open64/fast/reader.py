"""From a checked file to its document, a column at a time. `codec/reader.py` says what it must be.

One field of one kind of table, over all the PUs, becomes a list of values. Those lists are zipped
into records, and the records are dealt out to the PUs.
"""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate, pairwise, repeat
from typing import Any, TypeVar, cast

import numpy as np

from profspec.open64 import VariantName
from profspec.open64 import document as doc
from profspec.open64.arrays import FeedbackArrays, Records
from profspec.open64.codec.placement import DATA_FIELDS
from profspec.open64.fast.sums import counts_of
from profspec.open64.frequency import TYPE_NAMES, Frequency
from profspec.open64.variants import SL_BIAS, Table
from profspec.values.scalars import Address, Int64, Name, UInt64

T = TypeVar("T")


def to_document(file: FeedbackArrays) -> doc.Feedback:
    tables = {table.name: _by_unit(file, table) for table in file.variant.tables(file.family)}
    columns = {key: file.units[name].tolist() for name, key in DATA_FIELDS[file.family].items()}
    if "address" in columns:
        columns["address"] = map(Address, columns["address"])
    columns |= {"name": map(Name, file.names()), "tables": _zipped(doc.Tables, tables)}
    variant, phase = cast(VariantName, file.variant.name), int(file.header["phase"])
    units = _zipped(doc.Unit, columns)
    return doc.Feedback(variant=variant, family=file.family, phase=phase, units=units)


def _by_unit(file: FeedbackArrays, table: Table) -> list[list[Any]]:
    records = file.table(table.name)
    if not table.lengths:
        return _cut(_records(table.name, records), file.sizes[table.name].tolist())
    lengths = file.table(table.lengths.name)["num_targets"].tolist()
    switches = [doc.Switch(targets=each) for each in _cut(_frequencies(records), lengths)]
    return _cut(switches, file.sizes[table.lengths.name].tolist())


def _records(table: str, stored: Records) -> list[Any]:
    if table == "value":
        return _value_records(stored)
    kind = doc.RECORDS[table]
    columns = {name: _column(table, name, stored[name]) for name in kind.__struct_fields__}
    return _zipped(kind, columns)


def _column(table: str, name: str, stored: Records) -> list[Any]:
    if stored.dtype.names:
        return _frequencies(stored)
    if name in ("id", "flag", "in_out_same"):
        return list((stored != 0 if name == "in_out_same" else stored).tolist())
    is_address = name == "address" or (table, name) == ("icall", "values")
    return _shared(Address if is_address else UInt64, stored)


def _value_records(stored: Records) -> list[doc.Value]:
    is_used = np.arange(doc.SLOTS) < stored["num_used"][:, None]
    values, freqs = (
        _shared(Int64, stored["values"][is_used]),
        _frequencies(stored["freqs"][is_used]),
    )
    pairs = _zipped(doc.ValueCount, {"value": values, "freq": freqs})
    slots = _cut(pairs, stored["num_used"].tolist())
    return _zipped(doc.Value, {"exe_counter": _frequencies(stored["exe_counter"]), "values": slots})


def _frequencies(stored: Records) -> list[Frequency]:
    """Equal bytes give the same object. Most counts recur, if only as a call's entry and exit."""
    bits, places = np.unique(stored.view(f"u{stored.itemsize}"), return_inverse=True)
    distinct = bits.view(stored.dtype)
    types = distinct["type"]
    if "value" in (stored.dtype.names or ()):
        values = distinct["value"]
    else:
        unwrapped = distinct["biased_value"].astype(np.int64) - SL_BIAS
        values = np.where(types < 0, unwrapped, counts_of(distinct))
    made = map(Frequency, values.tolist(), map(TYPE_NAMES.__getitem__, types.tolist()))
    return list(np.fromiter(made, object, len(bits))[places].tolist())


def _shared(kind: Callable[[int], object], numbers: Records) -> list[Any]:
    """The numbers as values of `kind`, in lists of the same shape."""
    made = map(cache(kind), numbers.ravel().tolist())
    return list(np.fromiter(made, object, numbers.size).reshape(numbers.shape).tolist())


def _zipped(kind: Callable[..., T], columns: dict[str, Any]) -> list[T]:
    rows = map(zip, repeat(tuple(columns)), zip(*columns.values(), strict=True))
    return [kind(**fields) for fields in map(dict, rows)]


def _cut(items: list[T], lengths: Iterable[int]) -> list[list[T]]:
    return [items[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]
