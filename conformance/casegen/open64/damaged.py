"""Valid files with one named change each, which a reader must reject.

Each function here is given a parent's file, and yields a name, a rule, a description and the
changed file. After those come the tables that a reader must look at to see the damage, if any.
"""

from collections.abc import Iterator

from casegen.builder import Cases
from casegen.open64.files import opened
from profspec.open64.testing.surgery import Surgery

_MOST = 2**32 - 1
Damages = Iterator[tuple[str, str, str, Surgery, *tuple[str, ...]]]


def add(cases: Cases) -> None:
    in_whirl = [_header, _bounds, _overlaps, _names, _tables, _switches, _records]
    for parent_name, makers in {
        "decode/valid/distinct-whirl-key": in_whirl,
        "decode/valid/distinct-cg-nokey": [_nokey_cg],
        "decode/valid/unit-order": [_three_names],
        "decode/valid/distinct-cg-loongson": [_cg_only, _tables],
        "decode/valid/distinct-whirl-nokey": [_basics],
        "decode/valid/distinct-whirl-sl": [_basics],
        "decode/valid/distinct-whirl-key-be": [_basics],
        "identify/valid/distinct-cg-sl": [_unidentifiable],
    }.items():
        parent = cases[parent_name]
        file = opened(cases.bytes_of(parent), parent.variant)
        for name, rule, about, changed, *parts in (each for make in makers for each in make(file)):
            cases.damaged(parent, f"invalid/{name}", about, rule, changed.data, parts=parts)


def _header(file: Surgery) -> Damages:
    for n in (0, 3, 47):
        yield f"cut-to-{n}", "O64-HEADER-SIZE", f"The file is cut to {n} bytes.", file.cut(n)
    for at in (0, 3, 4):
        yield f"magic-byte-{at}", "O64-MAGIC", f"Byte {at} is wrong.", file.raw(at, b"X")
    for n in (1, 3, 2**16 + 2):
        yield f"version-{n}", "O64-VERSION", f"The version is {n}.", file.header(version=n)
    about = "The version is 2 in the other byte order."
    yield "version-swapped", "O64-VERSION", about, file.header(version=2 << 24)
    for n in (0, 148, 160):
        about = f"The PU header size is {n}."
        yield f"pu-header-size-{n}", "O64-PU-HEADER-SIZE", about, file.header(len_pu_header=n)
    for name, phase in (("5", 5), ("negative", -1), ("huge", 100_000_000)):
        yield f"phase-{name}", "O64-PHASE", f"The phase is {phase}.", file.header(phase=phase)


def _bounds(file: Surgery) -> Damages:
    rule = "O64-PU-BOUNDS"
    yield "pus-count-max", rule, "There are 2^32-1 PUs.", file.header(num_pus=_MOST)
    about = "The array's size is right only modulo 2^32."
    yield "pus-count-wraps", rule, about, file.header(num_pus=2**29 + 2)
    about = "The array ends one byte after the file."
    yield "pus-one-past", rule, about, file.header(ofs_pus=file.size - len(file.span("pus")) + 1)
    yield "pus-offset-max", rule, "The array is at 2^32-1.", file.header(ofs_pus=_MOST)

    rule = "O64-STRING-BOUNDS"
    yield "strings-cut", rule, "The last byte is cut off.", file.cut(file.size - 1)
    for name, fault, fields in [
        ("size-max", "has 2^32-1 bytes", {"len_strings": _MOST}),
        ("one-past", "is one byte too long", {"len_strings": len(file.span("strings")) + 1}),
        ("offset-max", "is at 2^32-1", {"ofs_strings": _MOST}),
    ]:
        yield f"strings-{name}", rule, f"The string table {fault}.", file.header(**fields)

    rule, first, second = "O64-TABLE-BOUNDS", file.base(0), file.base(1)
    about = "The size is right only modulo 2^32."
    yield "table-count-wraps", rule, about, file.pu(0, num_invokes=2**29 + 1), "invoke"
    about = "A table ends one byte after the file."
    yield "table-one-past", rule, about, file.pu(0, ofs_invokes=file.size - first - 7), "invoke"
    about = "The base plus the offset is right only modulo 2^32."
    yield "table-offset-wraps", rule, about, file.pu(1, ofs_invokes=first - second), "invoke"
    changed = file.header(ofs_profile=_MOST).pu(0, ofs_data=first + 1).pu(1, ofs_data=second + 1)
    yield "table-base-wraps", rule, "A PU's base is right only modulo 2^32.", changed, "invoke"
    about, base = "A PU's offset would be right if it were signed.", first + 8
    changed = file.header(ofs_profile=base).pu(0, ofs_data=-8).pu(1, ofs_data=second - base)
    yield "table-base-negative", rule, about, changed, "invoke"


