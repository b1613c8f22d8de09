"""Tables that leave the file, and regions that share a byte."""

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement, count, pairwise
from math import ceil

from casegen.builder import Cases
from casegen.open64.documents import document, table_names
from casegen.open64.files import moved, opened, relaid, span_of
from casegen.open64.sweeps.claims import read, refused, valid
from casegen.open64.sweeps.places import (
    FAMILIES,
    POSITIONS,
    SWITCHES,
    TABLES,
    full_record,
    variants_of,
)
from profspec.open64.operations.key_rules import TABLE_RULES
from profspec.open64.testing.surgery import Surgery

Damages = Iterator[tuple[str, str, Surgery]]
"""Each with a clause, a description and the changed file."""
_ALONE = [("header", "header"), ("pus", "pus")]
_ROOM = bytes(440)
"""Enough for any region of the files that overlaps are made in."""


def add(cases: Cases) -> None:
    for table in TABLES:
        for turn, variant in enumerate(variants_of(table), start=TABLES.index(table)):
            for kind in [table, *[f"{table}_lengths"] * (table in SWITCHES)]:
                parent = valid(cases, "decode", TABLE_RULES[table], f"{variant} {kind} last")
                file = opened(cases.bytes_of(parent), variant)
                damages = [("O64-TABLE-BOUNDS", *each) for each in _bounds(file, kind, turn % 3)]
                if kind == "stride":
                    damages += [("O64-STRIDE-BASE", *each) for each in _stride_bases(file)]
                for rule, clause, about, changed in damages:
                    words = f"{variant} {kind} {clause}"
                    refused(cases, parent, rule, words, about, data=changed.data, parts=[table])
    for variant in ("loongson", "sl-be"):
        for family in FAMILIES:
            _add_overlaps(cases, variant, family)


