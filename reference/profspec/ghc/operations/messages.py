"""The inputs and answers of this area's protocol operations."""

from typing import Literal

from profspec.documents import Record, UInt32, default
from profspec.ghc.document import LiveCostCentre, LiveStack
from profspec.ghc.model import profiling_word
from profspec.ghc.report import Mode
from profspec.values.scalars import Address, Int64, UInt64

Action = Literal["static", "dynamic", "create", "record-create", "runtime-create", "enter"]


class HeaderStep(Record, frozen=True, kw_only=True):
    """One write to the profiling word, and the runtime's state at that moment."""

    action: Action
    era: UInt32 = 0
    user_era: UInt64 = default(UInt64(0))
    heap_profile: profiling_word.HeapProfile | None = None


class EmitHeader(Record, frozen=True, kw_only=True):
    """A header, and what happens to it. `word` is what the memory held before."""

    info: Address
    ccs: Address
    word: Address = default(Address(0))
    steps: list[HeaderStep]


class EmittedHeader(Record, frozen=True, kw_only=True):
    """The word after each step, and the header's bytes in hexadecimal after the last."""

    words: list[Address]
    hex: str


class RunStacks(Record, frozen=True, kw_only=True):
    """A script for the runtime, and the kind of report that follows it."""

    script: str
    report: Mode = "p"


class StacksRun(Record, frozen=True, kw_only=True):
    """The current stack's id after each step, and the tree on either side of the report."""

    current: list[Int64]
    before_report: list[LiveStack]
    after_report: list[LiveStack]


class RunReport(Record, frozen=True, kw_only=True):
    """A memory image, and the kind of report to run on it."""

    data: bytes
    report: Mode = "p"


class ReportRun(Record, frozen=True, kw_only=True):
    """The totals (allocation in bytes), the summary's cost centres, and the tree afterwards."""

    total_ticks: UInt64
    total_alloc: UInt64
    summary: list[LiveCostCentre]
    stacks: list[LiveStack]


class WriteJsonReport(Record, frozen=True, kw_only=True):
    """A memory image."""

    data: bytes


class Recover(Record, frozen=True, kw_only=True):
    """A core dump, and the executable that it is of."""

    data: bytes
    executable: bytes


class ZEncode(Record, frozen=True, kw_only=True):
    """Haskell names."""

    names: list[str]


class ZEncoded(Record, frozen=True, kw_only=True):
    """The z-encoding of each name."""

    encoded: list[str]
