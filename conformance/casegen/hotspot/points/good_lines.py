"""Replay files on the valid side of each bound. Each states the keys that it is about."""

from collections.abc import Iterator

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot import documents
from casegen.hotspot.agreed import add_decoded
from casegen.hotspot.points.listed import listed
from casegen.hotspot.replays import CALL, LOCK, OLD, PLAIN, START, TAIL, line, told
from profspec.values.scalars import Json

BARE = "oops 0 methods 0"
SPECULATED = "0x40001000d 0x1000 0x40002000d 0x2000 0x9 0x0"
_Good = tuple[str, str, Json, str, Json]
"""A rule, a name, what the reader is told, the text, and some keys of its document."""
_17 = told("jdk17")
_JDKS = {
    "jdk8-graal": (9, 10),
    "jdk11": range(11, 17),
    "jdk21": range(18, 22),
    "jdk25": range(22, 28),
}


def points() -> Iterator[Point]:
    return (listed(rule, name) for rule, name, *_ in _all())


def add(cases: Cases) -> None:
    for rule, name, asked, text, known in _all():
        fields = {"expected": {"format": "hotspot-replay"} | known, "points": [listed(rule, name)]}
        about = f"A valid replay file: {name}."
        add_decoded(cases, f"valid/replay-{name}", about, rule, text, **asked, **fields)


def long_line(cells: str, lists: str, length: int) -> str:
    return line(cells, lists, length=length, orig=LOCK)


def smallest(variant: str) -> str:
    return long_line("", "oops 0", 264) if variant.startswith("jdk8") else line("", BARE)


def jhsdb(cells: str = "0x10002 0x5", more: dict[int, int] | None = None) -> str:
    orig = _u4(16, 512) | _u4(296, 8 * len(cells.split())) | (more or {})
    return line(cells, BARE, length=312, orig=orig)


def old_jhsdb(cells: str = "0x10002 0x5", length: int = 320) -> str:
    """Up to JDK 16, `orig` has the lock's name."""
    sizes = _u4(16, 512) | _u4(length - 16, 8 * len(cells.split()))
    return line(cells, BARE, length=length, orig=_filled(length, 144) | LOCK | sizes)


def _u4(at: int, value: int) -> dict[int, int]:
    return dict(enumerate(value.to_bytes(4, "little"), at))


def _filled(length: int, start: int = 0) -> dict[int, int]:
    """Bytes that differ from their neighbours, and none of which is 0."""
    return {at: 1 + at % 255 for at in range(start, length)}


def _method(**keys: Json) -> Json:
    return {"methods": [keys]}


def _all() -> Iterator[_Good]:
    for some in (_lines, _endings, _words, _names, _releases, _origs, _of_jhsdb, _jhsdb_releases):
        yield from some()
    for variant in documents.VARIANTS:
        name, known = f"smallest-{variant}", _method(records=[], arg_info=None)
        yield "HS-REPLAY-FORM", name, told(variant), smallest(variant), known
        yield "HS-REPLAY-LINES", f"nothing-{variant}", told(variant), "compile\n", {"methods": []}


def _lines() -> Iterator[_Good]:
    rule = "HS-REPLAY-LINES"
    nothing: Json = {"methods": [], "version": None, "jvmti_exports": {}}
    kinds = "ciMethod ciInstanceKlass instanceKlass staticfield version JvmtiExport"
    for kind in kinds.split():
        yield rule, f"only-kind-{kind}", _17, f"{kind} x\n", nothing
    yield rule, "long-comment", _17, "x\n  # 123456789012 ciObject found, and more\ny\n", nothing
    malformed = [
        "version 00003", "version 3 x", "version +3", "version -3", "version 3x", "version\f3",
        "version ٣", "JvmtiExport a 10000", "JvmtiExport a 1 1", "JvmtiExport a-b 1",
        "JvmtiExport é 1", "JvmtiExport a -1", f"JvmtiExport {'a' * 101} 1", "JvmtiExport 1",
    ]  # fmt: skip
    yield rule, "malformed", _17, "\n".join([*malformed, ""]), nothing
    starts = ["\u00a0", "\x85", "\x1c", "\0", "\u2028", " \ufeff", "\ufeff\ufeff", "x\f", "x\v"]
    text = "compile\n" + "".join(f"{start}version 1\n" for start in starts) + "ciMethodDatas\n"
    yield rule, "not-white-space", _17, text, nothing
    text = "x\r\ufeff \f\vversion 0001\v\f \r\n\ufeffJvmtiExport __proto__ 0010\n"
    yield rule, "later-marks", _17, text, {"version": 1, "jvmti_exports": {"__proto__": 10}}
    yield "HS-REPLAY-VERSION", "version-3-then-2", _17, "version 3\nversion 2\n", {"version": 2}
    text = f"staticfield {'x' * 70000}\n{line()}"
    yield rule, "after-a-long-line", _17, text, _method(name="run")


