"""Plain-text tables and rankings, for `show` and for the headline of `diff`."""

import sys
from collections.abc import Iterable, Iterator, Sequence

from profspec.formats import Options
from profspec.views.terminal import printable


def top(options: Options, default: int) -> int:
    """How many items of a ranking or a list to print. `--top 0` asks for all."""
    wanted = options.get("top")
    return (wanted or sys.maxsize) if isinstance(wanted, int) else default


def more(left_out: int) -> list[str]:
    """The line that ends a list, if it was cut."""
    return [f"and {left_out:,} more"] if left_out > 0 else []


def table(
    title: str, heading: Sequence[str], rows: Iterable[Sequence[object]], out_of: int = 0
) -> Iterator[str]:
    """A titled table and a blank line, or nothing if there are no rows.

    The last column is free text; the others are aligned on the right. If the rows are the first
    `out_of` a greater number, a line says how many more there are.
    """
    lines = [list(heading), *([_cell(value) for value in row] for row in rows)]
    if len(lines) == 1:
        return
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    yield title
    for *numbers, text in lines:
        yield "  ".join(["", *map(str.rjust, numbers, widths), text]).rstrip()
    yield from (f"  {line}" for line in more(out_of - (len(lines) - 1)))
    yield ""


def percent(part: float, whole: float) -> str:
    return f"{100 * part / whole:.1f}%" if whole else "-"


def _cell(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else printable(str(value))
