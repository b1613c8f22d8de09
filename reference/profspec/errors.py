"""What can go wrong: bad input (a broken rule) and a bad call are kept apart."""

from dataclasses import dataclass
from typing import cast

from profspec.generated.rule_table import RuleId

NO_RULE = cast(RuleId, "")
"""For a fault in input that the specification does not cover, such as a JVM's core dump."""


@dataclass(frozen=True, slots=True)
class Finding:
    """One broken rule. The message says what was found and what was expected."""

    rule: RuleId
    message: str
    offset: int | None = None
    """Where, in a binary file."""
    line: int | None = None
    """Where, in a text file, from 1."""
    path: str | None = None
    """Where, in a document, as in `$.units[0].name`."""

    def __str__(self) -> str:
        places = []
        if self.offset is not None:
            places.append(f"offset {self.offset:#x}")
        if self.line is not None:
            places.append(f"line {self.line}")
        if self.path is not None:
            places.append(self.path)
        return ": ".join([*places, f"{self.message} [{self.rule}]" if self.rule else self.message])


class InvalidInputError(Exception):
    """The input breaks a rule of the specification, or is damaged where no rule applies."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding


class UsageError(Exception):
    """The call or the set-up is wrong, whatever the input holds."""