def _bounds(file: Surgery, kind: str, unit: int) -> Damages:
    """In a file that ends with the last PU's table of this kind."""
    table, span = file.valid.kinds[kind], file.span(kind, unit)
    subject, size = f"The {POSITIONS[unit]} PU's {kind} table", table.record_size
    yield "cut", f"The last PU's {kind} table lacks its last byte.", file.cut(file.size - 1)
    if file.valid.variant.name.endswith("-be"):
        return  # Once the fields are read, byte order plays no part in the sums.
    changed = file.pu(unit, **{table.offset_field: 2**32 - len(span)})
    yield "end-wraps", f"{subject} ends at 2^32.", changed
    if not table.lengths:
        changed = file.pu(unit, **{table.count_field: 3 + 2**32 // (size & -size)})
        yield "size-wraps", f"{subject} has the right size only modulo 2^32.", changed
        changed = file.pu(unit, **{table.count_field: 2**31})
        yield "count-signed", f"{subject} has 2^31 entries.", changed
    if kind == "stride" or file.valid.variant.is_sl:
        return  # A stride table's base is 0, and SL differs only in the sizes of records.
    # The PU's other region, if it has one, is moved to lie at the new base.
    changed = file.raw(file.size, b"\0")
    for other in file.valid.kinds.values():
        if other is not table and file.valid.regions[other.name]:
            changed = moved(changed, other.name, unit, file.size).pu(
                unit, **{other.offset_field: 0}
            )
    changed = changed.pu(unit, ofs_data=file.size, **{table.offset_field: span.start - file.size})
    yield "offset-wraps", f"{subject} is at the right offset only modulo 2^32.", changed
    if not table.lengths:
        changed = file.header(ofs_profile=2**31)
        for each in range(3):
            changed = changed.pu(each, ofs_data=2**31)
        yield "base-wraps", "Every PU's base is 2^32.", changed


def _stride_bases(file: Surgery) -> Damages:
    def rebased(file: Surgery, unit: int, ofs_data: int) -> Surgery:
        return file.pu(unit, ofs_data=ofs_data, ofs_strides=file.span("stride", unit).start - 1)

    for unit, position in enumerate(POSITIONS):
        yield position, f"The {position} PU has the base 1.", rebased(file, unit, 1)
    changed = rebased(rebased(rebased(file.header(ofs_profile=1), 0, 0), 1, 0), 2, 0)
    yield "profile", "Every base is 1, because ofs_profile is.", changed


def _add_overlaps(cases: Cases, variant: str, family: str) -> None:
    numbers = count(1)
    tables = {
        name: [{"targets": [1, 2]} if name in SWITCHES else full_record(name, numbers)] * 2
        for name in table_names(variant, family)
    }
    meaning = document(variant, family, [{"name": name, "tables": tables} for name in "fg"], 2)
    data = relaid(meaning, ofs_profile=0, base=0, gap=_ROOM, end=_ROOM, name_gap=b"x")
    about = "Each region has room for any other after it."
    parent = read(cases, "O64-FREE-LAYOUT", f"{variant} {family} roomy", about, data, meaning)
    file = opened(data, variant)
    for clause, about, changed in (*_overlaps(file), *_enclosures(file)):
        kinds = [kind for kind in clause.split() if kind in file.valid.kinds]
        parts = sorted({kind.removesuffix("_lengths") for kind in kinds})
        words = f"{variant} {family} {clause}"
        refused(cases, parent, "O64-OVERLAP", words, about, data=changed.data, parts=parts)


def _overlaps(file: Surgery) -> Damages:
    """Each kind of region ends in the string table and, in Loongson, meets each other kind."""
    kinds = ["header", "pus", *file.valid.kinds]
    pairs = [(kind, "strings") for kind in kinds]
    if not file.valid.variant.is_sl:
        pairs += [("strings", "pus"), ("strings", kinds[-1])]
        pairs += [pair for pair in combinations_with_replacement(kinds, 2) if pair not in _ALONE]
        for kind in file.valid.kinds:
            changed = moved(file, kind, 1, file.span(kind).start)
            yield f"{kind} shared", f"Two PUs have one {kind} table.", changed
    for turn, (earlier, later) in enumerate(pairs):
        unit = turn % 2
        other = 1 - unit if earlier == later or turn % 3 == 0 else unit
        about = f"The {earlier} region ends just inside the {later} region."
        yield f"{earlier} {later}", about, _run_into(file, earlier, unit, later, other)


def _enclosures(file: Surgery) -> Damages:
    """Both regions move to zeros after the file, which are valid records and empty names."""
    if file.valid.variant.is_sl:
        return
    for outer, inner in nested_pairs(file.valid.kinds):
        changed = file.raw(file.size, _ROOM * 2)
        size = len(span_of(file, inner, 0))
        changed = _placed(changed, inner, file.size + 1, size)
        changed = _placed(changed, outer, file.size, size + len(file.span("strings")))
        about = f"The {inner} region lies inside the {outer} region, and touches neither end."
        yield f"{outer} around {inner}", about, changed


def nested_pairs(tables: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each region that zeros can fill, around the next one and inside it."""
    kinds = ["strings", *(kind for kind in tables if not kind.startswith(tuple(SWITCHES)))]
    for one, other in pairwise(kinds):
        yield from ((one, other), (other, one))


def _placed(file: Surgery, kind: str, start: int, least_size: int) -> Surgery:
    if kind == "strings":
        return file.header(ofs_strings=start, len_strings=least_size)
    table = file.valid.kinds[kind]
    records = ceil(least_size / table.record_size)
    return file.pu(0, **{table.offset_field: start, table.count_field: records})


def _run_into(file: Surgery, earlier: str, unit: int, later: str, other: int) -> Surgery:
    """Move one region onto the last byte of another, so that both still hold valid values."""
    end = span_of(file, earlier, unit).stop
    is_checked = earlier == "header" or earlier.endswith("_lengths")
    if is_checked and later.endswith("_lengths"):
        # No byte suits both. But the phase and every length are 2, so they can share a field.
        return moved(file, later, other, end - 4)
    changed = moved(file, later, other, end - 1)
    return changed.raw(end - 1, file.data[end - 1 : end]) if is_checked else changed
