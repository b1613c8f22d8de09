"""The cases that a valid file makes: decode it, write its document, and identify it."""

from collections.abc import Iterator, Sequence
from typing import Any

from producers.store import Store
from profspec.scalars import Json
from profspec_conformance.manifest import Data, Origin, StoredCase

_WIDE_KEYS = {"address", "value", "values", "counters", "stride_steps"}


def table_rule(table: str) -> str:
    return "O64-" + table.upper().replace("_", "-")


def rules_shown(document: Json) -> list[str]:
    """The reader's rules that any file with this meaning puts to the test."""
    units = document["units"]
    tables = {name for unit in units for name, records in unit["tables"].items() if records}
    rules = [table_rule(table) for table in sorted(tables)]
    if _has_wide_integer(units):
        rules.insert(0, "O64-INT64")
    if tables:
        rules.append("O64-FREQ-SL" if document["variant"].startswith("sl") else "O64-FREQ")
    if document["variant"].endswith("-be"):
        rules.append("O64-BYTE-ORDER")
    return [*rules, "O64-PU-FIELDS" if units else "O64-NO-UNITS", "O64-HEADER"]


def decode_case(
    name: str,
    about: str,
    origin: Origin,
    data: Data,
    document: Json,
    rules: Sequence[str],
    **more: Any,
) -> StoredCase:
    """`document` is the meaning, and `more` must hold how the manifest stores it: `expected`."""
    return StoredCase(
        name=f"open64/decode/{name}",
        about=about,
        origin=origin,
        rules=list(dict.fromkeys([*rules, *rules_shown(document)])),
        op="decode",
        format="open64",
        variant=document["variant"],
        data=data,
        **more,
    )


def encode_case(name: str, about: str, document: Json, stored: Json) -> StoredCase:
    has_markers = document["units"] and document["variant"].startswith(("key", "loongson"))
    return StoredCase(
        name=f"open64/encode/{name}",
        about=about,
        origin="constructed",
        rules=["O64-WRITE", *(["O64-WRITE-MARKERS"] if has_markers else []), "O64-WRITE-ZERO"],
        op="encode",
        format="open64",
        variant=document["variant"],
        input={"document": stored},
    )


def identify_case(name: str, about: str, origin: Origin, data: Data, variant: str) -> StoredCase:
    is_152 = variant.startswith(("key", "loongson"))
    return StoredCase(
        name=f"open64/identify/{name}",
        about=about,
        origin=origin,
        rules=["O64-IDENTIFY", *(["O64-IDENTIFY-LOONGSON"] if is_152 else [])],
        op="identify",
        format="open64",
        variant=variant,
        data=data,
        expected={"format": "open64", "variant": variant},
    )


def both_ways(
    store: Store, name: str, about: str, data: bytes, document: Json, rules: Sequence[str] = ()
) -> Iterator[StoredCase]:
    """A constructed file's decode and encode cases."""
    stored = store.json(f"constructed/{name}.json", document)
    file = store.data(f"constructed/{name}.fb", data)
    yield decode_case(f"valid/{name}", about, "constructed", file, document, rules, expected=stored)
    yield encode_case(f"valid/{name}", about, document, stored)


def _has_wide_integer(value: Json, key: str = "") -> bool:
    """Whether a document holds an integer that a double cannot."""
    if isinstance(value, dict):
        return any(_has_wide_integer(item, name) for name, item in value.items())
    if isinstance(value, list):
        return any(_has_wide_integer(item, key) for item in value)
    is_wide = isinstance(value, str) and (key in _WIDE_KEYS or key.endswith("_counter"))
    return is_wide and value not in ("NaN", "Infinity", "-Infinity") and abs(int(value, 0)) > 2**53
