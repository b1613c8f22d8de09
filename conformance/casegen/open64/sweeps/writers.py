"""For writers alone: rounding in every frequency, and each refusal in every field."""

import math
from collections.abc import Iterator
from itertools import count, product, repeat

from casegen.builder import Cases
from casegen.open64.answers.frequencies import TYPES, binary32, frequency
from casegen.open64.documents import (
    TOP_TABLES,
    document,
    invoked,
    one_unit,
    record,
    table_names,
    top_record,
)
from casegen.open64.sweeps import places
from casegen.open64.sweeps.claims import answered, refused
from casegen.open64.sweeps.places import FAMILIES, LAYOUTS, POSITIONS, SOME_SLOTS, TABLES
from profspec.values.places import Path
from profspec.values.scalars import Json

Refusals = Iterator[tuple[str, str, list[str], Json]]
"""Each with the words of its point, a description, the tables that it needs, and the document."""
_TIES = [2**24 + 1, 2**24 + 3, -(2**24) - 3, 2**23 + 0.5, 2**23 + 1.5]
# Through a double, each of these would become a tie, and then round the wrong way.
_NEAR_TIES = [2**53 + 2**29 + 1, 2**60 + 3 * 2**36 - 1, 2**63 + 2**39 + 1, -(2**60) - 2**36 - 1]
# The last is the greatest double that does not round to an infinity.
_OTHERS = [0.1, 1e-45, 1e-46, 2**64 - 1, 3.4028235677973362e38]
_BEYOND_BINARY32 = {"above": 3.402823567797337e38, "below": {"type": "unknown", "value": -1e39}}
_BEYOND_SL = {
    "fraction": 2**31 + 0.5,
    "below": {"type": "guess", "value": -1},
    "above": 2**32,
    "negative-type-below": {"type": "error", "value": -4},
    "negative-type-above": {"type": "unknown", "value": 2**32 - 3},
}
_SELDOM_BEYOND_SL = {
    "nan": frequency(math.nan),
    "exact-below": -1,
    "guess-above": {"type": "guess", "value": 2**32},
    "negative-type-fraction": {"type": "uninit", "value": -1.5},
    "infinity": frequency(math.inf),
    "negative-type-infinity": frequency(-math.inf, "error"),
    "wraps-at-64": 2.0**64,
}


def add(cases: Cases) -> None:
    for rule, words, about, given, stored in _accepted():
        answered(cases, "encode", rule, words, about, input={"document": given}, expected=stored)
    refusals = [*_missing_tables(), *_unit_fields(), *_record_fields(), *_other_variants()]
    refusals += _sl_limits()
    for words, about, parts, given in refusals:
        parent = cases[f"encode/valid/distinct-{given['family']}-{given['variant']}"]
        fields: Json = {"parts": parts, "input": {"document": given}}
        refused(cases, parent, "O64-WRITE-RANGE", f"{given['variant']} {words}", about, **fields)