def _endings() -> Iterator[_Good]:
    old = told("jdk8")
    for name, asked, text in (
        ("compile", _17, PLAIN.rstrip()),
        ("after-compile", _17, PLAIN + "ciMethod a"),
        ("excerpt", _17, line() + "ciMethod a"),
        ("malformed-export", _17, f"JvmtiExport a\n{line()}ciMethod a"),
        ("white-space", _17, START + line() + " \f\t"),
        ("carriage-return", _17, START + line() + "ciMethod a\r"),
        ("old-without-classes", old, START + smallest("jdk8").rstrip()),
        ("old-excerpt", old, OLD.removeprefix(START).rstrip()),
        ("old-after-compile", old, f"compile\n{OLD.rstrip()}"),
    ):
        yield "HS-REPLAY-CUT", f"uncut-{name}", asked, text, {}


def _words() -> Iterator[_Good]:
    rule = "HS-REPLAY-SYNTAX"
    cells = "0X10002 0X000000000000aBcD 0x9 0x0"
    text = line(cells, "oops 00 methods 0000000000", "a/B f ()V 0000000002 -0000000010")
    text = text.replace("orig 80 0", "orig 080 010").replace("data 4", "data 0000000004")
    known = _method(count=-10, counters={"decompiles": 10}, records=[{"count": str(0xABCD)}])
    yield rule, "leading-zeros", _17, text, known
    yield rule, "minus-0", _17, line(method="a/B f ()V 2 -0"), _method(count=0)
    for number, name in enumerate(["orig", "1 2 orig x", "1 orig 2", "data 1 oops 0 methods 0"]):
        text = line(method=f"a/B {name} ()V 2 1")
        yield rule, f"keyword-in-name-{number}", _17, text, _method(name=name)
    for length in (128, 4096):
        yield rule, f"old-orig-{length}", told("jdk8"), long_line("", "oops 0", length), {}
    text = long_line("0x10004 0x0 0x1000 0x1 0x2000 0x1", "oops 2 2 methods 4 a/Y", 264)
    yield rule, "old-class-called-methods", told("jdk8"), text, _classes("methods", "a/Y")
    text = line(f"0x10002 0x5 0x20008 0x{2**63 + 2**32 + 2:x} 0x1 0x0 {TAIL}", BARE)
    yield "HS-LENGTH", "switch-high-half", _17, text, _method(records=[{}, {"cases": []}])
    text = line("0x1000a 0x5 0x100000001 0x7 0x9 0x0 0x70005ff0c 0x100000002 0x1 0x2", BARE)
    yield "HS-LENGTH", "types-high-half", _17, text, _method(parameters=[{"slot": 1}])
    text = line("0x1000d 0x0 0x1000 0xdead 0x9 0x0 0x0", "oops 0 methods 1 2 a/B f ()V", length=40)
    known = _method(traps=[{"method": {"address": "0x1000"}}])
    yield "HS-CELLS", "speculation-padding", told("jdk17-32bit"), text, known


def _classes(*names: Json) -> Json:
    first = {"receivers": [{"name": name} for name in names]}
    return {"methods": [{"records": [first]}]}


