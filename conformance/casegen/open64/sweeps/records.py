"""Damage inside records: a frequency's type, a switch's length, the number of used slots."""

from collections.abc import Iterator

from casegen.builder import Cases
from casegen.open64.files import opened
from casegen.open64.sweeps.claims import refused, valid
from casegen.open64.sweeps.places import POSITIONS, SWITCHES, TABLES, frequencies, variants_of
from profspec.open64.operations.key_rules import TABLE_RULES
from profspec.open64.testing.surgery import Surgery

Damages = Iterator[tuple[str, str, str, Surgery]]
"""Each with a rule, a clause, a description and the changed file."""


def add(cases: Cases) -> None:
    for table in TABLES:
        for variant in variants_of(table):
            parent = valid(cases, "decode", TABLE_RULES[table], f"{variant} {table} last")
            file = opened(cases.bytes_of(parent), variant)
            damages = [*_types(file, table)]
            damages += _lengths(file, table) if table in SWITCHES and "-be" not in variant else ()
            damages += _slot_counts(file) if table == "value" else ()
            for rule, clause, about, changed in damages:
                words = f"{variant} {table} {clause}"
                refused(cases, parent, rule, words, about, data=changed.data, parts=[table])


def _types(file: Surgery, table: str) -> Damages:
    """Among the variants, each frequency is damaged in each PU and in each record."""
    variant, fields = file.valid.variant, file.valid.kinds[table].fields
    wrong = [("above", 2, 0, 2), ("below", -4, 2, 0), ("high-bits", 2**16 + 1, 1, 1)]
    if variant.is_sl:
        wrong = [("above", 2, 2, 1), ("below", -4, 0, 0)]
    elif variant.name.endswith("-be"):
        wrong = [("swapped", 1 << 24, 2, 2)]
    names = list(frequencies(table))
    for name in names[-1:] if variant.name.endswith("-be") else names:
        field, _, index = name.partition("-")
        offset = (fields[field].offset if field in fields else 0) + 8 * int(index or 0)
        for clause, type, unit, site in wrong:
            span = file.span(table, unit)
            changed = file.record("freq", span.start + site * len(span) // 3 + offset, type=type)
            about = f"In {table} record {site} of PU {unit}, {name} has the type {type}."
            yield "O64-FREQ-TYPE", f"{name} {clause}", about, changed


def _lengths(file: Surgery, table: str) -> Damages:
    """Each PU has the lengths 3, 3 and 3."""
    most = 2**31 - 1
    for turn, (rule, clause, lengths) in enumerate(
        [
            ("O64-SWITCH-LENGTH", "zero-first", (0, 3, 3)),
            ("O64-SWITCH-LENGTH", "zero-middle", (3, 0, 3)),
            ("O64-SWITCH-LENGTH", "zero-last", (3, 3, 0)),
            ("O64-SWITCH-LENGTH", "zero-all", (0, 0, 0)),
            ("O64-SWITCH-LENGTH", "negative", (3, -1, 3)),
            ("O64-SWITCH-LENGTH", "sign-bit", (3, 3, 3 - 2**31)),
            ("O64-TABLE-BOUNDS", "high-bits", (3, 3 + 2**16, 3)),
            ("O64-TABLE-BOUNDS", "size-wraps", (3, 3, 3 + 2**29)),
            ("O64-TABLE-BOUNDS", "total-size-wraps", (3 + 2**28, 3, 3 + 2**28)),
            ("O64-TABLE-BOUNDS", "sum-wraps", (most, most, 11)),
            ("O64-TABLE-BOUNDS", "sum-wraps-to-0", (most, most, 2)),
        ]
    ):
        changed, unit = file, turn % 3
        for at, length in zip(file.span(f"{table}_lengths", unit)[::4], lengths, strict=True):
            changed = changed.record("switch_length", at, num_targets=length)
        yield rule, clause, f"The {POSITIONS[unit]} PU's {table} lengths are {lengths}.", changed


def _slot_counts(file: Surgery) -> Damages:
    """Zeros follow the first PU's table, so an eleventh slot there has a valid frequency."""
    bits = 8 * file.field("value_record", "num_used").size
    for clause, used, unit, site in [
        ("above", 11, 0, 2),
        ("below", -1, 2, 0),
        ("high-bits", 2 ** (bits // 2) + 10, 1, 1),
        ("sign-bit", 10 - 2 ** (bits - 1), 2, 2),
    ]:
        span = file.span("value", unit)
        changed = file.record("value_record", span.start + site * len(span) // 3, num_used=used)
        yield "O64-VALUE-COUNT", clause, f"Record {site} of PU {unit} uses {used} slots.", changed
