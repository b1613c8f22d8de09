"""Valid files: values at their edges, regions at the file's end, and bytes that mean nothing."""

from collections.abc import Iterator
from itertools import count, product

from casegen.builder import Cases
from casegen.open64.documents import distinct, document, one_unit, record, table_names
from casegen.open64.files import built, built_and_opened, moved, opened, relaid
from casegen.open64.sweeps.claims import read
from casegen.open64.sweeps.edge_values import frequency_edges, integer_edges
from casegen.open64.sweeps.places import (
    EVERY_VARIANT,
    FAMILIES,
    POSITIONS,
    SWITCHES,
    TABLES,
    VARIANTS,
    family_of,
    three_by_three,
    variants_of,
)
from profspec.open64.codec.check_written import garbage
from profspec.open64.operations.key_rules import TABLE_RULES
from profspec.open64.testing.surgery import Surgery
from profspec.values.scalars import Json

Files = Iterator[tuple[str, str, str, bytes, Json]]
"""Each with a rule, the words of its point, a description, its bytes and its document."""
_NAMES = {"long": "d/" * 2**15 + "f", "every-byte": {"hex": bytes(range(1, 256)).hex()}}
_FAR = 2**16 + 2**15


def add(cases: Cases) -> None:
    written = [distinct(variant, family) for variant, family in product(VARIANTS, FAMILIES)]
    for rule, words, about, data, meaning in [*_edges(), *_ends(), *_sizes(), *_ignored()]:
        is_new = meaning not in written
        read(cases, rule, words, about, data, meaning, is_new)
        written += [meaning] * is_new


def _edges() -> Files:
    for variant, family in product(("loongson", "loongson-be", "nokey", "sl", "sl-be"), FAMILIES):
        words, meaning = f"{variant} {family} edges", integer_edges(variant, family)
        about = "Each integer takes each value at which a width or a sign shows."
        yield "O64-INT64", words, about, built(meaning), meaning
        rule = "O64-FREQ-SL" if variant.startswith("sl") else "O64-FREQ"
        meaning = frequency_edges(variant, family)
        yield rule, words, "Each frequency takes each kind of value.", built(meaning), meaning
    for family, phase in product(FAMILIES, range(5)):
        meaning = document(VARIANTS[phase * 2 % 8], family, [{}], phase)
        about = f"A {family.upper()} file of phase {phase}."
        yield "O64-HEADER", f"{family} phase-{phase}", about, built(meaning), meaning
    for family, (clause, name) in product(FAMILIES, _NAMES.items()):
        meaning = document("key", family, [{"name": name}, {}])
        about = (
            "A name of more than 2^16 bytes."
            if clause == "long"
            else "A name with every byte but 0."
        )
        yield "O64-NAME-BYTES", f"{family} {clause}", about, built(meaning), meaning
    for variant in variants_of("call"):
        flags = [1, 2, 2**8, 2**16, 2**24, -(2**31), 0]
        calls = [{"entry": 1, "exit": 1 + bool(each), "in_out_same": bool(each)} for each in flags]
        file = built_and_opened(meaning := one_unit(variant, call=calls))
        for at, flag in zip(file.valid.regions["call"][0].offsets, flags, strict=True):
            file = file.record("call", at, in_out_same=flag, reserved=-1)
        about = "Any bit of in_out_same makes it true, and no bit of the next field."
        yield "O64-CALL", f"{variant} flags", about, file.data, meaning


def _ends() -> Files:
    """Each kind of region ends the file. Most damaged files are made from these."""
    for table in TABLES:
        for variant in variants_of(table):
            file = _spaced(meaning := three_by_three(variant, table))
            for kind in [table, *[f"{table}_lengths"] * (table in SWITCHES)]:
                about = f"The last PU's {kind} table ends the file."
                data = moved(file, kind, 2, file.size).data
                yield TABLE_RULES[table], f"{variant} {kind} last", about, data, meaning
    for variant, family in EVERY_VARIANT:
        words = f"{variant} {family}"
        file = _spaced(meaning := document(variant, family, [{"name": n} for n in POSITIONS]))
        yield "O64-PU-BOUNDS", f"{words} last", "A PU header ends the file.", file.data, meaning
        about = "The string table ends the file, and its last byte is in no name."
        data = moved(file, "strings", 0, file.size).data
        yield "O64-STRING-BOUNDS", f"{words} last", about, data, meaning
        meaning = document(variant, family, [])
        yield "O64-NO-UNITS", words, "The header is the whole file.", built(meaning)[:48], meaning
    for family in FAMILIES:
        meaning = document("key", family, [{"name": name} for name in ("", "f", "", "")])
        about = "Names touch in reverse order, and empty ones begin and end the string table."
        data = relaid(meaning, ofs_profile=0, base=0, gap=b"", end=b"")
        yield "O64-NAME-OVERLAP", f"{family} touching", about, data, meaning
        file = built_and_opened(meaning := document("key", family, []))
        data = file.raw(48, b"abc").header(ofs_strings=48, len_strings=3).data
        yield "O64-NO-UNITS", f"{family} strings", "Strings, but no PU.", data, meaning


