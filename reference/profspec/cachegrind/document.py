"""The documents of traces and of `cachegrind.out` files."""

from typing import Annotated, Literal

import msgspec

from profspec.cachegrind.geometry import Caches
from profspec.cachegrind.model import Kind
from profspec.documents import Document, Record, UInt32, default
from profspec.values.scalars import FOR_TOOLS, Address, Name, UInt64

LARGEST_SIZE = 65535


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


class SourceLine(Record, frozen=True, kw_only=True):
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
