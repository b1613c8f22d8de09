"""Finding the first access at which an adapter parts from the model.

An adapter gives only totals, so it is asked about shorter and shorter starts of the trace.
"""

from array import array
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, islice

from msgspec.structs import asdict

from profspec.cachegrind.lines import quote
from profspec.cachegrind.model import Access, Counters, Simulator, Touch, is_miss
from profspec.cachegrind.operations import Simulate
from profspec.cachegrind.reader import reader_for
from profspec.cachegrind.simulation import simulate
from profspec.cachegrind.views import by_level, describe_access, record_text
from profspec.errors import InvalidInputError
from profspec.formats import Ask

_PROBES = 64
"""Starts tried below a difference, as an extra miss and an extra hit can cancel."""
_WAYS_SHOWN = 16


def diagnose(request: Simulate, format: str, variant: str | None, ask: Ask) -> Iterator[str]:
    lines = request.data.splitlines(keepends=True)
    ends = array("Q", accumulate(map(len, lines), initial=0))

    @cache
    def answers(num_lines: int) -> tuple[Counters, Counters | None] | None:
        """The model's counters and the adapter's, or None if there is no record yet."""
        start = request.data[: ends[num_lines]]
        try:
            ours = simulate(start, request.caches, format=format)
        except InvalidInputError:
            return None
        theirs = ask(Simulate(data=start, caches=request.caches))
        return ours, theirs and theirs.counters

    def differs(num_lines: int) -> bool:
        pair = answers(num_lines)
        return pair is not None and pair[0] != pair[1]

    number = _first_difference(differs, len(lines))
    pair = answers(number) if number else None
    if pair is None:
        return
    yield from _replay(request, format, lines, number)
    ours, theirs = pair
    if theirs is None:
        yield "the adapter gives no answer for the trace up to this line"
        return
    for event, count in asdict(ours).items():
        if count != (other := getattr(theirs, event)):
            yield f"after it, {event} is {count} in the model and {other} in the adapter"


def _first_difference(differs: Callable[[int], bool], count: int) -> int:
    """The fewest lines that make a difference, as far as probing shows; 0 if none do."""
    for few in range(1, min(count, _PROBES) + 1):
        if differs(few):
            return few
    high = _PROBES
    while not differs(min(high, count)):
        if high >= count:
            return 0
        high *= 2
    high = min(high, count)
    while True:
        probes = sorted({high * step // _PROBES for step in range(_PROBES + 1)})
        index = next(i for i, probe in enumerate(probes) if differs(probe))
        low, found = probes[index - 1], probes[index]
        while found - low > 1:
            middle = (low + found) // 2
            low, found = (low, middle) if differs(middle) else (middle, found)
        if found == high:
            return found
        high = found


def _replay(request: Simulate, format: str, lines: list[bytes], number: int) -> Iterator[str]:
    """What the model does with one line of the trace, and from what state."""
    reader, simulator, count = reader_for(format), Simulator(request.caches), 0
    for line in islice(lines, number - 1):
        if earlier := reader.read(line):
            simulator.access(*earlier)
            count += 1
    text = lines[number - 1]
    access = reader.read(text)
    if access is None:
        yield f"first difference at line {number}, which holds no record: {quote(text)}"
        return
    yield f"first difference at access {count + 1} (line {number}): {record_text(access)}"
    before = {
        (name, index): list(blocks)
        for name, level in simulator.caches.items()
        for index, blocks in level.sets.items()
    }
    touches = simulator.access(*access)
    yield f"the model: {describe_access(simulator, access, touches)}"
    for name, index in dict.fromkeys((touch.cache, touch.set) for touch in touches):
        level = simulator.caches[name]
        was = _set_text(before.get((name, index), []), level.line_size)
        yield f"{name} set {index} ({level.ways}-way, most recent first) held {was}"
        yield f"{name} set {index} now holds {_set_text(level.sets[index], level.line_size)}"
    if rules := _special_rules(simulator, access, touches):
        yield f"this access involves {', '.join(rules)}"


def _set_text(blocks: list[int], line_size: int) -> str:
    shown = " ".join(f"{block * line_size:#x}" for block in blocks[:_WAYS_SHOWN])
    more = f" and {len(blocks) - _WAYS_SHOWN} more" if len(blocks) > _WAYS_SHOWN else ""
    return shown + more or "nothing"


def _special_rules(simulator: Simulator, access: Access, touches: list[Touch]) -> list[str]:
    levels = by_level(touches)
    applies = {
        "CG-COLD": any(touch.block == 0 for touch in touches),
        "CG-MODIFY-ONCE, CG-MODIFY-READ": access.kind == "M",
        "CG-CLIP": access.kind != "I" and access.size > simulator.smallest_line,
        "CG-STRADDLE-BOTH, CG-STRADDLE-ONCE": any(len(own) > 1 for own in levels.values()),
        "CG-FORWARD-WHOLE": any(
            is_miss(own) and any(touch.is_hit for touch in own)
            for name, own in levels.items()
            if name != "LL"
        ),
    }
    return [rules for rules, is_involved in applies.items() if is_involved]
