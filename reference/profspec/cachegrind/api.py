"""The cache simulator's public API. docs/guides/match-cachegrind.md shows its use."""

import os
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import astuple

from profspec.cachegrind.codec.reading import TraceReader
from profspec.cachegrind.document import KINDS, Caches, Geometry, Level, Profile
from profspec.cachegrind.model.configure import AMD64, configure
from profspec.cachegrind.model.geometry import parse_geometry
from profspec.cachegrind.model.simulator import Counters, Simulator
from profspec.cachegrind.tools import curves
from profspec.cachegrind.tools.simulation import (
    Engine,
    TraceInput,
    default_engine,
    opened,
    run,
    run_arrays,
)
from profspec.compression import Source
from profspec.files import open_output, protect_inputs

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = [
    "Caches",
    "Counters",
    "Curve",
    "Geometry",
    "Simulator",
    "TraceWarning",
    "configure",
    "curve",
    "curve_arrays",
    "default_engine",
    "outcomes",
    "outcomes_arrays",
    "pack",
    "parse_geometry",
    "read_arrays",
    "simulate",
    "simulate_arrays",
    "simulate_by_line",
    "sweep",
    "sweep_arrays",
]


class TraceWarning(UserWarning):
    """The counters may not be those of a whole run, as when a log has no end."""


class Curve(NamedTuple):
    """One level's misses, with an item in each array for each geometry, by size and then ways."""

    size: "NDArray[np.int64]"
    assoc: "NDArray[np.int64]"
    line_size: "NDArray[np.int64]"
    misses: "NDArray[np.int64]"
    accesses: int
    """What Cachegrind divides the level's misses by, for its miss rate."""


def simulate(
    trace: TraceInput,
    caches: Caches = AMD64,
    *,
    format: str | None = None,
    engine: Engine | None = None,
) -> Counters:
    """Cachegrind's nine counters for a trace, whose format is worked out unless given."""
    with _reading(trace, format) as (source, reader):
        return run(source, reader, [caches], engine)[0]


def simulate_by_line(
    trace: TraceInput,
    caches: Caches = AMD64,
    *,
    executable: str | os.PathLike[str] | None = None,
    format: str | None = None,
    engine: Engine | None = None,
) -> Profile:
    """The counters by file, function and line, as the document of a `cachegrind.out` file."""
    from profspec.cachegrind.attribution.profile import Attribution
    from profspec.cachegrind.tools.instructions import by_instruction

    path = Path(trace) if isinstance(trace, str | os.PathLike) else None
    attribution = Attribution(Path(executable) if executable else None, path)
    with _reading(trace, format) as (source, reader):
        attribution.follow(by_instruction(source, reader, caches, engine))
    profile = attribution.profile(caches, reader)
    for note in attribution.notes:
        warnings.warn(note, TraceWarning, stacklevel=2)
    return profile


def sweep(
    trace: TraceInput,
    hierarchies: Sequence[Caches],
    *,
    format: str | None = None,
    engine: Engine | None = None,
) -> list[Counters]:
    """The counters of each hierarchy, from one pass over the trace."""
    with _reading(trace, format) as (source, reader):
        return run(source, reader, hierarchies, engine)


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


def curve(
    trace: TraceInput,
    level: Level,
    caches: Caches = AMD64,
    *,
    format: str | None = None,
    engine: Engine | None = None,
) -> Curve:
    """One level's misses for each power-of-two number of sets and up to 16 ways, from one pass."""
    with _reading(trace, format) as (source, reader):
        return _as_arrays(curves.of_trace(source, reader, level, caches, engine))


def curve_arrays(
    kinds: "ArrayLike",
    addresses: "ArrayLike",
    sizes: "ArrayLike",
    level: Level,
    caches: Caches = AMD64,
    *,
    engine: Engine | None = None,
) -> Curve:
    """The curve of arrays of records."""
    from profspec.cachegrind.fast.columns import checked

    return _as_arrays(curves.of_arrays(checked(kinds, addresses, sizes), level, caches, engine))


def outcomes(
    trace: TraceInput,
    caches: Caches = AMD64,
    *,
    format: str | None = None,
    engine: Engine | None = None,
) -> "NDArray[np.uint8]":
    """For each record: 0 if it hits its first level, 1 if it hits only LL, 2 if it misses both."""
    from profspec.cachegrind.tools import arrays

    with _reading(trace, format) as (source, reader):
        return arrays.outcomes(arrays.parts_of(source, reader, engine), caches, engine)


def outcomes_arrays(
    kinds: "ArrayLike",
    addresses: "ArrayLike",
    sizes: "ArrayLike",
    caches: Caches = AMD64,
    *,
    engine: Engine | None = None,
) -> "NDArray[np.uint8]":
    """The outcomes of arrays of records."""
    from profspec.cachegrind.fast.columns import checked
    from profspec.cachegrind.tools import arrays

    return arrays.outcomes([checked(kinds, addresses, sizes)], caches, engine)


def read_arrays(
    trace: TraceInput, *, format: str | None = None, engine: Engine | None = None
) -> "tuple[NDArray[np.str_], NDArray[np.uint64], NDArray[np.uint16]]":
    """The kinds, addresses and sizes of a trace's records, as the `_arrays` functions take them."""
    import numpy as np

    from profspec.cachegrind.fast.columns import Columns
    from profspec.cachegrind.tools.arrays import parts_of

    with _reading(trace, format) as (source, reader):
        kinds, addresses, sizes = Columns.joined(parts_of(source, reader, engine))
    return np.array(KINDS)[kinds], addresses, sizes


def pack(
    trace: TraceInput,
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    engine: Engine | None = None,
) -> None:
    """Save a trace in the packed form, which every function here reads."""
    from profspec.cachegrind.tools import packing

    protect_inputs([Path(trace)] if isinstance(trace, str | os.PathLike) else [], [Path(path)])
    with _reading(trace, format) as (source, reader), open_output(Path(path)) as sink:
        packing.pack(source, reader, sink, engine)


@contextmanager
def _reading(trace: TraceInput, format: str | None) -> Iterator[tuple[Source, TraceReader]]:
    """Open a trace, and once it is read, give its notes as warnings to the caller's caller."""
    with opened(trace, format) as (source, reader):
        yield source, reader
    # Beyond the warnings, the notes say how a guessed format was read, so naming it drops those.
    for note in reader.warnings() if format else reader.notes():
        warnings.warn(str(note), TraceWarning, stacklevel=4)


def _as_arrays(found: curves.MissCurve) -> Curve:
    import numpy as np

    size, assoc, line_size, misses = np.array([*map(astuple, found.points)], np.int64).T.copy()
    return Curve(size, assoc, line_size, misses, found.accesses)
