"""Filling in what a hand-written document leaves out, as the runtimes would have."""

from collections.abc import Iterator
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from profspec.documents import refuse
from profspec.open64 import Family, VariantName
from profspec.open64 import document as doc
from profspec.open64.frequency import TYPE_NUMBERS, Frequency, least_certain, to_binary32
from profspec.open64.variants import Variant, all_variants
from profspec.values.scalars import Address, UInt64

T = TypeVar("T")
_CG_PHASE = 4
_ZERO, _NULL = UInt64(0), Address(0)
_WITH_DERIVED_KEYS = {"loop", "call", "value", "icall", "cg_value", "stride", "cache"}
"""The tables in whose records an omitted key is worked out from the others."""


def complete(feedback: doc.Feedback, variant: Variant) -> doc.Feedback:
    """The document with every key, in `variant`. Refuses fields that have no place there."""
    family = feedback.family or _family_of_tables(feedback)
    phase = _or(feedback.phase, 0 if family == "whirl" else _CG_PHASE)
    held = [table.name for table in variant.tables(family)]
    lacking = [name for name in doc.Tables.__struct_fields__ if name not in held]
    units = []
    for index, unit in enumerate(feedback.units):
        for key, fault in _keys_with_no_place(unit, family, held, lacking):
            message = f"the {family.upper()} family of variant {variant.name} {fault}"
            raise refuse(f"$.units[{index}].{key}", message, "O64-WRITE-RANGE")
        units.append(_unit(unit, family, held, variant))
    name = cast(VariantName, variant.name)
    return doc.Feedback(variant=name, family=family, phase=phase, units=units)


def _or(given: T | None, otherwise: T) -> T:
    return otherwise if given is None else given


def _family_of_tables(feedback: doc.Feedback) -> Family:
    # Loongson alone has every CG table.
    names = [table.name for table in all_variants()["loongson"].tables("cg")]
    is_cg = any(getattr(unit.tables, name) for unit in feedback.units for name in names)
    return "cg" if is_cg else "whirl"


def _keys_with_no_place(
    unit: doc.Unit, family: Family, held: list[str], lacking: list[str]
) -> Iterator[tuple[str, str]]:
    for name in lacking:
        if getattr(unit.tables, name):
            yield f"tables.{name}", f"has no {name} table; it has {', '.join(held)}"
    for name in ("instr_exec_count",) if family == "whirl" else ("size", "address"):
        if getattr(unit, name) is not None:
            yield name, f"does not store {name}; leave it out, or null"


def _unit(unit: doc.Unit, family: Family, held: list[str], variant: Variant) -> doc.Unit:
    tables = {}
    for name in held:
        records = getattr(unit.tables, name) or []
        if records and name in _WITH_DERIVED_KEYS:
            records = [_record(name, record, site, variant) for site, record in enumerate(records)]
        tables[name] = records
    if family == "whirl":
        sites = sum(map(len, tables.values())) - len(tables["icall"])
        unit = replace(unit, size=_or(unit.size, 0), address=_or(unit.address, _NULL))
    else:
        sites = len(tables["edge"])
        hits = sum(record.exec_counter for record in tables["cg_value"]) % 2**32
        unit = replace(unit, instr_exec_count=_or(unit.instr_exec_count, hits))
    return replace(unit, checksum=_or(unit.checksum, sites), tables=doc.Tables(**tables))


def _record(table: str, record: Any, site: int, variant: Variant) -> Any:
    match table:
        case "loop" if record.iterate is None:
            terms = [record.positive, record.back]
            if not variant.is_sl:
                terms = [Frequency(to_binary32(term.value), term.type) for term in terms]
            return replace(record, iterate=_sum(terms))
        case "call" if record.exit is None or record.in_out_same is None:
            returns = _or(record.exit, record.entry)
            is_same = _or(record.in_out_same, returns == record.entry)
            return replace(record, exit=returns, in_out_same=is_same)
        case "value" if record.exe_counter is None:
            return replace(record, exe_counter=_sum([pair.freq for pair in record.values]))
        case "icall" | "cg_value" | "stride":
            zero = _NULL if table == "icall" else _ZERO
            return replace(
                _counted(record, site, sum(record.counters)),
                values=[*record.values, *[zero] * doc.SLOTS][: doc.SLOTS],
                counters=[*record.counters, *[_ZERO] * doc.SLOTS][: doc.SLOTS],
            )
        case "cache":
            return _counted(record, site, record.l1hit_counter + record.l1miss_counter)
    return record


def _counted(record: Any, site: int, hits: int) -> Any:
    """The runtimes store a site's id when it first runs, so one that never ran keeps 0."""
    total = _or(record.exec_counter, UInt64(hits))
    return replace(record, exec_counter=total, id=_or(record.id, site if total else 0))


def _sum(terms: list[Frequency]) -> Frequency:
    name = least_certain(terms)
    if TYPE_NUMBERS[name] < 0:
        return Frequency(TYPE_NUMBERS[name], name)
    return Frequency(sum(term.value for term in terms), name)
