"""Generated files, changed so that they break one rule and no other."""

from profspec.cachegrind.lines import LONGEST_LINE
from profspec.rules import RuleId
from profspec.values.seeded import Seeded

_BANNER = b"==1== Lackey, an example Valgrind tool\n"
_BAD_LINES = {
    "CG-TRACE-SIZE": {"lackey": b" L 04a00000,0", "xdin": b"r 4a00000 0"},
    "CG-TRACE-RANGE": {
        "lackey": b" L fffffffffffffffc,8",
        "din": b"0 10000000004a00000",
        "xdin": b"r fffffffffffffffc 8",
    },
    "CG-LACKEY-DAMAGED": {"lackey": b" L 04a00"},
    "CG-LACKEY-SYNTAX": {"lackey": b"Load 4a00000,8"},
    "CG-DINERO-SYNTAX": {"din": b"0 4a0000g", "xdin": b"r 4a00000"},
    "CG-DINERO-CONTROL": {"din": b"5 4a00000", "xdin": b"v 4a00000 40"},
}


def damage_trace(data: bytes, format: str, rule: RuleId, random: Seeded) -> bytes:
    if rule == "CG-TRACE-EMPTY":
        return _BANNER if format == "lackey" else b"# no records\n"
    if rule == "CG-LACKEY-CUT":
        return _BANNER + data + b" L 04a00000,1"
    if rule == "CG-LACKEY-PROCESS":
        return _BANNER + data + b"==2== \n"
    line = b"#" * (LONGEST_LINE + 1) if rule == "CG-TRACE-LIMIT" else _BAD_LINES[rule][format]
    # After a record, so that the format can still be told.
    at = data.index(b"\n", random.below(len(data))) + 1
    return b"".join([data[:at], line, b"\n", data[at:]])


def damage_profile(data: bytes, rule: RuleId) -> bytes:
    body, _, totals = data.rpartition(b"summary: ")
    summary = b"summary: " + totals
    return {
        "CG-OUT-HEADER": lambda: data.replace(b"I1mr", b"Ir", 1),
        "CG-OUT-LINE": lambda: body + b"fi=inlined.h\n" + summary,
        "CG-OUT-COUNTS": lambda: body + b"1" + b" 0" * 10 + b"\n" + summary,
        "CG-OUT-SUMMARY": lambda: body,
        "CG-OUT-TOTALS": lambda: body + b"1 1\n" + summary,
    }[rule]()
