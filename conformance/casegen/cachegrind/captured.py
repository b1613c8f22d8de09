"""Cases whose answers real Cachegrind gave: golden traces, option values and detection."""

import json
import re
from collections.abc import Iterator

from msgspec.structs import replace

from casegen.cachegrind.common import LEVELS, OUT, UPSTREAM, caches, case, geometry, refused
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Data, StoredCase

_PROGRAMS = {
    "tiny": ("30 records", "COUNTERS LACKEY-RECORD LACKEY-MESSAGE"),
    "blockzero": ("a program that lies in block 0 of very long lines", "COUNTERS"),
    "deadload": ("loads that Valgrind deletes", "COUNTERS"),
    "wide": ("accesses of up to 160 bytes", "CLIP CLIP-SMALLEST"),
    "alias": ("addresses that differ only above bit 31", "ADDRESS LRU"),
    "narrow32": ("32-bit x86", "SET-INDEX WRITE-ALLOCATE"),
    "hello": ("the dynamic loader and libc", "LRU SPLIT NOTHING-ELSE"),
    "bigcode": ("90 KiB of code that shares LL with data", "LL-SHARED HIT-STOPS"),
    "rmw": ("modify records and atomics", "MODIFY-ONCE MODIFY-READ"),
    "chase": ("pointer chasing", "LRU WRITE-REFRESH"),
    "matrix": ("row, column and transposing walks", "SET-INDEX LRU WRITE-ALLOCATE"),
    "straddle": (
        "unaligned and masked accesses",
        "STRADDLE-BOTH STRADDLE-ALWAYS STRADDLE-ONCE STRADDLE-ORDER FORWARD-WHOLE FORWARD-SIZE",
    ),
}
_RULES = {
    "syntax": "SYNTAX",
    "overflow": "OVERFLOW",
    "zero_line": "ZERO-LINE",
    "zero_assoc": "ZERO-ASSOC",
    "set_count": "SET-COUNT",
    "line_not_pow2": "LINE-POWER",
    "line_too_small": "LINE-MIN",
    "size_le_line": "ONE-LINE",
    "valid": "VALUE",
}
# Where Cachegrind crashes or wraps a number to 64 bits, what the checks give in exact arithmetic.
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
_USUAL = "32768,8,64"


def _load(name: str) -> Json:
    return json.loads((UPSTREAM / name).read_bytes())


def golden() -> Iterator[StoredCase]:
    for program, (about, rules) in _PROGRAMS.items():
        capture = _load(f"{program}.expected.json")
        for run in capture["cases"]:
            yield case(
                "simulate",
                "lackey",
                f"golden/{program}/{run['name']}",
                f"Cachegrind {capture['valgrind']} on {about}.",
                f"COLD {rules}" if run["name"].startswith("block0") else rules,
                origin="captured",
                data=Data(file=f"captured/{capture['trace']}"),
                input={"caches": caches(*(run[level] for level in LEVELS))},
                expected={"counters": run["counters"]},
            )


def options() -> Iterator[StoredCase]:
    for row in _load("options.json"):
        value, answer = row["value"], row["results"]["3.27.1 amd64"]
        if answer.get("reason") == "line_below_register":
            yield from _register_cases(row)
            answer = row["results"]["3.19.0 x86"]
        reason = _CORRECTIONS.get(value) or answer.get("reason", "valid")
        fields = {"origin": "captured", "input": {"value": value}}
        if value in _CORRECTIONS:
            fields |= {"origin": "corrected", "upstream": answer}
        name, about = _slug(value), f"The value {value!a} is {reason}."
        parsed = case(
            "parse-geometry",
            OUT,
            f"{_RULES[reason].lower()}/{name}",
            about,
            _RULES[reason],
            **fields,
        )
        if reason == "valid":
            yield replace(parsed, expected=geometry(answer["geometry"]))
        else:
            yield refused(parsed, f"cachegrind/parse-geometry/value/{_slug(_USUAL)}")
        rules = f"CHECK-ORDER {_RULES[reason]}"
        yield case("check-geometry", OUT, name, about, rules, expected={"reason": reason}, **fields)


def _register_cases(row: Json) -> Iterator[StoredCase]:
    values = dict.fromkeys(LEVELS, _USUAL) | {row["option"]: row["value"]}
    given = {"options": [f"--{level}={value}" for level, value in values.items()]}

    def on(platform: str, register_size: int) -> StoredCase:
        return case(
            "configure",
            OUT,
            f"register/{row['option'].lower()}-{platform}",
            f"Lines of 16 bytes where the widest register has {register_size}.",
            "REGISTER",
            origin="captured",
            input=given | {"detected": [], "platform": platform, "register_size": register_size},
            expected=caches(*values.values()),
        )

    yield (accepted := on("x86", 16))
    yield refused(on("amd64", 32), accepted.name)


def _slug(value: str) -> str:
    spelled = re.sub("[^0-9a-z]", lambda m: _SPELLED.get(m[0], f"u{ord(m[0]):04x}"), value)
    return f"v{spelled}v" if not spelled or "-" in (spelled[0], spelled[-1]) else spelled


_DETECTIONS = {
    "ll-rounding": ("ROUND-LL", "A detected LL gets a power of two of sets."),
    "micro-op": ("MICRO-OP", "A micro-op cache stands for I1."),
    "not-detected": ("DEFAULTS", "Nothing is detected."),
    "not-detected-one-override": ("OVERRIDE DEFAULTS", "An option replaces one default."),
    "l1-is-not-rounded": ("DETECT-CHECK", "A detected D1 of 96 sets is not rounded."),
    "bad-l1-overridden": ("OVERRIDE DETECT-CHECK", "An option replaces an unusable D1."),
    "bad-l1-other-overridden": ("DETECT-CHECK", "An option for I1 does not excuse D1."),
    "ll-less-than-one-set": ("DETECT-CHECK ROUND-LL", "An LL of less than one set."),
    "override-beats-rounding": ("OVERRIDE", "An option replaces a rounded LL."),
}


def detections() -> Iterator[StoredCase]:
    for row in _load("autodetect.json"):
        name, found = row["name"], row["detected"]
        rules, about = _DETECTIONS[name]
        if varied := {"ll-rounding": "LL", "micro-op": "I1"}.get(name):
            name += "-" + "-".join(map(str, found[varied]))
        given = {"options": row["options"], "detected": _reported(found) if found else []}
        given |= {"platform": "amd64", "register_size": 32}
        made = case(
            "configure", OUT, f"detected/{name}", about, rules, origin="captured", input=given
        )
        if row["used"]:
            yield replace(made, expected=caches(*(row["used"][level] for level in LEVELS)))
        else:
            yield refused(made, "cachegrind/configure/detected/ll-rounding-8388608-16-64")


def _reported(found: Json) -> Json:
    return [
        {"level": level, "kind": kind, **geometry(found[name]), "is_micro_op": is_micro_op}
        for name, level, kind, is_micro_op in (
            ("I1", 1, "instruction", found["I1_micro_op"]),
            ("D1", 1, "data", False),
            ("LL", 3, "unified", False),
        )
    ]
