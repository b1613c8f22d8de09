"""Replay files whose JDK or layout takes one step of the specification to work out."""

from collections.abc import Iterator

from casegen.hotspot.replays import CALL, HIDDEN, LOCK, START, TAIL, line, valid_case
from profspec_conformance.suite.manifest import StoredCase


def cases() -> Iterator[StoredCase]:
    yield from _jdks()
    yield from _widths()
    yield from _cell_sizes()
    yield from _builds()
    yield from _blank_slots()
    yield from _unknowns()


def _jdks() -> Iterator[StoredCase]:
    new, late = "version 2\n", ["jdk23", "jdk24", "jdk25", "jdk26"]
    small = "0x10002 0x0 0x5 0x9 0x0 0x0", "oops 0 methods 0"
    for name, about, text, candidates in (
        (
            "32-bit-age",
            "With 4-byte cells, a first word of 101 may be JDK 11's age of the method.",
            START + line(*small, length=40, orig={0: 101}),
            ["jdk11", "jdk16", "jdk17"],
        ),
        (
            "32-bit-decompiles",
            "With 4-byte cells, a first word of 100 is a count of decompilations.",
            START + line(*small, length=40, orig={0: 100}),
            ["jdk17"],
        ),
        (
            "orig-40",
            "Without JVMCI, and with cells of 8 bytes, JDK 11's history ends at 40.",
            START + line(f"0x10002 0x100000000 {TAIL}", "oops 0 methods 0", length=40),
            ["jdk11", "jdk16"],
        ),
        (
            "excerpt",
            "Lines alone do not show whether a `version` came first.",
            line(),
            ["jdk11", "jdk16", "jdk17", "jdk21"],
        ),
        (
            "hidden-name",
            "Only JDK 18 and later write @bci.",
            line(lists=f"oops 2 3 a/X 5  {HIDDEN} methods 0"),
            ["jdk21"],
        ),
        (
            "no-receivers",
            "Nothing tells 21 from 25.",
            new + line(TAIL, "oops 0 methods 0"),
            ["jdk21", *late],
        ),
        (
            "handler",
            "A handler record means 22 or later.",
            new + line(f"{TAIL} 0x50001", "oops 0 methods 0"),
            late,
        ),
        (
            "odd-for-all",
            "A flag that no JDK names counts against each of them alike.",
            START + line(f"0x18002 0x1 {TAIL}", "oops 0 methods 0"),
            ["jdk11", "jdk16", "jdk17"],
        ),
        (
            "flag-bit-3",
            "Only 22 and later set bit 3.",
            new + line(f"0x10802 0x1 {TAIL}", "oops 0 methods 0"),
            late,
        ),
        (
            "flag-bit-1",
            "From 22, bit 1 is only a handler's.",
            new + line(f"0x10202 0x1 {TAIL}", "oops 0 methods 0"),
            ["jdk21"],
        ),
    ):
        yield valid_case(f"jdk-{name}", about, "HS-REPLAY-JDK", text, None, candidates=candidates)
    about = "Reason 9 has one name in JDK 25, and another in the other candidates."
    text = new + line(f"0x900010002 0x1 {TAIL}", "oops 0 methods 0")
    methods = [{"records": [{"trap": {"reason": 9}}]}]
    yield valid_case("jdk-reason-in-doubt", about, "HS-REPLAY-JDK", text, None, methods=methods)


def _widths() -> Iterator[StoredCase]:
    new = "version 2\n"
    last_call = "0x10005 0x0 0x0 0x7f0010000100 0x6 0x0 0x0"
    typed = "0x1000b 0x9 0x0 0x0 0x0 0x0 0x2 0x1 0x7f0010000100"
    for name, about, text, layout, others in (
        (
            "tiny",
            "An empty row looks like two free slots, so several widths fit, and 2 is used.",
            START + line(f"{last_call} {TAIL}", "oops 1 3 a/X methods 0"),
            {"type_profile_width": 2},
            [1, 3, 4, 5],
        ),
        (
            "settled-later",
            "The first profile fits the default width, but the second settles it at 1.",
            START
            + line(f"{last_call} {TAIL}", "oops 1 3 a/X methods 0")
            + line(
                f"0x10005 0x0 0x0 0x7f0010000100 0x6 0x40002 0x0 {TAIL}", "oops 1 3 a/X methods 0"
            ),
            {"type_profile_width": 1},
            [],
        ),
        (
            "six-slots",
            "With a nonprofiled cell, only five trap slots would be left.",
            new + line(f"0x10005 0x9 0x0 0x0 0x0 0x0 {TAIL}", "oops 0 methods 0"),
            {"type_profile_width": 2, "nonprofiled_cells": 0},
            [0, 1, 3, 4, 5],
        ),
        (
            "stray-count",
            "With a nonprofiled cell, the length would be the count of an empty row.",
            new + line(f"{typed} {TAIL}", "oops 1 8 [B methods 0"),
            {"type_profile_width": 2, "nonprofiled_cells": 0},
            [],
        ),
    ):
        yield valid_case(
            f"layout-{name}",
            about,
            "HS-REPLAY-LAYOUT",
            text,
            None,
            layout=layout,
            other_widths=others,
        )


