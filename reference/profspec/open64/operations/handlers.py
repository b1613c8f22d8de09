"""The reference's answers to this area's operations, all from the plain engine."""

from profspec.formats import Operation
from profspec.open64.codec.reader import decode
from profspec.open64.document import Feedback, TopValues, Value
from profspec.open64.model.merging import merge
from profspec.open64.model.value_tables import fill_top, fill_value
from profspec.open64.operations.messages import FillTop, FillValue, Found, Lookup, Merge
from profspec.open64.variants import variant_named


def _lookup(request: Lookup, format: str, variant: str | None) -> Found:
    """The index of the first PU with exactly that name (O64-LOOKUP)."""
    names = [unit.name for unit in decode(request.data, variant).units]
    return Found(indices=[names.index(name) if name in names else None for name in request.names])


def _fill_value(request: FillValue, format: str, variant: str | None) -> Value:
    return fill_value(request.hits, is_rounded=not variant_named(variant).is_sl)


def _fill_top(request: FillTop, format: str, variant: str | None) -> TopValues:
    return fill_top(
        request.hits,
        site=request.site,
        is_stride=request.table == "stride",
        moves_one_place=request.runtime != "libinstr2",
        bits=variant_named(variant).counter_bits,
    )


def _merge(request: Merge, format: str, variant: str | None) -> Feedback:
    return merge([decode(file, variant) for file in request.files])


OPERATIONS = (
    Operation("lookup", ("open64",), Lookup, Found, _lookup),
    Operation("fill-value", ("open64",), FillValue, Value, _fill_value),
    Operation("fill-top", ("open64",), FillTop, TopValues, _fill_top),
    Operation("merge", ("open64",), Merge, Feedback, _merge),
)
