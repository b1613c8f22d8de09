"""Replay files with one defect in their text, for each clause that can be broken."""

from collections.abc import Iterator

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot import documents
from casegen.hotspot.points.good_lines import (
    BARE,
    SPECULATED,
    jhsdb,
    long_line,
    old_jhsdb,
    smallest,
)
from casegen.hotspot.points.listed import listed
from casegen.hotspot.replays import LOCK, OLD, PLAIN, START, TAIL, line, told

_Bad = tuple[str, str, str, str]
"""A rule, a name, a variant and the text."""
_WORDS = {
    "state": ("()V {} 5", "1", ["4294967297", "00000000001", "+1", "257"]),
    "count": ("()V 1 {} ", "5", ["4294967301", "-4294967291", "00000000005", "+5", "--5", "-"]),
    "n": ("orig {} ", "80", ["4294967376", "00000000080", "+80", "81", "79"]),
    "first-byte": ("orig 80 {} ", "0", ["0000", "+0", "-0", "0x0", "999"]),
    "last-byte": (" {} data", "0", ["256", "0000"]),
    "data": (" {} 18", "data", ["Data", "datas"]),
    "m": ("data {} ", "18", ["4294967314", "00000000018", "+18", "0x12"]),
    "cell": (" {} ", "0xff", ["0x", "ff", "0x+f", "0x-1", "0xf_f", "0xfg", f"0x{255:017x}"]),
    "oops": (" {} 2", "oops", ["Oops", "oop"]),
    "k": ("oops {} ", "2", ["4294967298", "00000000002", "+2", "0"]),
    "index": ("oops 2 {} ", "3", ["00000000003", "+3", "-3", "0x3"]),
    "j": ("methods {}", "0", ["4294967296", "00000000000", "0 3 a/B f ()V"]),
    "descriptor": ("stop {} ", "()V", [
        "(V)V", "()", "(L;)V", "()[V", "(La)V", "()VV", "()II", "(Q)V", "([)V",
        "I)V", "()La", "(i)V",
    ]),
    "name": ("a/B {} ()V", "stop", ["", " ".join("w" * 255)]),
}  # fmt: skip
"""For each word of a line: the text around it, its value in the parent, and wrong values."""
_FOREIGN = {
    "jdk9-form-no-list": (9, smallest("jdk8")),
    "jdk10-form-short": (10, smallest("jdk11")),
    "jdk16-form-jhsdb": (16, jhsdb(cells="")),
    "jdk18-form-long": (18, long_line("", BARE, 312)),
    "jdk22-form-jhsdb": (22, jhsdb(cells="")),
}
"""Lines that a JDK does not write, though a neighbour does: the JDK and the text."""


def points() -> Iterator[Point]:
    yield from (listed(rule, name) for rule, name, _, _ in _all())
    yield from (listed("HS-REPLAY-FORM", name) for name in _FOREIGN)


def add(cases: Cases) -> None:
    for rule, name, variant, text in _all():
        parent = "plain" if variant == "jdk17" else f"smallest-{variant}"
        cases.damaged(
            cases[f"decode/valid/replay-{parent}"],
            f"invalid/line-{name}",
            f"One defect in the text: {name}.",
            rule,
            text,
            points=[listed(rule, name)],
            # Without its number, `profspec check` would take a line of 9 or 10 for what it is.
            **told(variant, **{"jdk": 8} if variant == "jdk8-graal" else {}),
        )
    for name, (jdk, text) in _FOREIGN.items():
        parent, rule = f"decode/valid/replay-records-{jdk}", "HS-REPLAY-FORM"
        about, points = f"JDK {jdk} writes no such line.", [listed(rule, name)]
        cases.damaged(cases[parent], f"invalid/line-{name}", about, rule, text, points=points)


def _all() -> Iterator[_Bad]:
    for word, (around, right, wrongs) in _WORDS.items():
        before, after = PLAIN.rsplit(around.format(right), 1)
        for number, wrong in enumerate(wrongs):
            text = before + around.format(wrong) + after
            yield "HS-REPLAY-SYNTAX", f"{word}-{number}", "jdk17", text
    yield from _lists()
    yield from _repeats()
    yield from _files()
    yield from _odd_lines()
    for variant in documents.VARIANTS:
        yield from _forms(variant)


