"""Valid files with one named change each, which a reader must reject."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from casegen.builder import Cases
from casegen.open64.surgery import Surgery
from profspec.open64.check import read_arrays

_MOST = 2**32 - 1
Fresh = Callable[[], Surgery]
"""Gives the parent, unchanged, each time."""


class Damage(NamedTuple):
    name: str
    rule: str
    about: str
    surgery: Surgery
    parts: str = ""
    """The tables that a reader must look at to see the damage, with spaces between."""


def add(cases: Cases) -> None:
    for parent_name, makers in {
        "decode/valid/distinct-whirl-key": [
            _header,
            _placement,
            _names,
            _tables,
            _switches,
            _records,
        ],
        "decode/valid/distinct-cg-nokey": [_nokey_cg],
        "decode/valid/unit-order": [_three_names],
        "decode/valid/distinct-cg-loongson": [_cg_only, _tables],
        "decode/valid/distinct-whirl-nokey": [_basics],
        "decode/valid/distinct-whirl-sl": [_basics],
        "decode/valid/distinct-whirl-key-be": [_basics],
        "identify/valid/distinct-cg-sl": [_unidentifiable],
    }.items():
        parent = cases[parent_name]
        fresh = partial(Surgery, read_arrays(cases.bytes_of(parent), parent.variant))
        for name, rule, about, surgery, parts in (each for make in makers for each in make(fresh)):
            data = surgery.result()
            cases.damaged(parent, f"invalid/{name}", about, rule, data, parts=parts.split())


def _header(fresh: Fresh) -> Iterator[Damage]:
    for size in (0, 3, 47):
        about = f"The file is cut to {size} bytes."
        yield Damage(f"cut-to-{size}", "O64-HEADER-SIZE", about, fresh().cut(size))
    for at in (0, 3, 4):
        yield Damage(f"magic-byte-{at}", "O64-MAGIC", f"Byte {at} is wrong.", fresh().raw(at, b"X"))
    for version in (1, 3, 2**16 + 2):
        about = f"The version is {version}."
        yield Damage(f"version-{version}", "O64-VERSION", about, fresh().header(version=version))
    about = "The version is 2 in the other byte order."
    yield Damage("version-swapped", "O64-VERSION", about, fresh().header(version=2 << 24))
    for size in (0, 148, 160):
        about, surgery = f"The PU header size is {size}.", fresh().header(len_pu_header=size)
        yield Damage(f"pu-header-size-{size}", "O64-PU-HEADER-SIZE", about, surgery)
    for name, phase in (("5", 5), ("negative", -1), ("huge", 100_000_000)):
        yield Damage(
            f"phase-{name}", "O64-PHASE", f"The phase is {phase}.", fresh().header(phase=phase)
        )


def _placement(fresh: Fresh) -> Iterator[Damage]:
    file = fresh()
    pus, strings = file.span("pus"), file.span("strings")
    for name, about, fields in [
        ("count-max", "There are 2^32-1 PUs.", {"num_pus": _MOST}),
        ("count-wraps", "The array's size is right only modulo 2^32.", {"num_pus": 2**29 + 2}),
        (
            "one-past",
            "The array ends one byte after the file.",
            {"ofs_pus": file.size - len(pus) + 1},
        ),
        ("offset-max", "The array is at 2^32-1.", {"ofs_pus": _MOST}),
    ]:
        yield Damage(f"pus-{name}", "O64-PU-BOUNDS", about, fresh().header(**fields))
    rule = "O64-STRING-BOUNDS"
    yield Damage("strings-cut", rule, "The last byte is cut off.", fresh().cut(file.size - 1))
    for name, about, fields in [
        ("size-max", "The string table has 2^32-1 bytes.", {"len_strings": _MOST}),
        ("one-past", "The string table is one byte too long.", {"len_strings": len(strings) + 1}),
        ("offset-max", "The string table is at 2^32-1.", {"ofs_strings": _MOST}),
    ]:
        yield Damage(f"strings-{name}", rule, about, fresh().header(**fields))

    base, rule = file.base(0), "O64-TABLE-BOUNDS"
    for name, about, fields in [
        ("count-wraps", "The size is right only modulo 2^32.", {"num_invokes": 2**29 + 1}),
        (
            "one-past",
            "A table ends one byte after the file.",
            {"ofs_invokes": file.size - base - 7},
        ),
    ]:
        yield Damage(f"table-{name}", rule, about, fresh().pu(0, **fields), "invoke")
    about = "The base plus the offset is right only modulo 2^32."
    surgery = fresh().pu(1, ofs_invokes=-file.base(1) + file.span("invoke").start)
    yield Damage("table-offset-wraps", rule, about, surgery, "invoke")
    about = "A PU's base is right only modulo 2^32."
    surgery = (
        fresh().header(ofs_profile=_MOST).pu(0, ofs_data=base + 1).pu(1, ofs_data=file.base(1) + 1)
    )
    yield Damage("table-base-wraps", rule, about, surgery, "invoke")
    about = "A PU's offset would be right if it were signed."
    surgery = (
        fresh()
        .header(ofs_profile=base + 8)
        .pu(0, ofs_data=-8)
        .pu(1, ofs_data=file.base(1) - base - 8)
    )
    yield Damage("table-base-negative", rule, about, surgery, "invoke")

    rule = "O64-OVERLAP"
    about = "Two PUs have the same invoke record."
    surgery = fresh().pu(0, ofs_invokes=file.span("invoke", 1).start - base)
    yield Damage("overlap-shared-table", rule, about, surgery, "invoke")
    about = "A table lies in the PU header array, on bytes that make a valid record."
    at = pus.start + file.field("pu_header", "num_invokes").offset
    yield Damage("overlap-pu-headers", rule, about, fresh().pu(0, ofs_invokes=at - base), "invoke")
    about = "The invoke table runs one record into the branch table."
    yield Damage("overlap-next-table", rule, about, fresh().pu(1, num_invokes=3), "invoke branch")
    about = "The string table starts on the last byte of the PU header array."
    surgery = fresh().header(ofs_strings=strings.start - 1, len_strings=len(strings) + 1)
    yield Damage("overlap-one-byte", rule, about, surgery)
    about = "The string table lies in the file header."
    surgery = fresh().header(ofs_strings=0, len_strings=16)
    yield Damage("overlap-file-header", rule, about, surgery)


def _names(fresh: Fresh) -> Iterator[Damage]:
    size = len(fresh().span("strings"))
    for name, index in (("at-end", size), ("max", _MOST)):
        about = f"A name is at index {index} of {size} bytes."
        yield Damage(f"name-{name}", "O64-NAME-BOUNDS", about, fresh().pu(1, ofs_name=index))
    about = "The last terminator is just outside the string table."
    yield Damage(
        "name-unterminated", "O64-NAME-BOUNDS", about, fresh().header(len_strings=size - 1)
    )
    about = "The string table is empty."
    yield Damage("name-no-strings", "O64-NAME-BOUNDS", about, fresh().header(len_strings=0))
    terminator = len(fresh().file.names()[0])
    for name, index in (("shared", 0), ("suffix", 2), ("terminator", terminator)):
        about = f"The second name starts at byte {index} of the first."
        yield Damage(f"name-{name}", "O64-NAME-OVERLAP", about, fresh().pu(1, ofs_name=index))


def _tables(fresh: Fresh) -> Iterator[Damage]:
    for table in fresh().file.kinds.values():
        name, part = table.name.replace("_", "-"), table.name.removesuffix("_lengths")
        about = f"The last PU's {table.name} table is at 2^31."
        surgery = fresh().pu(1, **{table.offset_field: 2**31})
        yield Damage(f"{name}-outside", "O64-TABLE-BOUNDS", about, surgery, part)
        if not table.lengths:
            about = f"Each PU's {table.name} table has 2^32-1 entries."
            surgery = (
                fresh().pu(0, **{table.count_field: _MOST}).pu(1, **{table.count_field: _MOST})
            )
            yield Damage(f"{name}-count-max", "O64-TABLE-BOUNDS", about, surgery, part)


def _switches(fresh: Fresh) -> Iterator[Damage]:
    for table in ("switch", "compgoto"):
        lengths = fresh().span(f"{table}_lengths")
        for name, rule, length in [
            ("zero", "O64-SWITCH-LENGTH", 0),
            ("negative", "O64-SWITCH-LENGTH", -1),
            ("max", "O64-TABLE-BOUNDS", 2**31 - 1),
        ]:
            surgery = fresh().record("switch_length", lengths.stop - 4, num_targets=length)
            about = f"The last {table} of the first PU has length {length}."
            yield Damage(f"{table}-length-{name}", rule, about, surgery, table)
    about = "One PU's switch frequencies lie on its compgoto frequencies."
    surgery = fresh().pu(0, ofs_switches=fresh().span("compgoto").start - fresh().base(0))
    yield Damage("overlap-switch-frequencies", "O64-OVERLAP", about, surgery, "switch compgoto")


def _records(fresh: Fresh) -> Iterator[Damage]:
    file = fresh()
    for name, kind in (("2", 2), ("minus-4", -4), ("high-bits", 2**16 + 1)):
        surgery = fresh().record("freq", file.span("invoke").start, type=kind)
        about = f"A frequency has type {kind}."
        yield Damage(f"frequency-type-{name}", "O64-FREQ-TYPE", about, surgery, "invoke")
    for table in ("switch", "loop"):
        surgery = fresh().record("freq", file.span(table, 1).stop - 8, type=2)
        about = f"The very last frequency of the {table} tables has type 2."
        yield Damage(f"frequency-type-in-{table}", "O64-FREQ-TYPE", about, surgery, table)
    values = file.span("value").start
    second = values + file.file.variant.layouts.types["value_record"].size
    at = second + file.field("value_record", "freqs").offset + 9 * 8
    about = "The last used slot of a full value record has type 2."
    yield Damage(
        "frequency-type-in-value",
        "O64-FREQ-TYPE",
        about,
        fresh().record("freq", at, type=2),
        "value",
    )
    for name, used in (("11", 11), ("negative", -1), ("high-bits", 2**32 + 3)):
        surgery = fresh().record("value_record", values, num_used=used)
        about = f"A value record uses {used} slots."
        yield Damage(f"value-count-{name}", "O64-VALUE-COUNT", about, surgery, "value")


def _cg_only(fresh: Fresh) -> Iterator[Damage]:
    file = fresh()
    yield Damage(
        "cg-magic-byte-15", "O64-MAGIC", "The magic's last byte is not 0.", fresh().raw(15, b"f")
    )
    about = "The byte after the last table is cut off."
    yield Damage("cg-no-last-byte", "O64-CG-END", about, fresh().cut(file.size - 1), "cache")
    about = "A PU with stride records has base 8, and its offsets are less by 8."
    offsets = {t.offset_field: file.span(t.name).start - 8 for t in file.file.kinds.values()}
    yield Damage(
        "stride-base", "O64-STRIDE-BASE", about, fresh().pu(0, ofs_data=8, **offsets), "stride"
    )
    surgery = fresh().record("freq", file.span("edge").start, type=2)
    yield Damage(
        "frequency-type-in-edge",
        "O64-FREQ-TYPE",
        "An edge's frequency has type 2.",
        surgery,
        "edge",
    )


def _nokey_cg(fresh: Fresh) -> Iterator[Damage]:
    about, surgery = "The CG value table is at 2^31.", fresh().pu(1, ofs_values_nokey=2**31)
    yield Damage("nokey-cg-value-outside", "O64-TABLE-BOUNDS", about, surgery, "cg_value")


def _three_names(fresh: Fresh) -> Iterator[Damage]:
    about = "Of three PUs, the first and the last, whose names are equal, share one string."
    yield Damage("name-pooled", "O64-NAME-OVERLAP", about, fresh().pu(2, ofs_name=0))


def _basics(fresh: Fresh) -> Iterator[Damage]:
    file = fresh()
    variant = file.file.variant
    about = "The version is 3."
    yield Damage(f"{variant.name}-version-3", "O64-VERSION", about, fresh().header(version=3))
    size = 128 if variant.pu_header.size == 152 else 152
    about, surgery = f"The PU header size is {size}.", fresh().header(len_pu_header=size)
    yield Damage(f"{variant.name}-pu-header-size", "O64-PU-HEADER-SIZE", about, surgery)
    about = "The last byte is cut off."
    yield Damage(f"{variant.name}-cut", "O64-STRING-BOUNDS", about, fresh().cut(file.size - 1))
    if variant.is_sl:
        surgery = fresh().record("value_record", file.span("value").start, num_used=11)
        about = "A value record uses 11 slots."
        yield Damage("sl-value-count-11", "O64-VALUE-COUNT", about, surgery, "value")


def _unidentifiable(fresh: Fresh) -> Iterator[Damage]:
    yield Damage("empty", "ID-UNKNOWN", "The file is empty.", fresh().cut(0))
    yield Damage("magic", "ID-UNKNOWN", "The header is all FE.", fresh().raw(0, b"\xfe" * 48))
    about, surgery = "Only the version is left of the header.", fresh().raw(0, b"\xfe" * 48)
    yield Damage("version-alone", "ID-UNKNOWN", about, surgery.header(version=2))
    yield Damage("version-3", "O64-VERSION", "The version is 3.", fresh().header(version=3))
    about = "The PU header size is no variant's."
    yield Damage("pu-header-size", "O64-PU-HEADER-SIZE", about, fresh().header(len_pu_header=144))
