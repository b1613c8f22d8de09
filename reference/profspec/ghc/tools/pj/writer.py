"""Writing a report. The nodes are a flat list, and their depths say how many brackets to close."""

import json
import time
from collections.abc import Iterator

from profspec.ghc.model.json_report import JsonReport
from profspec.ghc.tools.run_facts import RunFacts
from profspec.values.scalars import Json, Name

_DATE = "%a %b %e %H:%M %Y"


def report_head(report: JsonReport, facts: RunFacts, moment: float | None) -> dict[str, Json]:
    """The keys before the cost centres. What is not known is None."""
    interval, seconds = facts.tick_interval, None
    if interval is not None and facts.capabilities:
        seconds = round(report.total_ticks * interval / (1e9 * facts.capabilities), 2)
    return {
        "program": str(Name(facts.program)),
        "arguments": _texts(facts.arguments),
        "rts_arguments": _texts(facts.rts_arguments),
        "end_time": None if moment is None else time.strftime(_DATE, time.localtime(moment)),
        "initial_capabilities": facts.initial_capabilities,
        "total_time": seconds,
        "total_ticks": int(report.total_ticks),
        "tick_interval": None if interval is None else interval // 1000,
        "total_alloc": int(report.total_alloc),
    }


def _texts(names: list[bytes] | None) -> list[str] | None:
    return None if names is None else [str(Name(each)) for each in names]


def report_text(head: dict[str, Json], report: JsonReport) -> Iterator[str]:
    """The file, a little at a time, in ASCII. A byte that is not UTF-8 becomes, say, `\\xff`."""
    yield "{\n"
    yield from (f'"{key}": {json.dumps(value)},\n' for key, value in head.items())
    yield '"cost_centres": [\n'
    for index, centre in enumerate(report.cost_centres):
        texts = {key: str(getattr(centre, key)) for key in ("label", "module", "src_loc")}
        item = {"id": int(centre.id), **texts, "is_caf": centre.is_caf}
        yield (",\n" if index else "") + json.dumps(item)
    yield '\n],\n"profile":'
    depth = -1
    for node in report.nodes:
        ended, depth = depth + 1 - node.depth, node.depth
        yield (
            f'{"]}" * ended}{"," if ended else ""}\n{{"id": {node.id:d}, '
            f'"entries": {node.entries:d}, "alloc": {node.alloc:d}, "ticks": {node.ticks:d}, '
            '"children": ['
        )
    yield "]}" * (depth + 1) + "\n}\n"
