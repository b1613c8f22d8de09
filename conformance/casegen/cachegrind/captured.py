"""Cases whose answers real Cachegrind gave: golden traces and option values."""

import re
from functools import partial

from casegen.builder import Cases
from casegen.cachegrind.common import LEVELS, OUT, RULE_OF_REASON, caches, geometry, upstream
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Data, StoredCase

_PROGRAMS = {
    "tiny": ("30 records", "CG-COUNTERS CG-LACKEY-RECORD CG-LACKEY-MESSAGE"),
    "blockzero": ("a program that lies in block 0 of very long lines", "CG-COUNTERS"),
    "deadload": ("loads that Valgrind deletes", "CG-COUNTERS"),
    "wide": ("accesses of up to 160 bytes", "CG-CLIP CG-CLIP-SMALLEST"),
    "alias": ("addresses that differ only above bit 31", "CG-ADDRESS CG-LRU"),
    "narrow32": ("32-bit x86", "CG-SET-INDEX CG-WRITE-ALLOCATE"),
    "hello": ("the dynamic loader and libc", "CG-LRU CG-SPLIT CG-NOTHING-ELSE"),
    "bigcode": ("90 KiB of code that shares LL with data", "CG-LL-SHARED CG-HIT-STOPS"),
    "rmw": ("modify records and atomics", "CG-MODIFY-ONCE CG-MODIFY-READ"),
    "chase": ("pointer chasing", "CG-LRU CG-WRITE-REFRESH"),
    "matrix": ("row, column and transposing walks", "CG-SET-INDEX CG-LRU CG-WRITE-ALLOCATE"),
    "straddle": (
        "unaligned and masked accesses",
        "CG-STRADDLE-BOTH CG-STRADDLE-ALWAYS CG-STRADDLE-ONCE CG-STRADDLE-ORDER "
        "CG-FORWARD-WHOLE CG-FORWARD-SIZE",
    ),
}
# On these values Cachegrind crashes or wraps a number. Each has what exact arithmetic gives.
_CORRECTIONS = {
    "-2147483648,-1,1": "line_too_small",
    "32768,67108864,64": "set_count",
    "1073741824,65536,65536": "set_count",
    "18446744073709551616,8,64": "overflow",
    "18446744073709584384,8,64": "overflow",
    "32768,18446744073709551624,64": "overflow",
    "-18446744073709518848,8,64": "overflow",
}
_SPELLED = {",": "-", "-": "minus", "+": "plus", " ": "space", "\t": "tab", "\n": "lf", "\r": "cr"}
_USUAL, _USUAL_CASE = "32768,8,64", "cachegrind/parse-geometry/value/32768-8-64"


def add_golden(cases: Cases) -> None:
    for program, (about, rules) in _PROGRAMS.items():
        capture = upstream(f"{program}.expected.json")
        for run in capture["cases"]:
            cases.add(
                "simulate",
                f"golden/{program}/{run['name']}",
                f"Cachegrind {capture['valgrind']} on {about}.",
                f"CG-COLD {rules}" if run["name"].startswith("block0") else rules,
                format="lackey",
                origin="captured",
                data=Data(file=f"captured/{capture['trace']}"),
                input={"caches": caches(*(run[level] for level in LEVELS))},
                expected={"counters": run["counters"]},
            )


def add_options(cases: Cases) -> None:
    for row in upstream("options.json"):
        value, answer = row["value"], row["results"]["3.27.1 amd64"]
        if answer.get("reason") == "line_below_register":
            # That depends on the host and not on the value, so x86's answer is the value's own.
            _add_register_cases(cases, row)
            answer = row["results"]["3.19.0 x86"]
        reason = _CORRECTIONS.get(value) or answer.get("reason", "valid")
        rule, name, about = (
            RULE_OF_REASON[reason],
            _slug(value),
            f"The value {value!a} is {reason}.",
        )
        ask = partial(cases.add, format=OUT, origin="captured", input={"value": value})
        if value in _CORRECTIONS:
            ask = partial(ask, origin="corrected", upstream=answer)
        outcome: Json
        if reason == "valid":
            outcome = {"expected": geometry(answer["geometry"])}
        else:
            outcome = {"rejected": rule, "parent": _USUAL_CASE}
        ask("parse-geometry", f"{rule.removeprefix('CG-').lower()}/{name}", about, rule, **outcome)
        ask("check-geometry", name, about, f"CG-CHECK-ORDER {rule}", expected={"reason": reason})


def _add_register_cases(cases: Cases, row: Json) -> None:
    values = dict.fromkeys(LEVELS, _USUAL) | {row["option"]: row["value"]}
    options = [f"--{level}={value}" for level, value in values.items()]

    def on(platform: str, size: int, **outcome: Json) -> StoredCase:
        name = f"register/{row['option'].lower()}-{platform}"
        about = f"Lines of 16 bytes where the widest register has {size}."
        given = {"options": options, "detected": [], "platform": platform, "register_size": size}
        fields: Json = {"format": OUT, "origin": "captured", "input": given}
        return cases.add("configure", name, about, "CG-REGISTER", **fields, **outcome)

    accepted = on("x86", 16, expected=caches(*values.values()))
    on("amd64", 32, rejected="CG-REGISTER", parent=accepted.name)


def _slug(value: str) -> str:
    spelled = re.sub("[^0-9a-z]", lambda m: _SPELLED.get(m[0], f"u{ord(m[0]):04x}"), value)
    return f"v{spelled}v" if not spelled or "-" in (spelled[0], spelled[-1]) else spelled
