"""Replay files written out by hand, each with what it means: line forms, names and `orig`."""

from functools import partial

from casegen.builder import Cases
from casegen.hotspot.agreed import add_decoded
from profspec.values.scalars import Json

LOCK = dict(enumerate(b"MDO extra data lock", 80))
TAIL = "0x0 0x0 0x0 0x0 0x0 0x0 0x9 0x1 0x0"
CALL = "0x10005 0x1 0x0 0x7f0010000100 0x6 0x7f0010000200 0x3 0x40002 0xff"
HIDDEN = "@bci a/B run ()V 13 <appendix> argL0 ;"
_NO_ROWS = f"0x10002 0x5 {TAIL}", "oops 0 methods 0"
START = "JvmtiExport can_post_on_exceptions 0\n"


def line(
    cells: str = f"{CALL} {TAIL}",
    lists: str = "oops 2 3 a/X 5 a/Y methods 0",
    method: str = "a/B run ()V 2 100",
    length: int = 80,
    orig: dict[int, int] | None = None,
) -> str:
    header = " ".join(str((orig or {}).get(index, 0)) for index in range(length))
    data = " ".join([str(len(cells.split())), *cells.split()])
    return f"ciMethodData {method} orig {length} {header} data {data} {lists}\n"


PLAIN = START + line() + line(method="a/B stop ()V 1 5") + "compile a/B run ()V -1 4\n"
OLD = START + line(
    "0x10005 0x1 0x7f0010000100 0x6 0x0 0x0 0x4000a 0xff 0x1 0x7f0010000101",
    "oops 1 2 java/lang/String",
    length=264,
    orig=LOCK,
)


def add(cases: Cases) -> None:
    for add_some in (_add_saved_forms, _add_names, _add_origs, _add_ignored):
        add_some(cases)


def told(variant: str, **options: int) -> Json:
    """The fields of a case that tell a reader which JVM wrote the file."""
    return {"variant": variant, "input": {"options": {"type_profile_width": 2} | options}}


def _add_valid(
    cases: Cases,
    rule: str,
    name: str,
    about: str,
    text: str,
    variant: str,
    options: dict[str, int] | None = None,
    **expected: Json,
) -> None:
    """The keys that are not given come from two implementations that agree."""
    fields = told(variant, **options or {})
    fields |= {"expected": {"format": "hotspot-replay", **expected}}
    add_decoded(cases, f"valid/replay-{name}", about, rule, text, **fields)


def _receiving(*names: Json) -> Json:
    return {"records": [{"receivers": [{"name": name} for name in names]}, {"count": "255"}]}


