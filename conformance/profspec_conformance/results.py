"""What a run found, as values that any report can be made from."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from profspec.errors import Finding
from profspec.protocol import Greeting
from profspec.values.compare import Difference
from profspec_conformance.suite.cases import Case


class Status(StrEnum):
    """What became of a case."""

    PASSED = "passed"
    FAILED = "failed"
    KNOWN = "known failure"
    UNCLAIMED = "unclaimed"
    NOT_RUN = "not run"


class Fault(StrEnum):
    """The ways to fail a case."""

    WRONG_ANSWER = "wrong answer"
    INVALID_OUTPUT = "invalid output"
    ACCEPTED = "accepted invalid input"
    REJECTED = "rejected valid input"
    WRONG_RULE = "wrong rule"
    UNSUPPORTED = "unsupported"
    ERROR = "error"
    CRASH = "crash"
    TIMEOUT = "timeout"
    MEMORY = "memory limit"
    VIOLATION = "protocol violation"
    STATE = "carried state"
    PARENT_FAILED = "parent failed"


@dataclass(frozen=True)
class Failure:
    """Why a case failed. Any text in it may come from the adapter."""

    fault: Fault
    message: str = ""
    differences: tuple[Difference, ...] = ()
    """Each side is the text that a report shows."""
    named_rule: str = ""
    """The rule that a wrong rejection names."""
    findings: tuple[Finding, ...] = ()
    """The rules that a writer's bytes break."""
    stderr: str = ""
    written: bytes | None = None
    """A writer's bytes, if they are few enough to keep."""
    suspects: tuple[str, ...] = ()
    """The rules that may be at fault, likeliest first."""
    excerpt: tuple[tuple[str, bool], ...] = ()
    """Lines of text or annotated bytes around the fault, each with whether it is at fault."""
    diagnosis: tuple[str, ...] = ()
    """What the operation found by asking the adapter about smaller inputs."""
    is_only_strict: bool = False
    """The same reply passes at the standard level."""


@dataclass(frozen=True)
class Result:
    """What became of one case."""

    case: Case
    status: Status
    rules: tuple[str, ...] = ()
    """The case's rules, less those about parts that the adapter does not claim."""
    failure: Failure | None = None
    reason: str = ""
    """Why the failure is known, or why the case was not run."""
    seconds: float = 0.0


@dataclass(frozen=True)
class Run:
    """One adapter's results."""

    greeting: Greeting
    results: list[Result]
    problems: tuple[str, ...] = ()
    """What fails the run apart from its cases, such as output after the last reply."""
    kept_protocol: bool = True
    """False if the adapter broke the protocol outside any case."""

    def count(self, status: Status) -> int:
        return sum(result.status is status for result in self.results)

    @property
    def is_success(self) -> bool:
        """Something passed, and every claimed case passed or is known to fail."""
        has_failed = self.count(Status.FAILED) or self.count(Status.NOT_RUN) or self.problems
        return self.count(Status.PASSED) > 0 and not has_failed


def tally_rules(results: Iterable[Result]) -> dict[str, Counter[Status]]:
    """For each rule, its cases by status. For a rule of an unclaimed part, all are unclaimed."""
    tally: dict[str, Counter[Status]] = defaultdict(Counter)
    for result in results:
        for rule in result.case.stored.rules:
            tally[rule][result.status if rule in result.rules else Status.UNCLAIMED] += 1
    return dict(tally)


def clip(text: str, most: int = 1000) -> str:
    """Cut a text short. One that comes from an adapter may be of any length."""
    return text if len(text) <= most else text[: most - 1] + "…"
