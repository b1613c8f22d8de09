"""Constructed and damaged cases of the single records. Their bytes are packed here, by hand."""

from casegen.builder import Cases
from casegen.ghc.packing import (
    CENTRE,
    CENTRE_KEYS,
    STACK,
    STACK_KEYS,
    VARIANTS,
    distinct,
    document,
    pack,
    word_bits,
)
from profspec.values.scalars import Json

_CAF_WORDS = {
    "x86_64": [(0, False, False), (1, True, True), (99, True, True), (7 << 32, False, False)],
    "i386": [(0, False, False), (1, True, True), (1 << 24, True, True)],
    "s390x": [(0, False, False), (99, True, False), (1 << 32, True, True), (7, False, False)],
}
"""A word, whether it means a CAF, and whether the runtime sees one."""


def add(cases: Cases) -> None:
    for variant in VARIANTS:
        _cost_centre(cases, variant)
        _stack(cases, variant)
        _header(cases, variant)
    life = {"created": 3, "is_used": True, "last_used": 6}
    keys = {"info": "0x10", "ccs": "0x20", "biography": life}
    wide = document("ghc-header", "x86_64", word="0x10000000c0000006", **keys)
    given = {"document": wide, "options": {"heap_profile": "biography"}}
    name, about = "valid/header/converted", "The eras of a 64-bit header are written at 32 bits."
    narrow = document("ghc-header", "i386", word="0x40018006", **keys)
    cases.add("encode", name, about, "GHC-WRITE", variant="i386", input=given, expected=narrow)
    for variant, words in _CAF_WORDS.items():
        for word, is_caf, is_seen in words:
            values = [1, 2, 3, 4, 5, 6, word, 8]
            keys = _keys(CENTRE_KEYS, values) | {"is_caf": is_caf, "runtime_sees_caf": is_seen}
            name = f"valid/cost-centre/caf-{word:x}-{variant}"
            about, data = f"`is_caf_word` is {word:#x}.", pack(variant, CENTRE, *values)
            expected = document("ghc-cost-centre", variant, **keys)
            case = cases.add(
                "decode", name, about, "GHC-CAF GHC-CAF-RUNTIME", data, expected=expected
            )
            cases.also_written(case, "GHC-WRITE")


def _keys(names: str, values: list[int]) -> Json:
    return {name: str(value) for name, value in zip(names.split(), values, strict=True)}


def _distinct_fields(cases: Cases, stem: str, rules: str, data: bytes, expected: Json) -> None:
    """Read and write a record, and refuse it with a wrong size or with too large a number."""
    variant, about = expected["variant"], "Every field differs, and has its top bit set."
    case = cases.add("decode", f"valid/{stem}-{variant}", about, rules, data, expected=expected)
    cases.also_written(case, "GHC-WRITE")
    about = "The last byte is cut."
    cases.damaged(case, f"invalid/{stem}-short-{variant}", about, "GHC-RECORD-SIZE", data[:-1])
    about = "A byte is added."
    cases.damaged(case, f"invalid/{stem}-long-{variant}", about, "GHC-RECORD-SIZE", data + b"\0")
    if variant != "i386":
        return
    kind, rule = stem.partition("/")[0], "GHC-WRITE-RANGE"
    key = {"cost-centre": "time_ticks", "stack": "depth", "header": "info"}[kind]
    about, given = f"`{key}` needs 33 bits.", {"document": expected | {key: str(2**32)}}
    cases.add("encode", f"invalid/{stem}-wide", about, rule, input=given, rejected=rule)
    if "id" in expected:
        about = "`id` fits 32 bits only without a sign."
        given = {"document": expected | {"id": str(2**31)}}
        cases.add("encode", f"invalid/{kind}/id-wide", about, rule, input=given, rejected=rule)


def _cost_centre(cases: Cases, variant: str) -> None:
    values = distinct(variant, CENTRE)
    data = pack(variant, CENTRE, *values)
    keys = _keys(CENTRE_KEYS, values) | {"is_caf": True, "runtime_sees_caf": True}
    rules = "GHC-ARM-SIZE GHC-COST-CENTRE" if variant == "armhf" else "GHC-COST-CENTRE"
    expected = document("ghc-cost-centre", variant, **keys)
    _distinct_fields(cases, "cost-centre/distinct", rules, data, expected)
    parent = cases[f"decode/valid/cost-centre/distinct-{variant}"]
    if variant == "armhf":
        name, padded = "valid/cost-centre/padded-armhf", data + b"\xee" * 4
        about = "40 bytes, as C declares it, with garbage in the padding."
        cases.like(parent, name=name, about=about, rules="GHC-ARM-SIZE", data=padded)
    if variant == "i386":
        name, about = "invalid/cost-centre/padded-i386", "It has ARM's 40 bytes."
        cases.damaged(parent, name, about, "GHC-RECORD-SIZE", data + bytes(4))


def _stack(cases: Cases, variant: str) -> None:
    values = distinct(variant, STACK)
    data = pack(variant, STACK, *values) + (b"\xee" * 4 if variant == "armhf" else b"")
    expected = document("ghc-stack", variant, **_keys(STACK_KEYS, values))
    _distinct_fields(cases, "stack/distinct", "GHC-STACK", data, expected)


def _header(cases: Cases, variant: str) -> None:
    info, ccs, word, updatee = distinct(variant, "WWWW")
    pointers = document("ghc-header", variant, info=hex(info), ccs=hex(ccs))
    data, expected = pack(variant, "WWW", info, ccs, word), pointers | {"word": hex(word)}
    _distinct_fields(cases, "header/distinct", "GHC-HEADER", data, expected)
    data, expected = data + pack(variant, "W", updatee), pointers | {"updatee": hex(updatee)}
    _distinct_fields(cases, "header/frame", "GHC-UPDATE-FRAME", data, expected)

    def read_as(name: str, profile: str, rule: str, word: int, reading: Json) -> None:
        name, about = f"valid/header/{name}-{variant}", f"The word {word:#x}, read as {profile}."
        data, given = pack(variant, "WWW", info, ccs, word), {"options": {"heap_profile": profile}}
        expected = pointers | {"word": hex(word), profile: reading}
        case = cases.add("decode", name, about, rule, data, input=given, expected=expected)
        cases.also_written(case, "GHC-WRITE")

    top_bit, used, spare = 2**14, 0x6000C002, 0xA000C002
    if word_bits(variant) == 64:
        top_bit, used, spare = 2**29, 0x1800000060000002, 0xE800000060000002
    eras = {"created": top_bit + 1, "last_used": top_bit + 2}
    read_as("used", "biography", "GHC-WORD-BIOGRAPHY", used, eras | {"is_used": True})
    read_as("spare-bits", "biography", "GHC-WORD-BIOGRAPHY", spare, eras | {"is_used": False})
    marked, unmarked = {"set": "0x80402010", "mark": True}, {"set": "0x80402012", "mark": False}
    read_as("marked", "retainer", "GHC-WORD-RETAINER", 0x80402011, marked)
    read_as("unmarked", "retainer", "GHC-WORD-RETAINER", 0x80402012, unmarked)
    read_as("era", "era", "GHC-WORD-ERA", word, str(word))
