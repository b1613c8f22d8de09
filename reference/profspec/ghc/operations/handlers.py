"""The reference's answer to each protocol operation."""

from profspec.ghc.codec.engine import PLAIN, require_fit
from profspec.ghc.codec.limits import refuse_bytes
from profspec.ghc.codec.memory.reader import read_tree
from profspec.ghc.emitter import header_bytes
from profspec.ghc.model import profiling_word
from profspec.ghc.model.json_report import JsonReport, json_report
from profspec.ghc.model.snapshot import centre_record, stack_records
from profspec.ghc.model.z_encoding import z_encode
from profspec.ghc.operations.messages import (
    EmitHeader,
    EmittedHeader,
    Recover,
    ReportRun,
    RunReport,
    RunStacks,
    StacksRun,
    WriteJsonReport,
    ZEncode,
    ZEncoded,
)
from profspec.ghc.operations.script import run_script
from profspec.ghc.report import U64, run_report, summary
from profspec.ghc.variants import DEFAULT, target_named
from profspec.values.scalars import Address, Int64, UInt64


def emit_header(request: EmitHeader, format: str, variant: str | None) -> EmittedHeader:
    target = target_named(variant or DEFAULT)
    word, trace = require_fit(request.word, target.word_size, "$.word"), []
    for index, step in enumerate(request.steps):
        era = step.era
        user_era = require_fit(step.user_era, target.word_size, f"$.steps[{index}].user_era")
        word = {
            "static": 0,
            "dynamic": profiling_word.dynamic_word(target, era, user_era),
            "create": profiling_word.prof_header_create(target, word, era, user_era),
            "record-create": profiling_word.ldv_record_create(target, era),
            "runtime-create": profiling_word.runtime_create(
                target, word, era, user_era, step.heap_profile
            ),
            "enter": profiling_word.ldv_enter(target, word, era),
        }[step.action]
        trace.append(Address(word))
    data = header_bytes(target, request.info, request.ccs, word)
    return EmittedHeader(words=trace, hex=data.hex())


def run_stacks(request: RunStacks, format: str, variant: str | None) -> StacksRun:
    target = target_named(variant or DEFAULT)
    runtime, trace = run_script(request.script, target)
    before = stack_records(runtime.main)
    run_report(runtime.tree, target, request.report)
    current, after = [Int64(number) for number in trace], stack_records(runtime.main)
    return StacksRun(current=current, before_report=before, after_report=after)


def report_on_image(request: RunReport, format: str, variant: str | None) -> ReportRun:
    tree, target = read_tree(request.data, variant, PLAIN)
    total = run_report(tree, target, request.report)
    return ReportRun(
        total_ticks=UInt64(total.ticks),
        total_alloc=UInt64(total.alloc * target.word_size & U64),
        summary=[centre_record(each) for each in summary(tree, total, request.report)],
        stacks=stack_records(tree.main),
    )


def json_report_of_image(request: WriteJsonReport, format: str, variant: str | None) -> JsonReport:
    return json_report(*read_tree(request.data, variant, PLAIN))


def json_report_of_core(request: Recover, format: str, variant: str | None) -> JsonReport:
    # Only this operation needs pyelftools, which is slow to import.
    from profspec.ghc.process import Executable
    from profspec.ghc.recover import recover

    executable = Executable(request.executable)
    if variant not in (None, found := executable.elf.target.name):
        message = f"the executable is for {found}, expected {variant}"
        raise refuse_bytes("GHC-ELF-TARGET", message, 18)
    recovered = recover(executable, request.data, engine=PLAIN)
    return json_report(recovered.tree, recovered.target)


def z_encode_names(request: ZEncode, format: str, variant: str | None) -> ZEncoded:
    return ZEncoded(encoded=[z_encode(name) for name in request.names])
