"""The values that the whole area shares, and the documents of traces and `cachegrind.out` files."""

from typing import Annotated, Final, Literal

import msgspec

from profspec.documents import Document, Int32, Record, UInt32, default
from profspec.schema import layouts
from profspec.values.scalars import FOR_TOOLS, Address, Name, UInt64

Kind = Literal["I", "L", "S", "M"]
"""Instruction fetch, load, store or modify."""
KINDS: Final[tuple[Kind, ...]] = ("I", "L", "S", "M")
"""In the order in which arrays and `_engine.c` number them."""
LARGEST_SIZE = 65535
"""The most bytes in one access."""
Level = Literal["I1", "D1", "LL"]
LEVELS: Final[tuple[Level, ...]] = ("I1", "D1", "LL")
MIN_LINE_SIZE = layouts.load("cachegrind_cache").enums["limits"]["min_line_size"]
INT32 = range(-(2**31), 2**31)
"""What each number of a geometry must fit in."""


class Geometry(Record, frozen=True, kw_only=True):
    """One cache: its bytes, its ways and the bytes of each line."""

    size: Int32
    assoc: Int32
    line_size: Int32

    @property
    def sets(self) -> int:
        return self.size // (self.assoc * self.line_size)

    def __str__(self) -> str:
        return f"{self.size},{self.assoc},{self.line_size}"


class Caches(Record, frozen=True, kw_only=True):
    """The instruction cache, the data cache and the last-level cache that they share."""

    I1: Geometry
    D1: Geometry
    LL: Geometry

    @property
    def smallest_line(self) -> int:
        return min(self.I1.line_size, self.D1.line_size, self.LL.line_size)

    def levels(self) -> dict[Level, Geometry]:
        return {"I1": self.I1, "D1": self.D1, "LL": self.LL}


def triple(size: int, assoc: int, line_size: int) -> Geometry:
    """A geometry in the order of an option's value, unchecked."""
    return Geometry(size=size, assoc=assoc, line_size=line_size)


class TraceRecord(Record, frozen=True, kw_only=True, gc=False):
    """An instruction fetch (I), a load (L), a store (S) or a modify (M) of `size` bytes."""

    kind: Kind
    address: Address
    size: Annotated[int, msgspec.Meta(ge=1, le=LARGEST_SIZE)] = 4


class Trace(Document, frozen=True, kw_only=True):
    """Memory accesses, in the order in which they were made."""

    variant: None = None
    records: list[TraceRecord]


class LackeyTrace(Trace, frozen=True, kw_only=True):
    """The records of a Lackey log."""

    format: Literal["lackey"]
    notes: Annotated[list[str] | msgspec.UnsetType, FOR_TOOLS] = msgspec.UNSET


class DinTrace(Trace, frozen=True, kw_only=True):
    """The records of a din trace."""

    format: Literal["din"]


class XdinTrace(Trace, frozen=True, kw_only=True):
    """The records of an extended din trace."""

    format: Literal["xdin"]


TRACE_TYPES: dict[str, type[Trace]] = {"lackey": LackeyTrace, "din": DinTrace, "xdin": XdinTrace}


class Count(UInt64):
    """How often an event happened. The difference of two profiles has negative counts."""

    __slots__ = ()
    bounds = range(-(2**63), 2**64)


class SourceLine(Record, frozen=True, kw_only=True, gc=False):
    """The counts of one line of source, by event."""

    file: Name = default(Name(b"???"))
    function: Name = default(Name(b"???"))
    line: UInt32 = 0
    counts: dict[str, Count]


class Profile(Document, frozen=True, kw_only=True):
    """A `cachegrind.out` file. `build` derives `events` and `summary` if they are left out."""

    format: Literal["cachegrind-out"]
    variant: None = None
    caches: Caches | None = None
    descriptions: list[Name] = msgspec.field(default_factory=list)
    command: Name = default(Name(b"???"))
    events: list[str] = msgspec.field(default_factory=list)
    lines: list[SourceLine]
    summary: dict[str, Count] = msgspec.field(default_factory=dict)
