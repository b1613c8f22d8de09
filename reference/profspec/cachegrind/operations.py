"""The protocol operations of this area: geometries, configuration and simulation."""

from importlib import import_module
from typing import Any, Literal

import msgspec

from profspec.cachegrind.cache_t import Unpacked, unpack
from profspec.cachegrind.configure import Detected, Platform, configure
from profspec.cachegrind.geometry import Caches, Geometry, parse_geometry
from profspec.cachegrind.model import Counters
from profspec.cachegrind.simulation import read_and_run
from profspec.documents import Record, UInt32
from profspec.errors import InvalidInputError
from profspec.formats import Operation

Reason = Literal[
    "syntax",
    "overflow",
    "zero_line",
    "zero_assoc",
    "set_count",
    "line_not_pow2",
    "line_too_small",
    "size_le_line",
]
_REASONS: dict[str, Reason] = {
    "CG-SYNTAX": "syntax",
    "CG-OVERFLOW": "overflow",
    "CG-ZERO-LINE": "zero_line",
    "CG-ZERO-ASSOC": "zero_assoc",
    "CG-SET-COUNT": "set_count",
    "CG-LINE-POWER": "line_not_pow2",
    "CG-LINE-MIN": "line_too_small",
    "CG-ONE-LINE": "size_le_line",
}


class UnpackGeometry(Record, frozen=True, kw_only=True):
    """The bytes of one `cache_t`."""

    data: bytes
    is_big_endian: bool


class OptionValue(Record, frozen=True, kw_only=True):
    """What follows the `=` of an option."""

    value: str


class Verdict(Record, frozen=True, kw_only=True):
    """The first check that the value fails, or `valid`."""

    reason: Reason | Literal["valid"]


class Configure(Record, frozen=True, kw_only=True):
    """Whole options in the order given, and what Valgrind knows of its host."""

    options: list[str]
    detected: list[Detected] = msgspec.field(default_factory=list)
    platform: Platform
    register_size: UInt32


class Simulate(Record, frozen=True, kw_only=True):
    """A trace, and the caches that it goes through."""

    data: bytes
    caches: Caches


class Simulated(Record, frozen=True, kw_only=True):
    """The nine counters after the last record."""

    counters: Counters


def _unpack(request: UnpackGeometry, format: str, variant: str | None) -> Unpacked:
    return unpack(request.data, request.is_big_endian)


def _parse(request: OptionValue, format: str, variant: str | None) -> Geometry:
    return parse_geometry(request.value)


def _check(request: OptionValue, format: str, variant: str | None) -> Verdict:
    try:
        parse_geometry(request.value)
    except InvalidInputError as error:
        return Verdict(reason=_REASONS[error.finding.rule])
    return Verdict(reason="valid")


def _configure(request: Configure, format: str, variant: str | None) -> Caches:
    return configure(request.options, request.detected, request.platform, request.register_size)


def _simulate(request: Simulate, format: str, variant: str | None) -> Simulated:
    (counters,), _ = read_and_run(request.data, [request.caches], format)
    return Simulated(counters=counters)


def _later(module: str, function: str) -> Any:
    """A function whose module, and so hypothesis, is imported only when it is called."""
    return lambda *args: getattr(import_module(f"profspec.cachegrind.{module}"), function)(*args)


_OUT = ("cachegrind-out",)
_VALUES = _later("strategies", "option_values")
OPERATIONS = (
    Operation(
        "unpack-geometry", _OUT, UnpackGeometry, Unpacked, _unpack, _later("strategies", "packed")
    ),
    Operation("parse-geometry", _OUT, OptionValue, Geometry, _parse, _VALUES),
    Operation("check-geometry", _OUT, OptionValue, Verdict, _check, _VALUES),
    Operation(
        "configure", _OUT, Configure, Caches, _configure, _later("strategies", "configurations")
    ),
    Operation(
        "simulate",
        ("lackey", "din", "xdin"),
        Simulate,
        Simulated,
        _simulate,
        _later("strategies", "simulations"),
        _later("diagnose", "diagnose"),
    ),
)
