"""The reference's answer to each operation."""

from io import BytesIO

from profspec.cachegrind.codec.cache_t import Unpacked, unpack
from profspec.cachegrind.codec.syntax.open_lines import unless_left_open
from profspec.cachegrind.codec.trace.reader import reader_for
from profspec.cachegrind.document import Caches, Geometry
from profspec.cachegrind.model.configure import configure
from profspec.cachegrind.model.geometry import parse_geometry
from profspec.cachegrind.operations.diagnose import diagnose
from profspec.cachegrind.operations.messages import (
    Configure,
    OptionValue,
    Reason,
    Simulate,
    Simulated,
    UnpackGeometry,
    Verdict,
)
from profspec.cachegrind.tools.simulation import read_and_run, run
from profspec.errors import InvalidInputError
from profspec.formats import Operation
from profspec.rules import RuleId

LONGEST_PLAIN_TRACE = 2**20
"""In bytes. The plain engine would need a minute for the suite's longer traces, all captured."""
_REASONS: dict[RuleId, Reason] = {
    "CG-SYNTAX": "syntax",
    "CG-OVERFLOW": "overflow",
    "CG-ZERO-LINE": "zero_line",
    "CG-ZERO-ASSOC": "zero_assoc",
    "CG-SET-COUNT": "set_count",
    "CG-LINE-POWER": "line_not_pow2",
    "CG-LINE-MIN": "line_too_small",
    "CG-ONE-LINE": "size_le_line",
}


def _unpack(request: UnpackGeometry, format: str, variant: str | None) -> Unpacked:
    return unpack(request.data, request.is_big_endian)


def _parse(request: OptionValue, format: str, variant: str | None) -> Geometry:
    return parse_geometry(request.value)


def _check(request: OptionValue, format: str, variant: str | None) -> Verdict:
    try:
        parse_geometry(request.value)
    except InvalidInputError as error:
        return Verdict(reason=_REASONS[error.finding.rule])
    return Verdict(reason="valid")


def _configure(request: Configure, format: str, variant: str | None) -> Caches:
    return configure(request.options, request.detected, request.platform, request.register_size)


def _simulate(request: Simulate, format: str, variant: str | None) -> Simulated:
    if len(request.data) > LONGEST_PLAIN_TRACE:
        (counters,), _ = read_and_run(request.data, [request.caches], format)
    else:
        with unless_left_open(request.data, format):
            source, reader = BytesIO(request.data), reader_for(format)
            (counters,) = run(source, reader, [request.caches], "python")
    return Simulated(counters=counters)


_OUT, _TRACES = ("cachegrind-out",), ("lackey", "din", "xdin")
OPERATIONS = (
    Operation("unpack-geometry", _OUT, UnpackGeometry, Unpacked, _unpack),
    Operation("parse-geometry", _OUT, OptionValue, Geometry, _parse),
    Operation("check-geometry", _OUT, OptionValue, Verdict, _check),
    Operation("configure", _OUT, Configure, Caches, _configure),
    Operation("simulate", _TRACES, Simulate, Simulated, _simulate, diagnose=diagnose),
)
