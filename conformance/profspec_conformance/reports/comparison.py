"""What changed between two reports."""

from collections.abc import Iterator

from profspec.values.wording import counted
from profspec_conformance.reports import wording
from profspec_conformance.reports.report import CaseReport, Report
from profspec_conformance.results import Status

_NAMED = 20


def changes(old: Report, new: Report) -> dict[str, list[str]]:
    """The cases whose outcome differs, under a heading for each kind of change, worst first."""
    before, after = ({case.name: case for case in each.cases} for each in (old, new))
    found: dict[str, list[str]] = {
        heading: []
        for heading in ("Newly failing", "No longer checked", "Newly passing", "Otherwise changed")
    }
    for name in before | after:
        was, now = before.get(name), after.get(name)
        if _outcome(was) != _outcome(now):
            found[_heading(was, now)].append(f"{name}: {_outcome(was)} -> {_outcome(now)}")
    return {heading: lines for heading, lines in found.items() if lines}


def comparison_lines(old: Report, new: Report, is_verbose: bool) -> Iterator[str]:
    found = changes(old, new)
    for heading, lines in found.items():
        yield f"== {heading}: {counted(len(lines), 'case')}"
        shown = lines if is_verbose else lines[:_NAMED]
        yield from (f"  {line}" for line in shown)
        if len(shown) < len(lines):
            yield f"  and {len(lines) - len(shown)} more; --verbose shows all"
        yield ""
    before, after = _totals(old), _totals(new)
    for label in before | after:
        yield from _change(label, before.get(label, "none"), after.get(label, "none"))
    before, after = dict(wording.claim_lines(old)), dict(wording.claim_lines(new))
    for claim in before | after:
        yield wording.field("claim", claim)
        yield from _change("", before.get(claim, "not claimed"), after.get(claim, "not claimed"))
    total = sum(map(len, found.values()))
    yield f"{counted(total, 'case')} changed" if total else "No case changed"


def _totals(report: Report) -> dict[str, str]:
    name, verdict = wording.adapter_name(report), wording.verdict(report)
    return {"adapter": name, **dict(wording.totals(report)), "verdict": verdict}


def _change(label: str, was: str, now: str) -> Iterator[str]:
    yield wording.field(label, was)
    if now != was:
        yield wording.field("  ->", now)


def _outcome(case: CaseReport | None) -> str:
    if case is None:
        return "absent"
    return f"{case.status} ({case.failure.fault})" if case.failure else case.status


def _heading(was: CaseReport | None, now: CaseReport | None) -> str:
    if now and now.status is Status.PASSED:
        return "Newly passing"
    if now and now.failure:
        return "Otherwise changed" if was and was.failure else "Newly failing"
    was_checked = was is not None and (was.status is Status.PASSED or was.failure is not None)
    return "No longer checked" if was_checked else "Otherwise changed"
