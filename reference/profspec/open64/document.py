"""The document of a feedback file. A decoded one has every key; a written one may omit most."""

from collections.abc import Collection
from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field

from profspec.documents import Document, Int32, Record, UInt32, default
from profspec.open64 import Family, VariantName
from profspec.open64.frequency import UNKNOWN, ZERO, Frequency
from profspec.values.scalars import Address, Int64, Json, Name, UInt64

SLOTS = 10
"""The size of every table of top values."""
_ZERO = UInt64(0)
_NULL = Address(0)


class Invoke(Record, frozen=True, kw_only=True, gc=False):
    """An entry point of the unit."""

    invoke: Frequency = default(ZERO)


class Branch(Record, frozen=True, kw_only=True, gc=False):
    """A two-way branch."""

    taken: Frequency = default(ZERO)
    not_taken: Frequency = default(ZERO)


class Switch(Record, frozen=True, kw_only=True, gc=False):
    """A switch or an indexed jump. The default comes first."""

    targets: Annotated[list[Frequency], Meta(min_length=1)]


class Loop(Record, frozen=True, kw_only=True, gc=False):
    """A structured loop. If omitted, `iterate` is `positive` plus `back`."""

    zero: Frequency = default(ZERO)
    positive: Frequency = default(ZERO)
    out: Frequency = default(UNKNOWN)
    back: Frequency = default(ZERO)
    exit: Frequency = default(UNKNOWN)
    iterate: Frequency | None = None


class ShortCircuit(Record, frozen=True, kw_only=True, gc=False):
    """A `&&` or `||`."""

    left: Frequency = default(UNKNOWN)
    right: Frequency = default(ZERO)
    neither: Frequency = default(ZERO)


class Call(Record, frozen=True, kw_only=True, gc=False):
    """A call. If omitted, `exit` is `entry`, and `in_out_same` is whether they are equal."""

    entry: Frequency = default(ZERO)
    exit: Frequency | None = None
    in_out_same: bool | None = None


class ValueCount(Record, frozen=True, kw_only=True, gc=False):
    """One value and how often it was seen."""

    value: Int64
    freq: Frequency


class Value(Record, frozen=True, kw_only=True, gc=False):
    """The divisors of one division. If omitted, `exe_counter` is the sum of their counts."""

    exe_counter: Frequency | None = None
    values: Annotated[list[ValueCount], Meta(max_length=SLOTS)] = field(default_factory=list)


class ValueFpBin(Record, frozen=True, kw_only=True, gc=False):
    """How often the operands of one multiplication were zero or one."""

    exe_counter: Frequency = default(ZERO)
    zopnd0: Frequency = default(ZERO)
    zopnd1: Frequency = default(ZERO)
    uopnd0: Frequency = default(ZERO)
    uopnd1: Frequency = default(ZERO)


class Edge(Record, frozen=True, kw_only=True, gc=False):
    """A control-flow edge in the code generator."""

    edge: Frequency = default(ZERO)


class TopCounters(Record, frozen=True, kw_only=True, gc=False):
    """An `FB_TNV`, less its values.

    If omitted, `exec_counter` is the sum of `counters`, and `id` is the site's index if it ran.
    Short lists are filled up with zeros.
    """

    id: UInt32 | None = None
    flag: Int32 = 0
    address: Address = default(_NULL)
    exec_counter: UInt64 | None = None
    clear_counter: UInt64 = default(_ZERO)
    sample_counter: UInt64 = default(_ZERO)
    stride_steps: UInt64 = default(_ZERO)
    zero_std_counter: UInt64 = default(_ZERO)
    counters: Annotated[list[UInt64], Meta(max_length=SLOTS)] = field(default_factory=list)


class TopValues(TopCounters, frozen=True, kw_only=True, gc=False):
    """The commonest values or strides at one site."""

    values: Annotated[list[UInt64], Meta(max_length=SLOTS)] = field(default_factory=list)


class TopTargets(TopCounters, frozen=True, kw_only=True, gc=False):
    """The commonest targets of one indirect call."""

    values: Annotated[list[Address], Meta(max_length=SLOTS)] = field(default_factory=list)


class Cache(Record, frozen=True, kw_only=True, gc=False):
    """Simulated hits and misses of one memory access.

    If omitted, `exec_counter` is L1's hits plus misses, and `id` is the site's index if it ran.
    """

    id: UInt32 | None = None
    flag: UInt32 = 0
    exec_counter: UInt64 | None = None
    l1miss_counter: UInt64 = default(_ZERO)
    l1hit_counter: UInt64 = default(_ZERO)
    tlbmiss_counter: UInt64 = default(_ZERO)
    tlbhit_counter: UInt64 = default(_ZERO)


CACHE_COUNTERS = tuple(name for name in Cache.__struct_fields__ if name not in ("id", "flag"))
FREQUENCY_RECORDS: dict[str, type[Record]] = {
    "invoke": Invoke,
    "branch": Branch,
    "loop": Loop,
    "short_circuit": ShortCircuit,
    "value_fp_bin": ValueFpBin,
    "edge": Edge,
}
"""By table, the records that hold nothing but frequencies."""
RECORDS: dict[str, type[Record]] = FREQUENCY_RECORDS | {
    "call": Call,
    "icall": TopTargets,
    "value": Value,
    "cg_value": TopValues,
    "stride": TopValues,
    "cache": Cache,
}
"""By table, every record of a fixed size."""


class Tables(Record, frozen=True, kw_only=True, gc=False):
    """A unit's records by kind; a site's id is its index. An absent table is an empty one."""

    invoke: list[Invoke] | UnsetType = UNSET
    branch: list[Branch] | UnsetType = UNSET
    switch: list[Switch] | UnsetType = UNSET
    compgoto: list[Switch] | UnsetType = UNSET
    loop: list[Loop] | UnsetType = UNSET
    short_circuit: list[ShortCircuit] | UnsetType = UNSET
    call: list[Call] | UnsetType = UNSET
    icall: list[TopTargets] | UnsetType = UNSET
    value: list[Value] | UnsetType = UNSET
    value_fp_bin: list[ValueFpBin] | UnsetType = UNSET
    edge: list[Edge] | UnsetType = UNSET
    cg_value: list[TopValues] | UnsetType = UNSET
    stride: list[TopValues] | UnsetType = UNSET
    cache: list[Cache] | UnsetType = UNSET


class Unit(Record, frozen=True, kw_only=True, gc=False):
    """One function (a PU).

    `size` and `address` are null in the CG family, and `instr_exec_count` in the WHIRL family.
    If omitted, `checksum` and `instr_exec_count` are worked out from the tables.
    """

    name: Name
    checksum: Int32 | None = None
    size: Int32 | None = None
    address: Address | None = None
    instr_exec_count: UInt32 | None = None
    tables: Tables = field(default_factory=Tables)


class Feedback(Document, frozen=True, kw_only=True):
    """An Open64 feedback file.

    If omitted, `variant` is `key`, `family` follows from the tables, and `phase` is 0 (CG: 4).
    """

    format: Literal["open64"] = "open64"
    variant: VariantName | None = None
    family: Family | None = None
    phase: Annotated[int, Meta(ge=0, le=4)] | None = None
    units: list[Unit] = field(default_factory=list)


def restrict(document: Json, tables: Collection[str]) -> Json:
    """A document with only these tables. It is an adapter's answer, so it may have any shape."""
    match document:
        case {"units": list(units)}:
            return document | {"units": [restrict(unit, tables) for unit in units]}
        case {"tables": dict(all_tables)}:
            return document | {"tables": {k: v for k, v in all_tables.items() if k in tables}}
    return document
