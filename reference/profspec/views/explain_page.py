"""An explanation as one self-contained HTML page."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from profspec.errors import Finding
from profspec.schema.spans import Span
from profspec.values.wording import counted
from profspec.views.explain import Explanation, describe, with_findings
from profspec.views.pages import render

_ROW = 16
_ROWS_KEPT = 4
"""Of a long field or gap, so many rows are shown at each end."""


class _Field(NamedTuple):
    number: int
    span: Span
    text: str
    findings: list[Finding]


class _Row(NamedTuple):
    """One line of the hex dump."""

    offset: int
    bytes_left_out: int
    """Between the row before and this one."""
    cells: list[tuple[_Field, str]]
    """Each field that has bytes in the row, and those bytes in hexadecimal."""


def page(title: str, data: bytes, explanation: Explanation) -> str:
    fields: list[_Field] = []
    elsewhere: list[Finding] = []
    for item in with_findings(explanation):
        if isinstance(item, Span):
            fields.append(_Field(len(fields), item, describe(item), []))
        elif item.offset is not None and item.offset < len(data):
            fields[-1].findings.append(item)
        else:
            elsewhere.append(item)
    count = len(explanation.findings)
    verdict = counted(count, "finding") if count else "no rule is broken"
    return render(
        "profspec.views",
        "explain_page.html",
        title=title,
        summary=f"{counted(len(data), 'byte')}; {verdict}",
        findings=explanation.findings,
        rows=_rows(data, fields),
        fields=fields,
        elsewhere=elsewhere,
    )


def _rows(data: bytes, fields: list[_Field]) -> Iterator[_Row]:
    cells: dict[int, list[tuple[_Field, str]]] = defaultdict(list)
    covered = 0
    for field in fields:
        start, end = max(field.span.offset, covered), field.span.offset + field.span.size
        if start >= end:
            continue
        covered = end
        rows = range(start - start % _ROW, end, _ROW)
        for row in sorted({*rows[:_ROWS_KEPT], *rows[-_ROWS_KEPT:]}):
            cells[row].append((field, data[max(start, row) : min(end, row + _ROW)].hex(" ")))
    expected = 0
    for row, own in cells.items():
        yield _Row(row, row - expected, own)
        expected = row + _ROW
