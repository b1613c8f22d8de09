"""Each kind of line in each state of a log, and then a line that shows what a reader remembers."""

from collections.abc import Iterator
from itertools import product
from zlib import crc32

from casegen.cachegrind.medleys.grammar import RULE_OF_DEFECT, read
from casegen.cachegrind.medleys.traces import asked
from casegen.cachegrind.points.probe import Probe

_START, _LOAD, _FETCH = "==7== a\n", " L 00001000,4\n", "I  00002000,4\n"
_EMPTY, _COUNT = "==7== \n", "==7== guest instrs: {}\n"
_STATES = {
    "no record": "",
    "a load": _LOAD,
    "a fetch": _FETCH,
    "an ended load": _LOAD + _EMPTY,
    "an ended fetch": _FETCH + _EMPTY,
    "a counted load": _LOAD + _COUNT.format(0),
    "a counted fetch": _FETCH + _COUNT.format(9),
}
_STEPS = {
    "a store": " S 00003000,4\n",
    "a glued fetch": f"a{_FETCH}",
    "a banner": "==7== Lackey, a\n",
    "a message": _START,
    "an empty message": _EMPTY,
    "a warning": "--8-- \n",
    "a count": _COUNT.format(1),
    "a superblock line": "SB 00001000\n",
    "output": "a\n",
    "a blank line": "\n",
}
_TESTS = {
    "cut output": ("a", _STATES),
    "a modify": (" M 00004000,4\n", ("no record", "an ended fetch", "a counted load")),
    "a banner": (_STEPS["a banner"] + _LOAD, ("no record", "an ended load")),
    "nothing more": ("", ("no record",)),
    "a size of 0": (" S 00003000,0\n", ("an ended load",)),
    "another pid": ("==8== a\n", ("a load", "a counted fetch")),
    "a count of 0": (_COUNT.format(0), ("a fetch", "an ended fetch", "a counted load")),
}
"""Last lines, each with the states in which it is tried."""
_UNENDED = {
    "a byte-order mark": "\ufeff",
    "a space": " ",
    "a superblock line": "SB 0",
    "a store": " S 00003000,4",
    "a glued record with a blank": "a S 00003000,4 ",
    "a store of no bytes": " S 00003000,0",
    "a glued store past the top": "a S ffffffffffffffff,2",
    "an empty message": "==7==",
    "a message of another process": "==8== Lackey, a",
}
_ONLY_MESSAGES = {
    "a bare warning": "--7--",
    "a stamped warning": "--0:1 7-- a",
    "a bare message": "==7==",
    "a count": "==7== guest instrs: 0",
}
"""Any one of these makes a trace a log."""


def probes() -> Iterator[Probe]:
    parents = asked("lackey", "CG-LACKEY-PROCESS", "a message and a load", _START + _LOAD)
    yield from parents
    written = [parents[0].expected]
    for clause, log in _logs():
        reading, questions = read("lackey", log), []
        if defect := reading.only_defect:
            parts = tuple(sorted(reading.parts))
            questions = [
                each.broken(RULE_OF_DEFECT[defect], clause, log)._replace(parts=parts)
                for each in parents[:2]
            ]
        elif reading.is_valid:
            rule = "CG-LACKEY-PROCESS" if log.endswith("\n") else "CG-LACKEY-CUT"
            *questions, writer = asked("lackey", rule, clause, log)[:3]
            if questions[0].expected not in written:
                written.append(questions[0].expected)
                yield writer
        # A simulator gets a fixed quarter, as in points/.
        yield from questions[: 1 + (crc32(clause.encode()) % 4 == 0)]


def _logs() -> Iterator[tuple[str, str]]:
    for (test, (last, states)), (step, line) in product(_TESTS.items(), _STEPS.items()):
        for state in states:
            log = _START + _STATES[state] + line
            if read("lackey", log).defects <= {"no record"}:
                yield f"{state}, then {step}, then {test}", log + last
    for state, (called, last) in product(
        ("a load", "an ended load", "a counted fetch"), _UNENDED.items()
    ):
        yield f"{state}, then {called} with no line end", _START + _STATES[state] + last
    for (called, message), end in product(_ONLY_MESSAGES.items(), ("\n", "")):
        how = "a line end" if end else "no line end"
        yield f"output and a load, then {called} with {how}", f"a\n{_LOAD}{message}{end}"
