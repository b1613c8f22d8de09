"""Lackey traces with every kind of line in any order, and the same with one more line."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from casegen.cachegrind.common import Access, spelt
from casegen.cachegrind.medleys.chance import Chance, novel
from casegen.cachegrind.medleys.grammar import read
from casegen.cachegrind.medleys.traces import (
    STRAYS,
    Damage,
    access,
    asked,
    bad_access,
    blanks,
    in_each_form,
    refused,
    saved,
    unwritable,
    zeros,
)
from casegen.cachegrind.points.probe import Probe

_RECORDS = ("a fetch", "a data record")
_BARE = (*_RECORDS, "a superblock line")
_LOG = (*_BARE, "a banner", "a message", "an empty message", "a warning", "a count")
_OUTPUT = ("output", "a glued record", "a record with blanks")
_STYLES = {
    "a bare trace": _BARE,
    "a typed trace": (*_BARE, "a typed record", "a blank line"),
    "a log": _LOG,
    "a log with output": (*_LOG, *_OUTPUT),
    "a saved log": (*_LOG, *_OUTPUT, "a blank line"),
}
"""The kinds of line in each style of trace. An editor saved those that have blank lines."""
_WORDS = (
    *("a", "a", " ", " ", "==", "--", "7", "==7==", "**7** ", "SB ", "I", "L", "S 10,4", ",", "#"),
    *("Lackey, ", "guest instrs: 0", "==8== ", " S 00002000,8", "0 10", "\udcff", "é", "\0", "\f"),
)
_FORMS: dict[str, Callable[[Access], str]] = {
    "in a log": lambda record: "==7== a\n" + spelt("lackey", [record]),
    "glued": lambda record: "==7== a\na" + spelt("lackey", [record]),
    "typed": lambda record: "{} {:x},{}\n".format(*record),
    "typed with zeros": lambda record: "\t{}\t{:020X},{:08} \n".format(*record),
}
_PIDS = ("7", "7", "0", "1001", "4194304", "007")


class _Writer(NamedTuple):
    chance: Chance
    style: str
    pid: str

    @property
    def is_saved(self) -> bool:
        return "a blank line" in _STYLES[self.style]

    def ended(self, line: str) -> str:
        return saved(self.chance, line) if self.is_saved else f"{line}\n"

    def line(self, kind: str, fetches: int, record: Access | None = None) -> str:
        chance = self.chance
        words = chance.text(_WORDS, 1, 3)
        letters = {"a fetch": "I", "a data record": "LSM"}.get(kind, "IILSM")
        record = record or access(chance, letters)
        match kind:
            case "a fetch" | "a data record":
                return self._exact(record)
            case "a glued record":
                return words + self._exact(record) + chance.seldom(3, blanks(chance, 1))
            case "a record with blanks":
                return self._exact(record) + blanks(chance, 1)
            case "a typed record":
                start = blanks(chance, 0) + record.kind + blanks(chance, 1) + zeros(chance)
                address = chance.cased(f"{record.address:x}")
                return f"{start}{address},{zeros(chance)}{record.size}{blanks(chance, 0)}"
            case "a superblock line":
                return f"SB {chance.cased(f'{record.address:x}')}"
            case "a blank line":
                return blanks(chance, 0)
            case "output":
                return words
            case "a warning":
                text = chance.choice(("", " ", f" {words}", f" {words}"))
                return f"--{self._stamp()}{chance.choice(_PIDS)}--{text}"
        return self._message(kind, words, fetches)

    def _exact(self, record: Access) -> str:
        line = spelt("lackey", [record])[:-1]
        if not self.is_saved:
            return line
        digits = f"{record.address:0{self.chance.between(8, 16)}x}"
        return f"{line[:3]}{self.chance.cased(digits)},{zeros(self.chance)}{record.size}"

    def _stamp(self) -> str:
        return self.chance.seldom(3, self.chance.text(("00:", "7", "8", ".250"), 1, 4) + " ")

    def _message(self, kind: str, words: str, fetches: int) -> str:
        chance, start = self.chance, f"=={self._stamp()}{self.pid}=="
        if kind == "an empty message":
            return start + chance.choice(("", " ", f" {blanks(chance, 1)}"))
        if kind == "a banner":
            return f"{start} Lackey, {words}"
        if kind == "a count":
            count = fetches + chance.choice((0, 0, 0, 0, 1, 1000, 10**6, 2**32 - fetches))
            spaces, digits = " " * chance.between(1, 4), f"{max(count, 0):,}"
            return f"{start} {blanks(chance, 0)}guest instrs:{spaces}{digits}{blanks(chance, 0)}"
        return f"{start} {words}"


class _Trace(NamedTuple):
    writer: _Writer
    kinds: list[str]
    lines: list[str]


def probes() -> Iterator[Probe]:
    pool = []
    for trace, clause in novel(_valid(Chance("lackey"), 600)):
        rule = "CG-LACKEY-MESSAGE" if "log" in trace.writer.style else "CG-LACKEY-RECORD"
        questions = asked("lackey", rule, clause, "".join(trace.lines))
        pool.append((trace, questions))
        yield from questions
    yield from refused(_damages(Chance("damaged lackey"), pool, 4000))
    yield from in_each_form("lackey", _FORMS)
    yield from unwritable("lackey")


def _fetches(lines: list[str]) -> int:
    return sum(each.kind == "I" for each in read("lackey", "==7==\n" + "".join(lines)).accesses)


def _valid(chance: Chance, draws: int) -> Iterator[tuple[_Trace, list[str]]]:
    for _ in range(draws):
        style = chance.choice(list(_STYLES))
        writer, kinds, lines = (
            _Writer(chance, style, chance.choice(_PIDS)),
            list[str](),
            list[str](),
        )
        for kind in chance.some(_STYLES[style], 2, 16):
            is_late = "a count" in kinds and ("record" in kind or kind == "a fetch")
            has_record = any("record" in each or each == "a fetch" for each in kinds)
            if not is_late and kind != ("a banner" if has_record else "a count"):
                kinds.append(kind)
                lines.append(
                    writer.ended(writer.line(kind, _fetches(lines) if kind == "a count" else 0))
                )
        if lines and chance.one_in(2):
            lines[-1] = lines[-1].rstrip("\r\n")
        if read("lackey", "".join(lines)).is_valid:
            family = "log" if "log" in style else "trace"
            end = "ends with" if lines[-1][-1:] in ("\r", "\n") else "stops in"
            traits = [f"a {family} {end} {kinds[-1]}", f"a {family} begins with {kinds[0]}"]
            traits += [f"in a {family}, {b} follows {a}" for a, b in pairwise(kinds)]
            yield _Trace(writer, kinds, lines), traits


def _damages(
    chance: Chance, pool: list[tuple[_Trace, list[Probe]]], draws: int
) -> Iterator[Damage]:
    """One more line, which is bad in itself, or out of place, or where the trace is cut."""
    for _ in range(draws):
        (writer, kinds, lines), parents = chance.choice(pool)
        writer, at = writer._replace(chance=chance), chance.between(0, len(lines))
        before, after, kind = lines[:at], lines[at:], chance.choice(_STYLES[writer.style])
        if before and before[-1][-1:] not in ("\r", "\n"):
            continue
        flaw = chance.choice(("place", "record", "pid", "count", "stray", "cut"))
        if flaw == "pid":
            writer = writer._replace(
                pid=chance.choice((*_PIDS, f"0{writer.pid}", f"{writer.pid}0"))
            )
        record = bad_access(chance, "ILSM") if flaw == "record" else None
        line = writer.line(kind, _fetches(lines) - (flaw == "count"), record)
        if flaw == "stray":
            split = chance.between(0, len(line))
            line = line[:split] + chance.choice(STRAYS) + line[split:]
        if flaw == "cut" or (not after and chance.one_in(2)):
            line, after = line[: chance.choice((len(line), chance.below(len(line) + 1)))], []
        else:
            line = writer.ended(line)
        traits = [f"in {kind}", f"after {kinds[at - 1]}" if at else "in the first line"]
        traits += [f"in {writer.style}", f"before {kinds[at]}" if after else "in the last line"]
        traits += ["with no line end"] * (line[-1:] not in ("\r", "\n"))
        yield parents, "".join([*before, line, *after]), traits