def _overlaps(file: Surgery) -> Damages:
    rule, base, strings = "O64-OVERLAP", file.base(0), file.span("strings")
    changed = file.pu(0, ofs_invokes=file.span("invoke", 1).start - base)
    yield "overlap-shared-table", rule, "Two PUs have the same invoke record.", changed, "invoke"
    about = "A table lies in the PU header array, on bytes that make a valid record."
    at = file.span("pus").start + file.field("pu_header", "num_invokes").offset
    yield "overlap-pu-headers", rule, about, file.pu(0, ofs_invokes=at - base), "invoke"
    about = "The invoke table runs one record into the branch table."
    yield "overlap-next-table", rule, about, file.pu(1, num_invokes=3), "invoke", "branch"
    about = "The string table starts on the last byte of the PU header array."
    changed = file.header(ofs_strings=strings.start - 1, len_strings=len(strings) + 1)
    yield "overlap-one-byte", rule, about, changed
    about = "The string table lies in the file header."
    yield "overlap-file-header", rule, about, file.header(ofs_strings=0, len_strings=16)


def _names(file: Surgery) -> Damages:
    rule, size = "O64-NAME-BOUNDS", len(file.span("strings"))
    for name, index in (("at-end", size), ("max", _MOST)):
        about = f"A name is at index {index} of {size} bytes."
        yield f"name-{name}", rule, about, file.pu(1, ofs_name=index)
    about = "The last terminator is just outside the string table."
    yield "name-unterminated", rule, about, file.header(len_strings=size - 1)
    yield "name-no-strings", rule, "The string table is empty.", file.header(len_strings=0)
    for name, index in (("shared", 0), ("suffix", 2), ("terminator", len(file.valid.pu(0).name))):
        about = f"The second name starts at byte {index} of the first."
        yield f"name-{name}", "O64-NAME-OVERLAP", about, file.pu(1, ofs_name=index)


def _tables(file: Surgery) -> Damages:
    for table in file.valid.kinds.values():
        name, part = table.name.replace("_", "-"), table.name.removesuffix("_lengths")
        about, rule = f"The last PU's {table.name} table is at 2^31.", "O64-TABLE-BOUNDS"
        yield f"{name}-outside", rule, about, file.pu(1, **{table.offset_field: 2**31}), part
        if not table.lengths:
            about = f"Each PU's {table.name} table has 2^32-1 entries."
            count = {table.count_field: _MOST}
            yield f"{name}-count-max", rule, about, file.pu(0, **count).pu(1, **count), part


def _switches(file: Surgery) -> Damages:
    for table in ("switch", "compgoto"):
        last = file.span(f"{table}_lengths").stop - 4
        for name, length in (("zero", 0), ("negative", -1), ("max", 2**31 - 1)):
            rule = "O64-SWITCH-LENGTH" if length < 1 else "O64-TABLE-BOUNDS"
            about = f"The last {table} of the first PU has length {length}."
            changed = file.record("switch_length", last, num_targets=length)
            yield f"{table}-length-{name}", rule, about, changed, table
    about = "One PU's switch frequencies lie on its compgoto frequencies."
    changed = file.pu(0, ofs_switches=file.span("compgoto").start - file.base(0))
    yield "overlap-switch-frequencies", "O64-OVERLAP", about, changed, "switch", "compgoto"