def _lists() -> Iterator[_Bad]:
    for name, entries in (
        ("method-index-twice", "2 1 a/B f ()V 1 a/B f ()V"),
        ("method-without-descriptor", "2 1 a/B f 3 a/B g ()V"),
        ("last-method-without-name", "2 1 a/B f ()V 3 a/B ()V"),
        ("method-unended", "1 1 @cpi a/B f ()V"),
    ):
        yield "HS-REPLAY-SYNTAX", name, "jdk17", line(SPECULATED, f"oops 0 methods {entries}")
    typed = "0x1000a 0x8 0x3 0x4 0x1 0x1000 0x1000d 0x2000 0x2000d 0x0 0x9 0x1 0x3000"
    for name, index in (
        ("header", 0), ("length", 2), ("slot", 3), ("status-bits", 4), ("method", 7), ("mask", 12),
        ("end", 13), ("2p32", 2**32 + 5), ("2p31", 2**31 + 5),
    ):  # fmt: skip
        text = line(typed, f"oops 1 {index} a/X methods 0")
        yield "HS-REPLAY-INDEX", f"class-at-{name}", "jdk17", text
    for name, index in (("type-entry", 5), ("0", 9), ("end", 13), ("2p32", 2**32 + 7)):
        text = line(typed, f"oops 0 methods 1 {index} a/B f ()V")
        yield "HS-REPLAY-INDEX", f"method-at-{name}", "jdk17", text
    yield "HS-REPLAY-INDEX", "class-without-cells", "jdk17", line("", "oops 1 0 a/X methods 0")
    yield "HS-REPLAY-INDEX", "old-class-at-end", "jdk8", OLD.replace("oops 1", "oops 2 10 a/X")
    text = jhsdb().replace("oops 0", "oops 1 1 a/X")
    yield "HS-REPLAY-INDEX", "jhsdb-class-at-last-cell", "jdk17", text
    for name, rule, cells in (
        ("call-without-types", "HS-LENGTH-SHAPE", f"0x1000b {'0x0 ' * 7}{TAIL}"),
        ("switch-without-arms", "HS-LENGTH-SHAPE", f"0x10008 0x0 {TAIL}"),
        ("switch-with-half-an-arm", "HS-LENGTH-SHAPE", f"0x10008 0x3 0x0 0x0 0x0 {TAIL}"),
        ("half-a-parameter", "HS-LENGTH-SHAPE", "0x9 0x0 0xc 0x1 0x0"),
        ("no-arg-info", "HS-ORDER", "0x10002 0x5"),
        ("only-free-slots", "HS-ORDER", "0x0"),
        ("parameters-in-main", "HS-ORDER", "0xc 0x2 0x0 0x0 0x9 0x0"),
        ("counter-after-slot", "HS-ORDER", "0x10001 0x20002 0x5 0x9 0x0"),
        ("arg-info-twice", "HS-ORDER", "0x9 0x0 0x9 0x0"),
        ("free-after-arg-info", "HS-ORDER", "0x9 0x1 0x100000000 0x0"),
        ("ends-before-length", "HS-BOUNDS", "0x9"),
    ):
        yield rule, name, "jdk17", line(cells, BARE)
    for name, cells in (
        ("parameters-after-handler", "0x9 0x0 0x1 0xc 0x2 0x0 0x0"),
        ("speculation-as-handler", "0x9 0x0 0x1 0xd 0x0"),
    ):
        yield "HS-ORDER", name, "jdk25", line(cells, BARE)
    for variant in ("jdk11", "jdk21"):
        yield "HS-ORDER", f"{variant}-handler", variant, line("0x9 0x0 0x1", BARE)
    for tag, length in ((2, 1), (3, 2), (4, 5), (5, 5), (6, 7), (7, 3), (8, 1), (10, 2), (11, 6)):
        text = long_line(f"{0x10000 + tag:#x}" + " 0x0" * (length - 1), "oops 0", 264)
        yield "HS-BOUNDS", f"tag-{tag}-lacks-a-cell", "jdk8", text
    text = line("0x10002 0x0 0x100000005 0x9 0x0 0x0", BARE, length=40)
    yield "HS-REPLAY-SYNTAX", "cell-33-bits", "jdk17-32bit", text
    for length in (127, 4097):
        yield "HS-REPLAY-SYNTAX", f"old-orig-{length}", "jdk8", long_line("", "oops 0", length)