def _cell_sizes() -> Iterator[StoredCase]:
    """Where cells of either size fit, the length of `orig` decides."""
    for length, size in ((79, 4), (80, 8), (128, 4), (247, 4), (248, 8)):
        parts = ("", "oops 0 methods 0") if length < 128 else ("0x10002 0x5", "oops 0")
        about = f"Cells of either size fit, and `orig {length}` means {size} bytes."
        text, layout = line(*parts, length=length), {"cell_size": size}
        yield valid_case(
            f"layout-orig-{length}", about, "HS-REPLAY-LAYOUT", text, None, layout=layout
        )
    about = "`orig 48` suggests cells of 4 bytes, and each is small enough, but only 8 fits."
    text, layout = line("0x9 0x0", "oops 0 methods 0", length=48), {"cell_size": 8}
    yield valid_case("layout-small-cells", about, "HS-REPLAY-LAYOUT", text, None, layout=layout)
    about = "`orig 80` suggests cells of 8 bytes, but only 4 fits."
    text, layout = line("0x10002 0x0 0x5 0x9 0x0 0x0", "oops 0 methods 0"), {"cell_size": 4}
    yield valid_case("layout-half-cells", about, "HS-REPLAY-LAYOUT", text, None, layout=layout)


def _builds() -> Iterator[StoredCase]:
    """The length of `orig` tells whether the JVM was built with JVMCI, or leaves it open."""
    plain = "0x10005 0x1 0x7f0010000100 0x6 0x7f0010000200 0x3 0x40002 0xff"
    lines = [
        (f"{plain} {TAIL}", "oops 2 2 a/X 4 a/Y methods 0"),
        (f"{CALL} {TAIL}", "oops 2 3 a/X 5 a/Y methods 0"),
    ]
    for length, cells, orig in ((71, 0, {0: 1}), (72, 1, {}), (376, 0, LOCK | {144: 1})):
        about = f"With `orig {length}`, N is {cells} here."
        yield valid_case(
            f"layout-build-{length}",
            about,
            "HS-REPLAY-LAYOUT",
            line(*lines[cells], length=length, orig=orig),
            "jdk17" if length < 128 else "jdk11",
            layout={"nonprofiled_cells": cells},
            methods=[{"counters": {"decompiles": 1}} if orig else {}],
        )


def _unknowns() -> Iterator[StoredCase]:
    """A parameter on which nothing in the file depends is not claimed."""
    rows = dict.fromkeys(["nonprofiled_cells", "type_profile_width"])
    others = dict.fromkeys(["cell_size", "byte_order", "bci_profile_width", "method_profile_width"])
    for name, about, text, layout in (
        ("no-profiles", "With no profile, nothing shows the layout.", START, rows | others),
        (
            "no-rows",
            "With no record that has rows, nothing shows N or W.",
            line(f"0x10002 0x1 {TAIL}", "oops 0 methods 0"),
            rows | {"cell_size": 8},
        ),
    ):
        yield valid_case(
            f"layout-{name}",
            about,
            "HS-REPLAY-LAYOUT",
            "version 2\n" + text,
            None,
            layout=layout,
            other_widths=[],
        )


def _blank_slots() -> Iterator[StoredCase]:
    for name, count in (("flags", 1 << 8), ("bci", 1 << 16), ("trap", 1 << 32)):
        about = f"At width 1, the count of an empty row would be a free slot's {name}."
        cells = f"0x10005 0x0 0x0 0x7f0010000100 0x6 0x0 {count:#x} {TAIL}"
        text = START + line(cells, "oops 1 3 a/X methods 0")
        yield valid_case(
            f"layout-blank-{name}", about, "HS-REPLAY-LAYOUT", text, None, other_widths=[3, 4, 5]
        )
