"""An explanation as one self-contained HTML page."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from profspec.errors import Finding
from profspec.schema.spans import Span
from profspec.values.wording import counted
from profspec.views.explain import MOST_FINDINGS, Explanation, describe, with_findings
from profspec.views.outline import Item, outline, place_of
from profspec.views.pages import render

_ROW = 16
_ROWS_KEPT = 4
"""Of a long field or gap, so many rows are shown at each end."""
_LONGEST_OWNER = 120


class _Field(NamedTuple):
    number: int
    span: Span
    text: str
    owner: str
    """The label of the item that it belongs to, such as a function's name."""
    findings: list[Finding]


class _Row(NamedTuple):
    """One line of the hex dump."""

    offset: int
    bytes_left_out: int
    """Between the row before and this one."""
    cells: list[tuple[_Field, str]]
    """Each field that has bytes in the row, and those bytes in hexadecimal."""


def page(title: str, data: bytes, explanation: Explanation) -> str:
    items = outline(explanation.spans)
    fields: list[_Field] = []
    placed: list[tuple[str, Finding]] = []
    elsewhere: list[tuple[str, Finding]] = []
    for each in with_findings(explanation):
        if isinstance(each, Span):
            item = items.get(place_of(each)[0])
            fields.append(_Field(len(fields), each, describe(each), _owner(item, each), []))
        elif each.offset is not None and each.offset < len(data):
            fields[-1].findings.append(each)
            placed.append((f"f{fields[-1].number}", each))
        else:
            elsewhere.append((f"elsewhere{len(elsewhere)}", each))
    roles = {span.role for span in explanation.spans} - {"field"}
    return render(
        "profspec.views",
        "explain_page.html",
        title=title,
        size=len(data),
        summary=f"{counted(len(data), 'byte')}; {_verdict(len(explanation.findings))}",
        roles=[*sorted(roles), *(["fault"] if placed else [])],
        findings=placed + elsewhere,
        outline=items.values(),
        rows=_rows(data, fields),
        fields=fields,
        elsewhere=elsewhere,
    )


def _verdict(count: int) -> str:
    if count >= MOST_FINDINGS:
        return f"the first {count:,} findings"
    return counted(count, "finding") if count else "no rule is broken"


def _owner(item: Item | None, span: Span) -> str:
    """A label stands on every line of its item, so a long one is cut."""
    if item is None or item.label == span.value:
        return ""
    return item.label if len(item.label) <= _LONGEST_OWNER else item.label[:_LONGEST_OWNER] + "…"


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
