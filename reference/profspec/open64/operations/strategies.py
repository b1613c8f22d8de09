"""Hypothesis strategies for the inputs of this area's operations."""

from hypothesis import strategies as st
from msgspec.structs import replace

from profspec.formats import RequestStrategy
from profspec.open64 import document as doc
from profspec.open64.codec.writer import encode
from profspec.open64.operations.messages import FillTop, FillValue, Lookup, Merge
from profspec.open64.testing.strategies import documents, records
from profspec.values.scalars import Int64, Name, UInt64

# A few more values than there are slots, so that tables fill up and values come back.
_VALUES, _TIMES = st.integers(0, doc.SLOTS + 4), st.integers(1, 12)
_SIGNED_HITS = st.lists(st.tuples(_VALUES.map(lambda n: Int64(n - 4)), _TIMES), max_size=60)
_TABLES_AND_RUNTIMES = [
    ("icall", "libinstr2"),
    ("icall", "libinstr"),
    ("cg_value", "libcginstr"),
    ("stride", "libcginstr"),
]
_FILL_TOPS = st.builds(
    lambda kind, site, hits: FillTop(table=kind[0], runtime=kind[1], site=site, hits=hits),
    st.sampled_from(_TABLES_AND_RUNTIMES),
    st.integers(0, 9),
    st.lists(st.tuples(_VALUES.map(UInt64), _TIMES), max_size=60),
)


def _lookup(feedback: doc.Feedback) -> Lookup:
    """Ask for each PU's name, and for the same less its last byte."""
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


REQUEST_STRATEGIES: dict[str, RequestStrategy] = {
    "lookup": lambda format, variant: documents(variant or "key").map(_lookup),
    "fill-value": lambda format, variant: st.builds(FillValue, hits=_SIGNED_HITS),
    "fill-top": lambda format, variant: _FILL_TOPS,
    "merge": lambda format, variant: _merges(variant or "key"),
}
