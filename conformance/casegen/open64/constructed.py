"""Valid files built from documents, to show what no capture does."""

from collections.abc import Iterator

from casegen.builder import Cases
from casegen.open64.documents import distinct, document, extreme, invoked, one_unit
from casegen.open64.files import built, built_and_opened, relaid
from casegen.open64.rules import identifier_rules, reader_rules, writer_rules
from profspec.open64.codec.check_written import garbage
from profspec.open64.variants import all_variants
from profspec.values.scalars import Json

_FAMILIES = ("whirl", "cg")


def add(cases: Cases) -> None:
    written = []
    for name, about, meaning, rules in [*_every_field(), *_meanings()]:
        rules = [*rules, *reader_rules(meaning)]
        points = _points(meaning) if name.startswith("distinct-") else []
        data = built(meaning)
        case = cases.add(
            "decode", f"valid/{name}", about, rules, data, expected=meaning, points=points
        )
        cases.also_written(case, writer_rules(meaning))
        written.append(meaning)
    for name, about, data, meaning, rules in [*_layouts(), *_ignored_bytes()]:
        rules = [*rules, *reader_rules(meaning)]
        case = cases.add("decode", f"valid/{name}", about, rules, data, expected=meaning)
        if meaning not in written:
            about = "The document of the decode case with this name."
            cases.also_written(case, writer_rules(meaning), about=about)
            written.append(meaning)
    _identities(cases)


def _points(meaning: Json) -> list[str]:
    """What a document with a different number in every field shows."""
    variant = meaning["variant"]
    rules = ["O64-PU-FIELDS", "O64-BYTE-ORDER"] if variant.endswith("-be") else ["O64-PU-FIELDS"]
    return [f"{rule} decode {variant} {meaning['family']}" for rule in rules]


def _every_field() -> Iterator[tuple[str, str, Json, list[str]]]:
    for variant in all_variants():
        for family in _FAMILIES:
            about = "Every table, with a different number in every field."
            rules = ["O64-FAMILY", "O64-TABLE-BASE", "O64-PU-ORDER"]
            yield f"distinct-{family}-{variant}", about, distinct(variant, family), rules
    for variant in ("key", "loongson", "nokey-be", "sl"):
        for family in _FAMILIES:
            about = "Integers that use every bit of their fields."
            yield f"extreme-{family}-{variant}", about, extreme(variant, family), []


def _meanings() -> Iterator[tuple[str, str, Json, list[str]]]:
    def named(*names: Json) -> Json:
        return document("key", "whirl", [{"name": n, "checksum": i} for i, n in enumerate(names)])

    types = [{"type": "guess", "value": 7}, *({"type": t} for t in ("unknown", "uninit", "error"))]
    odd = [{"type": "unknown", "value": 5}, {"type": "error", "value": -1}]
    not_finite = [{"type": "exact", "value": text} for text in ("NaN", "Infinity", "-Infinity")]
    reals = [0.5, 2.0**-149, 2.0**127, -4, {"type": "guess", "value": 0.10000000149011612}]
    for variant, rule in (("key", "O64-FREQ"), ("sl", "O64-FREQ-SL")):
        about = "Every type of frequency, and values that their types do not suggest."
        yield f"frequency-types-{variant}", about, invoked(variant, 0, *types, *odd), [rule]
    about = "Fractional, tiny, huge and negative counts."
    yield "frequency-reals", about, invoked("key", *reals), ["O64-FREQ"]
    about = "NaN and the infinities are kept."
    yield "frequency-not-finite", about, invoked("key", *not_finite), ["O64-FREQ"]
    about = "SL counts up to 2^32-1, whose bias wraps."
    counts = [2**24 + 1, 2**31 + 1, 2**32 - 4, 2**32 - 3, 2**32 - 1]
    wrapping = invoked("sl", *counts, {"type": "guess", "value": 2**32 - 1})
    yield "frequency-sl-wraps", about, wrapping, ["O64-FREQ-SL"]

    about = "Names that are not UTF-8."
    yield "name-not-utf8", about, named({"hex": "e92e632fff"}, {"hex": "c0af"}), ["O64-NAME-BYTES"]
    kinds = "Empty names, spaces, quotes, control characters and a byte-order mark"
    names = ["", " a.c/f ", 'q"\\\n\x1b[0m', "\ufeffe\u0301\U0001f600", ""]
    yield "name-unusual", f"{kinds} stay as they are.", named(*names), ["O64-NAME-BYTES"]
    yield "name-long", "A name of 5,000 bytes.", named("d/" * 2499 + "fn"), ["O64-NAME-BYTES"]
    about = "PUs keep the order of their headers, equal names included."
    yield "unit-order", about, named("z.c/z", "a.c/a", "z.c/z"), ["O64-PU-ORDER"]
    about = "The checksum and the size are signed, and the checksum is not verified."
    unit = {"checksum": -(2**31), "size": -2, "address": "0x80000000"}
    yield "unit-negative", about, document("key", "whirl", [unit]), ["O64-PU-FIELDS"]
    about = "The total of a CG unit's value hits is unsigned, and is not recomputed."
    unit = {"instr_exec_count": 2**32 - 1}
    yield "unit-exec-count", about, document("key", "cg", [unit], 4), ["O64-PU-FIELDS"]
    about = "The phase does not decide the family."
    yield "phase-4-whirl", about, document("key", "whirl", [{}], 4), ["O64-HEADER"]


