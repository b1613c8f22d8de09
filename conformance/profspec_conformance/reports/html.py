"""A report as one page that needs no other file, and runs no script. The page is report.html."""

import re

from profspec.values.wording import counted
from profspec_conformance.reports import wording
from profspec_conformance.reports.report import Report

_CODE = re.compile(r"(?:\{\w+\})?`([^`]+)`")
"""Code in a rule's Markdown. Splitting a text at it gives prose and code in turn."""


def to_html(report: Report) -> str:
    from profspec.views.pages import render

    helpers = {"wording": wording, "counted": counted, "split_at_code": _CODE.split, "zip": zip}
    return render("profspec_conformance.reports", "report.html", report=report, **helpers)
