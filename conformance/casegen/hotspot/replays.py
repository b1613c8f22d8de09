"""Replay files written out by hand, each with what it means: line forms, names and `orig`."""

from functools import partial

from casegen.builder import Cases
from profspec.values.scalars import Json

LOCK = dict(enumerate(b"MDO extra data lock", 80))
TAIL = "0x0 0x0 0x0 0x0 0x0 0x0 0x9 0x1 0x0"
CALL = "0x10005 0x1 0x0 0x7f0010000100 0x6 0x7f0010000200 0x3 0x40002 0xff"
HIDDEN = "@bci a/B run ()V 13 <appendix> argL0 ;"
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


def add_valid(
    cases: Cases,
    rule: str,
    name: str,
    about: str,
    text: str,
    variant: str | None = None,
    **expected: Json,
) -> None:
    """Only the keys of the document that are given are expected."""
    expected = {"format": "hotspot-replay", **expected}
    name = f"valid/replay-{name}"
    cases.add(
        "decode", name, about, rule, text, variant=variant, expected=expected, is_partial=True
    )


def _receiving(*names: Json) -> Json:
    return {"records": [{"receivers": [{"name": name} for name in names]}, {"count": "255"}]}


def _add_saved_forms(cases: Cases) -> None:
    valid = partial(add_valid, cases)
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
    valid = partial(add_valid, cases, "HS-REPLAY-NAMES")
    known = "instanceKlass X$a b c\ninstanceKlass T$two words$1\nciInstanceKlass U$a b 1 1 3 7 1\n"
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
        ("listed-holder", "T$two words$1 invoke ()V", "T$two words$1", "invoke", "()V"),
        ("described-holder", "U$a b c d ()V", "U$a b", "c d", "()V"),
        ("listed-with-long-name", "X$a b c ()V", "X$a", "b c", "()V"),
        ("hidden-holder", f" {HIDDEN} apply it (I)[[I", HIDDEN, "apply it", "(I)[[I"),
    ):
        text = known + line(method=f"{written} 2 100")
        parts = {"holder": holder, "name": method, "descriptor": descriptor}
        valid(f"name-{name}", f"The method is {written}.", text, "jdk21", methods=[parts])
    for name, first, second in (
        ("spaces", "T$two words$1", "[[La/c d;"),
        ("numbers", "T$adds 4 items$1", "T$or 2000 more$1"),
        ("hidden", f" {HIDDEN}", " @cpi a/B 5 <appendix> ;"),
    ):
        text = line(lists=f"oops 2 3 {first} 5 {second} methods 0")
        methods = [_receiving(first.strip(), second.strip())]
        about = f"The classes are {first.strip()} and {second.strip()}."
        valid(f"class-{name}", about, text, "jdk21", methods=methods)
    cells = f"0x10005 0x1 0x0 0x7f0010000100 0xffffff 0x1000000 0x3 0x40002 0xff {TAIL}"
    text, methods = line(cells, "oops 2 3 a 4 b 5 c methods 0"), [_receiving("a 4 b", "c")]
    about = "Of two numbers among the names, only the one whose cell is 2^24 is an index."
    valid("class-least-pointer", about, text, "jdk21", methods=methods)
    cells = "0x40001000d 0x7f0010000100 0x40002000d 0x7f0010000200 0x9 0x0"
    text = line(cells, f"oops 0 methods 2 1  {HIDDEN} get ()V 3 a/B two words (I)V")
    traps = [{"method": {"name": name}} for name in (f"{HIDDEN} get ()V", "a/B two words (I)V")]
    about = "The `methods` list has a hidden holder and a name with a space."
    valid("method-list", about, text, "jdk21", methods=[{"traps": traps}])


def _add_origs(cases: Cases) -> None:
    valid = partial(add_valid, cases, "HS-REPLAY-ORIG")
    counters = {"decompiles": 1, "overflow_recompiles": 2, "overflow_traps": 3}
    long = LOCK | {144: 1, 148: 2, 152: 3, 161: 4, 179: 5}
    unaligned = {at - 7 * (at in LOCK): byte for at, byte in long.items()}
    early = {24: 1, 28: 2, 32: 3, 41: 4, 56: 5}
    moved = {at + 48: byte for at, byte in long.items()}
    with_age = {0: 9, 4: 1, 8: 2, 12: 3, 17: 4, 38: 5}
    short = {0: 1, 4: 2, 8: 3, 17: 4}
    undecided = {0: 9, 4: 1, 17: 4, 38: 5}
    for name, length, orig, variant, candidates, last in (
        ("80-jdk11", 80, with_age, "jdk11", ["jdk11"], "unstable_if"),
        ("80-jdk17", 80, short | {12: 9, 38: 5}, "jdk17", ["jdk17"], "rtm_state_change"),
        ("80-undecided", 80, undecided, None, ["jdk11", "jdk16", "jdk17"], "22"),
        ("ends-with-history", 78, short | {77: 5}, "jdk17", ["jdk17"], "osr:jsr_mismatch"),
        ("312", 312, long, None, ["jdk9", "jdk10"], "19"),
        ("320", 320, unaligned, "jdk11", ["jdk11"], "speculate_null_check"),
        ("328", 328, long, "jdk11", ["jdk16"], "19"),
        ("larger-lock", 376, moved, None, ["jdk11", "jdk16"], "19"),
    ):
        known = None if orig is undecided else counters
        text = START + line(length=length, orig=orig)
        methods = [{"counters": known, "trap_history": {"null_check": 4, last: 5}}]
        about = f"The counters and the history in an `orig` of {length} bytes."
        valid(f"orig-{name}", about, text, variant, candidates=candidates, methods=methods)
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
        kept = {"counters": None, "opaque": bytes(orig.get(i, 0) for i in range(length)).hex()}
        valid(f"orig-{name}", about, text, "jdk8", methods=[kept])


def _add_ignored(cases: Cases) -> None:
    """Bytes that mean nothing, or nothing known, and must not get a file rejected."""
    valid = partial(add_valid, cases)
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
