"""Accessor cases: made-up cells, with the answers that a real JVMCI gave for them."""

import json
from collections.abc import Iterator
from functools import partial

from casegen.builder import Cases
from casegen.hotspot import jvmci
from casegen.hotspot.captured import UPSTREAM
from profspec.values.scalars import Json

# By the first word of a question's name.
_RULES = {
    **dict.fromkeys(["bit", "flags"], ("HS-SEEN", "HS-FLAGS")),
    **dict.fromkeys(["counter", "ret"], ("HS-EXECUTION-COUNT",)),
    "jump": ("HS-BRANCH-PROBABILITY", "HS-EXECUTION-COUNT"),
    "branch": ("HS-BRANCH-PROBABILITY", "HS-ROUNDING", "HS-EXECUTION-COUNT"),
    "switch": ("HS-SWITCH-PROBABILITIES", "HS-EXECUTION-COUNT"),
    **dict.fromkeys(["cast", "three", "no"], ("HS-TYPE-PROFILE",)),
    **dict.fromkeys(["call", "virtual"], ("HS-TYPE-PROFILE", "HS-EXECUTION-COUNT")),
    "method": ("HS-METHOD-PROFILE", "HS-ROWS"),
    "length": ("HS-LENGTH",),
    "by": ("HS-BY-BCI",),
}
_WIDTHS = {
    "-XX:TypeProfileWidth": "type_profile_width",
    "-XX:MethodProfileWidth": "method_profile_width",
}


def questions() -> Iterator[Json]:
    """Each has `name`, `jdk`, the JVM's `options`, the `line` for Ask.java and its `answer`."""
    for jdk in (17, 25):
        edges = json.loads((UPSTREAM / f"edges-jdk{jdk}.json").read_bytes())
        for each in next(value for value in edges.values() if isinstance(value, list)):
            said = each["jvmci"]
            answer = said if "error" in said else {"records": said, "byBci": []}
            line = " ".join(each["cells"]) + "|0x0||true"
            yield {"name": each["name"], "jdk": jdk, "options": [], "line": line, "answer": answer}
    yield from json.loads((UPSTREAM / "asked.json").read_bytes())


def request_of(question: Json) -> Json:
    settings = (option.partition("=") for option in question["options"])
    layout = {_WIDTHS[flag]: int(value) for flag, _, value in settings if flag in _WIDTHS}
    return jvmci.request_for(question["line"]) | {"layout": layout}


def add(cases: Cases) -> None:
    ask = partial(cases.add, "accessors", format="hotspot-mdo", origin="captured")

    def refused(name: str, about: str, rule: str, jdk: int, **fields: Json) -> None:
        fields |= {
            "variant": f"jdk{jdk}",
            "parent": f"hotspot/accessors/valid/jdk{jdk}-switch-zero",
        }
        ask(f"invalid/{name}", about, rule, rejected=rule, **fields)

    for question in questions():
        request, jdk = request_of(question), question["jdk"]
        name = question["name"].replace("^", "p").replace("+", "-plus-")
        about = f"JDK {jdk}'s JVMCI on made-up cells: {question['name']}."
        expected = jvmci.answers(question["answer"], request["names"])
        if expected is None:
            rule = "HS-EMPTY-SWITCH" if name.startswith("switch") else "HS-TAG"
            refused(f"jdk{jdk}-{name}", f"{about} It throws.", rule, jdk, input=request)
        else:
            rules = [*_RULES.get(name.partition("-")[0], ()), "HS-WALK", "HS-TEXT"]
            name = f"valid/jdk{jdk}-{name}"
            ask(name, about, rules, variant=f"jdk{jdk}", input=request, expected=expected)
    jump = next(each for each in questions() if each["name"] == "jump-zero")
    about, variant = "The request has no key but `cells`.", f"jdk{jump['jdk']}"
    request, expected = {"cells": request_of(jump)["cells"]}, jvmci.answers(jump["answer"], {})
    ask("valid/only-cells", about, "HS-WALK", variant=variant, input=request, expected=expected)
    _add_unasked(cases)
    for name, about, cells, rule in (
        ("cut", "The last cell of a switch is missing.", "0x10008 0x4 0x0 0x30 0x0", "HS-BOUNDS"),
        ("negative-length", "A length is -2.", "0x10009 0xfffffffffffffffe", "HS-LENGTH"),
    ):
        request = jvmci.request_for(f"{cells}|0x0||true") | {"layout": {}}
        refused(name, about, rule, 17, input=request, origin="damaged")


def _add_unasked(cases: Cases) -> None:
    """Questions that no JVM can be asked."""
    add = partial(cases.add, "accessors", format="hotspot-mdo")
    # These records have one layout in JDK 8 and 17, so 17's answers hold whatever flags are set.
    plain = next(each for each in questions() if each["name"] == "by-bci-no-flags")
    flagged = {
        "cells": ["0x10a02", "0x5"],
        "trap_slots": ["0x50a01", "0x60a0d", "0x0", "0x9", "0x0"],
    }
    request, expected = request_of(plain) | flagged, jvmci.answers(plain["answer"], {})
    about = "JDK 8 has no flag for exceptions, but its trap slots can still be full."
    add("valid/jdk8-by-bci", about, "HS-BY-BCI", variant="jdk8", input=request, expected=expected)
    names = {"0x1000": {"hex": b"a/\xc3\xa9\xff\xed\xa0\xbd".hex()}}
    request = {"cells": ["0x10004", "0x0", "0x1000", "0x2", "0x0", "0x0"], "names": names}
    text = "count(0) null_seen(FALSE) exception_seen(FALSE) entries(1)\n"
    text += r"  a.é\xff\xed\xa0\xbd (2, 1.00)"
    about = "A class's name has a stray byte, and half of a surrogate pair."
    item = {"name": names["0x1000"], "probability": 1.0}
    profile: Json = dict.fromkeys(("execution_count", "branch_taken_probability"))
    profile |= dict.fromkeys(("switch_probabilities", "method_profile"))
    profile |= {"null_seen": False, "exception_seen": False, "text": text}
    profile["type_profile"] = {"items": [item], "not_recorded_probability": 0.0, "null_seen": False}
    record = {"position": 0, "tag": 4, "bci": 1, "size": 48, "profile": profile}
    fields: Json = {"input": request, "expected": {"records": [record], "by_bci": []}}
    add("valid/name-not-utf-8", about, "HS-TEXT", variant="jdk25", **fields)
