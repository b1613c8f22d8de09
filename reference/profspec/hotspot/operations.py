"""The protocol operation of this area."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from profspec.errors import InvalidInputError
from profspec.formats import Ask, Operation
from profspec.hotspot.questions import Answers, Cells, answer
from profspec.hotspot.variants import preset

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def _strategy(format: str, variant: str | None) -> "SearchStrategy[Cells]":
    from profspec.hotspot.cell_strategies import requests

    return requests(variant or "jdk17")


def _diagnose(request: Cells, format: str, variant: str | None, ask: Ask) -> Iterable[str]:
    """Put each record alone, to tell a wrong size from a wrong answer."""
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


OPERATIONS = (
    Operation("accessors", ("hotspot-mdo",), Cells, Answers, answer, _strategy, _diagnose),
)
