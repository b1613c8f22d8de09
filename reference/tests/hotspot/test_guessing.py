"""Replay files whose JDK or layout takes one step of the specification to work out."""

from functools import partial

from casegen.builder import Cases
from casegen.hotspot.replays import CALL, HIDDEN, LOCK, START, TAIL, add_valid, line


def add(cases: Cases) -> None:
    for add_some in (
        _add_jdks,
        _add_widths,
        _add_cell_sizes,
        _add_builds,
        _add_blank_slots,
        _add_unknowns,
    ):
        add_some(cases)


def _add_jdks(cases: Cases) -> None:
    valid = partial(add_valid, cases, "HS-REPLAY-JDK")
    new, late = "version 2\n", ["jdk23", "jdk24", "jdk25", "jdk26"]
    small = "0x10002 0x0 0x5 0x9 0x0 0x0", "oops 0 methods 0"
    about = "With 4-byte cells, a first word of 101 may be JDK 11's age of the method."
    text = START + line(*small, length=40, orig={0: 101})
    valid("jdk-32-bit-age", about, text, candidates=["jdk11", "jdk16", "jdk17"])
    about = "With 4-byte cells, a first word of 100 is a count of decompilations."
    text = START + line(*small, length=40, orig={0: 100})
    valid("jdk-32-bit-decompiles", about, text, candidates=["jdk17"])
    about = "Without JVMCI, and with cells of 8 bytes, JDK 11's history ends at 40."
    text = START + line(f"0x10002 0x100000000 {TAIL}", "oops 0 methods 0", length=40)
    valid("jdk-orig-40", about, text, candidates=["jdk11", "jdk16"])
    about = "Lines alone do not show whether a `version` came first."
    valid("jdk-excerpt", about, line(), candidates=["jdk11", "jdk16", "jdk17", "jdk21"])
    about = "Only JDK 18 and later write @bci."
    text = line(lists=f"oops 2 3 a/X 5  {HIDDEN} methods 0")
    valid("jdk-hidden-name", about, text, candidates=["jdk21"])
    about = "Nothing tells 21 from 25."
    text = new + line(TAIL, "oops 0 methods 0")
    valid("jdk-no-receivers", about, text, candidates=["jdk21", *late])
    about = "A handler record means 22 or later."
    valid("jdk-handler", about, new + line(f"{TAIL} 0x50001", "oops 0 methods 0"), candidates=late)
    about = "A flag that no JDK names counts against each of them alike."
    text = START + line(f"0x18002 0x1 {TAIL}", "oops 0 methods 0")
    valid("jdk-odd-for-all", about, text, candidates=["jdk11", "jdk16", "jdk17"])
    about = "Only 22 and later set bit 3."
    text = new + line(f"0x10802 0x1 {TAIL}", "oops 0 methods 0")
    valid("jdk-flag-bit-3", about, text, candidates=late)
    about = "From 22, bit 1 is only a handler's."
    text = new + line(f"0x10202 0x1 {TAIL}", "oops 0 methods 0")
    valid("jdk-flag-bit-1", about, text, candidates=["jdk21"])
    about = "Reason 9 has one name in JDK 25, and another in the other candidates."
    text = new + line(f"0x900010002 0x1 {TAIL}", "oops 0 methods 0")
    methods = [{"records": [{"trap": {"reason": 9}}]}]
    valid("jdk-reason-in-doubt", about, text, methods=methods)


def _add_widths(cases: Cases) -> None:
    valid = partial(add_valid, cases, "HS-REPLAY-LAYOUT")
    new = "version 2\n"
    last_call = "0x10005 0x0 0x0 0x7f0010000100 0x6 0x0 0x0"
    no_cell = {"type_profile_width": 2, "nonprofiled_cells": 0}
    typed = "0x1000b 0x9 0x0 0x0 0x0 0x0 0x2 0x1 0x7f0010000100"
    about = "An empty row looks like two free slots, so several widths fit, and 2 is used."
    text = START + line(f"{last_call} {TAIL}", "oops 1 3 a/X methods 0")
    valid("layout-tiny", about, text, layout={"type_profile_width": 2}, other_widths=[1, 3, 4, 5])
    about = "The first profile fits the default width, but the second settles it at 1."
    text += line(f"0x10005 0x0 0x0 0x7f0010000100 0x6 0x40002 0x0 {TAIL}", "oops 1 3 a/X methods 0")
    valid("layout-settled-later", about, text, layout={"type_profile_width": 1}, other_widths=[])
    about = "With a nonprofiled cell, only five trap slots would be left."
    text = new + line(f"0x10005 0x9 0x0 0x0 0x0 0x0 {TAIL}", "oops 0 methods 0")
    valid("layout-six-slots", about, text, layout=no_cell, other_widths=[0, 1, 3, 4, 5])
    about = "With a nonprofiled cell, the length would be the count of an empty row."
    text = new + line(f"{typed} {TAIL}", "oops 1 8 [B methods 0")
    valid("layout-stray-count", about, text, layout=no_cell, other_widths=[])