def _add_saved_forms(cases: Cases) -> None:
    valid = partial(_add_valid, cases)
    methods = [
        {"name": "run", "state": "mature", "count": 100} | _receiving("a/X", "a/Y"),
        {"name": "stop", "state": "immature", "count": 5, "free_slots": 6, "arg_info": ["0"]},
    ]
    for name, about, text in (
        ("plain", "Two profiles between other lines.", PLAIN),
        ("crlf", "Lines end with CR LF.", PLAIN.replace("\n", "\r\n")),
        ("cr", "Lines end with CR.", PLAIN.replace("\n", "\r")),
        ("byte-order-mark", "A byte-order mark, then a profile.", "\ufeff" + PLAIN[len(START) :]),
        (
            "pasted",
            "A banner, blank lines and indents.",
            "See:\n\n" + PLAIN.replace("\n", " \n\n  "),
        ),
        ("tabs", "Tabs stand for spaces.", PLAIN.replace(" ", "\t")),
        ("blank-runs", "Runs of blanks lie between the numbers.", PLAIN.replace(" 0", " \t 0")),
        ("form-feeds", "Form feeds and vertical tabs at line ends.", PLAIN.replace("\n", "\v\n\f")),
        ("commented", "A profile after # is none.", f"# {line()}{PLAIN}"),
        (
            "no-last-line-end",
            "A whole profile with no line end.",
            PLAIN[: PLAIN.index("\ncompile")],
        ),
    ):
        valid("HS-REPLAY-LINES", name, about, text, "jdk17", methods=methods)
    about = "A file with no profile."
    valid(
        "HS-REPLAY-LINES",
        "no-profiles",
        about,
        "version 2\n" + START,
        "jdk21",
        methods=[],
        version=2,
    )
    for name, about, text in (
        ("only-comment", "The only line is the count of objects.", "# 5 ciObject found\n"),
        ("unended-export", "A whole `JvmtiExport` line has no line end.", START.rstrip()),
    ):
        valid("HS-REPLAY-LINES", name, about, text, "jdk17", methods=[])
    about = "Of two `version` or `JvmtiExport` lines the later counts, unless it is malformed."
    text = "version 1\nversion\t2\nversion x\nJvmtiExport a 0\nJvmtiExport  a  1\nJvmtiExport a b\n"
    valid("HS-REPLAY-LINES", "repeated", about, text, "jdk21", version=2, jvmti_exports={"a": 1})
    counts = -(2**31), 2**31 - 1
    text = "".join(line(method=f"a/B run ()V 2 {count}") for count in counts)
    methods = [{"count": count} for count in counts]
    about = "The least and the greatest count."
    valid("HS-REPLAY-SYNTAX", "count-limits", about, text, "jdk17", methods=methods)
    text = line("", "oops 0 methods 0", "a/B run ()V 0 -1")
    empty = {"state": "empty", "count": -1, "records": [], "arg_info": None, "free_slots": 0}
    valid("HS-REPLAY-CELLS", "data-0", "A profile with no cells.", text, "jdk17", methods=[empty])
    unnamed = {"address": "0x7f0010000100", "name": None, "null_seen": True, "unknown": False}
    records = [{"receivers": [{"name": "java/lang/String", "count": "6"}]}, {"returned": unnamed}]
    about = "JDK 8 names receivers, but not type entries."
    valid("HS-REPLAY-CELLS", "unnamed", about, OLD, "jdk8", methods=[{"records": records}])


def _add_names(cases: Cases) -> None:
    valid = partial(_add_valid, cases, "HS-REPLAY-NAMES")
    for name, written, holder, method, descriptor in (
        ("escapes", r"a/\u00e9 \ud83d\ude00\u00DF ()V", "a/é", "😀ß", "()V"),
        ("half-surrogate", r"a/B x\ud83d ()V", "a/B", {"hex": "78eda0bd"}, "()V"),
        ("backslash", r"a/B x\y\u12 ()V", "a/B", "x\\y\\u12", "()V"),
        (
            "spaces",
            "a/B adds 2  (two) items (La/c d;)V",
            "a/B",
            "adds 2  (two) items",
            "(La/c d;)V",
        ),
        ("spaced-package", "my app/B go on ()V", "my app/B", "go on", "()V"),
        ("spaced-constructor", "V$a b <init> ()V", "V$a b", "<init>", "()V"),
        ("spaced-initialiser", "V$a b <clinit> ()V", "V$a b", "<clinit>", "()V"),
        ("shortest-holder", "X$a b c ()V", "X$a", "b c", "()V"),
        ("outer-spaces", "a/B  go\t on  ()V", "a/B", " go  on ", "()V"),
        ("hidden-holder", f" {HIDDEN} apply it (I)[[I", HIDDEN, "apply it", "(I)[[I"),
    ):
        text = line(method=f"{written} 2 100")
        parts = {"holder": holder, "name": method, "descriptor": descriptor}
        valid(f"name-{name}", f"The method is {written}.", text, "jdk21", methods=[parts])
    for name, first, second in (
        ("spaces", "T$two words$1", "[[La/c d;"),
        ("two-spaces", "  T$two  words ", "a/Y "),
        ("only-digits", "7", "a/Y"),
        ("hidden", f" {HIDDEN}", " @cpi a/B 5 <appendix> ;"),
    ):
        text = line(lists=f"oops 2 3 {first} 5 {second} methods 0")
        methods = [_receiving(first.strip(), second.strip())]
        about = f"The classes are {first.strip()} and {second.strip()}."
        valid(f"class-{name}", about, text, "jdk21", methods=methods)
    cells = "0x40001000d 0x7f0010000100 0x40002000d 0x7f0010000200 0x9 0x0"
    text = line(cells, f"oops 0 methods 2 1  {HIDDEN} get ()V 3 a/B two words (I)V")
    traps = [{"method": {"name": name}} for name in (f"{HIDDEN} get ()V", "a/B two words (I)V")]
    about = "The `methods` list has a hidden holder and a name with a space."
    valid("method-list", about, text, "jdk21", methods=[{"traps": traps}])


