"""Hypothesis strategies for feedback documents. Each is complete: the dump of its own bytes."""

from typing import Any

from hypothesis import strategies as st

from profspec.open64 import Family
from profspec.open64 import document as doc
from profspec.open64.frequency import TYPE_NUMBERS, Frequency
from profspec.open64.variants import SL_BIAS, all_variants, variant_named
from profspec.values.scalars import Address, Int64, Name, UInt64

_MOST_RECORDS = 3


def documents(
    variant: str | None = None, family: Family | None = None
) -> st.SearchStrategy[doc.Feedback]:
    """Documents of any variant and family, unless one is given."""
    if variant is None:
        return st.sampled_from(list(all_variants())).flatmap(lambda name: documents(name, family))
    if family is None:
        return documents(variant, "whirl") | documents(variant, "cg")
    return st.builds(
        doc.Feedback,
        variant=st.just(variant),
        family=st.just(family),
        phase=st.integers(0, 4),
        units=st.lists(units(variant, family), max_size=3),
    )


def units(variant: str, family: Family) -> st.SearchStrategy[doc.Unit]:
    tables = {
        table.name: st.lists(records(variant, table.name), max_size=_MOST_RECORDS)
        for table in variant_named(variant).tables(family)
    }
    names = st.text(max_size=20).map(str.encode) | st.binary(max_size=20)
    is_whirl, bits = family == "whirl", variant_named(variant).counter_bits
    return st.builds(
        doc.Unit,
        name=names.map(lambda name: Name(name.replace(b"\0", b""))),
        checksum=_signed(32),
        size=_signed(32) if is_whirl else st.none(),
        address=_unsigned(bits).map(Address) if is_whirl else st.none(),
        instr_exec_count=st.none() if is_whirl else _unsigned(32),
        tables=st.builds(doc.Tables, **tables),
    )


def frequencies(variant: str) -> st.SearchStrategy[Frequency]:
    """Frequencies that the variant stores exactly: mostly counts, but any type and value."""
    types = st.sampled_from(list(TYPE_NUMBERS))
    counts = st.integers(0, 2**24).map(Frequency)
    usual = types.map(lambda name: Frequency(min(TYPE_NUMBERS[name], 0), name))
    if not variant_named(variant).is_sl:
        return counts | usual | st.builds(Frequency, st.floats(width=32), types)

    def biased(value: int, name: str) -> Frequency:
        return Frequency(value - SL_BIAS * (TYPE_NUMBERS[name] < 0), name)

    return counts | usual | st.builds(biased, _unsigned(32), types)


def records(variant: str, table: str) -> st.SearchStrategy[Any]:
    """One record of the table with this name."""
    frequency = frequencies(variant)
    bits = variant_named(variant).counter_bits
    match table:
        case "switch" | "compgoto":
            return st.builds(doc.Switch, targets=st.lists(frequency, min_size=1, max_size=4))
        case "call":
            return st.builds(doc.Call, entry=frequency, exit=frequency, in_out_same=st.booleans())
        case "value":
            pair = st.builds(doc.ValueCount, value=_signed(bits).map(Int64), freq=frequency)
            pairs = st.lists(pair, max_size=doc.SLOTS)
            return st.builds(doc.Value, exe_counter=frequency, values=pairs)
        case "icall":
            return _top(doc.TopTargets, Address, bits)
        case "cg_value" | "stride":
            return _top(doc.TopValues, UInt64, bits)
        case "cache":
            counters = dict.fromkeys(doc.CACHE_COUNTERS, _unsigned(64).map(UInt64))
            return st.builds(doc.Cache, id=_unsigned(32), flag=_unsigned(32), **counters)
    kind = doc.FREQUENCY_RECORDS[table]
    return st.builds(kind, **dict.fromkeys(kind.__struct_fields__, frequency))


def _top(kind: Any, value_type: type[UInt64], bits: int) -> st.SearchStrategy[Any]:
    def slots(item_type: type[UInt64]) -> st.SearchStrategy[list[UInt64]]:
        used = st.lists(_unsigned(bits), max_size=doc.SLOTS)
        return used.map(lambda head: [*map(item_type, head + [0] * (doc.SLOTS - len(head)))])

    fields: dict[str, st.SearchStrategy[Any]] = {
        **dict.fromkeys(kind.__struct_fields__, _unsigned(bits).map(UInt64)),
        "id": _unsigned(32),
        "flag": _signed(32),
        "address": _unsigned(bits).map(Address),
        "values": slots(value_type),
        "counters": slots(UInt64),
    }
    return st.builds(kind, **fields)


def _unsigned(bits: int) -> st.SearchStrategy[int]:
    return st.integers(0, 2**bits - 1)


def _signed(bits: int) -> st.SearchStrategy[int]:
    return st.integers(-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)
