"""Constructed and damaged cases of the single records. Their bytes are packed here, by hand."""

import struct

from casegen.ghc.collect import VARIANTS, Cases, document
from profspec.values.scalars import Json

_STACK_KEYS = (
    *("id", "cost_centre", "parent", "index_table", "root", "depth", "scc_count", "selected"),
    *("time_ticks", "mem_alloc", "inherited_alloc", "inherited_ticks"),
)
_CENTRE_KEYS = ("id", "label", "module", "srcloc", "mem_alloc", "time_ticks", "is_caf_word", "link")
_CAF_WORDS = {
    "x86_64": [(0, False, False), (1, True, True), (99, True, True), (7 << 32, False, False)],
    "i386": [(0, False, False), (1, True, True), (1 << 24, True, True)],
    "s390x": [(0, False, False), (99, True, False), (1 << 32, True, True), (7, False, False)],
}
"""A word, whether it means a CAF, and whether the runtime sees one."""


def word_bits(variant: str) -> int:
    return 32 if variant in ("i386", "armhf") else 64


def pack(variant: str, codes: str, *values: int | bytes) -> bytes:
    """As `struct.pack` in the target's order, with `W` for a word and `w` for a signed one."""
    word = "I" if word_bits(variant) == 32 else "Q"
    codes = codes.replace("W", word).replace("w", word.lower())
    return struct.pack((">" if variant == "s390x" else "<") + codes, *values)


def distinct(variant: str, codes: str) -> list[int]:
    """A value for each field, with its top bit set and no two bytes alike."""
    sizes = [len(pack(variant, code, 0)) for code in codes]
    values = [int.from_bytes(range(0x82 + 8 * i, 0x82 + 8 * i + n)) for i, n in enumerate(sizes)]
    return [
        -(value >> 1) if code == "w" else value for code, value in zip(codes, values, strict=True)
    ]


def add(cases: Cases) -> None:
    for variant in VARIANTS:
        _cost_centre(cases, variant)
        _stack(cases, variant)
        _header(cases, variant)
    life = {"created": 3, "is_used": True, "last_used": 6}
    keys = {"info": "0x10", "ccs": "0x20", "biography": life}
    wide = document("header", "x86_64", word="0x10000000c0000006", **keys)
    cases.add(
        *("encode", "header", "i386", "valid/header/converted"),
        *("The eras of a 64-bit header are written at 32 bits.", "WRITE"),
        expected=document("header", "i386", word="0x40018006", **keys),
        input={"document": wide, "options": {"heap_profile": "biography"}},
    )
    for variant, words in _CAF_WORDS.items():
        for word, is_caf, is_seen in words:
            values = [1, 2, 3, 4, 5, 6, word, 8]
            views = {"is_caf": is_caf, "runtime_sees_caf": is_seen}
            case = cases.add(
                *("decode", "cost-centre", variant, f"valid/cost-centre/caf-{word:x}-{variant}"),
                *(
                    f"`is_caf_word` is {word:#x}.",
                    "CAF CAF-RUNTIME",
                    pack(variant, "wWWWQWWW", *values),
                ),
                document("cost-centre", variant, **_keys(_CENTRE_KEYS, values), **views),
            )
            cases.also_written(case)


def _keys(names: tuple[str, ...], values: list[int]) -> Json:
    return {name: str(value) for name, value in zip(names, values, strict=True)}


