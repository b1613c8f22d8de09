"""A report as the JSON of a shields.io endpoint badge: https://shields.io/badges/endpoint-badge."""

import json

from profspec_conformance.reports import standing
from profspec_conformance.reports.report import Report

_FORMATS_NAMED = 3


def to_badge(report: Report) -> str:
    """The lowest level of any claim. The formats are named, since the level is only theirs."""
    formats = list(dict.fromkeys(claim.format for claim in report.adapter.claims))
    subject = ", ".join(formats) if len(formats) <= _FORMATS_NAMED else f"{len(formats)} formats"
    if level := standing.common_level(report):
        result, color = str(level), "brightgreen" if level is report.level else "yellow"
    elif report.counts.failed or report.counts.known:
        result, color = "no level", "red"
    else:
        result, color = "incomplete", "lightgrey"
    badge = {
        "schemaVersion": 1,
        "label": f"profspec {report.specification}",
        "message": f"{subject}: {result}" if subject else result,
        "color": color,
    }
    return json.dumps(badge) + "\n"
