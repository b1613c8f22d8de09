"""The script language of `run-stacks`, which drives the emitter and the runtime model."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from profspec.errors import Finding, InvalidInputError
from profspec.ghc.codec.limits import LONGEST_STRING
from profspec.ghc.emitter import Emitter
from profspec.ghc.runtime import CostCentre, Runtime, Stack
from profspec.ghc.variants import Target
from profspec.rules import RuleId
from profspec.values.wording import brief

MOST_CENTRES = 255
MOST_STEPS = 100_000
MOST_STACKS = 200_000
_PATTERNS = {"LABEL": r"[^ \0]+", "SLOT": "[0-9]{1,3}", "NUMBER": "[0-9]{1,18}", "0|1": "[01]"}
_TOKEN = re.compile(r"[^ \t\v\f\r]+")
"""Only ASCII's white space parts tokens. `str.split` would part them at U+00A0 and others too."""
_FORMS = {
    "cc": "LABEL",
    "caf": "LABEL",
    "scc": "LABEL 0|1 0|1",
    "set": "LABEL",
    "save": "SLOT",
    "restore": "SLOT",
    "enter": "SLOT",
    "alloc": "NUMBER",
    "ticks": "NUMBER",
}


class Line(NamedTuple):
    number: int
    verb: str
    arguments: list[str]

    @property
    def is_declaration(self) -> bool:
        return self.verb in ("cc", "caf")

    @property
    def text(self) -> str:
        return " ".join([self.verb, *self.arguments])

    def refuse(self, message: str, rule: RuleId = "GHC-SCRIPT") -> InvalidInputError:
        return InvalidInputError(Finding(rule, message, line=self.number))


def run_script(script: str, target: Target) -> tuple[Runtime, list[int]]:
    """The runtime afterwards, and the id of the current stack after each step."""
    centres: dict[str, CostCentre] = {}
    steps = []
    for line in parse(script):
        label = line.arguments[0]
        if not line.is_declaration:
            steps.append(line)
        elif label in centres or label == "MAIN":
            raise line.refuse(f"the label {brief(label)} is taken")
        elif len(label.encode()) > LONGEST_STRING:
            raise line.refuse(f"the label is longer than {LONGEST_STRING} bytes", "GHC-LIMIT")
        else:
            centres[label] = CostCentre(label.encode(), b"Ops", b"<ops>", line.verb == "caf")
        if len(centres) > MOST_CENTRES or len(steps) > MOST_STEPS:
            message = f"over the limit of {MOST_CENTRES} cost centres or {MOST_STEPS} steps"
            raise line.refuse(message, "GHC-LIMIT")
    emitter = Emitter(target, Runtime(centres.values(), has_built_ins=False))
    slots: dict[int, Stack] = {}
    trace = []
    for line in steps:
        _perform(line, emitter, centres, slots)
        trace.append(emitter.current.id)
        if emitter.runtime.last_id >= MOST_STACKS:
            raise line.refuse(f"over the limit of {MOST_STACKS} stacks", "GHC-LIMIT")
    return emitter.runtime, trace


def parse(script: str) -> Iterator[Line]:
    """The declarations and steps."""
    for number, text in enumerate(script.split("\n"), 1):
        verb, *arguments = _TOKEN.findall(text) or ["#"]
        if verb.startswith("#"):
            continue
        line = Line(number, verb, arguments)
        if verb not in _FORMS:
            raise line.refuse(f"found {brief(verb)}, expected one of {', '.join(_FORMS)}")
        pattern = " ".join(_PATTERNS[each] for each in _FORMS[verb].split())
        if not re.fullmatch(pattern, " ".join(arguments)):
            raise line.refuse(f"found {brief(text)}, expected `{verb} {_FORMS[verb]}`")
        yield line


def _perform(
    line: Line, emitter: Emitter, centres: dict[str, CostCentre], slots: dict[int, Stack]
) -> None:
    runtime = emitter.runtime
    match line.verb, *line.arguments:
        case "scc", label, tick, push if label in centres:
            emitter.set_cost_centre(centres[label], tick == "1", push == "1")
        case "set", "MAIN":
            emitter.restore(runtime.main)
        case "set", label if label in centres and centres[label].is_caf:
            emitter.restore(runtime.singletons[centres[label]])
        case "save", slot:
            slots[int(slot)] = emitter.save()
        case "restore", slot if int(slot) in slots:
            emitter.restore(slots[int(slot)])
        case "enter", slot if int(slot) in slots:
            emitter.current = runtime.enter_function(emitter.current, slots[int(slot)])
        case "alloc", size:
            emitter.charge(int(size), emitter.current)
        case "ticks", count:
            emitter.timer_ticks(int(count))
        case _:
            reasons = {"scc": "a declared label", "set": "MAIN or a CAF"}
            reason = reasons.get(line.verb, "a slot that was saved")
            raise line.refuse(f"found {brief(line.arguments[0])}, expected {reason}")
