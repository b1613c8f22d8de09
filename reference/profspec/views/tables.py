"""Plain-text tables for `show`."""

from collections.abc import Iterable, Iterator, Sequence

from profspec.views.terminal import printable


def table(title: str, heading: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """A titled table and a blank line, or nothing if there are no rows.

    The last column is free text; the others are aligned on the right.
    """
    lines = [list(heading), *([_cell(value) for value in row] for row in rows)]
    if len(lines) == 1:
        return
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    yield title
    for *numbers, text in lines:
        yield "  ".join(["", *map(str.rjust, numbers, widths), text]).rstrip()
    yield ""


def percent(part: float, whole: float) -> str:
    return f"{100 * part / whole:.1f}%" if whole else "-"


def _cell(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else printable(str(value))