def _accepted() -> Iterator[tuple[str, str, str, Json, Json]]:
    """Each with a rule, a point, a description, a document and, if that differs, what is stored."""
    numbers = [*_TIES, *_NEAR_TIES, *_OTHERS]
    for variant, family in product(("key", "loongson-be"), FAMILIES):
        given = [*numbers, *({"type": t, "value": _NEAR_TIES[0]} for t in ("guess", "unknown"))]
        stored = [frequency(binary32(number)) for number in numbers]
        stored += [frequency(binary32(_NEAR_TIES[0]), type) for type in ("guess", "unknown")]
        before, after = (places.frequency_tables(variant, family, each) for each in (given, stored))
        about = "Each frequency takes ties, near ties and the ends of the range."
        yield "O64-WRITE-ROUND", f"{variant} {family}", about, before, after
    for variant, family in product((*LAYOUTS, "sl-be"), FAMILIES):
        given = [{"type": "exact", "value": 5}, {"type": "uninit", "value": -2}, 7.0]
        stored = [5, {"type": "uninit"}, 7]
        before, after = (places.frequency_tables(variant, family, each) for each in (given, stored))
        about = "Frequencies in longer forms than they need."
        yield "O64-WRITE", f"{variant} {family} long-forms", about, before, after
        before = one_unit(variant, family, **{table: [] for table in TABLES})
        about = "The tables that the file cannot have are there, but empty."
        yield (
            "O64-WRITE",
            f"{variant} {family} empty-tables",
            about,
            before,
            one_unit(variant, family),
        )
    for variant in ("key-be", "nokey", "nokey-be", "loongson"):
        before = invoked(variant, *numbers)
        after = invoked(variant, *(frequency(binary32(number)) for number in numbers))
        about = "Ties, near ties and the ends of the range."
        yield "O64-WRITE-ROUND", f"{variant} invoke", about, before, after
    given = {"document_version": 1} | invoked("key", 5)
    about = "The document states its version."
    yield "O64-WRITE", "document-version", about, given, invoked("key", 5)
    for clause, before_names in {"headers-first": 48 + 152, "names-first": 48}.items():
        tables = {"cache": [record("cache", count(1), 0)] * 444}
        unit = {"name": "f" * (665 - before_names), "tables": tables}
        about = "444 cache records, and a name that leads a simple writer to put them at 666."
        yield "O64-WRITE-MARKERS", clause, about, document("loongson", "cg", [unit]), None
        yield (
            "O64-WRITE-MARKERS",
            f"{clause}-be",
            about,
            document("loongson-be", "cg", [unit]),
            None,
        )
    units = [{"name": ""}, {"name": "f" * (664 - 48 - 2 * 152), "tables": tables}]
    about = "In the second PU, a simple writer is led to put 444 cache records at 666."
    yield "O64-WRITE-MARKERS", "later-unit", about, document("loongson", "cg", units), None
    for family in FAMILIES:
        tables = {table: [places.full_record(table)] for table in table_names("loongson", family)}
        twin = {"name": "a.c/f", "tables": tables}
        units = [twin, {"name": ""}, twin, {"name": "f"}, {"name": ""}]
        about = "PUs are alike in name and in every table, but may share no byte."
        yield "O64-WRITE", f"{family} twins", about, document("loongson", family, units), None


def _among_three(variant: str, family: str, position: int, unit: Json) -> Json:
    return document(variant, family, [unit if at == position else {} for at in range(3)])


def _missing_tables() -> Refusals:
    for turn, (variant, family, table) in enumerate(product(LAYOUTS, FAMILIES, TABLES)):
        if table not in table_names(variant, family):
            unit = {"tables": {table: [record(table, count(1), 0)]}}
            about = f"The {family.upper()} family of {variant} has no {table} table."
            yield f"{family} {table}", about, [table], _among_three(variant, family, turn % 3, unit)
    for table in TABLES:
        family = "whirl" if places.family_of(table) == "cg" else "cg"
        given = one_unit("key", family, **{table: [record(table, repeat(0), 2)]})
        yield f"{table} never-ran", f"The other family's {table} record is all 0.", [table], given


def _unit_fields() -> Refusals:
    for variant, family, key, values in [
        ("key", "cg", "size", (0, 1, -1)),
        ("key", "cg", "address", ("0x0", "0x1", "0x100000000")),
        ("key", "whirl", "instr_exec_count", (0, 1, 2**31)),
        ("key", "whirl", "name", ("\0f", {"hex": "ff00fe"}, "f\0")),
        ("key", "cg", "name", ("f\0", "\0", {"hex": "ff00"})),
        ("sl", "whirl", "address", ("0x100000000", "0xffffffff80000000", "0x8000000000000005")),
    ]:
        for at, (position, value) in enumerate(zip(POSITIONS, values, strict=True)):
            about = f"The {position} PU of a {family.upper()} file has the {key} {value!r}."
            given = _among_three(variant, family, at, {key: value})
            yield f"{family} {key} {position}", about, [], given