def _add_origs(cases: Cases) -> None:
    valid = partial(_add_valid, cases, "HS-REPLAY-ORIG")
    counters = {"decompiles": 1, "overflow_recompiles": 2, "overflow_traps": 3}
    long = LOCK | {144: 1, 148: 2, 152: 3, 161: 4, 179: 5}
    unaligned = {at - 7 * (at in LOCK): byte for at, byte in long.items()}
    early = {24: 1, 28: 2, 32: 3, 41: 4, 56: 5}
    moved = {at + 48: byte for at, byte in long.items()}
    with_age = {0: 9, 4: 1, 8: 2, 12: 3, 17: 4, 38: 5}
    short = {0: 1, 4: 2, 8: 3, 17: 4}
    for name, length, orig, variant, options, last in (
        ("80-jdk11", 80, with_age, "jdk11", {}, "unstable_if"),
        ("80-jdk17", 80, short | {12: 9, 38: 5}, "jdk17", {}, "rtm_state_change"),
        ("80-jdk16", 80, with_age, "jdk11", {"jdk": 16}, "22"),
        ("80-jdk23", 80, short | {25: 5}, "jdk25", {"jdk": 23}, "unloaded"),
        ("80-jdk24", 80, short | {38: 5}, "jdk25", {"jdk": 24}, "unstable_if"),
        ("ends-with-history", 78, short | {77: 5}, "jdk17", {}, "osr:jsr_mismatch"),
        ("312-jdk9", 312, long | {179: 0, 180: 5}, "jdk8-graal", {"jdk": 9}, "unstable_if"),
        ("312-jdk10", 312, long, "jdk8-graal", {"jdk": 10}, "speculate_null_assert"),
        ("320", 320, unaligned, "jdk11", {}, "speculate_null_check"),
        ("376", 376, moved, "jdk11", {}, "speculate_null_check"),
    ):
        text = START + line(*_NO_ROWS, length=length, orig=orig)
        methods: Json = [{"counters": counters, "trap_history": {"null_check": 4, last: 5}}]
        about = f"The counters and the history in an `orig` of {length} bytes."
        rules = "HS-REPLAY-RELEASE HS-REPLAY-ORIG" if options else "HS-REPLAY-ORIG"
        _add_valid(cases, rules, f"orig-{name}", about, text, variant, options, methods=methods)
    for name, options, end in (("jvmci", {}, 64), ("plain", {"nonprofiled_cells": 0}, 24)):
        about = f"In a {name} build of JDK 12 to 16, the history and its padding are {end} bytes."
        orig = LOCK | {144: 1, 159 + end: 5, 160 + end: 6}
        opaque = bytes((LOCK | {160 + end: 6}).get(index, 0) for index in range(328))
        methods = [{"trap_history": {str(end - 1): 5}, "opaque": opaque.hex()}]
        text = line(*_NO_ROWS, length=328, orig=orig)
        valid(f"orig-328-{name}", about, text, "jdk11", {"jdk": 15} | options, methods=methods)
    about = "In a line of `jhsdb` from JDK 11, the history has a known place, but not the counters."
    orig = LOCK | {17: 2, 148: 1, 161: 4, 300: 16}
    text = line("0x10002 0x5", "oops 0 methods 0", length=320, orig=orig)
    methods = [{"counters": None, "trap_history": {"null_check": 4}}]
    _add_valid(
        cases,
        "HS-REPLAY-ORIG HS-REPLAY-JHSDB",
        "orig-jhsdb-jdk11",
        about,
        text,
        "jdk11",
        methods=methods,
    )
    for length, history in ((71, {"26": 5}), (78, {"aliasing": 5})):
        about = f"Whether the history is a JVMCI build's follows from `orig {length}`."
        text, methods = line(*_NO_ROWS, length=length, orig={42: 5}), [{"trap_history": history}]
        valid(f"orig-build-{length}", about, text, "jdk17", methods=methods)
    about = "`orig 72` is a JVMCI build's, and too short for its history."
    text, methods = line(*_NO_ROWS, length=72, orig={0: 1}), [{"counters": None}]
    valid("orig-build-72", about, text, "jdk17", methods=methods)
    padded = {"unstable_if": 5, "23": 6}
    for name, about, length, orig, history in (
        ("144", "Early updates of JDK 8 have no lock.", 144, early, {"loop_limit_check": 5}),
        ("padding", "The history has a count in its padding.", 264, long | {183: 6}, padded),
    ):
        text = START + line("0x10002 0x5", "oops 0", length=length, orig=orig)
        method: Json = {"counters": counters, "trap_history": {"null_check": 4} | history}
        method["records"] = [{"count": "5"}]
        valid(f"orig-{name}", about, text, "jdk8", methods=[method])
    for name, about, length, orig in (
        ("no-lock", "A long `orig` without the lock's name holds no counters.", 300, {144: 1}),
        ("too-short", "The history would pass the end of `orig`.", 175, LOCK | {144: 1, 161: 4}),
    ):
        text = START + line("", "oops 0", length=length, orig=orig)
        opaque = bytes(orig.get(index, 0) for index in range(length))
        kept: Json = {"counters": None, "trap_history": {}, "opaque": opaque.hex()}
        valid(f"orig-{name}", about, text, "jdk8", methods=[kept])


