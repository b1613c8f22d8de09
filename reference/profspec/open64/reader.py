"""From bytes to a document, through the generated reader."""

from collections.abc import Callable
from typing import Any, cast

from profspec.generated.open64_feedback import Open64Feedback
from profspec.open64 import document as doc
from profspec.open64.check import read_arrays
from profspec.open64.frequency import TYPE_NAMES, Frequency
from profspec.open64.variants import SL_BIAS, Table
from profspec.schema import kaitai
from profspec.schema.kaitai import Struct
from profspec.values.scalars import Address, Int64, Name, UInt64


def decode(data: bytes, variant: str | None = None) -> doc.Feedback:
    """The document that a feedback file means. Raises InvalidInputError if it is not valid."""
    checked = read_arrays(data, variant)
    root = kaitai.read(Open64Feedback, data, *checked.variant.layouts.params.values())
    tables = checked.variant.tables(checked.family)
    # Each PU is let go once converted: generated objects are far larger than the file.
    waiting = root.pus or []
    waiting.reverse()
    units = [_unit(waiting.pop(), tables, root.is_whirl) for _ in range(len(waiting))]
    return doc.Feedback(
        variant=cast(Any, checked.variant.name),
        family=checked.family,
        phase=int(root.header.phase),
        units=units,
    )


def find_unit(feedback: doc.Feedback, name: bytes) -> int | None:
    """The index of the first unit with exactly this name (O64-LOOKUP)."""
    return next((index for index, unit in enumerate(feedback.units) if unit.name == name), None)


def _unit(pu: Struct, tables: list[Table], is_whirl: bool) -> doc.Unit:
    records = {
        table.name: [_CONVERTERS[table.name](record) for record in getattr(pu, table.plural) or ()]
        for table in tables
    }
    return doc.Unit(
        name=Name(pu.name),
        checksum=pu.checksum,
        size=pu.num_nodes if is_whirl else None,
        address=Address(pu.address) if is_whirl else None,
        instr_exec_count=None if is_whirl else pu.instr_exec_count,
        tables=doc.Tables(**records),
    )


def _frequency(stored: Struct) -> Frequency:
    if not stored._root.is_sl:
        return Frequency(stored.value, TYPE_NAMES[stored.type])
    value = stored.biased_value - SL_BIAS
    return Frequency(value if stored.type < 0 else value % 2**32, TYPE_NAMES[stored.type])


def _all_frequencies(kind: Any) -> Callable[[Struct], Any]:
    """The converter for a record that holds nothing but frequencies."""
    names = kind.__struct_fields__
    return lambda stored: kind(**{name: _frequency(getattr(stored, name)) for name in names})


def _switch(stored: Struct) -> doc.Switch:
    return doc.Switch(targets=[_frequency(target) for target in stored.targets])


def _call(stored: Struct) -> doc.Call:
    return doc.Call(
        entry=_frequency(stored.entry),
        exit=_frequency(stored.exit),
        in_out_same=stored.in_out_same != 0,
    )


def _value(stored: Struct) -> doc.Value:
    values = [
        doc.ValueCount(value=Int64(stored.values[slot]), freq=_frequency(stored.freqs[slot]))
        for slot in range(stored.num_used)
    ]
    return doc.Value(exe_counter=_frequency(stored.exe_counter), values=values)


def _top(kind: Any, value_type: type[UInt64]) -> Callable[[Struct], Any]:
    return lambda stored: kind(
        id=stored.id,
        flag=stored.flag,
        address=Address(stored.address),
        exec_counter=UInt64(stored.exec_counter),
        clear_counter=UInt64(stored.clear_counter),
        sample_counter=UInt64(stored.sample_counter),
        stride_steps=UInt64(stored.stride_steps),
        zero_std_counter=UInt64(stored.zero_std_counter),
        values=[value_type(value) for value in stored.values],
        counters=[UInt64(count) for count in stored.counters],
    )


def _cache(stored: Struct) -> doc.Cache:
    return doc.Cache(
        id=stored.id,
        flag=stored.flag,
        exec_counter=UInt64(stored.exec_counter),
        l1miss_counter=UInt64(stored.l1miss_counter),
        l1hit_counter=UInt64(stored.l1hit_counter),
        tlbmiss_counter=UInt64(stored.tlbmiss_counter),
        tlbhit_counter=UInt64(stored.tlbhit_counter),
    )


_CONVERTERS: dict[str, Callable[[Struct], Any]] = {
    "invoke": _all_frequencies(doc.Invoke),
    "branch": _all_frequencies(doc.Branch),
    "switch": _switch,
    "compgoto": _switch,
    "loop": _all_frequencies(doc.Loop),
    "short_circuit": _all_frequencies(doc.ShortCircuit),
    "call": _call,
    "icall": _top(doc.TopTargets, Address),
    "value": _value,
    "value_fp_bin": _all_frequencies(doc.ValueFpBin),
    "edge": _all_frequencies(doc.Edge),
    "cg_value": _top(doc.TopValues, UInt64),
    "stride": _top(doc.TopValues, UInt64),
    "cache": _cache,
}