def _spaced(meaning: Json) -> Surgery:
    """Zeros around a region, and letters around a name, pass for more of the same."""
    data = relaid(meaning, ofs_profile=0, base=0, gap=bytes(9), end=b"", name_gap=b"x")
    return opened(data, meaning["variant"])


def _sizes() -> Files:
    for variant, family in product(("loongson", "sl-be"), FAMILIES):
        meaning = distinct(variant, family)
        about = "All regions touch, up to the file's last byte."
        data = relaid(meaning, ofs_profile=0, base=0, gap=b"", end=b"")
        yield "O64-OVERLAP", f"{variant} {family} touching", about, data, meaning
        about = "Every offset and the size of the string table need more than 16 bits."
        base = 0 if family == "cg" else 2 * _FAR + 1
        padding = b"x" * _FAR
        data = relaid(meaning, ofs_profile=base // 2, base=base, gap=b"", end=b"", name_gap=padding)
        yield "O64-FREE-LAYOUT", f"{variant} {family} far", about, data, meaning
    for variant in ("key", "nokey-be", "sl", "loongson"):
        meaning = distinct(variant, "cg")
        meaning["units"][1]["tables"]["stride"] = []
        file = built_and_opened(meaning)
        kinds = [table for name, table in file.valid.kinds.items() if name != "stride"]
        offsets = {table.offset_field: file.span(table.name, 1).start - 7 for table in kinds}
        about = "One PU has strides and the base 0, and another has no strides and the base 7."
        data = file.pu(1, ofs_data=7, **offsets).data
        yield "O64-TABLE-BASE", f"{variant} cg mixed", about, data, meaning
    for table in TABLES:
        variant, numbers = variants_of(table)[0], count(1)
        records = [record(table, numbers, site) for site in range(257)]
        records[1:2] = [{"targets": list(range(257))}] if table in SWITCHES else records[1:2]
        meaning = one_unit(variant, family_of(table), **{table: records})
        yield TABLE_RULES[table], f"{table} many", "257 records.", built(meaning), meaning
    meaning = one_unit("nokey", "cg", edge=[{"edge": at % 7} for at in range(2**16 + 1)])
    yield TABLE_RULES["edge"], "count-past-16-bits", "2^16+1 records.", built(meaning), meaning
    meaning = document("nokey", "cg", [{"name": str(-at), "checksum": at} for at in range(257)])
    yield "O64-PU-ORDER", "many", "257 PUs.", built(meaning), meaning


def _ignored() -> Files:
    for variant, family in EVERY_VARIANT:
        words, numbers = f"{variant} {family}", count(1)
        tables = {name: [record(name, numbers, 0)] for name in table_names(variant, family)}
        if "value" in tables:
            pairs = [{"value": str(at), "freq": at} for at in range(10)]
            tables["value"] = [{"exe_counter": 1, "values": pairs[:used]} for used in range(10)]
        file = built_and_opened(meaning := document(variant, family, [{"tables": tables}, {}]))
        about = "Garbage bytes are 7F, and so are the frequencies of unused slots."
        yield "O64-GARBAGE", words, about, _with_garbage(file).data, meaning

        kinds = file.valid.kinds.values()
        used = {"checksum", "ofs_name", "ofs_data"}
        used |= {"num_nodes", "address"} if family == "whirl" else {"instr_exec_count"}
        used |= {name for table in kinds for name in (table.offset_field, table.count_field)}
        unused = [name for name in file.valid.variant.pu_header.fields if name not in used]
        data = file.pu(0, **dict.fromkeys(unused, 1)).pu(1, **dict.fromkeys(unused, -1)).data
        about = "Each field that the family does not use is 1 in one PU, and all ones in the other."
        yield "O64-FAMILY", words, about, data, meaning

        for clause, place, offset in [
            ("inside", "inside the PU headers", file.span("pus").start + 1),
            ("outside", "outside the file", 2**32 - 1),
        ]:
            offsets = {table.offset_field: offset for table in kinds}
            data = file.pu(1, ofs_data=0, **offsets).data
            about = f"Every table of one PU is empty, and starts {place}."
            yield "O64-EMPTY-REGION", f"{words} {clause}", about, data, meaning
    for family in FAMILIES:
        file = built_and_opened(meaning := document("key", family, []))
        about = "No PUs and no strings, at offsets inside the file header."
        data = file.header(ofs_pus=8, ofs_strings=9).data
        yield "O64-EMPTY-REGION", f"{family} no-units", about, data, meaning


def _with_garbage(file: Surgery) -> Surgery:
    spans = [span for _, span in garbage(file.valid)]
    for _, used, at in file.valid.locations("value"):
        freqs = file.field("value_record", "freqs")
        spans.append(range(at + freqs.offset + 8 * used, at + freqs.offset + freqs.size))
    for span in spans:
        file = file.raw(span.start, b"\x7f" * len(span))
    return file
