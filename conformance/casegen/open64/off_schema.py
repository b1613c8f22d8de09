"""Documents that do not fit the JSON Schema, each in one place."""

from casegen.builder import Cases
from casegen.open64.documents import one_unit
from casegen.open64.sweeps.claims import refused
from casegen.open64.sweeps.places import changed, family_of, full_record
from profspec.values.places import Path
from profspec.values.scalars import Json

_IN_DOCUMENT: dict[str, tuple[Path, Json]] = {
    "phase-below": (("phase",), -1),
    "phase-above": (("phase",), 5),
    "family": (("family",), "ipa"),
    "document-key": (("comment",), 1),
    "unit-key": (("units", 0, "comment"), 1),
    "table-key": (("units", 0, "tables", "branches"), []),
    "checksum-above": (("units", 0, "checksum"), 2**31),
    "size-below": (("units", 0, "size"), -(2**31) - 1),
    "address-above": (("units", 0, "address"), hex(2**64)),
}
_IN_RECORD: dict[str, tuple[str, str, Json]] = {
    "record-key": ("branch", "comment", 1),
    "frequency-type": ("branch", "taken", {"type": "certain", "value": 1}),
    "frequency-key": ("branch", "taken", {"type": "guess", "value": 1, "comment": 1}),
    "guess-without-value": ("branch", "taken", {"type": "guess"}),
    "switch-empty": ("switch", "targets", []),
    "compgoto-empty": ("compgoto", "targets", []),
    "flag-number": ("call", "in_out_same", 1),
    "value-slots": ("value", "values", [{"value": "1", "freq": 1}] * 11),
    "value-above": ("value", "values", [{"value": str(2**63), "freq": 1}]),
    "icall-slots": ("icall", "values", ["0x1"] * 11),
    "stride-slots": ("stride", "counters", ["1"] * 11),
    "id-below": ("icall", "id", -1),
    "flag-above": ("stride", "flag", 2**31),
    "counter-below": ("cg_value", "exec_counter", "-1"),
    "counter-above": ("cache", "l1hit_counter", str(2**64)),
}
CLAUSES = (*_IN_DOCUMENT, *_IN_RECORD)


def add(cases: Cases) -> None:
    def refuse(clause: str, family: str, given: Json, about: str, *parts: str) -> None:
        parent = cases[f"encode/valid/distinct-{family}-loongson"]
        refused(cases, parent, "DOC-SCHEMA", clause, about, input={"document": given}, parts=parts)

    for clause, (path, value) in _IN_DOCUMENT.items():
        given = changed(one_unit("loongson"), {path: value})
        refuse(clause, "whirl", given, f"The schema does not allow this `{path[-1]}`.")
    for clause, (table, key, value) in _IN_RECORD.items():
        family = family_of(table)
        given = one_unit("loongson", family, **{table: [full_record(table) | {key: value}]})
        refuse(clause, family, given, f"The schema does not allow this `{key}` in {table}.", table)
