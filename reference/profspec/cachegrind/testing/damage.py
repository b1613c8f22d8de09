"""Generated files, changed so that they break one rule and no other."""

from collections.abc import Callable

from profspec.cachegrind.codec.syntax.lines import LONGEST_LINE
from profspec.rules import RuleId
from profspec.values.seeded import Seeded

_BANNER = b"==1== Lackey, an example Valgrind tool\n"
_ANY_TRACE: list[RuleId] = ["CG-TRACE-EMPTY", "CG-TRACE-RANGE", "CG-TRACE-LIMIT"]
_LOG: list[RuleId] = ["CG-LACKEY-CUT", "CG-LACKEY-SYNTAX", "CG-LACKEY-PROCESS"]
TRACE_RULES: dict[str, list[RuleId]] = {
    "lackey": [*_ANY_TRACE, "CG-TRACE-SIZE", *_LOG],
    "din": [*_ANY_TRACE, "CG-DINERO-SYNTAX", "CG-DINERO-CONTROL"],
    "xdin": [*_ANY_TRACE, "CG-TRACE-SIZE", "CG-DINERO-SYNTAX", "CG-DINERO-CONTROL"],
}
_BAD_LINES: dict[RuleId, dict[str, bytes]] = {
    "CG-TRACE-SIZE": {"lackey": b" L 04a00000,0", "xdin": b"r 4a00000 0"},
    "CG-TRACE-RANGE": {
        "lackey": b" L fffffffffffffffc,8",
        "din": b"0 10000000004a00000",
        "xdin": b"r fffffffffffffffc 8",
    },
    "CG-LACKEY-SYNTAX": {"lackey": b"Load 4a00000,8"},
    "CG-DINERO-SYNTAX": {"din": b"0 4a0000g", "xdin": b"r 4a00000"},
    "CG-DINERO-CONTROL": {"din": b"5 4a00000", "xdin": b"v 4a00000 40"},
}
PROFILE_DAMAGE: dict[RuleId, Callable[[bytes], bytes]] = {
    "CG-OUT-HEADER": lambda data: data.replace(b"I1mr", b"Ir", 1),
    "CG-OUT-LINE": lambda data: _before_summary(data, b"fi=inlined.h"),
    "CG-OUT-COUNTS": lambda data: _before_summary(data, b"1" + b" 0" * 10),
    "CG-OUT-SUMMARY": lambda data: data.rpartition(b"summary: ")[0],
    "CG-OUT-TOTALS": lambda data: _before_summary(data, b"1 1"),
}


def damage_trace(data: bytes, format: str, rule: RuleId, random: Seeded) -> bytes:
    if rule == "CG-TRACE-EMPTY":
        return _BANNER if format == "lackey" else b"# no records\n"
    if rule == "CG-LACKEY-CUT":
        return _BANNER + data + b" L 04a00000,1"
    if rule == "CG-LACKEY-PROCESS":
        return _BANNER + data + b"==2== \n"
    line = b"#" * (LONGEST_LINE + 1) if rule == "CG-TRACE-LIMIT" else _BAD_LINES[rule][format]
    # The bad line follows a record, so that the format can still be identified.
    at = data.index(b"\n", random.below(len(data))) + 1
    return b"".join([data[:at], line, b"\n", data[at:]])


def _before_summary(data: bytes, line: bytes) -> bytes:
    return data.replace(b"\nsummary: ", b"\n%b\nsummary: " % line)
