"""The cache simulator's public API. docs/guides/match-cachegrind.md shows its use."""

import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING

from profspec.cachegrind.document import Caches, Geometry
from profspec.cachegrind.model.configure import AMD64, configure
from profspec.cachegrind.model.geometry import parse_geometry
from profspec.cachegrind.model.simulator import Counters, Simulator
from profspec.cachegrind.tools.simulation import (
    Engine,
    TraceInput,
    default_engine,
    read_and_run,
    run_arrays,
)

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

__all__ = [
    "Caches",
    "Counters",
    "Geometry",
    "Simulator",
    "TraceWarning",
    "configure",
    "default_engine",
    "parse_geometry",
    "simulate",
    "simulate_arrays",
    "sweep",
    "sweep_arrays",
]


class TraceWarning(UserWarning):
    """The counters may not be those of a whole run, as when a log has no end."""


def simulate(
    trace: TraceInput,
    caches: Caches = AMD64,
    *,
    format: str | None = None,
    engine: Engine | None = None,
) -> Counters:
    """Cachegrind's nine counters for a trace, whose format is worked out unless given."""
    return _run_and_warn(trace, [caches], format, engine)[0]


def sweep(
    trace: TraceInput,
    hierarchies: Sequence[Caches],
    *,
    format: str | None = None,
    engine: Engine | None = None,
) -> list[Counters]:
    """The counters of each hierarchy, from one pass over the trace."""
    return _run_and_warn(trace, hierarchies, format, engine)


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
    from profspec.cachegrind.fast.columns import checked

    return run_arrays(checked(kinds, addresses, sizes), hierarchies, engine)


def _run_and_warn(
    trace: TraceInput, hierarchies: Sequence[Caches], format: str | None, engine: Engine | None
) -> list[Counters]:
    counted, reader = read_and_run(trace, hierarchies, format, engine)
    # Beyond the warnings, the notes say how a guessed format was read, so naming it drops those.
    for note in reader.warnings() if format else reader.notes():
        warnings.warn(str(note), TraceWarning, stacklevel=3)
    return counted