def _both_ways(
    cases: Cases, format: str, variant: str, name: str, rules: str, data: bytes, keys: Json
) -> None:
    about, expected = (
        "Every field differs, and has its top bit set.",
        document(format, variant, **keys),
    )
    case = cases.add(
        "decode", format, variant, f"valid/{format}/{name}-{variant}", about, rules, data, expected
    )
    cases.also_written(case)
    cases.damaged(
        case, f"{name}-short-{variant}", "The last byte is cut.", "RECORD-SIZE", data[:-1]
    )
    cases.damaged(case, f"{name}-long-{variant}", "A byte is added.", "RECORD-SIZE", data + b"\0")
    if variant == "i386":
        key = {"cost-centre": "time_ticks", "stack": "depth", "header": "info"}[format]
        about = f"`{key}` needs 33 bits."
        cases.refused(
            format, variant, f"{name}-wide", about, "WRITE-RANGE", keys | {key: str(2**32)}
        )
    if variant == "i386" and "id" in keys:
        about = "`id` fits 32 bits only without a sign."
        cases.refused(format, variant, "id-wide", about, "WRITE-RANGE", keys | {"id": str(2**31)})


def _cost_centre(cases: Cases, variant: str) -> None:
    values = distinct(variant, "wWWWQWWW")
    data = pack(variant, "wWWWQWWW", *values)
    keys = _keys(_CENTRE_KEYS, values) | {"is_caf": True, "runtime_sees_caf": True}
    rules = "ARM-SIZE COST-CENTRE" if variant == "armhf" else "COST-CENTRE"
    _both_ways(cases, "cost-centre", variant, "distinct", rules, data, keys)
    if variant == "armhf":
        cases.add(
            *("decode", "cost-centre", variant, "valid/cost-centre/padded-armhf"),
            *("40 bytes, as C declares it, with garbage in the padding.", "ARM-SIZE"),
            *(data + b"\xee" * 4, document("cost-centre", variant, **keys)),
        )
    if variant == "i386":
        parent = next(x for x in cases.stored if x.name.endswith("cost-centre/distinct-i386"))
        cases.damaged(
            parent, "padded-i386", "It has ARM's 40 bytes.", "RECORD-SIZE", data + bytes(4)
        )


def _stack(cases: Cases, variant: str) -> None:
    values = distinct(variant, "wWWWWWQWWQQW")
    data = pack(variant, "wWWWWWQWWQQW", *values) + b"\xee" * (4 if variant == "armhf" else 0)
    _both_ways(cases, "stack", variant, "distinct", "STACK", data, _keys(_STACK_KEYS, values))


def _header(cases: Cases, variant: str) -> None:
    info, ccs, word, updatee = distinct(variant, "WWWW")
    pointers = {"info": hex(info), "ccs": hex(ccs)}
    data = pack(variant, "WWWW", info, ccs, word, updatee)
    keys = pointers | {"word": hex(word)}
    _both_ways(
        cases, "header", variant, "distinct", "HEADER", pack(variant, "WWW", info, ccs, word), keys
    )
    _both_ways(
        cases,
        "header",
        variant,
        "frame",
        "UPDATE-FRAME",
        data,
        pointers | {"updatee": hex(updatee)},
    )
    is_wide = word_bits(variant) == 64
    eras = (
        {"created": 2**29 + 1, "last_used": 2**29 + 2}
        if is_wide
        else {"created": 2**14 + 1, "last_used": 2**14 + 2}
    )
    for name, profile, value, view in (
        (
            "used",
            "biography",
            0x1800000060000002 if is_wide else 0x6000C002,
            eras | {"is_used": True},
        ),
        (
            "spare-bits",
            "biography",
            0xE800000060000002 if is_wide else 0xA000C002,
            eras | {"is_used": False},
        ),
        ("marked", "retainer", 0x80402011, {"set": "0x80402010", "mark": True}),
        ("unmarked", "retainer", 0x80402012, {"set": "0x80402012", "mark": False}),
        ("era", "era", word, str(word)),
    ):
        case = cases.add(
            *("decode", "header", variant, f"valid/header/{name}-{variant}"),
            *(f"The word {value:#x}, read as {profile}.", f"WORD-{profile.upper()}"),
            pack(variant, "WWW", info, ccs, value),
            document("header", variant, **pointers, word=hex(value), **{profile: view}),
            input={"options": {"heap_profile": profile}},
        )
        cases.also_written(case)
