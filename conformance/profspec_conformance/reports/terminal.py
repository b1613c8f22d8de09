"""A report as lines for a terminal, short enough to read however much failed."""

from collections.abc import Iterator

from profspec.values.wording import counted
from profspec.views.terminal import printable
from profspec_conformance.judging.claims import describe_claim
from profspec_conformance.reports import standing, wording
from profspec_conformance.reports.groups import Group, failure_of, groups
from profspec_conformance.reports.report import Report
from profspec_conformance.results import Fault

_GROUPS_IN_FULL = 6
_GROUPS_NAMED = 20
_CASES_NAMED = 3
_PROBLEMS_SHOWN = 10


def terminal_lines(report: Report, is_verbose: bool = False) -> Iterator[str]:
    """The failures by rule, then the totals and the claims."""
    yield from failure_lines(report, is_verbose)
    if is_verbose:
        yield from (printable(f"KNOWN {c.name}: {c.reason}") for c in wording.known_cases(report))
    yield wording.adapter_name(report)
    for label, text in wording.totals(report):
        yield from wording.wrapped(label, text)
    yield from _claims(report, is_verbose)
    problems = report.problems if is_verbose else report.problems[:_PROBLEMS_SHOWN]
    for problem in problems:
        yield from wording.wrapped("problem", problem)
    if hidden := len(report.problems) - len(problems):
        yield wording.field("problem", f"and {hidden} more; --verbose shows all")
    yield wording.verdict(report)


def failure_lines(report: Report, is_verbose: bool) -> Iterator[str]:
    found = groups(report)
    in_full = found if is_verbose else found[:_GROUPS_IN_FULL]
    for group in in_full:
        yield from _group(group, is_verbose)
    rest = found[len(in_full) :]
    if rest:
        yield "== Other failures, each with its smallest case; --verbose or --rule ID shows more"
        for group in rest[:_GROUPS_NAMED]:
            yield f"  {group.title} ({len(group.cases)}): {wording.headline(group.cases[0])}"
        if unnamed := rest[_GROUPS_NAMED:]:
            count = sum(len(group.cases) for group in unnamed)
            yield f"  and {counted(count, 'case')} in {counted(len(unnamed), 'more group')}"
        yield ""


def _claims(report: Report, is_verbose: bool) -> Iterator[str]:
    """Claims outside the chosen cases are only counted, unless no claim was checked at all."""
    checked = list(filter(standing.has_run, report.claims))
    is_chosen = bool(report.selection) or not report.is_of_suite
    shown = checked if checked and is_chosen and not is_verbose else report.claims
    for each in shown:
        yield from wording.wrapped("claim", describe_claim(each.claim))
        yield from wording.wrapped("", standing.describe(each))
    if hidden := len(report.claims) - len(shown):
        yield wording.field("claim", f"and {hidden} for which no case ran; --verbose shows all")


def _group(group: Group, is_verbose: bool) -> Iterator[str]:
    yield f"== {group.title}: {counted(len(group.cases), 'case')}"
    is_parents_fault = group.title == Fault.PARENT_FAILED
    if group.text:
        yield from wording.wrapped("why" if is_parents_fault else "rule", group.text)
    in_full = [] if is_parents_fault else group.cases if is_verbose else group.cases[:1]
    for case in in_full:
        yield printable(f"FAILED {case.name}: {failure_of(case).fault}")
        yield from wording.details(case)
    rest = group.cases[len(in_full) :]
    named = rest if is_verbose else rest[:_CASES_NAMED]
    yield from (f"FAILED {wording.headline(case)}" for case in named)
    if len(rest) > len(named):
        yield f"and {len(rest) - len(named)} more; --verbose shows all"
    yield ""
