"""The report of a run. Its JSON is what users store, and every other form is made from it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Final, Literal

import msgspec

from profspec.protocol import Claim
from profspec.rules import all_rules
from profspec.views.terminal import printable, printable_json
from profspec_conformance.judging.standing import Standing, standings
from profspec_conformance.results import Failure, Fault, Result, Run, Status, tally_rules
from profspec_conformance.suite.cases import Case
from profspec_conformance.suite.levels import SPECIFICATION, Level, level_of
from profspec_conformance.suite.manifest import SuiteVersion
from profspec_conformance.suite.versioned import read_versioned

_VERSION: Final = 2
_PLACES_KEPT = 10


class _Reported(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Unknown keys are ignored, so that a report can gain some and keep its version."""


class Counts(_Reported, frozen=True, kw_only=True):
    """Numbers of cases, by status."""

    passed: int
    failed: int
    known: int
    unclaimed: int
    not_run: int


class Adapter(_Reported, frozen=True, kw_only=True):
    """What was judged."""

    name: str
    version: str
    claims: list[Claim]


class ClaimReport(_Reported, frozen=True, kw_only=True):
    """A claim, and how the cases that it covers fared."""

    claim: Claim
    level: Level | None
    """The highest level that it reached."""
    valid: Counts
    invalid: Counts
    unselected: int
    """Its cases at the run's level that a filter or a shard left out."""
    untested: list[str]
    """Its operations and variants for which no case ran."""


class RuleReport(_Reported, frozen=True, kw_only=True):
    """A rule, and how the cases that test it fared."""

    level: str
    text: str
    page: str
    counts: Counts


class Place(_Reported, frozen=True, kw_only=True):
    """Where an answer differs. Both sides are JSON text, cut around the difference if long."""

    path: str
    expected: str
    actual: str
    note: str = ""


class FailureReport(_Reported, frozen=True, kw_only=True):
    """Why a case failed."""

    fault: Fault
    size: int
    """Of the case's input, in bytes."""
    suspects: list[str] = []
    """The rules that may be at fault, likeliest first."""
    message: str = ""
    differences: list[Place] = []
    findings: list[str] = []
    """What is wrong with a writer's bytes."""
    more_places: int = 0
    """At least this many differences or findings are left out."""
    excerpt: list[str] = []
    lines_at_fault: list[int] = []
    """Indices into the excerpt."""
    is_excerpt_written: bool = False
    """The excerpt is of a writer's output, not of the input."""
    diagnosis: list[str] = []
    stderr: list[str] = []
    rerun: str = ""


class CaseReport(_Reported, frozen=True, kw_only=True):
    """What became of one case."""

    name: str
    status: Status
    about: str
    origin: str
    rules: list[str]
    is_valid: bool | None = None
    """False if the right reply is a rejection. Version 1 lacks it."""
    seconds: float = 0.0
    reason: str = ""
    """Why the failure is known, or why the case was not run."""
    failure: FailureReport | None = None


class Report(_Reported, frozen=True, kw_only=True):
    """One run of the conformance suite. Version 1 lacks the keys that have a default."""

    report_version: Literal[1, 2]
    is_success: bool
    specification: str | None = None
    suite: SuiteVersion
    is_of_suite: bool | None = None
    """False if the cases came from `--cases`."""
    level: Level
    """The level that was asked for."""
    selection: str
    """The options that chose the cases, `--shard` among them; empty for the whole suite."""
    adapter: Adapter
    counts: Counts
    valid: Counts | None = None
    invalid: Counts | None = None
    claims: list[ClaimReport] = []
    only_standard: int = 0
    """Selected cases that the core level leaves out, and the standard level asks."""
    only_strict: int
    """Selected cases that this level leaves out, and only the strict level asks."""
    problems: list[str]
    """What fails the run, apart from its failed cases."""
    rules: dict[str, RuleReport]
    cases: list[CaseReport]


