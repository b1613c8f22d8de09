"""Failed cases in groups, by likeliest rule, and the table of rules that counts the same way."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from profspec.rules import all_rules
from profspec.views.terminal import printable
from profspec_conformance.reports.report import CaseReport, Counts, FailureReport, Report
from profspec_conformance.results import Fault, Status

COLUMNS = ("Passed", "Failed", "Elsewhere", "Known", "Unclaimed", "Not run")
LEGEND = (
    "Failed counts the rule's group of failures, so each failed case is in that column once. "
    "Elsewhere counts the failed cases that test the rule too, but are in another group."
)
_NO_CASES = Counts(passed=0, failed=0, known=0, unclaimed=0, not_run=0)


@dataclass(frozen=True)
class Group:
    """The failed cases that one rule most likely explains, smallest first."""

    title: str
    """The rule's id or, for failures that no rule explains, their fault."""
    text: str
    cases: list[CaseReport]


@dataclass(frozen=True)
class Row:
    """A line of the table: a rule, or a group that is no rule's."""

    title: str
    level: str
    text: str
    counts: Counts
    grouped: int
    elsewhere: Counter[str]
    """The rule's failed cases in other groups, by title."""

    @property
    def numbers(self) -> tuple[int, ...]:
        """In the order of COLUMNS."""
        counts, failed = self.counts, (self.grouped, self.elsewhere.total())
        return counts.passed, *failed, counts.known, counts.unclaimed, counts.not_run

    @property
    def state(self) -> str:
        states = {
            "failed": self.grouped,
            "elsewhere": self.counts.failed,
            "known": self.counts.known,
            "unfinished": self.counts.not_run,
            "passed": self.counts.passed,
        }
        return next((state for state, count in states.items() if count), "unclaimed")


def groups(report: Report) -> list[Group]:
    """The largest comes first, and failures through a parent last."""
    by_title: dict[str, list[CaseReport]] = {}
    failed = [case for case in report.cases if case.status is Status.FAILED]
    for case in sorted(failed, key=lambda each: (failure_of(each).size, each.name)):
        failure = failure_of(case)
        suspects = failure.suspects or [failure.fault]
        by_title.setdefault(suspects[0], []).append(case)
    titles = sorted(
        by_title, key=lambda title: (title == Fault.PARENT_FAILED, -len(by_title[title]))
    )
    return [Group(printable(title), _text(title), by_title[title]) for title in titles]


def rows(report: Report) -> list[Row]:
    """One for each group, in their order, then one for each other rule that a case tests."""
    found = {group.title: group for group in groups(report)}
    elsewhere: dict[str, Counter[str]] = defaultdict(Counter)
    for title, group in found.items():
        for rule_id in (each for case in group.cases for each in case.rules if each != title):
            elsewhere[rule_id][title] += 1
    table = []
    for title in dict.fromkeys([*found, *report.rules]):
        tested = report.rules.get(title)
        rule, counts = tested or all_rules().get(title), tested.counts if tested else _NO_CASES
        level, text = (rule.level, rule.text) if rule else ("", _text(title))
        grouped = len(found[title].cases) if title in found else 0
        # A failed case may list a rule of an unclaimed part, which is not charged with it.
        others = elsewhere[title] if counts.failed else Counter()
        table.append(Row(title, level, text, counts, grouped, others))
    return table


def failure_of(case: CaseReport) -> FailureReport:
    assert case.failure
    return case.failure


def _text(title: str) -> str:
    if rule := all_rules().get(title):
        return f"{rule.text} (spec/{rule.page}.md)"
    if title == Fault.PARENT_FAILED:
        return "These were rejected, which proves nothing until the intact input is read correctly."
    return ""
