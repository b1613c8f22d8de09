"""What is right in another format or in another tool's habits, and wrong here."""

from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase

from casegen.cachegrind.common import KINDS, OUT, Access, spelt
from casegen.cachegrind.points.bad_profiles import READ
from casegen.cachegrind.points.meaning import read, refused, written
from casegen.cachegrind.points.probe import POSITIONS, Probe, in_turn
from casegen.cachegrind.points.profiles import EMPTY
from casegen.cachegrind.points.traces import plain, sample, with_line

_FILES = {format: spelt(format, [Access("S", 0x1000)]) for format in KINDS} | {OUT: EMPTY}
_LINES = {
    **{f"a comment after {ord(mark):#x}": f"{mark} a" for mark in ";%!*"},
    "a heading": "type address size",
    "a word for the end": "end",
    "a blank and a byte-order mark": " \ufeff",
    "two byte-order marks alone": "\ufeff\ufeff",
}
_LACKEYS_LINES = {"a message": "==7== a", "a warning": "--7-- a", "a superblock": "SB 00001000"}
_RECORDS = {"lackey": " {} 00001000,4", "din": "{} 1000", "xdin": "{} 1000 4"}
_UNKNOWN_KINDS = {
    "lackey": sorted({*ascii_uppercase, "|"} - {*"ILSM"}),
    "din": [*"79bcdef", "70", "f2"],
    "xdin": sorted({*ascii_lowercase, "|", "0", "2"} - {*"rwimcv"}),
}
_ENDINGS = ("h", "H", "u", "L", "K", ";", ",", "*")
_TEXTS = (
    "Copyright (C) 2002-2017",
    "Using Valgrind-3.19.0",
    "Command: ./a",
    "Parent PID: 8",
    "Flunkey, another Valgrind tool",
    "Process terminating with default action of signal 11 (SIGSEGV)",
    "Counted 1 call to main()",
    "Jccs:",
    "  total:         0",
    "Executed:",
    "  SBs entered:   0",
    "  IRStmts:       0",
    "Ratios:",
    "  guest instrs : SB entered  = 0 : 10",
    "Exit code:       0",
)
"""Messages like Valgrind's, none of which is a banner, a count or an end."""


def probes() -> Iterator[Probe]:
    for format in KINDS:
        rule = "CG-LACKEY-SYNTAX" if format == "lackey" else "CG-DINERO-SYNTAX"
        for clause, text in _foreign(format):
            yield plain(format)[0].broken(rule, clause, text)
        for other, text in _FILES.items():
            if other != format:
                yield plain(format)[1].broken(rule, f"the file is {other}", text)
        yield READ.broken("CG-OUT-HEADER", f"the file is {format}", _FILES[format])
    yield from _other_messages()


def _foreign(format: str) -> Iterator[tuple[str, str]]:
    others = {other: text for other, text in _FILES.items() if other != format}
    lines = {f"a line of {other}": text.splitlines()[0] for other, text in others.items()}
    lines |= _LINES if format == "lackey" else _LINES | _LACKEYS_LINES
    for kind in _UNKNOWN_KINDS[format]:
        lines[f"a record of the kind {kind.replace('|', 'bar')}"] = _RECORDS[format].format(kind)
    for ending in _ENDINGS if format == "lackey" else (*_ENDINGS, "//"):
        lines[f"a record that ends in 0x{ending.encode().hex()}"] = _FILES[format][:-1] + ending
    for position, (called, line) in in_turn(POSITIONS, lines.items()):
        yield f"the trace holds {called}", with_line(format, position, f"{line}\n")
    text = spelt(format, sample(format))
    for called, padding in (("NUL", "\0" * 4), ("Ctrl-Z", "\x1a")):
        yield f"{called} pads the file", text + padding
    yield "the mark of UTF-16 comes first", f"\udcff\udcfe{text}"
    yield "a heading comes first", with_line(format, "first", f"{_LINES['a heading']}\n")


def _other_messages() -> Iterator[Probe]:
    accesses, rule = sample("lackey"), "CG-LACKEY-CUT"
    log = spelt("lackey", accesses) + "".join(f"==7== {text}\n" for text in _TEXTS)
    clause = "other messages come between records and after them"
    yield from (parents := read("lackey", "CG-LACKEY-PROCESS", clause, log * 2, accesses * 2))
    yield written("lackey", "each kind of record, twice", accesses * 2)
    yield from refused(parents, rule, "the log stops in output after other messages", f"{log * 2}a")
