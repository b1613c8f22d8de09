"""A run, as lines for a terminal."""

import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from profspec.compare import describe
from profspec.terminal import printable
from profspec_conformance.blame import likely_rules
from profspec_conformance.judge import MOST_KEPT
from profspec_conformance.results import Failure, Fault, Result, Run, Status, tally_rules
from profspec_conformance.suite import Case

_RULES_QUOTED = 2
_PLACES_SHOWN = 3
_STDERR_LINES = 8
_LONGEST_TEXT = 500
_WIDTH = 100
_INDENT = " " * 12


def report(run: Run, rerun_command: Callable[[Case], str], not_run: int = 0) -> Iterator[str]:
    """Every failure explained, then the totals. Control characters are escaped."""
    return map(printable, _lines(run, rerun_command, not_run))


def _lines(run: Run, rerun_command: Callable[[Case], str], not_run: int) -> Iterator[str]:
    tally = tally_rules(run.results)
    for result in run.results:
        if result.failure:
            yield from _failed_case(result, result.failure, tally)
            yield _field("rerun", rerun_command(result.case))
            yield ""
    if run.closing_failure:
        yield f"FAILED at the end of the run: {run.closing_failure.fault}"
        yield from _evidence(run.closing_failure)
        yield ""
    yield from _totals(run, tally, not_run)


def _failed_case(
    result: Result, failure: Failure, tally: Mapping[str, Counter[Status]]
) -> Iterator[str]:
    yield f"FAILED {result.case.name}: {failure.fault}"
    if failure.fault is Fault.PARENT_FAILED:
        yield from _evidence(failure)
        return
    yield from _wrapped("case", f"{result.case.stored.about} ({result.case.stored.origin})")
    rules = likely_rules(result, tally)
    for rule in rules[:_RULES_QUOTED]:
        yield from _wrapped("rule", f"{rule.id} (spec/{rule.page}.md): {rule.text}")
    if others := [rule.id for rule in rules[_RULES_QUOTED:]]:
        more = f" and {len(others) - 4} more" if len(others) > 4 else ""
        yield _field("also", ", ".join(others[:4]) + more)
    yield from _evidence(failure)


def _evidence(failure: Failure) -> Iterator[str]:
    if failure.message:
        yield _field("why", _clip(failure.message))
    for finding in failure.findings[:_PLACES_SHOWN]:
        yield _field("written", _clip(str(finding)))
    for difference in failure.differences[:_PLACES_SHOWN]:
        yield _field("at", difference.path)
        yield _field("expected", describe(difference.expected))
        yield _field("actual", describe(difference.actual))
        if difference.note:
            yield _field("note", _clip(difference.note))
    places = len(failure.findings) + len(failure.differences)
    if places > _PLACES_SHOWN:
        yield _field("and", f"{'at least ' * (places >= MOST_KEPT)}{places - _PLACES_SHOWN} more")
    for line in failure.stderr.splitlines()[-_STDERR_LINES:]:
        yield _field("stderr", _clip(line))


def _totals(run: Run, tally: Mapping[str, Counter[Status]], not_run: int) -> Iterator[str]:
    yield _clip(f"{run.greeting.name} {run.greeting.version}")
    cases = ", ".join(f"{run.count(status)} {status}" for status in Status)
    yield _field("cases", cases + (f", {not_run} not run (SHOULD)" if not_run else ""))
    if faults := Counter(result.failure.fault for result in run.results if result.failure):
        yield _field("failures", ", ".join(f"{n} {fault}" for fault, n in faults.most_common()))
    failed = sum(counts[Status.FAILED] > 0 for counts in tally.values())
    passed = sum(
        counts[Status.PASSED] > 0 and not counts[Status.FAILED] for counts in tally.values()
    )
    unclaimed = len(tally) - passed - failed
    yield _field("rules", f"{passed} passed, {failed} with a failed case, {unclaimed} unclaimed")
    if run.count(Status.UNCLAIMED) == len(run.results):
        yield "FAILED: nothing was checked, since the adapter claims none of the selected cases."
    else:
        yield "PASSED" if run.is_success else "FAILED"


def _field(label: str, text: str) -> str:
    return f"  {label}".ljust(len(_INDENT)) + text


def _wrapped(label: str, text: str) -> list[str]:
    return textwrap.wrap(
        _field(label, text), _WIDTH, subsequent_indent=_INDENT, break_on_hyphens=False
    )


def _clip(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"