def _record_fields() -> Refusals:
    for table in TABLES:
        for turn, (variant, name, path, clause, value) in enumerate(_misfits(table)):
            records = [places.full_record(table)] * 3
            records[turn % 3] = places.changed(records[0], {path: value})
            unit = {"tables": {table: records}}
            given = _among_three(variant, places.family_of(table), turn // 3 % 3, unit)
            about = f"In the {POSITIONS[turn % 3]} {table} record, {name} is {value}."
            yield f"{table} {name} {clause}", about, [table], given


def _misfits(table: str) -> Iterator[tuple[str, str, Path, str, Json]]:
    """Each with a variant, a field's name and path, a clause and a value."""
    for name, path in places.frequencies(table, SOME_SLOTS).items():
        beyond_sl = _BEYOND_SL | (_SELDOM_BEYOND_SL if table in ("invoke", "edge") else {})
        for variant, values in (("key", _BEYOND_BINARY32), ("sl", beyond_sl)):
            yield from ((variant, name, path, clause, value) for clause, value in values.items())
    numbers = {"above": 2**32, "sign-extended": 2**64 - 1}
    if table == "value":
        numbers = {"above": 2**31, "below": -(2**31) - 1, "high-bits": 2**32 + 5}
    for name, path in places.words(table, SOME_SLOTS).items() if table != "cache" else ():
        for clause, number in numbers.items():
            if clause != "sign-extended" or name in ("address", "stride_steps", "values-0"):
                yield "sl", name, path, clause, places.word(table, path, number)


def _sl_limits() -> Refusals:
    for type, number in TYPES.items():
        least = -3 * (number < 0)
        for clause, value in {"below": least - 1, "above": least + 2**32, "half": 0.5}.items():
            given = invoked("sl", {"type": type, "value": value})
            yield f"{type} {clause}", f"A frequency is {type} {value}.", ["invoke"], given
    for used in (1, 2, 9):
        pairs = [{"value": str(2**31 * (at == used - 1)), "freq": 0} for at in range(used)]
        given = one_unit("sl", value=[{"exe_counter": 0, "values": pairs}])
        yield f"value last-of-{used}", f"The last of {used} values is 2^31.", ["value"], given
    for table, (key, bit) in product(TOP_TABLES, [("values", 33), ("counters", 48)]):
        path = (key, 8)
        site = places.changed(top_record(table, []), {path: places.word(table, path, 2**bit)})
        given = one_unit("sl", places.family_of(table), **{table: [site]})
        about = f"Behind an empty slot, one of the {key} is 2^{bit}."
        yield f"{table} {key} behind-empty", about, [table], given


def _other_variants() -> Refusals:
    """One refusal of each kind, in case a writer ties a limit to a variant's name."""

    def holding(variant: str, family: str, table: str, **fields: Json) -> Json:
        return one_unit(variant, family, **{table: [places.full_record(table) | fields]})

    for variant in places.OTHER_VARIANTS:
        for clause, value in (_BEYOND_SL if variant == "sl-be" else _BEYOND_BINARY32).items():
            yield f"invoke {clause}", f"A count is {value}.", ["invoke"], invoked(variant, value)
    for variant, family, table in [
        ("nokey-be", "whirl", "value"),
        ("nokey-be", "whirl", "value_fp_bin"),
        *((variant, "cg", "cache") for variant in ("key-be", "nokey-be", "sl-be")),
    ]:
        about = f"The {family.upper()} family of {variant} has no {table} table."
        yield f"{family} {table}", about, [table], holding(variant, family, table)
    given = holding("sl-be", "cg", "stride", exec_counter=str(2**32))
    yield "counter above", "An SL counter needs 33 bits.", ["stride"], given
    given = holding("sl-be", "whirl", "value", values=[{"value": str(2**31), "freq": 1}])
    yield "value above", "An SL value is 2^31, and the field is signed.", ["value"], given
    given = document("sl-be", "whirl", [{"address": hex(2**32)}])
    yield "address above", "An SL address needs 33 bits.", [], given
