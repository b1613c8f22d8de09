"""The level that each claim reached, and what kept it from a higher one, in words."""

from profspec.values.wording import counted
from profspec_conformance.reports.report import ClaimReport, Counts, Report
from profspec_conformance.suite.levels import Level


def common_level(report: Report) -> Level | None:
    """The highest level that every claim reached."""
    levels = [each.level for each in report.claims if each.level]
    if len(levels) < len(report.claims):
        return None
    return min(levels, key=lambda level: level.rank, default=None)


def overall(report: Report) -> str:
    """The levels of all the claims in one line."""
    if report.report_version == 1:
        return "not recorded in a report of version 1"
    if not report.is_of_suite:
        return "no level, since only the suite's own cases can show one"
    reached = [each.level for each in report.claims]
    checked = list(filter(has_run, report.claims))
    amounts = {level.value: reached.count(level) for level in reversed(Level)}
    amounts["no level"] = sum(each.level is None for each in checked)
    amounts["not checked"] = len(reached) - len(checked)
    found = [f"{word} ({counted(n, 'claim')})" for word, n in amounts.items() if n]
    text = ", ".join(found) or "no level, since nothing is claimed"
    level = common_level(report)
    if level and level is not report.level and not report.selection:
        text += f"; --level {level} asks for no more"
    return text


def has_run(claim: ClaimReport) -> bool:
    return any(each.passed or each.failed or each.known for each in (claim.valid, claim.invalid))


def outcome(claim: ClaimReport) -> str:
    if not has_run(claim):
        return "not checked"
    return f"reached {claim.level}" if claim.level else "no level"


def caveats(claim: ClaimReport) -> list[str]:
    """Whatever was not checked."""
    found = [f"{counted(claim.unselected, 'case')} not selected"] if claim.unselected else []
    if not has_run(claim):
        return ["no case ran", *found]
    return found or ([f"no case ran for {', '.join(claim.untested)}"] if claim.untested else [])


def share(counts: Counts) -> str:
    """How many of a claim's cases passed, as in `22 of 80 passed, 3 known to fail`."""
    total = counts.passed + counts.failed + counts.known + counts.not_run
    if not total:
        return "none asked"
    text = f"{counts.passed} of {total} passed"
    text += f", {counts.known} known to fail" if counts.known else ""
    return f"{text}, {counts.not_run} not run" if counts.not_run else text


def describe(claim: ClaimReport) -> str:
    """A claim's standing in one line."""
    shares = [f"valid {share(claim.valid)}", f"invalid {share(claim.invalid)}"]
    details = [*(shares if has_run(claim) else []), *caveats(claim)]
    return f"{outcome(claim)}: {'; '.join(details)}"
