"""The three levels of conformance, and the cases that each one asks. See spec/conformance.md."""

from collections.abc import Sequence
from enum import StrEnum

from profspec.errors import UsageError
from profspec.rules import all_rules
from profspec_conformance.suite.cases import Case

SPECIFICATION = "1.1"
"""The version of the specification that the suite tests."""


class Level(StrEnum):
    """Lowest first. Each asks all that the one before it does."""

    CORE = "core"
    STANDARD = "standard"
    STRICT = "strict"

    @property
    def rank(self) -> int:
        return _LEVELS.index(self)

    def includes(self, other: "Level") -> bool:
        return self.rank >= other.rank


_LEVELS = tuple(Level)


def level_of(case: Case) -> Level:
    """The lowest level that asks the case."""
    if not is_required(case):
        return Level.STRICT
    return Level.STANDARD if case.stored.rejected else Level.CORE


def is_required(case: Case) -> bool:
    """Whether the case tests a MUST, and not only SHOULD rules."""
    rules = [case.stored.rejected] if case.stored.rejected else case.stored.rules
    known = all_rules()
    return not rules or any(each not in known or known[each].level == "MUST" for each in rules)


def asked_at(level: Level, selected: Sequence[Case]) -> list[Case]:
    """Those of the selected cases that the level asks. There must be some."""
    if asked := [case for case in selected if level.includes(level_of(case))]:
        return asked
    if any(map(is_required, selected)):
        raise UsageError("the core level asks none of the selected cases; the standard level does")
    raise UsageError("the selected cases test only SHOULD rules, which need the strict level")
