"""The inputs and answers of this area's operations. Their docstrings go into the JSON Schemas."""

from typing import Annotated, Literal

from msgspec import Meta

from profspec.documents import Record, UInt32
from profspec.values.scalars import Int64, Name, UInt64


class Lookup(Record, frozen=True, kw_only=True):
    """Find units of a feedback file by name."""

    data: bytes
    names: list[Name]


class Found(Record, frozen=True, kw_only=True):
    """For each name, the index of its unit, or null."""

    indices: list[int | None]


class FillValue(Record, frozen=True, kw_only=True):
    """Feed an empty WHIRL value record. Each hit is a value and how many times in a row."""

    hits: list[tuple[Int64, UInt32]]


class FillTop(Record, frozen=True, kw_only=True):
    """Feed an empty top-values record. Each hit is a value (stride: an address) and a count."""

    table: Literal["icall", "cg_value", "stride"]
    runtime: Literal["libinstr2", "libinstr", "libcginstr"]
    site: UInt32
    hits: list[tuple[UInt64, UInt32]]


class Merge(Record, frozen=True, kw_only=True):
    """Combine the feedback files of several runs."""

    files: Annotated[list[bytes], Meta(min_length=1)]