def _records(file: Surgery) -> Damages:
    rule = "O64-FREQ-TYPE"
    for name, kind in (("2", 2), ("minus-4", -4), ("high-bits", 2**16 + 1)):
        changed = file.record("freq", file.span("invoke").start, type=kind)
        yield f"frequency-type-{name}", rule, f"A frequency has type {kind}.", changed, "invoke"
    for table in ("switch", "loop"):
        about = f"The very last frequency of the {table} tables has type 2."
        changed = file.record("freq", file.span(table, 1).stop - 8, type=2)
        yield f"frequency-type-in-{table}", rule, about, changed, table
    first, _, third, *_ = file.valid.regions["value"][0].offsets
    about = "The last used slot of a full value record has type 2."
    yield "frequency-type-in-value", rule, about, file.record("freq", third - 8, type=2), "value"
    for name, used in (("11", 11), ("negative", -1), ("high-bits", 2**32 + 3)):
        about = f"A value record uses {used} slots."
        changed = file.record("value_record", first, num_used=used)
        yield f"value-count-{name}", "O64-VALUE-COUNT", about, changed, "value"


def _cg_only(file: Surgery) -> Damages:
    yield "cg-magic-byte-15", "O64-MAGIC", "The magic's last byte is not 0.", file.raw(15, b"f")
    about = "The file is cut one byte into its last table."
    yield "cg-table-cut", "O64-TABLE-BOUNDS", about, file.cut(file.size - 2), "cache"
    about = "A PU with stride records has base 8, and its offsets are less by 8."
    offsets = {t.offset_field: file.span(t.name).start - 8 for t in file.valid.kinds.values()}
    yield "stride-base", "O64-STRIDE-BASE", about, file.pu(0, ofs_data=8, **offsets), "stride"
    about = "An edge's frequency has type 2."
    changed = file.record("freq", file.span("edge").start, type=2)
    yield "frequency-type-in-edge", "O64-FREQ-TYPE", about, changed, "edge"


def _nokey_cg(file: Surgery) -> Damages:
    about, changed = "The CG value table is at 2^31.", file.pu(1, ofs_values_nokey=2**31)
    yield "nokey-cg-value-outside", "O64-TABLE-BOUNDS", about, changed, "cg_value"


def _three_names(file: Surgery) -> Damages:
    about = "Of three PUs, the first and the last, whose names are equal, share one string."
    yield "name-pooled", "O64-NAME-OVERLAP", about, file.pu(2, ofs_name=0)


def _basics(file: Surgery) -> Damages:
    variant = file.valid.variant
    name, size = variant.name, 128 if variant.pu_header.size == 152 else 152
    yield f"{name}-version-3", "O64-VERSION", "The version is 3.", file.header(version=3)
    about = f"The PU header size is {size}."
    yield f"{name}-pu-header-size", "O64-PU-HEADER-SIZE", about, file.header(len_pu_header=size)
    yield f"{name}-cut", "O64-STRING-BOUNDS", "The last byte is cut off.", file.cut(file.size - 1)
    if variant.is_sl:
        about = "A value record uses 11 slots."
        changed = file.record("value_record", file.span("value").start, num_used=11)
        yield "sl-value-count-11", "O64-VALUE-COUNT", about, changed, "value"


def _unidentifiable(file: Surgery) -> Damages:
    rule, blank = "ID-UNKNOWN", file.raw(0, b"\xfe" * 48)
    yield "empty", rule, "The file is empty.", file.cut(0)
    yield "magic", rule, "The header is all FE.", blank
    yield "version-alone", rule, "Only the version is left of the header.", blank.header(version=2)
    yield "version-3", "O64-VERSION", "The version is 3.", file.header(version=3)
    about = "The PU header size is no variant's."
    yield "pu-header-size", "O64-PU-HEADER-SIZE", about, file.header(len_pu_header=144)
