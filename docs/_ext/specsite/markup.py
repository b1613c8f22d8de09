"""Small builders of document nodes."""

from collections.abc import Iterable, Sequence
from html import escape

from docutils import nodes

Cell = str | nodes.Node | Sequence[nodes.Node]


def prose(text: str) -> list[nodes.Node]:
    """Text in which only backticks are markup, as in a schema's `doc` or a case's `about`."""
    pieces = text.strip().replace("\n", " ").split("`")
    return [
        nodes.literal(text=piece) if index % 2 else nodes.Text(piece)
        for index, piece in enumerate(pieces)
    ]


def paragraph(*children: nodes.Node, css: str | None = None) -> nodes.paragraph:
    return nodes.paragraph("", "", *children, classes=[css] if css else [])


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def section(title: str, *children: nodes.Node) -> nodes.section:
    return nodes.section("", nodes.title(text=title), *children, ids=[nodes.make_id(title)])


def html(source: str) -> nodes.raw:
    return nodes.raw("", source, format="html")


def folded(summary: str, *children: nodes.Node, is_open: bool = False) -> list[nodes.Node]:
    """Content that a click on the summary shows or hides."""
    start = f"<details{' open' if is_open else ''}><summary>{escape(summary)}</summary>"
    return [html(start), *children, html("</details>")]


def table(head: Sequence[str], rows: Iterable[Sequence[Cell]], css: str) -> nodes.table:
    group = nodes.tgroup(cols=len(head))
    group += [nodes.colspec(colwidth=1) for _ in head]
    group += nodes.thead("", _row(head))
    group += nodes.tbody("", *map(_row, rows))
    return nodes.table("", group, classes=["colwidths-auto", css])


def _row(cells: Sequence[Cell]) -> nodes.row:
    return nodes.row("", *(nodes.entry("", paragraph(*_inline(cell))) for cell in cells))


def _inline(cell: Cell) -> Sequence[nodes.Node]:
    if isinstance(cell, str):
        return prose(cell)
    return [cell] if isinstance(cell, nodes.Node) else cell
