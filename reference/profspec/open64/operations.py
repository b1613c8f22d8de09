"""The protocol operations of this area: name lookup, how value tables fill, and merging."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta

from profspec.documents import Record, UInt32
from profspec.formats import Operation
from profspec.open64 import filling, reader
from profspec.open64.document import Feedback, TopValues, Value
from profspec.open64.merge import Merger
from profspec.values.scalars import Int64, Name, UInt64

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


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


class Merge(Record, frozen=True, kw_only=True):
    """Combine the feedback files of several runs."""

    files: Annotated[list[bytes], Meta(min_length=1)]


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


def _merge(request: Merge, format: str, variant: str | None) -> Feedback:
    merger = Merger(variant)
    for file in request.files:
        merger.add(file)
    return reader.decode(merger.result(), variant)


def _strategy(op: str) -> "Callable[[str, str | None], SearchStrategy[Any]]":
    def for_variant(format: str, variant: str | None) -> "SearchStrategy[Any]":
        from profspec.open64.request_strategies import requests

        return requests(op, variant or "key")

    return for_variant


OPERATIONS = (
    Operation("lookup", ("open64",), Lookup, Found, _lookup, _strategy("lookup")),
    Operation("fill-value", ("open64",), FillValue, Value, _fill_value, _strategy("fill-value")),
    Operation("fill-top", ("open64",), FillTop, TopValues, _fill_top, _strategy("fill-top")),
    Operation("merge", ("open64",), Merge, Feedback, _merge, _strategy("merge")),
)
