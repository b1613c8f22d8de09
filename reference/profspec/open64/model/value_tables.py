"""How the runtimes fill their tables of top values, one hit at a time.

A site may see any number of distinct values, but its record has ten slots. Each runtime has its own
way to guess which values to keep, so a record depends on the order of the hits.
spec/open64/operations.md gives the steps.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat

from profspec.errors import UsageError
from profspec.open64 import document as doc
from profspec.open64.frequency import Frequency, to_binary32
from profspec.values.scalars import Address, Int64, UInt64

Hits = Sequence[tuple[int, int]]
"""Each value, and how many times in a row it is seen."""
MOST_TOP_HITS = 1_000_000
"""A top-values record is filled hit by hit, so a short request could otherwise take hours."""
_STEADY = 6
"""The slots of a top-values record that survive a clearing. The rest are scratch."""


@dataclass
class _Slot:
    value: int = 0
    count: int = 0


def fill_value(hits: Hits, *, is_rounded: bool = True) -> doc.Value:
    """The WHIRL value record after these hits (O64-FILL-VALUE). SL's counts are not rounded."""
    slots: list[_Slot] = []
    total = 0
    for value, times in hits:
        left = times
        while left:
            index = next((i for i, slot in enumerate(slots) if slot.value == value), None)
            if index is not None:
                # A value that has a slot keeps it, so the rest of its hits can count at once.
                total += left
                _count_hits(slots, index, front=0, times=left)
                break
            # A full table ignores a new value until the total passes twice its first count.
            is_full = len(slots) == doc.SLOTS
            step = min(left, max(1, 2 * slots[0].count + 1 - total)) if is_full else 1
            total, left = total + step, left - step
            if not is_full:
                slots.append(_Slot(value, 1))
            elif total > 2 * slots[0].count:
                del slots[doc.SLOTS // 2 :]

    def stored(count: int) -> Frequency:
        return Frequency(to_binary32(count) if is_rounded else count)

    values = [doc.ValueCount(value=Int64(slot.value), freq=stored(slot.count)) for slot in slots]
    return doc.Value(exe_counter=stored(total), values=values)


def fill_top(
    hits: Hits, *, site: int, is_stride: bool, moves_one_place: bool, bits: int = 64
) -> doc.TopValues:
    """The top-values record after these hits (O64-FILL-TOP). A stride's hits are addresses."""
    slots = [_Slot() for _ in range(doc.SLOTS)]
    total = since_clearing = address = stride = repeats = 0
    for hit in _one_by_one(hits):
        value = hit % 2**bits
        total += 1
        since_clearing += 1
        if since_clearing >= slots[3].count + slots[4].count:
            since_clearing = 0
            slots = _cleared(slots)
        if is_stride:
            address, value = value, (value - address) % 2**bits
            repeats += value == stride
            stride = value
        _store(slots, value, moves_one_place)
    return doc.TopValues(
        id=site if total else 0,
        address=Address(address),
        exec_counter=UInt64(total),
        clear_counter=UInt64(since_clearing),
        stride_steps=UInt64(stride),
        zero_std_counter=UInt64(repeats),
        values=[UInt64(slot.value) for slot in slots],
        counters=[UInt64(slot.count) for slot in slots],
    )


def _one_by_one(hits: Hits) -> Iterator[int]:
    if (total := sum(times for _, times in hits)) > MOST_TOP_HITS:
        raise UsageError(f"{total:,} hits are over the limit of {MOST_TOP_HITS:,} for fill-top")
    for value, times in hits:
        yield from repeat(value, times)


def _store(slots: list[_Slot], value: int, moves_one_place: bool) -> None:
    for index, slot in enumerate(slots):
        if slot.count == 0:
            slots[index] = _Slot(value, 1)
            return
        if slot.value == value:
            front = 0 if index < _STEADY else _STEADY
            _count_hits(slots, index, max(front, index - 1) if moves_one_place else front)
            return


def _count_hits(slots: list[_Slot], index: int, front: int, times: int = 1) -> None:
    """Count hits, and move their slot past smaller counts, no further than `front`."""
    slots[index].count += times
    while index > front and slots[index - 1].count < slots[index].count:
        slots[index - 1], slots[index] = slots[index], slots[index - 1]
        index -= 1


def _cleared(slots: list[_Slot]) -> list[_Slot]:
    """Merge the scratch part into the steady part. A tie goes to the part being drained."""
    draining, waiting = slots[:_STEADY], slots[_STEADY:]
    merged = []
    while draining and waiting:
        if draining[0].count >= waiting[0].count:
            merged.append(draining.pop(0))
        else:
            draining, waiting = waiting, draining
    return [*merged, *draining, *waiting][:_STEADY] + [_Slot() for _ in slots[_STEADY:]]