def _layouts() -> Iterator[tuple[str, str, bytes, Json, list[str]]]:
    whirl, cg = distinct("key", "whirl"), distinct("loongson", "cg")
    about = "Regions in reverse order, unaligned, with bytes between and after them."
    for meaning in (whirl, cg):
        data = relaid(meaning, ofs_profile=0, base=0, gap=b"\xaa\xbb\xcc", end=b"trailing")
        yield f"layout-scattered-{meaning['family']}", about, data, meaning, ["O64-FREE-LAYOUT"]
    about = "Regions in reverse order that touch, up to the last byte of the file."
    data = relaid(whirl, ofs_profile=48, base=48, gap=b"", end=b"")
    yield "layout-packed", about, data, whirl, ["O64-FREE-LAYOUT"]

    about = "A table that ends with the file."
    file = built_and_opened(whirl)
    span = file.span("invoke")
    longer = file.raw(file.size, file.data[span.start : span.stop])
    data = longer.pu(0, ofs_invokes=file.size - file.base(0)).data
    yield "layout-table-last", about, data, whirl, ["O64-FREE-LAYOUT"]

    about = "A CG file that lacks the byte after its last table loses nothing, and is valid."
    yield "layout-cg-table-last", about, built(cg)[:-1], cg, ["O64-FREE-LAYOUT", "O64-CG-END"]

    cg = distinct("loongson", "cg")
    for unit in cg["units"]:
        unit["tables"]["stride"] = []
    about = "Tables count from the profile offset plus the PU's own, neither of them usual."
    for meaning in (whirl, cg):
        data = relaid(meaning, ofs_profile=56, base=80, gap=b"", end=b"\0")
        yield f"layout-base-{meaning['family']}", about, data, meaning, ["O64-TABLE-BASE"]


def _ignored_bytes() -> Iterator[tuple[str, str, bytes, Json, list[str]]]:
    others = {"whirl": ("edges", "cg_values", "strides"), "cg": ("invokes", "switches", "icalls")}
    for family in _FAMILIES:
        file = built_and_opened(meaning := distinct("loongson", family))
        for _, span in garbage(file.valid):
            file = file.raw(span.start, b"\xff" * len(span))
        yield f"garbage-{family}", "Every garbage byte is FF.", file.data, meaning, ["O64-GARBAGE"]

        file = built_and_opened(meaning := distinct("key", family))
        data = file.pu(0, **{f"num_{name}": 2**32 - 1 for name in others[family]}).data
        about = "The counts of the other family's tables are not looked at."
        yield f"other-family-{family}", about, data, meaning, ["O64-FAMILY"]

        file = built_and_opened(meaning := one_unit("loongson", family))
        offsets = ["ofs_data", *(table.offset_field for table in file.valid.kinds.values())]
        data = file.pu(0, **dict.fromkeys(offsets, 2**32 - 1)).data
        about = "Empty tables whose offsets lie far outside the file."
        yield f"empty-tables-{family}", about, data, meaning, ["O64-EMPTY-REGION"]

    file = built_and_opened(meaning := document("key", "whirl", []))
    data = file.header(ofs_profile=9999, ofs_pus=2**32 - 1, ofs_strings=2**31).data
    about = "No PUs and no strings, at offsets outside the file."
    yield "empty-file-offsets", about, data, meaning, ["O64-EMPTY-REGION"]

    file = built_and_opened(meaning := one_unit("key", value=[{"exe_counter": 1, "values": []}]))
    freqs = file.field("value_record", "freqs")
    data = file.raw(file.span("value").start + freqs.offset, b"\x7f" * freqs.size).data
    about = "Unused value slots whose frequencies have no valid type."
    yield "garbage-unused-slots", about, data, meaning, ["O64-GARBAGE"]

    call = {"entry": 1, "exit": 2, "in_out_same": True}
    file = built_and_opened(meaning := one_unit("key", call=[call, call]))
    first, second = file.valid.regions["call"][0].offsets
    data = file.record("call", first, in_out_same=2**16).record("call", second, in_out_same=-1).data
    yield "call-flag-not-one", "Any non-zero in_out_same is true.", data, meaning, ["O64-CALL"]


def _identities(cases: Cases) -> None:
    for variant in ("nokey-be", "sl-be", "loongson-be", "sl"):
        case = cases[f"decode/valid/distinct-cg-{variant}"]
        about = "A variant and family that no capture has."
        cases.also_identified(case, identifier_rules(variant), about=about)

    def loongson(name: str, about: str, unit: int, **garbage: int) -> None:
        file = built_and_opened(document("loongson", "whirl", [{}] * (unit + 1))).pu(
            unit, **garbage
        )
        rules, expected = identifier_rules("loongson"), {"format": "open64", "variant": "loongson"}
        cases.add("identify", f"valid/{name}", about, rules, file.data, expected=expected)

    about = "Loongson garbage that happens to equal one marker"
    loongson("only-marker-444", f"{about}, 444.", 0, num_caches=444)
    loongson("only-marker-666", f"{about}, 666.", 0, ofs_caches=666)
    about = "Only the first PU header decides."
    loongson("markers-in-second", about, 1, num_caches=444, ofs_caches=666)
