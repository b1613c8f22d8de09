"""The fast engine: the model of `model.py`, rearranged into batches for the loops of `_engine.c`.

A first-level cache never hears from LL, so each can filter a whole batch down to its misses, once
for all the hierarchies that share it. Each LL then takes its two lists of misses, merged back into
trace order. Meanwhile the caller's thread parses the next batch.
"""

import mmap
import os
import re
import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import cycle
from typing import TYPE_CHECKING, NamedTuple

from profspec.cachegrind import _engine
from profspec.cachegrind.document import LARGEST_SIZE
from profspec.cachegrind.geometry import Caches, Geometry
from profspec.cachegrind.lines import LineReader, whole_lines
from profspec.cachegrind.model import EVENTS, Counters
from profspec.compression import Source

if TYPE_CHECKING:
    from profspec.cachegrind.arrays import Accesses

BATCH = 2**17
"""The most records in a batch."""
_RECORD = struct.Struct("=QIHH")
_RECORD_FIELDS = [("address", "u8"), ("order", "u4"), ("size", "u2"), ("kind", "u2")]
_FORMATS = ("lackey", "din", "xdin")
_KINDS = "ILSM"
_LINE = re.compile(rb"[^\r\n]*+(?:\r\n?|\n|)")


class Batch(NamedTuple):
    """Packed records. Each knows its place in the batch."""

    fetches: memoryview
    data: memoryview


def parse(source: Source, reader: LineReader) -> Iterator[Batch]:
    """The records of a trace. A batch is overwritten when the one after the next is asked for."""
    format = _FORMATS.index(reader.format)
    spares = cycle([Batch(_room(), _room()), Batch(_room(), _room())])
    (fetches, data), num_fetches, num_data = next(spares), 0, 0
    for text, start, stop in whole_lines(source):
        while start < stop:
            old_fetches, old_data = num_fetches, num_data
            start, lines, num_fetches, num_data = _engine.parse(
                format, reader.is_wary, text, start, stop, fetches, num_fetches, data, num_data
            )
            reader.line += lines
            reader.num_fetches += num_fetches - old_fetches
            reader.num_records += num_fetches - old_fetches + num_data - old_data
            if start < stop and num_fetches + num_data < BATCH:
                line = next(_LINE.finditer(text, start, stop))[0]
                start += len(line)
                if access := reader.read(line):
                    kind, address, size = access
                    record = address, num_fetches + num_data, size, _KINDS.index(kind)
                    if kind == "I":
                        _RECORD.pack_into(fetches, num_fetches * _RECORD.size, *record)
                        num_fetches += 1
                    else:
                        _RECORD.pack_into(data, num_data * _RECORD.size, *record)
                        num_data += 1
            if num_fetches + num_data == BATCH:
                yield Batch(_first(num_fetches, fetches), _first(num_data, data))
                (fetches, data), num_fetches, num_data = next(spares), 0, 0
    reader.finish()
    yield Batch(_first(num_fetches, fetches), _first(num_data, data))


def pack(accesses: "Accesses") -> Iterator[Batch]:
    """The records of checked arrays."""
    import numpy as np

    for start in range(0, len(accesses.kinds), BATCH):
        kinds, addresses, sizes = (column[start : start + BATCH] for column in accesses)
        records = np.empty(len(kinds), _RECORD_FIELDS)
        records["address"], records["size"], records["kind"] = addresses, sizes, kinds
        records["order"] = np.arange(len(kinds))
        is_fetch = kinds == _KINDS.index("I")
        yield Batch(records[is_fetch].view(np.uint8).data, records[~is_fetch].view(np.uint8).data)


def simulate(batches: Iterable[Batch], hierarchies: Sequence[Caches]) -> list[Counters]:
    """The counters of each hierarchy, from one pass over the batches."""
    num_threads = min(len(hierarchies), os.cpu_count() or 1)
    # One thread drives the simulation and takes a share of it; the others take the rest.
    with ThreadPoolExecutor(num_threads) as pool:
        machine = _Machine(hierarchies, pool, num_threads)
        running: Future[None] | None = None
        try:
            for batch in batches:
                if running:
                    running.result()
                running = pool.submit(machine.feed, batch)
        finally:
            if running:
                running.result()
    return [machine.counters(caches) for caches in hierarchies]


class _Cache:
    """One cache, the records of the present batch that missed it, and its misses so far."""

    def __init__(self, geometry: Geometry, clip: int = LARGEST_SIZE) -> None:
        self._ways = _zeros(geometry.sets * geometry.assoc * 8)
        self._ways.cast("Q")[0] = 1  # Block 0 (CG-COLD).
        self._shape = geometry.assoc, geometry.line_size.bit_length() - 1, clip
        self.missed = memoryview(b"")
        self.misses = [0, 0, 0]

    def filter(self, records: memoryview, room: memoryview) -> None:
        self.missed = _first(_engine.reference(self._ways, *self._shape, records, room), room)
        _add(self.misses, self.missed)


class _Machine:
    """The distinct caches of several hierarchies."""

    def __init__(
        self, hierarchies: Sequence[Caches], pool: ThreadPoolExecutor, num_threads: int
    ) -> None:
        self._pool, self._num_threads = pool, num_threads
        self._accesses = [0, 0, 0]
        i1s = {each.I1: _Cache(each.I1) for each in hierarchies}
        # What D1 sees depends on the other caches too, through clipping.
        d1s = {key: _Cache(*key) for key in {(each.D1, each.smallest_line) for each in hierarchies}}
        self._hierarchies = {
            each: (i1s[each.I1], d1s[each.D1, each.smallest_line], _Cache(each.LL))
            for each in hierarchies
        }
        self._first_levels = [(cache, True, _room()) for cache in i1s.values()]
        self._first_levels += [(cache, False, _room()) for cache in d1s.values()]
        self._last_levels = list(self._hierarchies.values())
        self._scratch = [_room() for _ in range(num_threads)]

    def feed(self, batch: Batch) -> None:
        def first_levels(thread: int) -> None:
            for cache, is_i1, room in self._first_levels[thread :: self._num_threads]:
                cache.filter(batch.fetches if is_i1 else batch.data, room)

        def last_levels(thread: int) -> None:
            room = self._scratch[thread]
            for i1, d1, ll in self._last_levels[thread :: self._num_threads]:
                ll.filter(_first(_engine.merge(i1.missed, d1.missed, room), room), room)

        self._accesses[0] += len(batch.fetches) // _RECORD.size
        _add(self._accesses, batch.data)
        self._on_every_thread(first_levels)
        self._on_every_thread(last_levels)

    def counters(self, caches: Caches) -> Counters:
        i1, d1, ll = self._hierarchies[caches]
        counts = [
            count
            for kind, first in enumerate((i1, d1, d1))
            for count in (self._accesses[kind], first.misses[kind], ll.misses[kind])
        ]
        return Counters(**dict(zip(EVENTS, counts, strict=True)))

    def _on_every_thread(self, work: Callable[[int], None]) -> None:
        others = [self._pool.submit(work, thread) for thread in range(1, self._num_threads)]
        work(0)
        for other in others:
            other.result()


def _add(counts: list[int], records: memoryview) -> None:
    for kind, count in enumerate(_engine.tally(records)):
        counts[kind] += count


def _zeros(size: int) -> memoryview:
    # Mapped memory costs nothing until it is touched, and most of a large cache never is.
    return memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY))


def _room() -> memoryview:
    return _zeros(BATCH * _RECORD.size)


def _first(count: int, records: memoryview) -> memoryview:
    return records[: count * _RECORD.size]
