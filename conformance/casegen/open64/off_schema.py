"""Documents that do not fit the JSON Schema, each in one place."""

from itertools import product

from casegen.builder import Cases
from casegen.open64.documents import one_unit
from casegen.open64.sweeps.claims import refused
from casegen.open64.sweeps.places import (
    POSITIONS,
    TABLES,
    changed,
    family_of,
    full_record,
    three_by_three,
)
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
    "version-0": (("document_version",), 0),
    "version-2": (("document_version",), 2),
    "format": (("format",), "Open64"),
    "family-empty": (("family",), ""),
    "family-case": (("family",), "WHIRL"),
    "phase-high-bits": (("phase",), 2**8),
    "phase-fraction": (("phase",), 0.5),
    "unit-null": (("units", 0), None),
    "name-null": (("units", 0, "name"), None),
    "name-odd-digits": (("units", 0, "name"), {"hex": "666"}),
    "name-key": (("units", 0, "name"), {"hex": "66", "comment": 1}),
    "checksum-below": (("units", 0, "checksum"), -(2**31) - 1),
    "checksum-text": (("units", 0, "checksum"), "1"),
    "size-above": (("units", 0, "size"), 2**31),
    "address-below": (("units", 0, "address"), "-1"),
    "table-null": (("units", 0, "tables", "loop"), None),
    "table-case": (("units", 0, "tables", "Loop"), []),
    "null-key": (("units", 0, "comment"), None),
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
    "frequency-null": ("branch", "not_taken", None),
    "frequency-text": ("branch", "taken", "5"),
    "frequency-bare-nan": ("branch", "taken", "NaN"),
    "frequency-boolean": ("branch", "taken", True),
    "type-case": ("edge", "edge", {"type": "Guess", "value": 1}),
    "type-missing": ("edge", "edge", {"value": 1}),
    "exact-without-value": ("edge", "edge", {"type": "exact"}),
    "value-text": ("edge", "edge", {"type": "guess", "value": "many"}),
    "value-null": ("edge", "edge", {"type": "unknown", "value": None}),
    "target-null": ("switch", "targets", [1, None]),
    "pair-key": ("value", "values", [{"value": "1", "freq": 1, "comment": 1}]),
    "value-below": ("value", "values", [{"value": str(-(2**63) - 1), "freq": 1}]),
    "slot-null": ("cg_value", "values", [*["1"] * 9, None]),
    "id-above": ("cache", "id", 2**32),
    "flag-below": ("cache", "flag", -1),
}
_REPEATED = ("record-key", "switch-empty", "compgoto-empty", "value-slots", "stride-slots")
"""Faults that a writer finds in a loop, and so may look for in only some PUs or sites."""
CLAUSES = (*_IN_DOCUMENT, *_IN_RECORD, *(f"{c},{p}" for c in _REPEATED for p in POSITIONS))


def add(cases: Cases) -> None:
    def refuse(clause: str, family: str, given: Json, about: str, *parts: str) -> None:
        parent = cases[f"encode/valid/distinct-{family}-loongson"]
        refused(cases, parent, "DOC-SCHEMA", clause, about, input={"document": given}, parts=parts)

    for clause, (path, value) in _IN_DOCUMENT.items():
        given = changed(one_unit("loongson"), {path: value})
        # The runner sends an adapter only the tables that it claims, and none with an unknown name.
        parts = TABLES if "tables" in path else ()
        refuse(clause, "whirl", given, f"The schema does not allow this `{path[-1]}`.", *parts)
    for clause, (table, key, value) in _IN_RECORD.items():
        family = family_of(table)
        given = one_unit("loongson", family, **{table: [full_record(table) | {key: value}]})
        refuse(clause, family, given, f"The schema does not allow this `{key}` in {table}.", table)
    for clause, (at, position) in product(_REPEATED, enumerate(POSITIONS)):
        table, key, value = _IN_RECORD[clause]
        path = ("units", at, "tables", table, at, key)
        given = changed(three_by_three("loongson", table), {path: value})
        about = f"The schema does not allow the `{key}` of the {position} PU's {position} {table}."
        refuse(f"{clause} {position}", family_of(table), given, about, table)
