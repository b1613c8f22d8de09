"""What every form of report says, as plain text with no control characters."""

import textwrap
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from profspec.protocol import Claim
from profspec.rules import all_rules
from profspec.views.terminal import printable
from profspec_conformance.judging.claims import describe_claim
from profspec_conformance.reports.report import CaseReport, Counts, FailureReport, Report
from profspec_conformance.results import Fault, Status, clip

COLUMNS = ("Passed", "Failed", "Known", "Unclaimed", "Not run")
_PLACES_SHOWN = 3
_STDERR_LINES = 8
_OTHER_RULES = 4
_INDENT = 12
_WRAPPER = textwrap.TextWrapper(
    100, subsequent_indent=" " * _INDENT, break_on_hyphens=False, break_long_words=False
)


@dataclass(frozen=True)
class Group:
    """The failed cases that one rule most likely explains, smallest first."""

    title: str
    text: str
    cases: list[CaseReport]


def groups(report: Report) -> list[Group]:
    """The largest group comes first. Cases that failed only through their parents come last."""
    by_title: dict[str, list[CaseReport]] = {}
    failed = [case for case in report.cases if case.status is Status.FAILED]
    for case in sorted(failed, key=lambda each: (failure_of(each).size, each.name)):
        failure = failure_of(case)
        by_title.setdefault(next(iter(failure.suspects), failure.fault), []).append(case)
    titles = sorted(by_title, key=lambda t: (t == Fault.PARENT_FAILED, -len(by_title[t]), t))
    return [Group(printable(title), _rule_text(title), by_title[title]) for title in titles]


def known_cases(report: Report) -> list[CaseReport]:
    return [case for case in report.cases if case.status is Status.KNOWN]


def failure_of(case: CaseReport) -> FailureReport:
    assert case.failure
    return case.failure


def verdict(report: Report) -> str:
    return "PASSED" if report.is_success else "FAILED"


def adapter_name(report: Report) -> str:
    return printable(f"{report.adapter.name} {report.adapter.version}")


def facts(report: Report, only_claims: Collection[Claim] = ()) -> list[tuple[str, str]]:
    """What was run against what, and the totals."""
    suite = f"profspec {report.suite.version} ({report.suite.digest[:19]}), {report.level} level"
    found = [("suite", suite)]
    found += [("selection", report.selection)] if report.selection else []
    claims = only_claims or report.adapter.claims
    found += [("claims", describe_claim(claim)) for claim in claims]
    if unused := len(report.adapter.claims) - len(claims):
        found.append(("claims", f"and {unused} that no selected case needs; --verbose shows all"))
    left_out = f", {report.only_strict} left to --strict" if report.only_strict else ""
    found.append(("cases", counts_text(report.counts) + left_out))
    faults = Counter(failure_of(c).fault for c in report.cases if c.status is Status.FAILED)
    if faults:
        found.append(("failures", ", ".join(f"{n} {fault}" for fault, n in faults.most_common())))
    if report.rules:
        states = Counter(rule_state(rule.counts) for rule in report.rules.values())
        failed = states["failed"] + states["known"]
        rules = f"{states['passed']} passed, {failed} with a failed case"
        unfinished = f", {states['unfinished']} not fully run" if states["unfinished"] else ""
        found.append(("rules", f"{rules}, {states['unclaimed']} unclaimed{unfinished}"))
    return [(label, printable(text)) for label, text in found]


def counts_text(counts: Counts) -> str:
    text = f"{counts.passed} passed, {counts.failed} failed, {counts.unclaimed} unclaimed"
    text += f", {counts.known} known to fail" if counts.known else ""
    return f"{text}, {counts.not_run} not run" if counts.not_run else text


def numbers(counts: Counts) -> tuple[int, ...]:
    """In the order of COLUMNS."""
    return counts.passed, counts.failed, counts.known, counts.unclaimed, counts.not_run


def rule_state(counts: Counts) -> str:
    states = {
        "failed": counts.failed,
        "known": counts.known,
        "unfinished": counts.not_run,
        "passed": counts.passed,
    }
    return next((state for state, count in states.items() if count), "unclaimed")


def headline(case: CaseReport) -> str:
    """A failure in one line."""
    failure = failure_of(case)
    place = f" at {failure.differences[0].path}" if failure.differences else ""
    return printable(f"{case.name}: {failure.fault}{place}")


def details(case: CaseReport) -> list[str]:
    """A failure in full, as labelled lines."""
    return [line for line, _ in marked_details(case)]


def marked_details(case: CaseReport) -> Iterator[tuple[str, bool]]:
    """The same lines, each with whether it shows the bytes at fault."""
    failure = failure_of(case)
    lines = wrapped("case", f"{case.about} ({case.origin}, {failure.size} bytes)")
    if others := failure.suspects[1:]:
        more = f" and {len(others) - _OTHER_RULES} more" if len(others) > _OTHER_RULES else ""
        lines.append(field("also", ", ".join(others[:_OTHER_RULES]) + more))
    lines += wrapped("why", failure.message) if failure.message else []
    lines += _places(failure)
    yield from ((line, False) for line in lines)
    for label, block, marked in (
        (
            "output" if failure.is_excerpt_written else "input",
            failure.excerpt,
            failure.lines_at_fault,
        ),
        ("diagnosis", failure.diagnosis, []),
        ("stderr", [clip(line, 300) for line in failure.stderr[-_STDERR_LINES:]], []),
        ("rerun", [failure.rerun], []),
    ):
        for index, line in enumerate(block):
            yield field("" if index else label, line), index in marked


def field(label: str, text: str) -> str:
    return f"  {label}".ljust(_INDENT) + printable(text)


def wrapped(label: str, text: str) -> list[str]:
    return _WRAPPER.wrap(field(label, text))


def _places(failure: FailureReport) -> Iterator[str]:
    for finding in failure.findings[:_PLACES_SHOWN]:
        yield field("breaks", clip(finding, 300))
    for place in failure.differences[:_PLACES_SHOWN]:
        yield field("at", place.path)
        yield field("expected", place.expected)
        yield field("actual", place.actual)
        if place.note:
            yield field("note", place.note)
    more = len(failure.findings) + len(failure.differences) + failure.more_places - _PLACES_SHOWN
    if more > 0:
        yield field("and", f"at least {more} more" if failure.more_places else f"{more} more")


def _rule_text(title: str) -> str:
    if rule := all_rules().get(title):
        return f"{rule.text} (spec/{rule.page}.md)"
    if title == Fault.PARENT_FAILED:
        return "These were rejected, which proves nothing until the intact input is read correctly."
    return ""
