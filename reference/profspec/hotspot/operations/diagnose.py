"""Tracing a wrong answer to `accessors` to one record."""

from collections.abc import Iterable

from msgspec.structs import replace

from profspec.errors import InvalidInputError
from profspec.formats import Ask
from profspec.hotspot.operations.handlers import answer
from profspec.hotspot.operations.messages import Cells
from profspec.hotspot.variants import preset


def diagnose(request: Cells, format: str, variant: str | None, ask: Ask) -> Iterable[str]:
    """Ask about each record alone, to tell a wrong size from a wrong answer."""
    try:
        records = answer(request, format, variant).records
    except InvalidInputError:
        return
    cell = preset(variant or "").adjusted(request.layout).len_cell
    for record in records[:20]:
        cells = request.cells[record.position // cell :][: record.size // cell]
        alone = replace(request, cells=cells, bcis=[])
        theirs = ask(alone)
        if theirs is None or theirs.records != answer(alone, format, variant).records:
            listed = " ".join(map(hex, cells))
            yield f"The record with tag {record.tag} is answered wrongly on its own: {listed}"
            return
    if 0 < len(records) <= 20:
        yield "Each record is right on its own, so look at the walk or at the search by bci."
