"""Taking one `ciMethodData` line apart, which needs no layout (HS-REPLAY-SYNTAX).

ciMethodData HOLDER NAME DESCRIPTOR STATE COUNT orig n BYTE… data m CELL…
    oops k (INDEX CLASS)… methods j (INDEX HOLDER NAME DESCRIPTOR)…
"""

import re
from collections.abc import Iterator
from itertools import pairwise, repeat
from typing import NamedTuple, get_args

from profspec.errors import UsageError
from profspec.hotspot.codec.replay.escapes import unescape
from profspec.hotspot.codec.replay.guesses import Guesses
from profspec.hotspot.codec.replay.orig import LONG_FROM
from profspec.hotspot.document import State
from profspec.hotspot.model.names import HIDDEN_MARKS, MethodName, split_method
from profspec.hotspot.variants import LARGEST_PROFILE
from profspec.values.scalars import Name
from profspec.values.wording import brief

STATES: tuple[State, ...] = get_args(State)
LONGEST_ORIG = 4096
_BYTES = {b"%0*d" % (digits, value): value for value in range(256) for digits in (1, 2, 3)}
"""Each way to spell a number of `orig`."""
_HEAD_END = re.compile(rb" (\d{1,10}) ++(-?\d{1,10}) ++orig ++(?=\d{1,10}(?![^ ]))")
_NUMBER = rb"(\d{1,10})(?![^ ]) *+"
_ORIG = re.compile(_NUMBER + rb"([\d ]*+)")
_DATA = re.compile(rb"(?<= )data ++" + _NUMBER + rb"((?:0[xX][0-9a-fA-F]{1,16}+(?: ++|$))*+)")
_OOPS = re.compile(rb"oops ++" + _NUMBER)
_METHODS = re.compile(rb"(?:^| )methods ++(\d{1,10})(?:$| ++(?=\d))")


class ProfileLine(NamedTuple):
    """The parts of one `ciMethodData` line."""

    number: int
    """Of the line in its file, from 1."""
    holder: Name
    name: Name
    descriptor: Name
    state: State
    mileage: int
    """The line's COUNT, which is the JVM's measure of how much the method has run."""
    orig: bytes
    cells: list[int]
    classes: dict[int, Name]
    """The name of each class pointer, by the index of its cell."""
    methods: dict[int, Name] | None
    """None in JDK 8, whose lines end before this list."""
    is_from_jhsdb: bool

    @property
    def shape(self) -> str:
        """In words, what all the lines of one JVM have in common."""
        article = "no" if self.methods is None else "a"
        shape = f"`orig {len(self.orig)}` and {article} `methods` list"
        return f"{shape} as jhsdb writes" if self.is_from_jhsdb else shape


class LineError(Exception):
    """A line cannot be taken apart. The message says what was found and what was expected."""


def parse_line(line: bytes, number: int, guesses: Guesses | None = None) -> ProfileLine:
    """Raises LineError."""
    line = line.replace(b"\t", b" ")
    if not (head := _HEAD_END.search(line)):
        raise LineError("found no state, count and `orig` after the method's descriptor")
    written = line[len(b"ciMethodData ") : head.start()].rstrip(b" ")
    holder, name, descriptor = map(unescape, _method(written, guesses))
    state, count = int(head[1]), int(head[2])
    if state >= len(STATES) or not -(2**31) <= count < 2**31:
        raise LineError(f"the state and count are {state} {count}, expected 0 to 2 and an s4")
    orig, orig_words = _counted(_ORIG, line, head.end(), "orig", "bytes")
    if len(orig_words) > LONGEST_ORIG or not _BYTES.keys() >= {*orig_words}:
        raise LineError(f"`orig` is not {LONGEST_ORIG} or fewer numbers from 0 to 255")
    data, cell_words = _counted(_DATA, line, orig.end(), "data", "cells such as 0x1f")
    _require_few_cells(len(cell_words), number)
    cells = list(map(int, cell_words, repeat(16)))
    if not (oops := _OOPS.match(line, data.end())):
        raise LineError(f"found {_at(line, data.end())}, expected `oops` and a number")
    classes, methods = _lists(line[oops.end() :], int(oops[1]), cells, guesses)
    header = bytes(map(_BYTES.__getitem__, orig_words))
    is_from_jhsdb = methods is not None and _is_main_area(header, len(cells))
    return ProfileLine(
        number,
        holder,
        name,
        descriptor,
        STATES[state],
        count,
        header,
        cells,
        classes,
        methods,
        is_from_jhsdb,
    )


def with_numbers(profile: ProfileLine, orig: bytes, cells: list[int]) -> ProfileLine:
    """What `parse_line` gives for the same line with this `orig` and these cells."""
    _require_few_cells(len(cells), profile.number)
    is_from_jhsdb = profile.methods is not None and _is_main_area(orig, len(cells))
    return profile._replace(orig=orig, cells=cells, is_from_jhsdb=is_from_jhsdb)