def _add_ignored(cases: Cases) -> None:
    """Bytes that mean nothing, or nothing known, and must not get a file rejected."""
    valid = partial(_add_valid, cases)
    ret = "0x10006 0x1 0xffffffffffffffff 0x0 0x18 0xffffffffffffffff 0x0 0x0"
    about = "The padding of a narrow header is set."
    text = line("0x100010002 0x5", "oops 0", length=264, orig=LOCK)
    method: Json = {"records": [{"bci": 1, "trap": None, "count": "5"}]}
    valid("HS-HEADER", "narrow-padding", about, text, "jdk8", methods=[method])
    about = "Flags that JDK 17 does not name."
    text = line(f"0x18502 0x5 {TAIL}", "oops 0 methods 0")
    method = {"records": [{"flags": ["null_seen", 2, 7]}]}
    valid("HS-FLAGS", "unknown-flags", about, text, "jdk17", methods=[method])
    about = "A free slot and tag 9 both have a bci."
    text = line("0x50000 0x0 0x50009 0x0", "oops 0 methods 0")
    method = {"free_slots": 2, "arg_info": []}
    valid("HS-AREAS", "two-oddities", about, text, "jdk17", methods=[method])
    about = "A free slot with a bci follows two without."
    text, method = line("0x0 0x0 0x50000 0x9 0x0", "oops 0 methods 0"), {"free_slots": 3}
    valid("HS-AREAS", "later-free-slot", about, text, "jdk17", methods=[method])
    about = "The high half of a length is set, and tag 9 has a bci."
    text = line("0x50009 0xffffffff00000001 0x7", "oops 0 methods 0")
    method = {"records": [], "arg_info": ["7"]}
    valid("HS-LENGTH", "length-high-half", about, text, "jdk17", methods=[method])
    about = "Unused ret rows have displacements."
    text = line(f"{ret} {TAIL}", "oops 0 methods 0")
    method = {"records": [{"returns": []}]}
    valid("HS-RET", "unused-ret-row", about, text, "jdk17", methods=[method])
    about = "The four bytes after the counters are set, and so is the last of the history."
    text = line(orig={0: 1, 12: 0xAB, 15: 0xCD, 77: 2, 79: 3})
    method = {
        "trap_history": {"osr:jsr_mismatch": 2, "63": 3},
        "opaque": "00" * 12 + "ab0000cd" + "00" * 64,
    }
    valid("HS-REPLAY-ORIG", "orig-garbage", about, text, "jdk17", methods=[method])
