"""What `fill-value` and `fill-top` make of some hits."""

from casegen.open64.answers.frequencies import binary32, frequency
from casegen.open64.documents import top_record
from profspec.values.scalars import Json

Hits = list[tuple[int, int]]
"""Each value, and how many times in a row it is seen."""


def value_record(hits: Hits, is_sl: bool) -> Json:
    executed = 0
    counts: dict[int, int] = {}
    for value, times in hits:
        end = executed + times
        if times and value not in counts and len(counts) == 10:
            # The hit that takes the total past twice the first count makes room for those after it.
            executed = max(executed, 2 * max(counts.values())) + 1
            if executed <= end:
                counts = dict(list(counts.items())[:5])
        if executed < end:
            counts[value] = counts.get(value, 0) + end - executed
            counts = dict(sorted(counts.items(), key=lambda pair: -pair[1]))
        executed = end

    def stored(count: int) -> Json:
        return frequency(count if is_sl else binary32(count))

    pairs = [{"value": str(value), "freq": stored(count)} for value, count in counts.items()]
    return {"exe_counter": stored(executed), "values": pairs}


def top_values(table: str, runtime: str, site: int, hits: Hits, is_sl: bool) -> Json:
    modulus = 2**32 if is_sl else 2**64
    values = [value % modulus for value, times in hits for _ in range(times)]
    state: Json = {"id": site if values else 0, "exec_counter": str(len(values))}
    if table == "stride" and values:
        state["address"] = hex(values[-1])
        values = [(now - last) % modulus for last, now in zip([0, *values], values, strict=False)]
        repeats = sum(last == now for last, now in zip([0, *values], values, strict=False))
        state |= {"stride_steps": str(values[-1]), "zero_std_counter": str(repeats)}
    slots, since_clearing = [(0, 0)] * 10, 0
    for value in values:
        since_clearing += 1
        if since_clearing >= slots[3][1] + slots[4][1]:
            slots, since_clearing = _cleared(slots), 0
        _count(slots, value, most_swaps=5 if runtime == "libinstr2" else 1)
    return top_record("cg_value", slots, clear_counter=str(since_clearing), **state)


def _cleared(slots: Hits) -> Hits:
    queues, current = (slots[:6], slots[6:]), 0
    best: Hits = []
    while len(best) < 6:
        rival = queues[1 - current]
        if not queues[current] or (rival and rival[0][1] > queues[current][0][1]):
            current = 1 - current
        best.append(queues[current].pop(0))
    return best + [(0, 0)] * 4


def _count(slots: Hits, value: int, most_swaps: int) -> None:
    at = next((at for at, slot in enumerate(slots) if slot[0] == value or not slot[1]), None)
    if at is None:
        return
    slots[at] = value, slots[at][1] + 1
    for _ in range(most_swaps):
        if at in (0, 6) or slots[at - 1][1] >= slots[at][1]:
            break
        slots[at - 1], slots[at] = slots[at], slots[at - 1]
        at -= 1
