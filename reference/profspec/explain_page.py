"""An explanation as one self-contained HTML page."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from string import Template

from profspec.errors import Finding
from profspec.explain import Explanation, describe, with_findings
from profspec.spans import Span
from profspec.terminal import printable

MOST_SPANS = 200_000
_ROW = 16
_ROWS_KEPT = 4
"""Of a long field or gap, so many rows are shown at each end."""
_BLOCK = 200
"""Rows are grouped, so that a browser lays out only the groups in view."""


def page(title: str, data: bytes, explanation: Explanation) -> str:
    fields, faulty = [], set()
    index = -1
    for item in with_findings(explanation):
        if isinstance(item, Finding):
            is_inside = item.offset is not None and item.offset < len(data)
            faulty |= {index} if is_inside else set()
            fields.append(f'<div class="finding">{_text(item)}</div>')
            continue
        index += 1
        fields.append(
            f'<div id="f{index}" data-f="{index}" class="{item.role}">'
            f"<i>{item.offset:08x}</i>{escape(describe(item))}</div>"
        )
    count = len(explanation.findings)
    summary = f"{count} finding{'s' * (count != 1)}" if count else "no rule is broken"
    template = Template(files("profspec").joinpath("explain_page.html").read_text(encoding="utf-8"))
    return template.substitute(
        title=_text(title),
        summary=f"{len(data):,} bytes; {summary}",
        findings="".join(f"<li>{_text(finding)}</li>" for finding in explanation.findings[:5]),
        bytes=_in_blocks(list(_rows(data, explanation.spans, faulty))),
        fields=_in_blocks(fields),
    )


def _text(value: object) -> str:
    return escape(printable(str(value)))


def _in_blocks(rows: list[str]) -> str:
    blocks = (rows[at : at + _BLOCK] for at in range(0, len(rows), _BLOCK))
    return "\n".join(f'<section style="--rows:{len(b)}">{"".join(b)}</section>' for b in blocks)


def _rows(data: bytes, spans: list[Span], faulty: set[int]) -> Iterator[str]:
    pieces: dict[int, list[str]] = defaultdict(list)
    covered = 0
    for index, span in enumerate(spans):
        start, end = max(span.offset, covered), span.offset + span.size
        if start >= end:
            continue
        covered = end
        rows = range(start // _ROW, (end - 1) // _ROW + 1)
        classes = f"{span.role}{' fault' * (index in faulty)}{' odd' * (index % 2)}"
        for row in sorted({*rows[:_ROWS_KEPT], *rows[-_ROWS_KEPT:]}):
            shown = data[max(start, row * _ROW) : min(end, (row + 1) * _ROW)].hex(" ")
            pieces[row].append(f'<b data-f="{index}" class="{classes}">{shown}</b>')
    previous = -1
    for row, cells in pieces.items():
        if row > previous + 1:
            yield f'<div class="gap"><i></i>… {(row - previous - 1) * _ROW:,} more bytes …</div>'
        yield f"<div><i>{row * _ROW:08x}</i>{''.join(cells)}</div>"
        previous = row
