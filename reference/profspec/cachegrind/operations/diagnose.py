"""Finding the first access at which an adapter parts from the model.

An adapter gives only totals, so it is asked about shorter starts of the trace. Bisection alone
could miss the first difference: if the adapter has an extra miss and later an extra hit, its totals
agree again. But an extra hit can only come where the model misses. Between two of the model's
misses a difference therefore stays, so the search probes around each miss and bisects in between.
"""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, islice

from msgspec.structs import asdict

from profspec.cachegrind.codec.syntax.lines import quote
from profspec.cachegrind.codec.trace.reader import reader_for
from profspec.cachegrind.model.simulator import Access, Counters, Simulator, Touch, is_miss
from profspec.cachegrind.operations.messages import Simulate
from profspec.cachegrind.tools.simulation import read_and_run
from profspec.cachegrind.views.accesses import by_level, describe_access, record_text
from profspec.errors import InvalidInputError
from profspec.formats import Ask

# Probing around every miss of a long trace would take too long, so it stops at either limit.
_MOST_PROBES = 600
_MOST_LINES_PROBED = 2**22
_WAYS_SHOWN = 16


def diagnose(request: Simulate, format: str, variant: str | None, ask: Ask) -> Iterator[str]:
    lines = request.data.splitlines(keepends=True)
    ends = array("Q", accumulate(map(len, lines), initial=0))

    @cache
    def answers(num_lines: int) -> tuple[Counters, Counters | None] | None:
        """The model's counters and the adapter's, or None if there is no record yet."""
        start = request.data[: ends[num_lines]]
        try:
            (ours,), _ = read_and_run(start, [request.caches], format)
        except InvalidInputError:
            return None
        theirs = ask(Simulate(data=start, caches=request.caches))
        return ours, theirs and theirs.counters

    def differs(num_lines: int) -> bool:
        pair = answers(num_lines)
        return pair is not None and pair[0] != pair[1]

    number, sure_until = _first_difference(
        differs, _around_misses(request, format, lines), len(lines)
    )
    pair = answers(number) if number else None
    if pair is None:
        return
    yield from _replay(request, format, lines, number)
    if sure_until < number:
        yield f"between line {sure_until} and this one, differences may have cancelled unseen"
    ours, theirs = pair
    if theirs is None:
        yield "the adapter gives no answer for the trace up to this line"
        return
    for event, count in asdict(ours).items():
        if count != (other := getattr(theirs, event)):
            yield f"after it, {event} is {count} in the model and {other} in the adapter"


def _around_misses(request: Simulate, format: str, lines: list[bytes]) -> Iterator[int]:
    """The numbers of lines just before and just after each miss of the model."""
    reader, simulator = reader_for(format), Simulator(request.caches)
    for number, line in enumerate(lines, 1):
        if (access := reader.read(line)) and is_miss(simulator.access(*access)):
            yield from (number - 1, number)
    yield len(lines)


def _first_difference(
    differs: Callable[[int], bool], probes: Iterator[int], count: int
) -> tuple[int, int]:
    """The fewest lines found to differ (0 if none), and how far no difference can have hidden."""
    agreed = spent = 0
    for probe in islice(probes, _MOST_PROBES):
        if (spent := spent + probe) > _MOST_LINES_PROBED:
            break
        if differs(probe):
            return _bisect(differs, agreed, probe), probe
        agreed = probe
    # Past the probes, double the length until the totals differ.
    low = agreed
    while low < count:
        high = min(2 * low + 1, count)
        if differs(high):
            return _bisect(differs, low, high), agreed
        low = high
    return 0, agreed


def _bisect(differs: Callable[[int], bool], agreed: int, differing: int) -> int:
    return bisect_left(range(differing), True, agreed + 1, key=differs)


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
    """The rules of the model that this access depends on, and an ordinary one does not."""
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
