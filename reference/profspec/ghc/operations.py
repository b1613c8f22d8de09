"""The protocol operations of this area: the emitter's headers, the runtime model, the reports."""

from typing import Any, Literal

from profspec.documents import Record, UInt32, default
from profspec.formats import Ask, Operation
from profspec.ghc import words
from profspec.ghc.document import LiveCostCentre, LiveStack
from profspec.ghc.emitter import header_bytes
from profspec.ghc.json_report import JsonReport, json_report
from profspec.ghc.report import U64, Mode, run_report, summary
from profspec.ghc.script import run_script
from profspec.ghc.snapshot import centre_record, stack_records
from profspec.ghc.variants import DEFAULT, require_fit, target_named
from profspec.ghc.z_encoding import z_encode
from profspec.scalars import Address, Int64, UInt64

Action = Literal["static", "dynamic", "create", "record-create", "runtime-create", "enter"]


class HeaderStep(Record, frozen=True, kw_only=True):
    """One write to the profiling word, and the runtime's state at that moment."""

    action: Action
    era: UInt32 = 0
    user_era: UInt64 = default(UInt64(0))
    heap_profile: words.HeapProfile | None = None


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


def emit_header(request: EmitHeader, format: str, variant: str | None) -> EmittedHeader:
    target = target_named(variant or DEFAULT)
    word, trace = require_fit(request.word, target.word_size, "$.word"), []
    for index, step in enumerate(request.steps):
        era = step.era
        user_era = require_fit(step.user_era, target.word_size, f"$.steps[{index}].user_era")
        word = {
            "static": 0,
            "dynamic": words.dynamic_word(target, era, user_era),
            "create": words.prof_header_create(target, word, era, user_era),
            "record-create": words.ldv_record_create(target, era),
            "runtime-create": words.runtime_create(target, word, era, user_era, step.heap_profile),
            "enter": words.ldv_enter(target, word, era),
        }[step.action]
        trace.append(Address(word))
    return EmittedHeader(
        words=trace, hex=header_bytes(target, request.info, request.ccs, word).hex()
    )


def run_stacks(request: RunStacks, format: str, variant: str | None) -> StacksRun:
    target = target_named(variant or DEFAULT)
    runtime, trace = run_script(request.script, target)
    before = stack_records(runtime.main)
    run_report(runtime.tree, target, request.report)
    current = [Int64(number) for number in trace]
    return StacksRun(
        current=current, before_report=before, after_report=stack_records(runtime.main)
    )


def _run_report(request: RunReport, format: str, variant: str | None) -> ReportRun:
    from profspec.ghc.reader import read_tree

    tree, target = read_tree(request.data, variant)
    total = run_report(tree, target, request.report)
    return ReportRun(
        total_ticks=UInt64(total.ticks & U64),
        total_alloc=UInt64(total.alloc * target.word_size & U64),
        summary=[centre_record(each) for each in summary(tree, total, request.report)],
        stacks=stack_records(tree.main),
    )


def _json_report(request: WriteJsonReport, format: str, variant: str | None) -> JsonReport:
    from profspec.ghc.reader import read_tree

    return json_report(*read_tree(request.data, variant))


def _recover(request: Recover, format: str, variant: str | None) -> JsonReport:
    from profspec.ghc.process import Executable
    from profspec.ghc.recover import recover

    recovered = recover(Executable(request.executable), request.data)
    return json_report(recovered.tree, recovered.target)


def _z_encode(request: ZEncode, format: str, variant: str | None) -> ZEncoded:
    return ZEncoded(encoded=[z_encode(name) for name in request.names])


def _strategy(name: str) -> Any:
    """A function of `strategies`, which is imported only when the fuzzer calls it."""

    def strategy(format: str, variant: str | None) -> Any:
        from profspec.ghc import strategies

        return getattr(strategies, name)(variant)

    return strategy


def _diagnose(request: RunStacks, format: str, variant: str | None, ask: Ask) -> list[str]:
    from profspec.ghc.diagnose import diagnose_script

    return diagnose_script(request, format, variant, ask)


_MEMORY = ("ghc-memory",)
OPERATIONS = (
    Operation(
        "emit-header",
        ("ghc-header",),
        EmitHeader,
        EmittedHeader,
        emit_header,
        _strategy("header_steps"),
    ),
    Operation(
        "run-stacks",
        _MEMORY,
        RunStacks,
        StacksRun,
        run_stacks,
        _strategy("scripts"),
        _diagnose,
    ),
    Operation("run-report", _MEMORY, RunReport, ReportRun, _run_report, _strategy("report_runs")),
    Operation(
        "json-report", _MEMORY, WriteJsonReport, JsonReport, _json_report, _strategy("json_reports")
    ),
    Operation("recover", _MEMORY, Recover, JsonReport, _recover),
    Operation("z-encode", ("ghc-object",), ZEncode, ZEncoded, _z_encode, _strategy("name_lists")),
)
