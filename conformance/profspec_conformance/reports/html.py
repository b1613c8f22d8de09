"""A report as one page that needs no other file, and runs no script. The page is report.html."""

import re

from profspec.scalars import counted
from profspec.terminal import printable
from profspec_conformance.reports import wording
from profspec_conformance.reports.report import Report

_CODE = re.compile(r"(?:\{\w+\})?`([^`]+)`")
"""Code in a rule's Markdown. Splitting a text at it gives prose and code in turn."""


def to_html(report: Report) -> str:
    import jinja2  # Here, since most runs write no page and it is slow to import.

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("profspec_conformance.reports", "."),
        autoescape=True,
        # Exactly str: a macro's result is Markup, whose line ends are the template's own.
        finalize=lambda value: printable(value) if type(value) is str else value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template("report.html").render(
        report=report, wording=wording, counted=counted, split_at_code=_CODE.split, zip=zip
    )
