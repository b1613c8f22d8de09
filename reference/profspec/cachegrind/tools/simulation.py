"""Putting a trace through caches, on either engine.

The modules of the fast engine are imported only when it is chosen, as it may not have been built.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from profspec.cachegrind.codec.reading import TraceReader
from profspec.cachegrind.document import Caches
from profspec.cachegrind.fast import is_built
from profspec.cachegrind.model.configure import AMD64
from profspec.cachegrind.model.geometry import check_caches
from profspec.cachegrind.model.simulator import Access, Counters, Simulator
from profspec.cachegrind.tools.start import choose_reader
from profspec.compression import Source
from profspec.documents import Record
from profspec.errors import UsageError
from profspec.files import open_input

if TYPE_CHECKING:
    from profspec.cachegrind.fast.columns import Columns

Engine = Literal["c", "python"]
TraceInput = str | os.PathLike[str] | bytes | Source
"""A path (unpacked if its suffix says so), the content itself, or a binary stream."""


class Simulation(Record, frozen=True, kw_only=True):
    """Counters, and the caches that gave them."""

    caches: Caches
    counters: Counters


def default_engine() -> Engine:
    """`c` if the extension was compiled when the package was installed."""
    return "c" if is_built() else "python"


def read_and_run(
    trace: TraceInput,
    hierarchies: Sequence[Caches],
    format: str | None,
    engine: Engine | None = None,
) -> tuple[list[Counters], TraceReader]:
    """The counters, and the reader, which knows what must be said beside them."""
    with opened(trace, format) as (source, reader):
        return run(source, reader, hierarchies, engine), reader


@contextmanager
def opened(trace: TraceInput, format: str | None) -> Iterator[tuple[Source, TraceReader]]:
    if isinstance(trace, str | os.PathLike):
        with open_input(Path(trace)) as source:
            yield choose_reader(source, format)
    else:
        yield choose_reader(BytesIO(trace) if isinstance(trace, bytes) else trace, format)


def run(
    source: Source, reader: TraceReader, hierarchies: Sequence[Caches], engine: Engine | None
) -> list[Counters]:
    if choose_engine(engine, hierarchies) == "python":
        return _run_model(reader.accesses(source), hierarchies)
    from profspec.cachegrind.fast import reading, simulator

    line_size = min(caches.I1.line_size for caches in hierarchies)
    return simulator.simulate(reading.batches_of(source, reader, line_size), hierarchies)


def run_arrays(
    accesses: "Columns", hierarchies: Sequence[Caches], engine: Engine | None
) -> list[Counters]:
    if choose_engine(engine, hierarchies) == "python":
        return _run_model(accesses.records(), hierarchies)
    from profspec.cachegrind.fast import batches, simulator

    return simulator.simulate(batches.of_columns(accesses), hierarchies)


def choose_engine(engine: Engine | None, hierarchies: Sequence[Caches] = (AMD64,)) -> Engine:
    """The engine to use, once the caches that it is to simulate are known to be valid."""
    if not hierarchies:
        raise UsageError("there are no caches to simulate")
    for caches in hierarchies:
        check_caches(caches)
    if engine not in (None, "c", "python"):
        raise UsageError(f"unknown engine {engine!r}; choose from c, python")
    if engine == "c" and default_engine() != "c":
        raise UsageError("the C engine was not built; install a C compiler, then profspec again")
    return engine or default_engine()


def _run_model(accesses: Iterable[Access], hierarchies: Sequence[Caches]) -> list[Counters]:
    simulators = [Simulator(caches) for caches in hierarchies]
    for access in accesses:
        for each in simulators:
            each.access(*access)
    return [each.counters() for each in simulators]
