"""From bytes to a document. Once the file is checked, the schema's instances find every table."""

from typing import Any, cast

from profspec.open64 import VariantName
from profspec.open64 import document as doc
from profspec.open64.codec.check import read_file
from profspec.open64.codec.file import FeedbackFile
from profspec.open64.frequency import TYPE_NAMES, Frequency
from profspec.open64.variants import SL_BIAS
from profspec.schema.kaitai import Struct, either_width
from profspec.values.scalars import Address, Int64, Name, UInt64


def decode(data: bytes, variant: str | None = None) -> doc.Feedback:
    """The document that a feedback file means. Raises InvalidInputError if it is not valid."""
    return to_document(read_file(data, variant))


def to_document(file: FeedbackFile) -> doc.Feedback:
    """The file must be valid. PUs are read one by one, as generated objects take much memory."""
    units = [_unit(file, file.pu(unit)) for unit in range(file.num_units)]
    variant, phase = cast(VariantName, file.variant.name), int(file.header.phase)
    return doc.Feedback(variant=variant, family=file.family, phase=phase, units=units)


def _unit(file: FeedbackFile, pu: Struct) -> doc.Unit:
    tables = {
        table.name: [_record(table.name, stored) for stored in getattr(pu, table.instance) or ()]
        for table in file.variant.tables(file.family)
    }
    is_whirl = file.family == "whirl"
    return doc.Unit(
        name=Name(pu.name),
        checksum=pu.checksum,
        size=pu.num_nodes if is_whirl else None,
        address=Address(pu.address) if is_whirl else None,
        instr_exec_count=None if is_whirl else pu.instr_exec_count,
        tables=doc.Tables(**tables),
    )


def _record(table: str, stored: Struct) -> Any:
    """The document's fields have the same names as the schema's."""
    match table:
        case "switch" | "compgoto":
            return doc.Switch(targets=[_frequency(target) for target in stored.targets])
        case "call":
            entry, returns = _frequency(stored.entry), _frequency(stored.exit)
            return doc.Call(entry=entry, exit=returns, in_out_same=stored.in_out_same != 0)
        case "value":
            slots = either_width(stored, "values")
            values = [
                doc.ValueCount(value=Int64(slots[n]), freq=_frequency(stored.freqs[n]))
                for n in range(stored.num_used)
            ]
            return doc.Value(exe_counter=_frequency(stored.exe_counter), values=values)
        case "icall":
            slots = either_width(stored, "values")
            return doc.TopTargets(values=[*map(Address, slots)], **_top_counters(stored))
        case "cg_value" | "stride":
            slots = either_width(stored, "values")
            return doc.TopValues(values=[*map(UInt64, slots)], **_top_counters(stored))
        case "cache":
            counters = {name: UInt64(getattr(stored, name)) for name in doc.CACHE_COUNTERS}
            return doc.Cache(id=stored.id, flag=stored.flag, **counters)
    kind = doc.FREQUENCY_RECORDS[table]
    return kind(**{name: _frequency(getattr(stored, name)) for name in kind.__struct_fields__})


def _frequency(stored: Struct) -> Frequency:
    if not stored._root.is_sl:
        return Frequency(stored.value, TYPE_NAMES[stored.type])
    # Adding the bias wraps the largest counts around. Only a negative type has a negative value.
    value = stored.biased_value - SL_BIAS
    return Frequency(value if stored.type < 0 else value % 2**32, TYPE_NAMES[stored.type])


def _top_counters(stored: Struct) -> dict[str, Any]:
    names = ("exec_counter", "clear_counter", "sample_counter", "stride_steps", "zero_std_counter")
    counters = {name: UInt64(getattr(stored, name)) for name in names}
    others = {"id": stored.id, "flag": stored.flag, "address": Address(stored.address)}
    return counters | others | {"counters": [*map(UInt64, either_width(stored, "counters"))]}
