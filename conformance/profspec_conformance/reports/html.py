"""A report as one page that needs no other file. The page is report.html."""

import base64
import hashlib
import re

from profspec.values.wording import counted
from profspec_conformance.judging.claims import describe_claim
from profspec_conformance.reports import groups, standing, wording
from profspec_conformance.reports.report import Report

_CODE = re.compile(r"(?:\{\w+\})?`([^`]+)`")
"""Code in a rule's Markdown. Splitting a text at it gives prose and code in turn."""


def to_html(report: Report) -> str:
    from profspec.views.pages import render

    return render(
        "profspec_conformance.reports",
        "report.html",
        report=report,
        grouping=groups,
        standing=standing,
        wording=wording,
        counted=counted,
        describe_claim=describe_claim,
        split_at_code=_CODE.split,
        script_hash=_script_hash,
        zip=zip,
    )


def _script_hash(script: str) -> str:
    """The page's security policy names its one script by this, so that no other can run."""
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