def _add_cell_sizes(cases: Cases) -> None:
    """Where cells of either size fit, the length of `orig` decides."""
    valid = partial(add_valid, cases, "HS-REPLAY-LAYOUT")
    for length, size in ((79, 4), (80, 8), (128, 4), (247, 4), (248, 8)):
        parts = ("", "oops 0 methods 0") if length < 128 else ("0x10002 0x5", "oops 0")
        about = f"Cells of either size fit, and `orig {length}` means {size} bytes."
        text, layout = line(*parts, length=length), {"cell_size": size}
        valid(f"layout-orig-{length}", about, text, layout=layout)
    about = "`orig 48` suggests cells of 4 bytes, and each is small enough, but only 8 fits."
    text, layout = line("0x9 0x0", "oops 0 methods 0", length=48), {"cell_size": 8}
    valid("layout-small-cells", about, text, layout=layout)
    about = "`orig 80` suggests cells of 8 bytes, but only 4 fits."
    text, layout = line("0x10002 0x0 0x5 0x9 0x0 0x0", "oops 0 methods 0"), {"cell_size": 4}
    valid("layout-half-cells", about, text, layout=layout)


def _add_builds(cases: Cases) -> None:
    """The length of `orig` tells whether the JVM was built with JVMCI, or leaves it open."""
    valid = partial(add_valid, cases, "HS-REPLAY-LAYOUT")
    plain = "0x10005 0x1 0x7f0010000100 0x6 0x7f0010000200 0x3 0x40002 0xff"
    lines = [
        (f"{plain} {TAIL}", "oops 2 2 a/X 4 a/Y methods 0"),
        (f"{CALL} {TAIL}", "oops 2 3 a/X 5 a/Y methods 0"),
    ]
    for length, cells, orig in ((71, 0, {0: 1}), (72, 1, {}), (376, 0, LOCK | {144: 1})):
        about = f"With `orig {length}`, N is {cells} here."
        text = line(*lines[cells], length=length, orig=orig)
        variant, layout = "jdk17" if length < 128 else "jdk11", {"nonprofiled_cells": cells}
        methods = [{"counters": {"decompiles": 1}} if orig else {}]
        valid(f"layout-build-{length}", about, text, variant, layout=layout, methods=methods)


def _add_unknowns(cases: Cases) -> None:
    """A parameter on which nothing in the file depends is not claimed."""
    valid = partial(add_valid, cases, "HS-REPLAY-LAYOUT")
    rows = dict.fromkeys(["nonprofiled_cells", "type_profile_width"])
    others = dict.fromkeys(["cell_size", "byte_order", "bci_profile_width", "method_profile_width"])
    about = "With no profile, nothing shows the layout."
    valid("layout-no-profiles", about, "version 2\n" + START, layout=rows | others, other_widths=[])
    about = "With no record that has rows, nothing shows N or W."
    text = "version 2\n" + line(f"0x10002 0x1 {TAIL}", "oops 0 methods 0")
    valid("layout-no-rows", about, text, layout=rows | {"cell_size": 8}, other_widths=[])


def _add_blank_slots(cases: Cases) -> None:
    valid = partial(add_valid, cases, "HS-REPLAY-LAYOUT")
    for name, count in (("flags", 1 << 8), ("bci", 1 << 16), ("trap", 1 << 32)):
        about = f"At width 1, the count of an empty row would be a free slot's {name}."
        cells = f"0x10005 0x0 0x0 0x7f0010000100 0x6 0x0 {count:#x} {TAIL}"
        text = START + line(cells, "oops 1 3 a/X methods 0")
        valid(f"layout-blank-{name}", about, text, other_widths=[3, 4, 5])
