"""The text of a replay file: its `ciMethodData` lines in parts, before any layout is known."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import NamedTuple, get_args

from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.hotspot import names
from profspec.hotspot.area import UTF_16
from profspec.hotspot.document import State
from profspec.hotspot.history import LONG_FROM
from profspec.hotspot.names import KnownClasses
from profspec.hotspot.variants import LARGEST_PROFILE
from profspec.values.scalars import Name
from profspec.values.wording import brief

STATES: tuple[State, ...] = get_args(State)
LONGEST_ORIG = 4096
PROFILE = b"ciMethodData"
KINDS = frozenset(
    b"version JvmtiExport instanceKlass ciInstanceKlass staticfield ciMethod compile".split()
) | {PROFILE}
NO_COMPILE_LINE = (
    "there is no `compile` line at the end, so the JVM did not finish writing the file, "
    "or these are only some of its lines; profiles may be missing"
)
UNENDED = "the `compile` line has no line end, so it may be cut short"
_HEAD_END = re.compile(rb" (\d{1,10}) ++(-?\d{1,10}) ++orig ++(?=\d)")
_NUMBER = rb"(\d{1,10})(?![^ ]) *+"
_ORIG = re.compile(_NUMBER + rb"([\d ]*+)")
_DATA = re.compile(rb"data ++" + _NUMBER + rb"((?:0[xX][0-9a-fA-F]{1,16}+(?: ++|$))*+)")
_OOPS = re.compile(rb"oops ++" + _NUMBER)
_METHODS = re.compile(rb"(?:^| )methods ++(\d{1,10})(?:$| ++(?=\d))")
_VERSION = re.compile(rb"version\s+(\d{1,4})")
_EXPORT = re.compile(rb"JvmtiExport\s+(\w{1,100})\s+(\d{1,4})")
_CLASS = re.compile(rb"instanceKlass (.+)|ciInstanceKlass (.+?) [01] [01] \d++(?: |$)")
_COMMENT = re.compile(rb"# \d+ ciObject found")
_DISGUISED = re.compile(rb"(?!#)(?>.*?ciMethodData).*?orig\W++\d++\W++\d")


class Line(NamedTuple):
    """One `ciMethodData` line."""

    number: int
    holder: Name
    name: Name
    descriptor: Name
    state: State
    mileage: int
    orig: bytes
    cells: list[int]
    classes: dict[int, Name]
    """By cell index."""
    methods: dict[int, Name] | None
    """None in JDK 8, whose lines end before this list."""
    is_from_jhsdb: bool

    @property
    def shape(self) -> str:
        listing = "no `methods` list" if self.methods is None else "a `methods` list"
        return f"`orig {len(self.orig)}` and {listing}" + " as jhsdb writes" * self.is_from_jhsdb


@dataclass
class Text:
    """What a replay file says, and the faults in how it says it."""

    lines: list[Line] = field(default_factory=list)
    version: int | None = None
    exports: dict[str, int] = field(default_factory=dict)
    compiled: bytes | None = None
    """The `compile` line, without its first word."""
    is_closed: bool = False
    """Whether that is the last line of any known kind."""
    findings: list[Finding] = field(default_factory=list)


class LineError(Exception):
    """A line cannot be taken apart. The message says what was found and what was expected."""


def rows_of(data: bytes) -> list[bytes]:
    """The lines, each with its line end."""
    return data.splitlines(keepends=True)


def bare(row: bytes) -> bytes:
    return row.removeprefix(codecs.BOM_UTF8).strip()


def kind_of(row: bytes) -> bytes:
    """The first word of a bare row, if it may be a kind."""
    return row[:16].replace(b"\t", b" ").partition(b" ")[0]


def read_text(data: bytes) -> Text:
    """Take a file apart. A line at fault gives a finding, and the others are still read."""
    if re.match(UTF_16, data):
        message = "the file is in UTF-16, expected ASCII as the JVM wrote it; save it as UTF-8"
        raise InvalidInputError(Finding("HS-REPLAY-LINES", message, line=1))
    rows = [bare(row) for row in rows_of(data)]
    known_classes = cache(lambda: _classes_in(rows))
    text, is_replay = Text(), False
    for number, row in enumerate(rows, 1):
        if (kind := kind_of(row)) in KINDS:
            is_replay, text.is_closed = True, kind == b"compile"
            if kind == PROFILE:
                _add_line(text, row, number, known_classes)
            else:
                _add_other(text, kind, row)
        elif _COMMENT.match(row):
            is_replay = True
        elif _DISGUISED.match(row):
            is_replay = True
            message = (
                f"a profile's line begins {brief(row[:20])}, expected `ciMethodData` and a space; "
                "remove any prefix, colour codes or non-breaking spaces"
            )
            text.findings.append(Finding("HS-REPLAY-SYNTAX", message, line=number))
    if not is_replay:
        message = "no line is of a replay file: expected `ciMethodData`, `JvmtiExport` or the like"
        raise InvalidInputError(Finding("HS-REPLAY-LINES", message, line=1))
    if not data.endswith((b"\n", b"\r")) and rows[-1]:
        _judge_last_line(text, rows[-1], len(rows))
    if not (text.is_closed or any(each.rule == "HS-REPLAY-CUT" for each in text.findings)):
        text.findings.append(Finding("HS-REPLAY-WHOLE", NO_COMPILE_LINE, line=len(rows)))
    return text


def parse_line(row: bytes, number: int = 1, known_classes: KnownClasses = tuple) -> Line:
    """Raises LineError."""
    row = row.replace(b"\t", b" ")
    if not (head := _HEAD_END.search(row)):
        raise LineError("found no state, count and `orig` after the method's descriptor")
    written = row[len(b"ciMethodData ") : head.start()].rstrip(b" ")
    holder, name, descriptor = map(names.unescape, _method(written, known_classes))
    state, mileage = int(head[1]), int(head[2])
    if state >= len(STATES) or not -(2**31) <= mileage < 2**31:
        raise LineError(f"the state and count are {state} {mileage}, expected 0 to 2 and an s4")
    orig, orig_words = _counted(_ORIG, row, head.end(), "orig", "bytes")
    if len(orig_words) > LONGEST_ORIG or any(len(w) > 3 or int(w) > 255 for w in {*orig_words}):
        raise LineError(f"`orig` is not {LONGEST_ORIG} or fewer numbers from 0 to 255")
    data, cell_words = _counted(_DATA, row, orig.end(), "data", "cells such as 0x1f")
    if 8 * len(cell_words) > LARGEST_PROFILE:
        raise UsageError(f"line {number} is over the limit of {LARGEST_PROFILE // 8} cells")
    cells = [int(word, 16) for word in cell_words]
    if not (oops := _OOPS.match(row, data.end())):
        raise LineError(f"found {_at(row, data.end())}, expected `oops` and a number")
    classes, methods = _lists(row[oops.end() :], int(oops[1]), cells, known_classes)
    header = bytes(map(int, orig_words))
    is_from_jhsdb = methods is not None and _is_main_area(header, len(cells))
    parts = STATES[state], mileage, header, cells, classes, methods, is_from_jhsdb
    return Line(number, holder, name, descriptor, *parts)


def _is_main_area(orig: bytes, num_cells: int) -> bool:
    """Whether an object's header says that its main area has these cells (HS-REPLAY-JHSDB)."""

    def word(offset: int) -> int:
        return int.from_bytes(orig[offset:][:4], "little")

    return len(orig) >= LONG_FROM and any(
        word(-back) == len_cell * num_cells
        and len(orig) + word(-back) <= word(2 * len_cell) < 2**23
        for len_cell, back in ((8, 16), (8, 20), (4, 12))
    )


