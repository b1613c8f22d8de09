"""What every form of report says, as plain text with no control characters."""

import textwrap
from collections import Counter
from collections.abc import Iterator

from profspec.views.terminal import printable
from profspec_conformance.judging.claims import describe_claim
from profspec_conformance.reports import standing
from profspec_conformance.reports.groups import failure_of, rows
from profspec_conformance.reports.report import CaseReport, Counts, FailureReport, Report
from profspec_conformance.results import Status, clip

_PLACES_SHOWN = 3
_STDERR_LINES = 8
_OTHER_RULES = 4
_INDENT = 12
_WRAPPER = textwrap.TextWrapper(
    100, subsequent_indent=" " * _INDENT, break_on_hyphens=False, break_long_words=False
)


def known_cases(report: Report) -> list[CaseReport]:
    return [case for case in report.cases if case.status is Status.KNOWN]


def verdict(report: Report) -> str:
    return "PASSED" if report.is_success else "FAILED"


def adapter_name(report: Report) -> str:
    return printable(f"{report.adapter.name} {report.adapter.version}")


def totals(report: Report) -> list[tuple[str, str]]:
    """What was run, and how it went, as labelled lines."""
    suite = f"profspec {report.suite.version} ({report.suite.digest[:19]})"
    suite += f", specification {report.specification}" if report.specification else ""
    found = [("suite", f"{suite}, {report.level} level")]
    found += [("selection", report.selection)] if report.selection else []
    higher = {"--level standard": report.only_standard, "--strict": report.only_strict}
    left_out = "".join(f", {count} left to {option}" for option, count in higher.items() if count)
    found.append(("cases", counts_text(report.counts) + left_out))
    for label, counts in (("valid", report.valid), ("invalid", report.invalid)):
        found.append((label, counts_text(counts) if counts else "not recorded"))
    faults = Counter(failure_of(c).fault for c in report.cases if c.status is Status.FAILED)
    if faults:
        found.append(("failures", ", ".join(f"{n} {fault}" for fault, n in faults.most_common())))
    if states := Counter(row.state for row in rows(report) if row.level):
        found.append(("rules", _rules_text(states)))
    found.append(("reached", standing.overall(report)))
    return [(label, printable(text)) for label, text in found]


def claim_lines(report: Report) -> list[tuple[str, str]]:
    """Each claim in words, with its standing."""
    if report.report_version == 1:
        return [(describe_claim(claim), "no level recorded") for claim in report.adapter.claims]
    return [(describe_claim(each.claim), standing.describe(each)) for each in report.claims]


def _rules_text(states: Counter[str]) -> str:
    words = {
        "failed": "blamed for a failure",
        "elsewhere": "with a case that failed under another",
        "known": "with a known failure",
        "unfinished": "not fully run",
        "unclaimed": "unclaimed",
    }
    others = [f"{states[state]} {text}" for state, text in words.items() if states[state]]
    return ", ".join([f"{states['passed']} passed", *others])


def counts_text(counts: Counts) -> str:
    text = f"{counts.passed} passed, {counts.failed} failed, {counts.unclaimed} unclaimed"
    text += f", {counts.known} known to fail" if counts.known else ""
    return f"{text}, {counts.not_run} not run" if counts.not_run else text


def headline(case: CaseReport) -> str:
    """A failure in one line."""
    failure = failure_of(case)
    place = f" at {failure.differences[0].path}" if failure.differences else ""
    return printable(f"{case.name}: {failure.fault}{place}")


def details(case: CaseReport) -> list[str]:
    """A failure in full, as labelled lines."""
    lines = []
    for label, text in remarks(case):
        lines += wrapped(label, text) if label in ("case", "why") else [field(label, text)]
    for label, block, _ in [*blocks(case), ("rerun", [failure_of(case).rerun], [])]:
        lines += [field("" if index else label, line) for index, line in enumerate(block)]
    return lines


def remarks(case: CaseReport) -> Iterator[tuple[str, str]]:
    """What the case is and what went wrong, each with its label."""
    failure = failure_of(case)
    yield "case", f"{case.about} ({case.origin}, {failure.size} bytes)"
    if others := failure.suspects[1:]:
        more = f" and {len(others) - _OTHER_RULES} more" if len(others) > _OTHER_RULES else ""
        yield "also", ", ".join(others[:_OTHER_RULES]) + more
    if failure.message:
        yield "why", failure.message
    yield from _places(failure)


def blocks(case: CaseReport) -> list[tuple[str, list[str], list[int]]]:
    """A failure's runs of lines, each with its label and the indices of its lines at fault."""
    failure = failure_of(case)
    source = "output" if failure.is_excerpt_written else "input"
    found = [
        (source, failure.excerpt, failure.lines_at_fault),
        ("diagnosis", failure.diagnosis, []),
        ("stderr", [clip(line, 300) for line in failure.stderr[-_STDERR_LINES:]], []),
    ]
    return [(label, lines, marked) for label, lines, marked in found if lines]


def field(label: str, text: str) -> str:
    return f"  {label}".ljust(_INDENT) + printable(text)


def wrapped(label: str, text: str) -> list[str]:
    return _WRAPPER.wrap(field(label, text))


def _places(failure: FailureReport) -> Iterator[tuple[str, str]]:
    for finding in failure.findings[:_PLACES_SHOWN]:
        yield "breaks", clip(finding, 300)
    for place in failure.differences[:_PLACES_SHOWN]:
        yield "at", place.path
        yield "expected", place.expected
        yield "actual", place.actual
        if place.note:
            yield "note", place.note
    more = len(failure.findings) + len(failure.differences) + failure.more_places - _PLACES_SHOWN
    if more > 0:
        yield "and", f"at least {more} more" if failure.more_places else f"{more} more"