def _repeats() -> Iterator[_Bad]:
    """An index comes twice in a list: apart, at the end, or spelled in two ways."""
    rule = "HS-REPLAY-SYNTAX"
    for how, indices in (
        ("apart", "{0} {1} {0}"), ("apart-falling", "{1} {0} {1}"), ("last", "{0} {1} {1}"),
        ("respelled", "{0} 0{0} {1}"),
    ):  # fmt: skip
        classes = " ".join(f"{index} a/X" for index in indices.format(3, 5).split())
        yield rule, f"class-index-{how}", "jdk17", line(lists=f"oops 3 {classes} methods 0")
        methods = " ".join(f"{index} a/B f ()V" for index in indices.format(1, 3).split())
        yield rule, f"method-index-{how}", "jdk17", line(SPECULATED, f"oops 0 methods 3 {methods}")
    yield rule, "dropped-index-twice", "jdk17", jhsdb().replace("oops 0", "oops 2 7 a/X 7 a/X")


def _files() -> Iterator[_Bad]:
    for number, text in enumerate([
        "", "# x ciObject found\n", "#  ciObject found\n", "# 5 ciObject\n",
        "x # 5 ciObject found\n",
        "Version 2\n", "compiled\n", "\u00a0compile\n", "ciMethodDatas\n",
    ]):  # fmt: skip
        yield "HS-REPLAY-LINES", f"all-skipped-{number}", "jdk17", text
    for number, text in enumerate(["version 258\n", "version 0003\n", "version 2\nversion 10\n"]):
        yield "HS-REPLAY-VERSION", f"version-{number}", "jdk17", PLAIN + text
    for number, last in enumerate(["ciMethod a", "JvmtiExport a", "version 2", "# a", "comp"]):
        yield "HS-REPLAY-CUT", f"unfinished-{number}", "jdk17", START + line() + last
    yield "HS-REPLAY-CUT", "excerpt-cut", "jdk17", line()[:-3]


def _odd_lines() -> Iterator[_Bad]:
    """One line of three differs from the others in one respect."""
    one, of_jvm = "HS-REPLAY-ONE-JVM", long_line("0x9 0x0", BARE, 320)
    for rule, how, variant, usual, odd in (
        (one, "is-longer", "jdk17", line(), line(length=88)),
        (one, "is-shorter", "jdk17", line(), line(length=79)),
        (one, "is-of-jhsdb", "jdk11", of_jvm, old_jhsdb()),
        (one, "is-of-the-jvm", "jdk11", old_jhsdb(), of_jvm),
        ("HS-REPLAY-FORM", "has-the-lock", "jdk17", jhsdb(), jhsdb(more=LOCK)),
    ):
        for place in range(3):
            text = "".join(odd if at == place else usual for at in range(3))
            yield rule, f"line-{place}-of-3-{how}", variant, text


def _forms(variant: str) -> Iterator[_Bad]:
    for name, text, writers in (
        ("no-list", long_line("", "oops 0", 264), ("jdk8", "jdk8-graal")),
        ("short", line("", BARE, length=127), ("jdk11", "jdk17", "jdk17-32bit", "jdk21", "jdk25")),
        ("jhsdb", jhsdb(cells=""), ("jdk17", "jdk17-32bit", "jdk21")),
        ("jhsdb-with-lock", jhsdb(cells="", more=LOCK), ("jdk11",)),
        ("long", line("", BARE, length=128), ("jdk11",)),
    ):
        if variant not in writers:
            yield "HS-REPLAY-FORM", f"{variant}-form-{name}", variant, text
    yield "HS-REPLAY-VERSION", f"{variant}-version", variant, f"version 3\n{smallest(variant)}"
