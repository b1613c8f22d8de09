"""The inputs and results of the operations."""

from typing import Literal

import msgspec

from profspec.cachegrind.document import Caches
from profspec.cachegrind.model.configure import Detected, Platform
from profspec.cachegrind.model.simulator import Counters
from profspec.documents import Record, UInt32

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