def _names() -> Iterator[_Good]:
    rule, call = "HS-REPLAY-NAMES", f"{CALL.partition(' 0x40002')[0]} {TAIL}"
    for name, written, meant in (
        ("utf-8-bounds", r"\u0000\u007f\u0080\u07ff\u0800\uffff", "\0\x7f\x80\u07ff\u0800\uffff"),
        (
            "pair-bounds",
            r"\ud800\udc00\uDBFF\uDFFF\ud7ff\ue000",
            "\U00010000\U0010ffff\ud7ff\ue000",
        ),
        ("unpaired", r"\udc00\udc00\ud800\ue000\ud800x\udc00", None),
        ("high-high-low", r"\ud83d\ud83d\ude00\udbff", None),
        ("no-escapes", r"\U0041\u+041\u004g\x41\n\u004", r"\U0041\u+041\u004g\x41\n\u004"),
        ("one-pass", r"\u005cu0041\\u00411", r"\u0041\A1"),
        ("escaped-marks", r"\u0040bci\u00205\u0009\u000a", "@bci 5\t\n"),
    ):
        text = line(
            call, f"oops 2 3 {written} 5 a/Y methods 0", f"{written} {written} (L{written};)V 2 1"
        )
        yield rule, f"escapes-{name}", _17, text, _classes(meant, "a/Y") if meant else {}
    for name, lists, first, second in (
        ("out-of-order", "5 a/Y 03 a/X", "a/X", "a/Y"),
        ("not-numbers", "3 a 12345678901 -1 2x 5 7", "a 12345678901 -1 2x", "7"),
        ("called-methods", "3 methods 5 methods", "methods", "methods"),
        ("methods-then-digit", "3 methods 5 7", "methods", "7"),
        ("after-hidden", "3 @cpi a; 1 ; b 5 x @bci", "@cpi a; 1 ; b", "x @bci"),
        ("like-hidden", "3 @bcis 5 @x", "@bcis", "@x"),
    ):
        text = line(call, f"oops 2 {lists} methods 0")
        yield rule, f"list-{name}", _17, text, _classes(first, second)
    for name, parts in (
        ("256-pieces", ("a/B", " ".join("w" * 254), "()V")),
        ("last-slash", ("a/b c d/E", "f g", "()V")),
        ("slash-in-last", ("a b", "c/d", "()V")),
        ("two-descriptors", ("a/B", "f (La", "(Lb;)V")),
        ("cpi-holder", ("@cpi a/B 7 ;", "f ; g/h x", "()V")),
        ("hidden-constructor", ("@bci a/B ;", "x <init>", "()V")),
        ("constructor-first", ("a", "<init> b", "()V")),
        ("slash-then-constructor", ("a/B c", "<init>", "()V")),
    ):
        known = _method(holder="a" if name == "slash-in-last" else parts[0], descriptor=parts[2])
        yield rule, f"split-{name}", _17, line(method=f"{' '.join(parts)} 2 1"), known
    text = line(SPECULATED, r"oops 0 methods 2 3 a\u00e9 \u0020 ()V 1 7 f ()V")
    known = _method(traps=[{"method": {"name": name}} for name in ("7 f ()V", "aé   ()V")])
    yield rule, "methods-out-of-order", _17, text, known
    twice = f"0x10005 0x0 0x0 0x1000 0x1 0x1000 0x2 {TAIL}"
    for name, lists, last in (("two-names", "2 3 a 5 b", "b"), ("one-name", "1 3 a", None)):
        text = line(twice, f"oops {lists} methods 0")
        yield "HS-REPLAY-CELLS", f"one-pointer-{name}", _17, text, _classes("a", last)


def _releases() -> Iterator[_Good]:
    """Each flag alone, a call, and the handlers, in each JDK that shares a variant."""
    flagged = " ".join(f"{bit + 1 << 16 | 0x100 << bit | 2:#x} 0x1" for bit in range(4))
    for variant, jdks in _JDKS.items():
        for jdk in jdks:
            call = f"0x90005 0x1 {'0x2 ' * (jdk < 22)}0x1000 0x3 0x0 0x0"
            cells = f"{flagged} {call} 0x9 0x0{' 0x50201' * (jdk >= 22)}"
            lists = f"oops 1 {10 + (jdk < 22)} a/X methods 0"
            text = long_line(cells, lists, 312) if jdk <= 16 else line(cells, lists)
            known = _method(handlers=[{"bci": 5}] * (jdk >= 22))
            yield "HS-REPLAY-RELEASE", f"records-{jdk}", told(variant, jdk=jdk), text, known
    yield "HS-REPLAY-FORM", "jhsdb-jdk18", told("jdk21", jdk=18), jhsdb(), {}


def _jhsdb_releases() -> Iterator[_Good]:
    """Whether a line of `jhsdb` shows the counters depends on the JDK, not on the variant."""
    rule, narrow = "HS-REPLAY-ORIG", _filled(260, 144) | LOCK | _u4(8, 512) | _u4(308, 12)
    for variant in ("jdk8-graal", "jdk11"):
        for jdk in _JDKS[variant]:
            known = _method(counters=None) if jdk >= 11 else {}
            yield rule, f"jhsdb-counters-{jdk}", told(variant, jdk=jdk), old_jhsdb(), known
    for jdk in (12, 16):
        text = line("0x10002 0x0 0x5", BARE, length=320, orig=narrow)
        yield rule, f"jhsdb-32bit-{jdk}", told("jdk11", jdk=jdk, cell_size=4), text, {}
    for jdk in _JDKS["jdk21"]:
        text = jhsdb(more=_filled(296, 100))
        yield rule, f"jhsdb-counters-{jdk}", told("jdk21", jdk=jdk), text, {}


