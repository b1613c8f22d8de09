"""The simulator as a library: traces from files, streams or arrays, on either engine."""

import os
import warnings
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from profspec.cachegrind.configure import AMD64
from profspec.cachegrind.geometry import Caches, check_caches
from profspec.cachegrind.lines import LineReader
from profspec.cachegrind.model import Access, Counters, Simulator
from profspec.cachegrind.sources import choose_reader, open_trace
from profspec.compression import Source
from profspec.documents import Record
from profspec.errors import UsageError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from profspec.cachegrind.arrays import Accesses

Engine = Literal["c", "python"]
TraceInput = str | os.PathLike[str] | bytes | Source
"""A path (unpacked if its suffix says so), the text itself, or a binary stream."""


class TraceWarning(UserWarning):
    """The counters may not be those of a whole run, as when a log has no end."""


class Simulation(Record, frozen=True, kw_only=True):
    """Counters, and the caches that gave them."""

    caches: Caches
    counters: Counters


def default_engine() -> Engine:
    """`c` if the extension was compiled when the package was installed."""
    return "c" if find_spec("profspec.cachegrind._engine") else "python"


def simulate(
    trace: TraceInput,
    caches: Caches = AMD64,
    *,
    format: str | None = None,
    engine: Engine | None = None,
) -> Counters:
    """Cachegrind's nine counters for a trace, whose format is worked out unless given."""
    return _warning_of_notes(trace, [caches], format, engine)[0]


def sweep(
    trace: TraceInput,
    hierarchies: Sequence[Caches],
    *,
    format: str | None = None,
    engine: Engine | None = None,
) -> list[Counters]:
    """The counters of each hierarchy, from one pass over the trace."""
    return _warning_of_notes(trace, hierarchies, format, engine)


def simulate_arrays(
    kinds: "ArrayLike",
    addresses: "ArrayLike",
    sizes: "ArrayLike",
    caches: Caches = AMD64,
    *,
    engine: Engine | None = None,
) -> Counters:
    """The counters for arrays of records. Kinds are the letters I, L, S and M."""
    return sweep_arrays(kinds, addresses, sizes, [caches], engine=engine)[0]


def sweep_arrays(
    kinds: "ArrayLike",
    addresses: "ArrayLike",
    sizes: "ArrayLike",
    hierarchies: Sequence[Caches],
    *,
    engine: Engine | None = None,
) -> list[Counters]:
    """The counters of each hierarchy, for arrays of records."""
    from profspec.cachegrind.arrays import checked

    return run_arrays(checked(kinds, addresses, sizes), hierarchies, engine)


def read_and_run(
    trace: TraceInput,
    hierarchies: Sequence[Caches],
    format: str | None,
    engine: Engine | None = None,
) -> tuple[list[Counters], LineReader]:
    """The counters, and the reader, which knows what must be said beside them."""
    if isinstance(trace, str | os.PathLike):
        with open_trace(Path(trace)) as opened:
            return read_and_run(opened, hierarchies, format, engine)
    source, reader = choose_reader(BytesIO(trace) if isinstance(trace, bytes) else trace, format)
    return run(source, reader, hierarchies, engine), reader


def run(
    source: Source, reader: LineReader, hierarchies: Sequence[Caches], engine: Engine | None
) -> list[Counters]:
    if _choose(engine, hierarchies) == "python":
        return _run_model(reader.accesses(source), hierarchies)
    from profspec.cachegrind import fast

    return fast.simulate(fast.parse(source, reader), hierarchies)


def run_arrays(
    accesses: "Accesses", hierarchies: Sequence[Caches], engine: Engine | None
) -> list[Counters]:
    if _choose(engine, hierarchies) == "python":
        return _run_model(accesses.records(), hierarchies)
    from profspec.cachegrind import fast

    return fast.simulate(fast.pack(accesses), hierarchies)


def _warning_of_notes(
    trace: TraceInput, hierarchies: Sequence[Caches], format: str | None, engine: Engine | None
) -> list[Counters]:
    counted, reader = read_and_run(trace, hierarchies, format, engine)
    # A caller who names the format need not be told how it is read.
    for note in reader.warnings() if format else reader.notes():
        warnings.warn(str(note), TraceWarning, stacklevel=3)
    return counted


def _choose(engine: Engine | None, hierarchies: Sequence[Caches]) -> Engine:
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
        for simulator in simulators:
            simulator.access(*access)
    return [simulator.counters() for simulator in simulators]