def _add_line(text: Text, row: bytes, number: int, known_classes: KnownClasses) -> None:
    try:
        line = parse_line(row, number, known_classes)
    except LineError as error:
        text.findings.append(Finding("HS-REPLAY-SYNTAX", str(error), line=number))
        return
    if line.methods is None and len(line.orig) < LONG_FROM:
        message = (
            f"the line ends after its classes, expected `methods` with `orig {len(line.orig)}`"
        )
        text.findings.append(Finding("HS-REPLAY-SYNTAX", message, line=number))
    elif text.lines and line.shape != (first := text.lines[0]).shape:
        message = f"found {line.shape}, but line {first.number} has {first.shape}"
        text.findings.append(Finding("HS-REPLAY-ONE-JVM", message, line=number))
    else:
        text.lines.append(line)


def _add_other(text: Text, kind: bytes, row: bytes) -> None:
    if kind == b"version" and (version := _VERSION.fullmatch(row)):
        text.version = int(version[1])
    elif kind == b"JvmtiExport" and (export := _EXPORT.fullmatch(row)):
        text.exports[export[1].decode()] = int(export[2])
    elif kind == b"compile":
        text.compiled = row[len(kind) :].strip()


def _judge_last_line(text: Text, row: bytes, number: int) -> None:
    """The line has no line end. The JVM ends every line, but a user's excerpt need not."""
    is_from_jvm = bool(text.exports) and text.compiled is None
    if text.findings and text.findings[-1].line == number:
        cause = text.findings.pop().message
    elif text.lines and text.lines[-1].number == number:
        if not (is_from_jvm and text.lines[-1].methods is None and text.lines[-1].classes):
            return
        text.lines.pop()
        cause = "it stops in or after a class's name"
    elif is_from_jvm and not _EXPORT.fullmatch(row):
        cause = f"it begins {brief(str(Name(row[:40])))}, and no `compile` line came"
    else:
        if kind_of(row) == b"compile":
            text.findings.append(Finding("HS-REPLAY-END", UNENDED, line=number))
        return
    message = f"the last line is cut short, so the JVM did not finish writing the file: {cause}"
    text.findings.append(Finding("HS-REPLAY-CUT", message, line=number))


