"""Whole files: every kind of line and its near misses, in any order, with any ends."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot import documents
from casegen.hotspot.medleys import text, valid
from casegen.hotspot.medleys.draw import Draw, until
from casegen.hotspot.medleys.storing import Storing
from casegen.hotspot.model.jvms import JDKS, Jvm
from casegen.hotspot.model.lines import File, Line, read_file
from casegen.hotspot.points.listed import listed

_KINDS = (
    "ciMethodData", "version", "JvmtiExport", "compile", "ciMethod", "ciInstanceKlass",
    "instanceKlass", "staticfield",
)  # fmt: skip
_EXPORTS = ("a", "a", "A", "a_9", "7", "07", "constructor", "version", "z" * 100)
_NOT_EXPORTS = ("a$", "a.b", "a^", "z" * 101, "", "a b", "é", "a\f")
_NUMBERS = ("0", "0", "1", "2", "02", "0010", "3", "256", "9999")
_NOT_NUMBERS = (
    "00001", "1 1", "1x", "+1", "-0", "", "1.0", "0x1", "\f1", "1\0", "1\u00a0",
    "\u0661",
)  # fmt: skip
_STARTS = ("\ufeff", " ", "\t", "\v", "\f", "\ufeff\f\t", " \ufeff", "\0", "\u00a0", "#", "x ")
_NEAR_KINDS = (
    *(edit for kind in _KINDS for edit in (f"{kind}s", kind[:-1], kind.swapcase(), f"x {kind}")),
    *(f"{kind}{end}x" for kind in ("compile", "ciMethodData") for end in "\f\v\0\u00a0:"),
    "# ciObject found", "#5 ciObject found", "#\t5 ciObject found", "# 5  ciObject found",
    "# -5 ciObject found", "# \u0665 ciObject found", "# 5 ciobject found", "# 5 ciObject foun",
    "## 5 ciObject found", "# 5x ciObject found", "ciKlass", "inline", "\udcff", "\x1a",
)  # fmt: skip
_LASTS = {
    "profile": "{profile}",
    "named-profile": "{named}",
    "profile-and-blanks": "{named} \f",
    "profile-less-a-byte": "{named:cut}",
    "kind-alone": "ciMethodData",
    "half-a-kind": "ciMethodD",
    "export": "\ufeff JvmtiExport\tb 0\v",
    "malformed-export": "JvmtiExport b 00000",
    "version": "version 1",
    "compile": "compile",
    "count": "# 5 ciObject found",
    "zero-byte": "\0",
    "control-z": "\x1a",
    "mark": "\ufeff\v",
}
_BEFORES = {
    "excerpt": "version 2\nciMethod a\n",
    "unfinished": "JvmtiExport a 0\nJvmtiExport a x\ncompiled\nx compile\n",
    "finished": "\tcompile\ta\nJvmtiExport a 1\n",
}
_ODD = "\0\x08\v\f\x1a\x1c\x1f\x7f\x85\xa0\u2003\u2028\u3000\ufeff\udc85\udca0"
"""Characters that some library takes for white space, or for the end of a line or a file."""
_Row = tuple[str, str, Jvm, str]
"""The rule that a valid file is about, a name, the JVM and the text."""


def points() -> Iterator[Point]:
    for rule, name, jvm, content in _all():
        read = read_file(content, jvm.cell)
        yield listed(read if isinstance(read, str) else rule, name)


def add(cases: Cases) -> None:
    for rule, name, jvm, content in _all():
        read = read_file(content, jvm.cell)
        if isinstance(read, File):
            profiles = [_profile(line, jvm) for line in read.profiles]
            keys = {"version": read.version, "jvmti_exports": read.exports}
            valid.add_replay(
                cases, name, [rule], jvm, content, valid.document_of(jvm, profiles, **keys)
            )
        else:
            parent = cases[f"decode/valid/replay-smallest-{jvm.variant}"]
            data, points = valid.data_of(content), [listed(read, name)]
            about = "A drawn file that breaks this rule alone."
            fields = {"input": {"options": jvm.replay_options}, "points": points}
            cases.damaged(parent, f"invalid/{name}", about, read, data, **fields)


@cache
def _all() -> list[_Row]:
    return [*_mixtures(), *_endings(), *_near_kinds(), *_odd_bytes(), *_unended()]


def _jvm(variant: str) -> Jvm:
    return Jvm(variant, JDKS[variant][0], documents.layout_of(variant))


def _line(jvm: Jvm, is_named: bool) -> str:
    """A profile with no cell, or with a call whose result is the one pointer."""
    halves = " 0x0" * (jvm.cell == 4)
    cells = f"0x1000a{halves} 0x0 0x1 0x1000" + f" 0x9{halves} 0x0" * (jvm.jdk > 8)
    data = f"{len(cells.split())} {cells} oops 1 {3 + bool(halves)} a/X" if is_named else "0 oops 0"
    orig, rest = ("128" + " 0" * 128, "") if jvm.jdk == 8 else ("0", " methods 0")
    return f"ciMethodData a/B f ()V 2 1 orig {orig} data {data}{rest}"


def _profile(line: Line, jvm: Jvm) -> text.Profile:
    """What one of those lines holds."""
    body = text.empty_body()
    if line.cells:
        result = {"address": "0x1000", "name": None, "null_seen": False, "unknown": False}
        call = {"tag": 10, "bci": 1, "flags": [], "trap": None, "count": "0", "arguments": []}
        body |= {"records": [call | {"returned": result}], "arg_info": [] if jvm.jdk > 8 else None}
    return text.Profile(body, Storing(Draw(""), jvm).areas(body), line, [])


def _mixture(draw: Draw, jvm: Jvm) -> str:
    def blanks() -> str:
        return draw.rarely(" ", "\t", "  ", " \t")

    def line() -> str:
        number = draw.rarely(draw.choice(_NUMBERS), *_NOT_NUMBERS)
        export = draw.rarely(draw.choice(_EXPORTS), *_NOT_EXPORTS)
        middle = draw.choice((
            *[f"version{blanks()}{number}"] * 2,
            *[f"JvmtiExport{blanks()}{export}{blanks()}{number}"] * 4,
            f"{draw.choice(_KINDS[3:])}{blanks()}{draw.choice(_KINDS)} 1",
            f"{draw.choice(_NEAR_KINDS)} 1",
            _line(jvm, draw.one_in(2)),
            "",
        ))  # fmt: skip
        end = draw.rarely("", " ", "\t", "\v", "\f ", "\ufeff")
        return draw.rarely("", *_STARTS) + middle + end + draw.choice(("\n", "\r", "\r\n", "\n\r"))

    return "".join(draw.several(line, 12, 2))


def _mixtures() -> Iterator[_Row]:
    verdicts = [*["valid"] * 6, "HS-REPLAY-VERSION", "HS-REPLAY-SYNTAX"]
    for number, (variant, wanted) in enumerate(product(JDKS, verdicts)):
        name, jvm = f"medley-file-{number}", _jvm(variant)
        yield "HS-REPLAY-LINES", name, jvm, _mixture_that_is(wanted, Draw(name), jvm)


def _mixture_that_is(wanted: str, draw: Draw, jvm: Jvm) -> str:
    def fits(content: str) -> bool:
        read = read_file(content, jvm.cell)
        return (read if isinstance(read, str) else "valid") == wanted

    return until(lambda: _mixture(draw, jvm), fits)


def _endings() -> Iterator[_Row]:
    """Each kind of last line with no line end, after each kind of start."""
    for (last, pattern), (start, before) in product(_LASTS.items(), _BEFORES.items()):
        for age in ("old", "new") if "{" in pattern else ("any",):
            name = f"medley-{start}-ends-in-{age}-{last}"
            variants = [each for each in JDKS if age in ("any", "old" if "8" in each else "new")]
            jvm = _jvm(Draw(name).choice(variants))
            named, profile = _line(jvm, True), _line(jvm, False)
            end = pattern.replace("{named:cut}", named[:-1]).format(named=named, profile=profile)
            yield "HS-REPLAY-CUT", name, jvm, f"{before}{profile}\r{end}"


def _near_kinds() -> Iterator[_Row]:
    """Files of one kind of line, and of lines that all but have a kind."""
    alone = [*(f"\ufeff\f{kind}\v" for kind in _KINDS[1:]), *(f"{kind}\tx" for kind in _KINDS[1:])]
    alone += ["# 0 ciObject found", "\ufeff\t# 007 ciObject founder", "\n".join(_NEAR_KINDS), " \n"]
    alone += ["#  5 ciObject found", "# 5\tciObject found", "# 5 ciObject  found"]
    for number, content in enumerate(alone):
        name = f"medley-kinds-{number}"
        yield "HS-REPLAY-LINES", name, _jvm(Draw(name).choice(list(JDKS))), f"{content}\n"


def _odd_bytes() -> Iterator[_Row]:
    """Each odd character in each gap of a line, and at its ends."""
    lines = ["version 1"]
    for number, (odd, at) in enumerate(product(_ODD, range(4))):
        for words in (["JvmtiExport ", f"a{number} ", "1"], ["version ", "2"]):
            # At an end of the line, some of them would leave the later version well formed.
            if len(words) == 3 or odd not in "\v\f\ufeff" or at == 1:
                lines.append("".join([*words[:at], odd, *words[at:]]))
    yield "HS-REPLAY-LINES", "medley-odd-gaps", _jvm("jdk21"), "\n".join([*lines, ""])
    ends = [*_ODD, *(f"\\u{ord(end):04x}" for end in f" \t\n\r{_ODD}")]
    content = "".join(f"{_line(_jvm('jdk8'), is_named=True)}{end}\n" for end in ends)
    yield "HS-REPLAY-NAMES", "medley-odd-last-names", _jvm("jdk8"), content


def _unended() -> Iterator[_Row]:
    """Files that are cut, with little before the last line or with much in it."""
    exports = "JvmtiExport a 0\nJvmtiExport b 0\nJvmtiExport c 0\n"
    yield "HS-REPLAY-CUT", "medley-cut-after-exports", _jvm("jdk17"), f"{exports}ciMethod a"
    for each in valid.lines():
        last = max(each.profiles, key=lambda profile: len(profile.line.classes))
        if last.line.form == "old" and len(last.line.classes) > 1:
            name = each.name.replace("medley", "medley-cut")
            yield "HS-REPLAY-CUT", name, each.jvm, exports + text.joined(last.words)