def _origs() -> Iterator[_Good]:
    """Every byte of `orig` is set, so that the history shows every reason of the JDK."""
    rule, lock = "HS-REPLAY-ORIG", LOCK | {99: 0}
    traps = " ".join(f"{reason << 32 | 0x10001:#x}" for reason in range(1, 34)) + " 0x9 0x0"
    for variant, jdks in _JDKS.items():
        for jdk in jdks:
            for length in (312,) if jdk < 11 else (48, 80):
                orig = _filled(length) | (lock if jdk < 11 else {})
                text = line(
                    traps if jdk > 10 and length == 48 else "", BARE, length=length, orig=orig
                )
                yield (
                    "HS-REPLAY-RELEASE",
                    f"reasons-{jdk}-{length}",
                    told(variant, jdk=jdk),
                    text,
                    {},
                )
    for variant, options, lengths in (
        ("jdk17", {}, (41, 42, 71, 77, 127)),
        ("jdk17-32bit", {}, (37, 38, 73, 74)),
        ("jdk11", {}, (39, 40, 73, 74, 217, 218, 264, 304, 312, 320, 328, 336)),
        ("jdk11", {"nonprofiled_cells": 0}, (183, 184, 320)),
        ("jdk11", {"cell_size": 4}, (40, 320)),
        ("jdk8", {}, (144, 179, 180, 183, 264, 272)),
        ("jdk8", {"cell_size": 4}, (144, 264)),
        ("jdk8-graal", {}, (264,)),
    ):
        for length in lengths:
            lists, orig = "oops 0" if "jdk8" in variant else BARE, _filled(length)
            orig |= lock if length > 144 else {}
            name = "-".join(["full-orig", variant, *options, str(length)])
            yield (
                rule,
                name,
                told(variant, **options),
                line("", lists, length=length, orig=orig),
                {},
            )
    for name, places in (
        ("at-0", [0]),
        ("at-81", [81]),
        ("twice", [8, 40]),
        (
            "late",
            [
                164,
            ],
        ),
        ("at-161", [161]),
        ("unended", []),
    ):
        orig = _filled(264) | LOCK
        for at in places:
            orig |= {at + index - 80: byte for index, byte in lock.items()}
        text = line("", "oops 0", length=264, orig=orig)
        yield rule, f"lock-{name}", told("jdk8"), text, {}
    text = line("", BARE, length=144, orig=_filled(144))
    yield rule, "144-with-methods", told("jdk11"), text, _method(counters=None)


def _of_jhsdb() -> Iterator[_Good]:
    """Only a line of `jhsdb` is valid with no tag 9, and only another is valid with one."""
    rule, old = "HS-REPLAY-JHSDB", told("jdk11")
    for row, (before_end, ofs_size, cell) in enumerate(((16, 16, 8), (20, 16, 8), (12, 8, 4))):
        for name, len_main, size, is_jhsdb in (
            ("least", 2 * cell, 320 + 2 * cell, True),
            ("too-small", 2 * cell, 319 + 2 * cell, False),
            ("greatest", 2 * cell, 2**23 - 1, True),
            ("too-large", 2 * cell, 2**23, False),
            ("other-main", 2 * cell + 2**24, 512, False),
        ):
            orig = _filled(320, 144) | LOCK | _u4(320 - before_end, len_main) | _u4(ofs_size, size)
            text = line("0x10002 0x5" if is_jhsdb else "0x9 0x0", BARE, length=320, orig=orig)
            known = _method(arg_info=None if is_jhsdb else [])
            yield rule, f"jhsdb-row-{row}-{name}", old, text, known
    lists = f"oops 2 3 a/X {2**32 + 1} a/Y methods 1 3 a/B f ()V"
    text = jhsdb("0x10001 0x20002 0x5", _filled(296, 100)).replace(BARE, lists)
    for variant in ("jdk17", "jdk21"):
        known = _method(records=[{"tag": 1}, {"tag": 2}])
        yield rule, f"jhsdb-{variant}", told(variant), text, known
    orig = _filled(260, 100) | _u4(8, 512) | _u4(308, 12)
    text = line("0x10002 0x0 0x5", BARE, length=320, orig=orig | LOCK)
    known = _method(counters=None, trap_history={})
    yield rule, "jhsdb-jdk11-32bit", told("jdk11", cell_size=4), text, known
    text = line("0x10002 0x0 0x5", BARE, length=312, orig=orig | _u4(300, 12))
    yield rule, "jhsdb-jdk17-32bit", told("jdk17-32bit"), text, known
