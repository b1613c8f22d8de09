"""The rules that any valid file puts to the test, worked out from its document."""

from profspec.open64.operations.key_rules import TABLE_RULES
from profspec.values.scalars import Json

_WIDE_KEYS = {"address", "value", "values", "counters", "stride_steps"}


def reader_rules(document: Json) -> list[str]:
    units = document["units"]
    tables = {name for unit in units for name, records in unit["tables"].items() if records}
    rules = [TABLE_RULES[table] for table in sorted(tables)]
    if _has_wide_integer(units):
        rules.insert(0, "O64-INT64")
    if tables:
        rules.append("O64-FREQ-SL" if document["variant"].startswith("sl") else "O64-FREQ")
    if document["variant"].endswith("-be"):
        rules.append("O64-BYTE-ORDER")
    return [*rules, "O64-PU-FIELDS" if units else "O64-NO-UNITS", "O64-HEADER"]


def writer_rules(document: Json) -> str:
    rules = ["O64-WRITE"]
    if document["units"] and _is_told_by_markers(document["variant"]):
        rules.append("O64-WRITE-MARKERS")
    rules.append("O64-WRITE-ZERO")
    if document["family"] == "cg":
        rules.append("O64-CG-END")
    return " ".join(rules)


def identifier_rules(variant: str) -> str:
    return "O64-IDENTIFY O64-IDENTIFY-LOONGSON" if _is_told_by_markers(variant) else "O64-IDENTIFY"


def _is_told_by_markers(variant: str) -> bool:
    return variant.startswith(("key", "loongson"))


def _has_wide_integer(value: Json, key: str = "") -> bool:
    """Whether a document holds an integer that a double cannot."""
    if isinstance(value, dict):
        return any(_has_wide_integer(item, name) for name, item in value.items())
    if isinstance(value, list):
        return any(_has_wide_integer(item, key) for item in value)
    is_wide = isinstance(value, str) and (key in _WIDE_KEYS or key.endswith("_counter"))
    return is_wide and value not in ("NaN", "Infinity", "-Infinity") and abs(int(value, 0)) > 2**53
