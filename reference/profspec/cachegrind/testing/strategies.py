"""Hypothesis strategies for geometries, traces and profiles."""

from hypothesis import strategies as st

from profspec.cachegrind.document import (
    TRACE_TYPES,
    Caches,
    Count,
    Geometry,
    Kind,
    Profile,
    SourceLine,
    Trace,
    TraceRecord,
    triple,
)
from profspec.cachegrind.model.simulator import EVENTS, Access
from profspec.values.scalars import Address, Name

# Where addresses start. Two regions differ only above bit 31, to catch a simulator that cuts them.
_REGIONS = [(0x10000,), (0,), (0x10000, 0x1_0001_0000), (2**32 - 2**16, 2**64 - 2**16)]


@st.composite
def geometries(draw: st.DrawFn, most_set_bits: int = 2) -> Geometry:
    """Valid geometries, by default so small that a few accesses evict something."""
    line_size = draw(st.sampled_from([64, 32, 128, 16]))
    assoc = draw(st.sampled_from([2, 1, 3, 4]))
    sets = 2 ** draw(st.integers(assoc == 1, most_set_bits))
    return triple(sets * assoc * line_size, assoc, line_size)


def hierarchies(most_set_bits: int = 2) -> st.SearchStrategy[Caches]:
    """Three valid caches."""
    each = geometries(most_set_bits)
    return st.builds(Caches, I1=each, D1=each, LL=each)


@st.composite
def accesses(draw: st.DrawFn, format: str = "lackey") -> list[Access]:
    """Records that the format can hold, which return to a few lines and often cross their ends."""
    kinds: list[Kind] = ["L", "S", "I", "M"] if format == "lackey" else ["L", "S", "I"]
    regions = draw(st.sampled_from(_REGIONS))
    stride = draw(st.sampled_from([64, 32, 128, 512]))

    def record(kind: Kind, region: int, line: int, offset: int, size: int) -> Access:
        address = region + line * stride + offset
        if format == "din":
            return Access(kind, address // 4 * 4, 4)
        return Access(kind, address, min(size, 15) if kind == "I" else size)

    one = st.builds(
        record,
        st.sampled_from(kinds),
        st.sampled_from(regions),
        st.integers(0, 5),
        st.sampled_from([0, 8, 28, 32, 60, 63, 124]),
        st.sampled_from([4, 8, 1, 2, 16, 32, 160]),
    )
    # Left alone, hypothesis prefers lists too short to fill a set.
    return draw(st.lists(one, min_size=draw(st.sampled_from([1, 10, 30])), max_size=60))


def traces(format: str) -> st.SearchStrategy[Trace]:
    """Complete documents of `lackey`, `din` or `xdin`."""

    def document(records: list[Access]) -> Trace:
        listed = [TraceRecord(kind=k, address=Address(a), size=size) for k, a, size in records]
        return TRACE_TYPES[format](format=format, records=listed)

    return accesses(format).map(document)


@st.composite
def profiles(draw: st.DrawFn) -> Profile:
    """Complete documents of `cachegrind-out`."""
    events = list(draw(st.sampled_from([EVENTS, ("Ir",), (*EVENTS, "Bc", "Bcm", "Bi", "Bim")])))
    text = st.binary(max_size=12).map(lambda raw: Name(b" ".join(raw.split())))
    name = st.sampled_from([Name(b"???"), Name(b"main")]) | text
    places = draw(st.sets(st.tuples(name, name, st.integers(0, 2**32 - 1)), max_size=6))
    count = st.integers(0, 2**60).map(Count)
    lines = [
        SourceLine(file=file, function=function, line=line, counts={e: draw(count) for e in events})
        for file, function, line in sorted(places)
    ]
    return Profile(
        format="cachegrind-out",
        caches=draw(st.none() | hierarchies(12)),
        descriptions=draw(st.lists(text, max_size=2)),
        command=draw(text),
        events=events,
        lines=lines,
        summary={event: Count(sum(line.counts[event] for line in lines)) for event in events},
    )
