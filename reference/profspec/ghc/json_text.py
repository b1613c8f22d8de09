"""The nested text of a `+RTS -pj` report, which speedscope opens."""

import json
from collections.abc import Iterator

from profspec.ghc.json_report import JsonReport
from profspec.ghc.run_facts import RunFacts
from profspec.scalars import Name


def report_text(report: JsonReport, facts: RunFacts, end_time: str) -> Iterator[str]:
    """The file, in pieces, in ASCII. Bytes that are not UTF-8 become escapes such as `\\xff`."""
    seconds = report.total_ticks * facts.tick_interval / (1e9 * facts.capabilities)
    head = {
        "program": str(Name(facts.program)),
        "arguments": [str(Name(each)) for each in facts.arguments],
        "rts_arguments": [str(Name(each)) for each in facts.rts_arguments],
        "end_time": end_time,
        "initial_capabilities": facts.initial_capabilities,
        "total_time": round(seconds, 2),
        "total_ticks": int(report.total_ticks),
        "tick_interval": facts.tick_interval // 1000,
        "total_alloc": int(report.total_alloc),
    }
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
