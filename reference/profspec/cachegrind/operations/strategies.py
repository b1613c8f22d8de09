"""Hypothesis strategies for the inputs of the operations."""

from hypothesis import strategies as st
from msgspec.structs import asdict, replace

from profspec.cachegrind.codec.trace.writer import write_accesses
from profspec.cachegrind.document import INT32, Caches
from profspec.cachegrind.model.configure import DEFAULTS, Detected
from profspec.cachegrind.operations.messages import Configure, OptionValue, Simulate, UnpackGeometry
from profspec.cachegrind.testing.strategies import accesses, geometries, hierarchies
from profspec.formats import RequestStrategy

_INT32 = st.integers(INT32.start, INT32.stop - 1)


def simulations(format: str, variant: str | None) -> st.SearchStrategy[Simulate]:
    data = accesses(format).map(lambda records: write_accesses(records, format))
    return st.builds(Simulate, data=data, caches=hierarchies())


def packed(format: str, variant: str | None) -> st.SearchStrategy[UnpackGeometry]:
    field = st.just(b"\xff" * 4) | st.binary(min_size=4, max_size=4)
    data = st.tuples(field, field, field).map(b"".join)
    return st.builds(UnpackGeometry, data=data, is_big_endian=st.booleans())


def option_values(format: str, variant: str | None) -> st.SearchStrategy[OptionValue]:
    return st.builds(OptionValue, value=_values())


def configurations(format: str, variant: str | None) -> st.SearchStrategy[Configure]:
    def reported(caches: Caches, sets: int, is_micro_op: bool) -> list[Detected]:
        ll = replace(caches.LL, size=sets * caches.LL.assoc * caches.LL.line_size)
        return [
            Detected(level=1, kind="instruction", is_micro_op=is_micro_op, **asdict(caches.I1)),
            Detected(level=1, kind="data", **asdict(caches.D1)),
            Detected(level=3, kind="unified", **asdict(ll)),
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


STRATEGIES: dict[str, RequestStrategy] = {
    "unpack-geometry": packed,
    "parse-geometry": option_values,
    "check-geometry": option_values,
    "configure": configurations,
    "simulate": simulations,
}
