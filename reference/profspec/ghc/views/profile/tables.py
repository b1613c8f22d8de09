"""The parts that `show` and `diff` both print."""

import math
from collections.abc import Iterator
from heapq import nlargest

from profspec.ghc.model.json_report import ReportedCentre
from profspec.ghc.model.profile import Run
from profspec.ghc.runtime import BUILT_IN
from profspec.ghc.views.profile.costs import Cost, Costs, name_of
from profspec.ghc.views.profile.outline import Line, Outline
from profspec.values.wording import counted
from profspec.views.tables import percent, table

_DEEPEST_INDENT = 40
_LONGEST_NAME = 200
_ROUNDING = 0.0051
"""A little over how far off `total_time` can be, with its two decimals."""


def totals(costs: Costs, run: Run) -> Iterator[str]:
    total, time = costs.total, counted(costs.total.ticks, "tick")
    if run.tick_interval:
        processors = _processors(run, run.tick_interval)
        seconds = total.ticks * run.tick_interval / (1e6 * processors)
        shared = counted(processors, "processor")
        time = f"{seconds:,.2f} s ({time} of {run.tick_interval:,} us, {shared})"
    yield f"  time   {time}"
    yield f"  alloc  {counted(total.alloc, 'byte')}"
    heaviest = sorted(costs.left_out.items(), key=lambda item: -abs(item[1].ticks))
    if parts := [f"{name_of(x)} {_amounts(cost)}" for x, cost in heaviest if _amounts(cost)]:
        yield f"  not counted, as in a .prof: {'; '.join(parts)}"
    yield ""


def centres_table(
    title: str, costs: Costs, centres: list[ReportedCentre], most: int
) -> Iterator[str]:
    """The heaviest of these cost centres, in a `.prof`'s order: most ticks first."""
    by_centre = costs.by_centre
    chosen = nlargest(most, centres, key=lambda each: costs.weight(by_centre[each]))
    chosen.sort(key=lambda each: -abs(by_centre[each].ticks))
    rows = [
        (
            *_shares(cost := by_centre[each], costs),
            cost.ticks,
            cost.alloc,
            cost.entries,
            _name(each),
        )
        for each in chosen
    ]
    heading = ["time", "alloc", "ticks", "bytes", "entries", "cost centre"]
    return table(title, heading, rows, len(centres))


def stacks_table(costs: Costs, most: int) -> Iterator[str]:
    outline = Outline(costs, most)
    rows = [_row(line, costs) for line in outline.lines()]
    heading = ["time", "alloc", "own time", "own alloc", "entries", "stack"]
    out_of = len(rows) + outline.num_busy - outline.num_shown
    return table(
        "Stacks; time and alloc are inherited, so they include callees", heading, rows, out_of
    )


def _row(line: Line, costs: Costs) -> tuple[object, ...]:
    stack, indent = line.stack, " " * min(line.indent, _DEEPEST_INDENT)
    if line.folded:
        return "", "", "", "", "", f"{indent}... {line.folded:,} levels"
    if line.indent > _DEEPEST_INDENT:
        indent += f"[{stack.depth}] "
    shares = *_shares(stack.inherited, costs), *_shares(stack.own, costs)
    return *shares, stack.own.entries, indent + _name(stack.centre)


def _processors(run: Run, interval: int) -> int:
    """Each takes a tick in every interval. Only `total_time` shows if the program added some."""
    seconds = (run.total_ticks or 0) * interval / 1e6
    is_known = run.total_time is not None and run.total_time > 0
    shown = math.ceil(seconds / ((run.total_time or 0) + _ROUNDING)) if is_known else 1
    return max(run.initial_capabilities or 1, shown)


def _shares(cost: Cost, costs: Costs) -> tuple[str, str]:
    return percent(cost.ticks, costs.whole.ticks), percent(cost.alloc, costs.whole.alloc)


def _amounts(cost: Cost) -> str:
    amounts = (cost.ticks, "tick"), (cost.alloc, "byte")
    return " and ".join(counted(*each) for each in amounts if each[0])


def _name(centre: ReportedCentre) -> str:
    texts = [name_of(centre)] + ([] if centre.src_loc == BUILT_IN else [str(centre.src_loc)])
    return "  ".join(x if len(x) <= _LONGEST_NAME else f"{x[:_LONGEST_NAME]}…" for x in texts)
