"""What a run found, as values that any report can be made from."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from profspec.compare import Difference
from profspec.errors import Finding
from profspec.protocol import Greeting
from profspec_conformance.suite import Case


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    UNCLAIMED = "unclaimed"


class Fault(StrEnum):
    """The ways to fail a case."""

    WRONG_ANSWER = "wrong answer"
    INVALID_OUTPUT = "invalid output"
    ACCEPTED = "accepted invalid input"
    REJECTED = "rejected valid input"
    UNSUPPORTED = "unsupported"
    ERROR = "error"
    CRASH = "crash"
    TIMEOUT = "timeout"
    VIOLATION = "protocol violation"
    PARENT_FAILED = "parent failed"


@dataclass(frozen=True)
class Failure:
    """Why a case failed. Any text in it may come from the adapter."""

    fault: Fault
    message: str = ""
    differences: tuple[Difference, ...] = ()
    findings: tuple[Finding, ...] = ()
    """The rules that a writer's bytes break."""
    stderr: str = ""


@dataclass(frozen=True)
class Result:
    """What became of one case."""

    case: Case
    status: Status
    rules: tuple[str, ...] = ()
    """Those of the case's rules that bind the adapter."""
    failure: Failure | None = None


@dataclass(frozen=True)
class Run:
    """One adapter's results."""

    greeting: Greeting
    results: list[Result]
    closing_failure: Failure | None = None
    """What the adapter did wrong after its last reply."""

    def count(self, status: Status) -> int:
        return sum(result.status is status for result in self.results)

    @property
    def is_success(self) -> bool:
        """Something was checked, and nothing failed."""
        has_failed = self.count(Status.FAILED) or self.closing_failure
        return self.count(Status.PASSED) > 0 and not has_failed


def tally_rules(results: Iterable[Result]) -> dict[str, Counter[Status]]:
    """For each rule, its cases by status. It is unclaimed in a case where it does not bind."""
    tally: dict[str, Counter[Status]] = defaultdict(Counter)
    for result in results:
        for rule in result.case.stored.rules:
            tally[rule][result.status if rule in result.rules else Status.UNCLAIMED] += 1
    return dict(tally)