def _require_few_cells(count: int, number: int) -> None:
    if 8 * count > LARGEST_PROFILE:
        raise UsageError(f"line {number} is over the limit of {LARGEST_PROFILE // 8} cells")


def _is_main_area(orig: bytes, num_cells: int) -> bool:
    """Whether `orig` is an object's header that says that the main area has just these cells.

    Only `jhsdb` writes such a line with a `methods` list (HS-REPLAY-JHSDB). The JVM is not yet
    known, so each place from the end of `orig` at which some build keeps that size is tried.
    """

    def word(offset: int) -> int:
        return int.from_bytes(orig[offset:][:4], "little")

    return len(orig) >= LONG_FROM and any(
        word(-back) == len_cell * num_cells
        and len(orig) + word(-back) <= word(2 * len_cell) < 2**23
        for len_cell, back in ((8, 16), (8, 20), (4, 12))
    )


def _at(line: bytes, position: int) -> str:
    word = line[position : position + 40].partition(b" ")[0]
    return brief(str(Name(word))) if word else "the end of the line"


def _counted(
    pattern: re.Pattern[bytes], line: bytes, position: int, keyword: str, items: str
) -> tuple[re.Match[bytes], list[bytes]]:
    if not (found := pattern.match(line, position)):
        raise LineError(f"found {_at(line, position)}, expected `{keyword}` and a number")
    words = found[2].split()
    if len(words) != int(found[1]):
        wanted = f"`{keyword}` promises {int(found[1])} {items}"
        raise LineError(f"{wanted}, found {len(words)} and then {_at(line, found.end())}")
    return found, words


def _method(written: bytes, guesses: Guesses | None) -> MethodName:
    parts = split_method(written)
    if parts and guesses:
        parts = guesses.with_likelier_holder(parts)
    if not (parts and parts.name):
        found = brief(str(Name(written)))
        raise LineError(f"found {found}, expected a class, a method's name and a descriptor")
    return parts


def _lists(
    rest: bytes, num_classes: int, cells: list[int], guesses: Guesses | None
) -> tuple[dict[int, Name], dict[int, Name] | None]:
    """The `oops` entries and the `methods` entries, from the text after the count of `oops`."""
    methods = None
    if marks := list(_METHODS.finditer(rest, max(rest.find(b"methods") - 1, 0))):
        listed = _entries(rest[marks[-1].end() :], int(marks[-1][1]), "methods", cells, guesses)
        methods = {
            index: unescape(b" ".join(_method(written, guesses)))
            for index, written in listed.items()
        }
        rest = rest[: marks[-1].start()]
    listed = _entries(rest, num_classes, "oops", cells, guesses)
    return {index: unescape(written) for index, written in listed.items()}, methods


def _entries(
    text: bytes, count: int, keyword: str, cells: list[int], guesses: Guesses | None
) -> dict[int, bytes]:
    """The indices and names in the list that follows a keyword and its count."""
    words = text.rstrip(b" ").split(b" ") if text.strip(b" ") else []
    if len(entries := _one_word_entries(words)) == count == len(words) / 2:
        return entries
    starts = list(_numbers_outside_hidden_names(words))
    if guesses and len(starts) > count:
        starts[1:] = (at for at in starts[1:] if guesses.is_index(int(words[at]), cells))
    spans = list(pairwise([*starts, len(words)]))
    entries = {int(words[a]): b" ".join(words[a + 1 : b]).strip(b" ") for a, b in spans}
    if len(spans) != count or (words and starts[:1] != [0]) or not all(entries.values()):
        found = sum(map(bool, entries.values()))
        stray = f" after {_at(text, 0)}" if words and starts[:1] != [0] else ""
        raise LineError(f"`{keyword}` promises {count} indices with names, found {found}{stray}")
    if len(entries) != count:
        raise LineError(f"`{keyword}` gives one index twice")
    return entries


def _one_word_entries(words: list[bytes]) -> dict[int, bytes]:
    """The usual list, in which indices and names take turns, needs no search. Else nothing."""
    indices, names = words[::2], words[1::2]
    if not (all(map(bytes.isdigit, indices)) and max(map(len, indices), default=0) <= 10):
        return {}
    is_usual = {b"", *HIDDEN_MARKS}.isdisjoint(names)
    return dict(zip(map(int, indices), names, strict=False)) if is_usual else {}


def _numbers_outside_hidden_names(words: list[bytes]) -> Iterator[int]:
    """Where each word is that may be an index. A number straight after an index is a name."""
    is_hidden, has_name = False, True
    for at, word in enumerate(words):
        if is_hidden:
            is_hidden = word != b";"
        elif has_name and word.isdigit() and len(word) <= 10:
            has_name = False
            yield at
        elif word:
            is_hidden, has_name = not has_name and word in HIDDEN_MARKS, True
    if is_hidden:
        raise LineError("a hidden class's name has no `;` to end it")
