"""Hypothesis strategies for the inputs of this area's operations."""

from typing import Any

from hypothesis import strategies as st
from msgspec.structs import replace

from profspec.open64 import document as doc
from profspec.open64.operations import FillTop, FillValue, Lookup, Merge
from profspec.open64.strategies import documents, records
from profspec.open64.writer import encode
from profspec.values.scalars import Int64, Name, UInt64


def requests(op: str, variant: str) -> st.SearchStrategy[Any]:
    if op == "lookup":
        return documents(variant).map(_lookup)
    if op == "merge":
        return _merges(variant)
    # A few more values than there are slots, so that tables fill up and values come back.
    values, times = st.integers(0, doc.SLOTS + 4), st.integers(1, 12)
    if op == "fill-value":
        signed = values.map(lambda value: Int64(value - 4))
        return st.builds(FillValue, hits=st.lists(st.tuples(signed, times), max_size=60))
    tables = st.sampled_from(
        [
            ("icall", "libinstr2"),
            ("icall", "libinstr"),
            ("cg_value", "libcginstr"),
            ("stride", "libcginstr"),
        ]
    )
    return st.builds(
        lambda kind, site, hits: FillTop(table=kind[0], runtime=kind[1], site=site, hits=hits),
        tables,
        st.integers(0, 9),
        st.lists(st.tuples(values.map(UInt64), times), max_size=60),
    )


def _lookup(feedback: doc.Feedback) -> Lookup:
    names = [Name(name) for unit in feedback.units for name in (unit.name, unit.name[:-1])]
    return Lookup(data=encode(feedback), names=names)


@st.composite
def _merges(draw: st.DrawFn, variant: str) -> Merge:
    """A run, and another with some of its PUs and fresh records of the same shape."""
    first = draw(documents(variant))

    def rerun(unit: doc.Unit) -> doc.Unit:
        fresh = {
            name: [draw(records(variant, name)) for _ in getattr(unit.tables, name)]
            for name in doc.Tables.__struct_fields__
            if getattr(unit.tables, name) and name not in ("switch", "compgoto")
        }
        return replace(unit, tables=replace(unit.tables, **fresh))

    second = replace(first, units=[rerun(unit) for unit in first.units[: draw(st.integers(0, 3))]])
    return Merge(files=[encode(run) for run in draw(st.permutations([first, second]))])
