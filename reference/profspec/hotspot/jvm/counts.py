"""How often a method was called and its loops went round, and whether its profile is trusted.

The JVM counts both in two places: in the method's MethodCounters while it runs with no profile, and
in its MethodData object while it is profiled.
"""

from typing import NamedTuple

from profspec.hotspot import document as doc
from profspec.hotspot.jvm.build import Build
from profspec.hotspot.jvm.method_data import Header
from profspec.hotspot.jvm.reading import Reader
from profspec.hotspot.jvm.tables import Tables

_THRESHOLDS = ("Invocation", "MinInvocation", "Compile", "BackEdge")


class Counts(NamedTuple):
    invocations: int
    backedges: int | None
    state: doc.State
    for_line: int
    """What the JVM would write as the count of a replay line."""


class CountReader:
    def __init__(self, reader: Reader, tables: Tables, build: Build, header: Header) -> None:
        self._reader, self._at, self._build = reader, tables.offsets, build
        self._ofs_profiled = _ofs_profiled(tables, build, header)
        self._shift = 3 if build.jdk < 15 else 1
        """The lowest bits of a counter hold its state."""
        self._is_untiered = (
            "MethodCounters::_interpreter_invocation_count" in self._at
            and not tables.is_on("TieredCompilation")
        )
        share = tables.flag("ProfileMaturityPercentage", 0) / 100
        self._thresholds = [share * tables.flag(f"Tier4{x}Threshold", 0) for x in _THRESHOLDS]

    def read(self, method: int, method_data: int) -> Counts:
        reader, at = self._reader, self._at
        counters = reader.word(method + at["Method::_method_counters"])
        if self._is_untiered:
            # This older policy counts calls in a third place, and resets the other counters.
            place = counters + at["MethodCounters::_interpreter_invocation_count"]
            calls = reader.number(place, 4) if counters else 0
            return Counts(calls, None, "mature", min(max(calls, 1), 2**31 - 1))
        calls = self._count(method_data + self._ofs_profiled)
        loops = self._count(method_data + self._ofs_profiled + 4)
        state, for_line = self._state(calls, loops), max(calls, min(loops, 1))
        if counters:
            calls += self._count(counters + at["MethodCounters::_invocation_counter"])
            loops += self._count(counters + at["MethodCounters::_backedge_counter"])
        if not self._build.release.has_version_line:
            for_line = min(max(calls, loops), 2**31 - 1)
        return Counts(calls, loops, state, for_line)

    def _count(self, address: int) -> int:
        return self._reader.number(address, 4) >> self._shift

    def _state(self, calls: int, loops: int) -> doc.State:
        """A profile is mature at a share of any count that would have C2 compile its method."""
        many_calls, some_calls, many_of_both, many_loops = self._thresholds
        is_mixed = calls >= some_calls and calls + loops >= many_of_both
        return "mature" if calls >= many_calls or loops >= many_loops or is_mixed else "immature"


def _ofs_profiled(tables: Tables, build: Build, header: Header) -> int:
    """Where an object has its two counters. The tables list only their neighbours."""
    if (after := tables.offsets.get("MethodData::_tenure_traps")) is not None:
        return after - 16
    if (before := tables.offsets.get("MethodData::_arg_returned")) is not None:
        return before + build.layout.len_cell + 4
    return header.len_main - 36