def _classes_in(rows: list[bytes]) -> set[bytes]:
    matches = (_CLASS.match(row) for row in rows)
    return {found[1] or found[2] for found in matches if found}


def _at(row: bytes, position: int) -> str:
    word = row[position : position + 40].partition(b" ")[0]
    return brief(str(Name(word))) if word else "the end of the line"


def _counted(
    pattern: re.Pattern[bytes], row: bytes, position: int, keyword: str, items: str
) -> tuple[re.Match[bytes], list[bytes]]:
    if not (found := pattern.match(row, position)):
        raise LineError(f"found {_at(row, position)}, expected `{keyword}` and a number")
    words = found[2].split()
    if len(words) != int(found[1]):
        wanted = f"`{keyword}` promises {int(found[1])} {items}"
        raise LineError(f"{wanted}, found {len(words)} and then {_at(row, found.end())}")
    return found, words


def _method(written: bytes, known_classes: KnownClasses) -> names.MethodName:
    if (parts := names.split_method(written, known_classes)) is None:
        found = brief(str(Name(written)))
        raise LineError(f"found {found}, expected a class, a method's name and a descriptor")
    return parts


def _lists(
    rest: bytes, num_classes: int, cells: list[int], known_classes: KnownClasses
) -> tuple[dict[int, Name], dict[int, Name] | None]:
    """The `oops` entries and the `methods` entries, from the text after the count of `oops`."""
    methods = None
    if marks := list(_METHODS.finditer(rest)):
        listed = _entries(rest[marks[-1].end() :], int(marks[-1][1]), cells, "methods")
        methods = {
            index: names.unescape(b" ".join(_method(written, known_classes)))
            for index, written in listed.items()
        }
        rest = rest[: marks[-1].start()]
    listed = _entries(rest, num_classes, cells, "oops")
    return {index: names.unescape(written) for index, written in listed.items()}, methods


def _entries(text: bytes, count: int, cells: list[int], keyword: str) -> dict[int, bytes]:
    words = text.rstrip(b" ").split(b" ") if text.strip(b" ") else []
    starts = list(_numbers_outside_hidden_names(words))
    if len(starts) > count:
        # A name with spaces may have a number among its words. An index leads to a pointer.
        pointers = (at for at in starts[1:] if _is_pointer(cells, int(words[at])))
        starts = [starts[0], *pointers]
    spans = list(pairwise([*starts, len(words)]))
    entries = {int(words[a]): b" ".join(words[a + 1 : b]).strip(b" ") for a, b in spans}
    if len(spans) != count or (words and starts[:1] != [0]) or not all(entries.values()):
        found = sum(map(bool, entries.values()))
        stray = f" after {_at(text, 0)}" if words and starts[:1] != [0] else ""
        raise LineError(f"`{keyword}` promises {count} indices with names, found {found}{stray}")
    if len(entries) != count:
        raise LineError(f"`{keyword}` gives one index twice")
    return entries


def _numbers_outside_hidden_names(words: list[bytes]) -> Iterator[int]:
    is_hidden, has_name = False, True
    for at, word in enumerate(words):
        if is_hidden:
            is_hidden = word != b";"
        elif has_name and word.isdigit() and len(word) <= 10:
            has_name = False
            yield at
        elif word:
            is_hidden, has_name = not has_name and word in names.HIDDEN_MARKS, True
    if is_hidden:
        raise LineError("a hidden class's name has no `;` to end it")


def _is_pointer(cells: list[int], index: int) -> bool:
    return index < len(cells) and cells[index] > 0xFFFFFF
