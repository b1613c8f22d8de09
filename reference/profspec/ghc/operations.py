"""The protocol operations of this area: the emitter's headers, the runtime model, the reports."""

from typing import Any

from profspec.formats import Operation
from profspec.ghc import answers
from profspec.ghc.diagnose import diagnose_script
from profspec.ghc.json_report import JsonReport
from profspec.ghc.requests import (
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


def _strategy(name: str) -> Any:
    """A function of `strategies`, which is imported only when the fuzzer calls it."""

    def strategy(format: str, variant: str | None) -> Any:
        from profspec.ghc import strategies

        return getattr(strategies, name)(variant)

    return strategy


_MEMORY = ("ghc-memory",)
OPERATIONS = (
    Operation(
        "emit-header",
        ("ghc-header",),
        EmitHeader,
        EmittedHeader,
        answers.emit_header,
        _strategy("header_steps"),
    ),
    Operation(
        "run-stacks",
        _MEMORY,
        RunStacks,
        StacksRun,
        answers.run_stacks,
        _strategy("scripts"),
        diagnose_script,
    ),
    Operation(
        "run-report",
        _MEMORY,
        RunReport,
        ReportRun,
        answers.report_on_image,
        _strategy("report_runs"),
    ),
    Operation(
        "json-report",
        _MEMORY,
        WriteJsonReport,
        JsonReport,
        answers.json_report_of_image,
        _strategy("json_reports"),
    ),
    Operation("recover", _MEMORY, Recover, JsonReport, answers.json_report_of_core),
    Operation(
        "z-encode",
        ("ghc-object",),
        ZEncode,
        ZEncoded,
        answers.z_encode_names,
        _strategy("name_lists"),
    ),
)
