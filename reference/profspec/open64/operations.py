"""The protocol operations of this area: name lookup, and how value tables fill."""

from typing import Literal

from profspec.documents import Record, UInt32
from profspec.formats import Operation
from profspec.open64 import filling, reader
from profspec.open64.document import TopValues, Value
from profspec.scalars import Int64, Name, UInt64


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
    """Feed an empty `FB_TNV`. Each hit is a value (stride: an address) and how many times."""

    table: Literal["icall", "cg_value", "stride"]
    runtime: Literal["libinstr2", "libinstr", "libcginstr"]
    site: UInt32
    hits: list[tuple[UInt64, UInt32]]


def _lookup(request: Lookup, format: str, variant: str | None) -> Found:
    feedback = reader.decode(request.data, variant)
    return Found(indices=[reader.find_unit(feedback, name) for name in request.names])


def _fill_value(request: FillValue, format: str, variant: str | None) -> Value:
    return filling.fill_value(request.hits, is_rounded=not (variant or "").startswith("sl"))


def _fill_top(request: FillTop, format: str, variant: str | None) -> TopValues:
    return filling.fill_top(
        request.hits,
        site=request.site,
        is_stride=request.table == "stride",
        moves_one_place=request.runtime != "libinstr2",
        bits=32 if (variant or "").startswith("sl") else 64,
    )


OPERATIONS = (
    Operation("lookup", ("open64",), Lookup, Found, _lookup),
    Operation("fill-value", ("open64",), FillValue, Value, _fill_value),
    Operation("fill-top", ("open64",), FillTop, TopValues, _fill_top),
)
