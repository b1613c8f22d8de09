"""A report as Markdown, for a pull request or a CI job's summary."""

import re
from collections.abc import Iterator

from profspec.values.wording import counted
from profspec.views.terminal import printable
from profspec_conformance.reports import wording
from profspec_conformance.reports.groups import COLUMNS, LEGEND, groups, rows
from profspec_conformance.reports.report import Report

_CASES_NAMED = 10
_MOST_LISTED = 100
"""GitHub cuts a job's summary at 1 MiB, so long lists are cut short."""


def to_markdown(report: Report) -> str:
    return "\n".join(_lines(report)) + "\n"


def _lines(report: Report) -> Iterator[str]:
    yield f"# {wording.verdict(report)}: {_code(wording.adapter_name(report))}\n"
    yield from (f"- {label}: {_code(text)}" for label, text in wording.totals(report))
    yield from _list([f"**problem:** {_code(each)}" for each in report.problems], _MOST_LISTED)
    yield "\n## Claims\n"
    claims = [f"{_code(claim)} {text}" for claim, text in wording.claim_lines(report)]
    yield from _list(claims, _MOST_LISTED)
    for group in groups(report):
        yield f"\n## {_code(group.title)}: {counted(len(group.cases), 'case')}\n"
        smallest, *rest = group.cases
        yield f"{group.text}\n"
        # The adapter's text could close a fenced block, so this one is indented instead.
        yield from (f"    {x}" for x in [wording.headline(smallest), *wording.details(smallest)])
        yield ""
        yield from _list([_code(wording.headline(case)) for case in rest], _CASES_NAMED)
    if known := wording.known_cases(report):
        yield "\n## Known failures\n"
        yield from _list([f"{_code(c.name)}: {_code(c.reason)}" for c in known], _MOST_LISTED)
    yield "\n## Cases by rule\n"
    yield from [f"{LEGEND}\n"] if report.counts.failed else []
    yield f"| Rule | Level | {' | '.join(COLUMNS)} |"
    yield "|---|---|" + "--:|" * len(COLUMNS)
    for row in rows(report):
        cells = [row.title, row.level, *map(str, row.numbers)]
        yield f"| {' | '.join(cells)} |"


def _list(items: list[str], most: int) -> Iterator[str]:
    yield from (f"- {item}" for item in items[:most])
    if len(items) > most:
        yield f"- and {len(items) - most} more"


def _code(text: str) -> str:
    """A code span, in which no markup, link or mention is live."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text or not text else ""
    return f"{fence}{padding}{printable(text)}{padding}{fence}"
