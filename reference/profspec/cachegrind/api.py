"""The cache simulator's public API. docs/guides/match-cachegrind.md shows its use."""

from profspec.cachegrind.configure import configure
from profspec.cachegrind.geometry import Caches, Geometry, parse_geometry
from profspec.cachegrind.model import Counters, Simulator
from profspec.cachegrind.simulation import (
    TraceWarning,
    default_engine,
    simulate,
    simulate_arrays,
    sweep,
    sweep_arrays,
)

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
