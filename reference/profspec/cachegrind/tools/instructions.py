"""The nine counters of each instruction. A data record belongs to the fetch before it.

One address can hold the code of several objects in turn, as after `dlclose` and `dlopen`. So the
counts come in *stretches*, between which objects are loaded or unloaded. The caches stay warm.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol, TypeVar

from profspec.cachegrind.codec.reading import Load, TraceReader, Unload
from profspec.cachegrind.document import Caches
from profspec.cachegrind.model.simulator import EVENTS, Access, Simulator
from profspec.cachegrind.tools.simulation import Engine, choose_engine
from profspec.compression import Source

T_contra = TypeVar("T_contra", contravariant=True)
T = TypeVar("T")


class Stretch(NamedTuple):
    changes: Sequence[Load | Unload]
    """What was loaded and unloaded just before the stretch."""
    counts: dict[int | None, tuple[int, ...]]
    """By address, in the order of `EVENTS`. None has any data before the stretch's first fetch."""
    sizes: dict[int, int]
    """By address, the size of the last fetch from it."""


def by_instruction(
    source: Source, reader: TraceReader, caches: Caches, engine: Engine | None = None
) -> Iterator[Stretch]:
    """The stretches that hold a record, in order. Memory grows only with the distinct addresses."""
    if choose_engine(engine, [caches]) == "python":
        return on_the_model(reader.accesses(source), reader, caches)
    from profspec.cachegrind.fast import batches, instructions, reading
    from profspec.cachegrind.fast.caches import Hierarchy

    hierarchy = Hierarchy(caches)
    found = reading.batches_of(source, reader, batches.EVERY_FETCH)
    sized = ((batch, batch.num_records) for batch in found if batch.num_records)
    return _stretches(reader, sized, lambda: instructions.Ledger(hierarchy))


def on_the_model(
    accesses: Iterable[Access], reader: TraceReader, caches: Caches
) -> Iterator[Stretch]:
    """The stretches of the accesses that a reader is giving."""
    simulator = Simulator(caches)
    return _stretches(reader, ((each, 1) for each in accesses), lambda: _PlainLedger(simulator))


class _Ledger(Protocol[T_contra]):
    def feed(self, records: T_contra, /) -> None: ...
    def counts(self) -> dict[int | None, tuple[int, ...]]: ...
    def sizes(self) -> dict[int, int]: ...


def _stretches(
    reader: TraceReader, parts: Iterable[tuple[T, int]], new_ledger: Callable[[], _Ledger[T]]
) -> Iterator[Stretch]:
    """Each part of the trace comes with its number of records, and spans no change."""
    changes, ledger = reader.changes, new_ledger()
    position = start = stop = 0
    for part, num_records in parts:
        due = stop
        while due < len(changes) and changes[due].position <= position:
            due += 1
        if due > stop and position:
            yield Stretch(changes[start:stop], ledger.counts(), ledger.sizes())
            start, ledger = stop, new_ledger()
        stop = due
        ledger.feed(part)
        position += num_records
    yield Stretch(changes[start:stop], ledger.counts(), ledger.sizes())


class _PlainLedger:
    """Hands the simulator the counters of one instruction after another."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self._owner: int | None = None
        self._sizes: dict[int, int] = {}
        self._counts: dict[int | None, dict[str, int]] = defaultdict(
            lambda: dict.fromkeys(EVENTS, 0)
        )

    def feed(self, access: Access) -> None:
        if access.kind == "I":
            self._owner = access.address
            self._sizes[access.address] = access.size
        self._simulator.counts = self._counts[self._owner]
        self._simulator.access(*access)

    def counts(self) -> dict[int | None, tuple[int, ...]]:
        return {owner: tuple(counts.values()) for owner, counts in self._counts.items()}

    def sizes(self) -> dict[int, int]:
        return self._sizes