def build_report(
    run: Run,
    suite: SuiteVersion,
    rerun_command: Callable[[Case], str],
    level: Level = Level.STANDARD,
    selection: str = "",
    left_out: Collection[Case] = (),
    whole_suite: Sequence[Case] = (),
) -> Report:
    """`left_out` is what the level did not ask. With no `whole_suite`, no claim reaches a level."""
    higher = Counter(map(level_of, left_out))
    tally = tally_rules(run.results)
    greeting = run.greeting
    return Report(
        report_version=_VERSION,
        is_success=run.is_success,
        specification=SPECIFICATION,
        suite=suite,
        is_of_suite=bool(whole_suite),
        level=level,
        selection=printable(selection),
        adapter=Adapter(
            name=printable(greeting.name), version=greeting.version, claims=greeting.claims
        ),
        counts=_counts(Counter(result.status for result in run.results)),
        valid=_count_results(run.results, is_valid=True),
        invalid=_count_results(run.results, is_valid=False),
        claims=list(map(_claim, standings(run, level, whole_suite))),
        only_standard=higher[Level.STANDARD],
        only_strict=higher[Level.STRICT],
        problems=list(map(printable, _problems(run))),
        rules={
            rule.id: RuleReport(
                level=rule.level, text=rule.text, page=rule.page, counts=_counts(tally[rule.id])
            )
            for rule in all_rules().values()
            if rule.id in tally
        },
        cases=[_case(result, rerun_command) for result in run.results],
    )


def to_json_text(report: Report) -> str:
    return printable_json(msgspec.json.format(msgspec.json.encode(report))).decode() + "\n"


def read_report(path: Path) -> Report:
    return read_versioned(path, Report, "report_version", _VERSION)


def _problems(run: Run) -> list[str]:
    skipped = Counter(each.reason for each in run.results if each.status is Status.NOT_RUN)
    problems = [*run.problems, *(f"{n} not run: {reason}" for reason, n in skipped.items())]
    if run.count(Status.UNCLAIMED) == len(run.results):
        problems.append("nothing was checked, since the adapter claims none of the selected cases")
    elif not (run.count(Status.PASSED) or run.count(Status.FAILED) or skipped):
        problems.append("no case passed: every one that was asked is a known failure")
    return problems


def _counts(statuses: Mapping[Status, int]) -> Counts:
    return Counts(**{status.name.lower(): statuses.get(status, 0) for status in Status})


def _count_results(results: Iterable[Result], is_valid: bool) -> Counts:
    chosen = (each for each in results if (each.case.stored.rejected is None) == is_valid)
    return _counts(Counter(each.status for each in chosen))


def _claim(standing: Standing) -> ClaimReport:
    return ClaimReport(
        claim=standing.claim,
        level=standing.reached,
        valid=_count_results(standing.results, is_valid=True),
        invalid=_count_results(standing.results, is_valid=False),
        unselected=len(standing.unselected),
        untested=standing.untested(),
    )


def _case(result: Result, rerun_command: Callable[[Case], str]) -> CaseReport:
    case, failure = result.case, result.failure
    return CaseReport(
        name=case.name,
        status=result.status,
        about=case.stored.about,
        origin=case.stored.origin,
        rules=case.stored.rules,
        is_valid=case.stored.rejected is None,
        seconds=round(result.seconds, 4),
        reason=printable(result.reason),
        failure=_failure(failure, case.size, rerun_command(case)) if failure else None,
    )


def _failure(failure: Failure, size: int, rerun: str) -> FailureReport:
    return FailureReport(
        fault=failure.fault,
        size=size,
        suspects=list(failure.suspects),
        message=printable(failure.message),
        differences=[
            Place(path=each.path, expected=each.expected, actual=each.actual, note=each.note)
            for each in failure.differences[:_PLACES_KEPT]
        ],
        findings=[printable(str(each)) for each in failure.findings[:_PLACES_KEPT]],
        more_places=max(len(failure.differences) + len(failure.findings) - _PLACES_KEPT, 0),
        excerpt=[printable(f"{'>' if mark else ' '} {text}") for text, mark in failure.excerpt],
        lines_at_fault=[index for index, (_, mark) in enumerate(failure.excerpt) if mark],
        is_excerpt_written=failure.written is not None,
        diagnosis=list(map(printable, failure.diagnosis)),
        stderr=failure.stderr.splitlines(),
        rerun=printable(rerun),
    )
