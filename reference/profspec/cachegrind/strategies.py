"""Hypothesis strategies for geometries, traces, profiles and the inputs of operations."""

from hypothesis import strategies as st

from profspec.cachegrind.configure import DEFAULTS, Detected
from profspec.cachegrind.document import TRACE_TYPES, Count, Profile, SourceLine, Trace, TraceRecord
from profspec.cachegrind.geometry import Caches, Geometry, triple
from profspec.cachegrind.model import EVENTS, Access, Kind
from profspec.cachegrind.operations import Configure, OptionValue, Simulate, UnpackGeometry
from profspec.cachegrind.writer import write_accesses
from profspec.values.scalars import Address, Name

_INT32 = st.integers(-(2**31), 2**31 - 1)
# Those of a pair differ only in their high bits.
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


def simulations(format: str, variant: str | None = None) -> st.SearchStrategy[Simulate]:
    data = accesses(format).map(lambda records: write_accesses(records, format))
    return st.builds(Simulate, data=data, caches=hierarchies())


def packed(format: str, variant: str | None = None) -> st.SearchStrategy[UnpackGeometry]:
    field = st.just(b"\xff" * 4) | st.binary(min_size=4, max_size=4)
    data = st.tuples(field, field, field).map(b"".join)
    return st.builds(UnpackGeometry, data=data, is_big_endian=st.booleans())


def option_values(format: str, variant: str | None = None) -> st.SearchStrategy[OptionValue]:
    return st.builds(OptionValue, value=_values())


def configurations(format: str, variant: str | None = None) -> st.SearchStrategy[Configure]:
    def reported(caches: Caches, sets: int, is_micro_op: bool) -> list[Detected]:
        i1, d1, ll = caches.levels().values()
        ll_size = sets * ll.assoc * ll.line_size
        return [
            Detected(
                level=1,
                kind="instruction",
                size=i1.size,
                assoc=i1.assoc,
                line_size=i1.line_size,
                is_micro_op=is_micro_op,
            ),
            Detected(level=1, kind="data", size=d1.size, assoc=d1.assoc, line_size=d1.line_size),
            Detected(level=3, kind="unified", size=ll_size, assoc=ll.assoc, line_size=ll.line_size),
        ]

    names = st.sampled_from(["--I1=", "--D1=", "--LL=", "--L2=", "--cachegrind:D1="])
    option = st.tuples(names, geometries(12).map(str) | _values()).map("".join)
    hardware = st.builds(reported, hierarchies(8), st.integers(0, 50_000), st.booleans())
    return st.builds(
        Configure,
        options=st.lists(option, max_size=3),
        detected=st.builds(list) | hardware,
        platform=st.sampled_from(list(DEFAULTS)),
        register_size=st.sampled_from([16, 32, 8]),
    )


@st.composite
def _values(draw: st.DrawFn) -> str:
    """Option values: valid ones, and ones with a wrong number or an odd spelling."""
    fields = str(draw(geometries(20))).split(",")
    for index in draw(st.sets(st.integers(0, 2), max_size=2)):
        before = st.sampled_from(["", " ", "\t", "+", "-", "0", "0x"])
        number = st.just(fields[index]) | (st.integers(0, 70) | _INT32 | st.integers()).map(str)
        after = st.sampled_from(["", "", "", " ", "k", ","])
        fields[index] = draw(st.tuples(before, number, after).map("".join) | st.just(""))
    return ",".join(fields)
