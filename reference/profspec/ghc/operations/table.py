"""Each operation's formats, messages and handler."""

from profspec.formats import Operation
from profspec.ghc.model.json_report import JsonReport
from profspec.ghc.operations import handlers
from profspec.ghc.operations.diagnose import diagnose_script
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

_MEMORY = ("ghc-memory",)
OPERATIONS = (
    Operation("emit-header", ("ghc-header",), EmitHeader, EmittedHeader, handlers.emit_header),
    Operation(
        "run-stacks", _MEMORY, RunStacks, StacksRun, handlers.run_stacks, diagnose=diagnose_script
    ),
    Operation("run-report", _MEMORY, RunReport, ReportRun, handlers.report_on_image),
    Operation("json-report", _MEMORY, WriteJsonReport, JsonReport, handlers.json_report_of_image),
    Operation("recover", _MEMORY, Recover, JsonReport, handlers.json_report_of_core),
    Operation("z-encode", ("ghc-object",), ZEncode, ZEncoded, handlers.z_encode_names),
)
