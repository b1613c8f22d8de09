"""Cases from real JVMs' objects and replay files, with what the JVMs' own readers said of them."""

import json
import re
from pathlib import Path

from casegen.builder import Cases, Rules
from casegen.hotspot import jvmci, printed
from casegen.hotspot.agreed import add_decoded
from casegen.hotspot.model.answers import UNANSWERED
from casegen.hotspot.replays import told
from casegen.store import CASES
from profspec.files import read_input
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Data

UPSTREAM = Path(__file__).with_name("upstream")
CAPTURED = CASES / "hotspot" / "captured"
_REASONS = {
    "NullCheckException": "null_check",
    "BoundsCheckException": "range_check",
    "ClassCastException": "class_check",
    "ArithmeticException": "div0_check",
    "OptimizedTypeCheckViolated": "bimorphic",
}
_TAG_RULES: dict[int, list[str]] = {
    1: [], 2: ["HS-COUNTS"], 3: ["HS-TARGET"], 4: ["HS-ROWS", "HS-COUNTS"], 5: ["HS-ROWS"],
    6: ["HS-RET"], 7: ["HS-TARGET"], 8: ["HS-SWITCH", "HS-TARGET"],
    10: ["HS-TYPE-ENTRY", "HS-CALL-TYPES"], 11: ["HS-TYPE-ENTRY", "HS-CALL-TYPES", "HS-ROWS"],
}  # fmt: skip
JVMS = {
    "jdk8": ("jdk8", 8), "jdk9": ("jdk8-graal", 9), "jdk10": ("jdk8-graal", 10),
    "jdk11.0.1": ("jdk11", 11), "jdk11": ("jdk11", 11), "jdk17": ("jdk17", 17),
    "jdk17x32": ("jdk17-32bit", 17), "jdk20": ("jdk21", 20), "jdk21": ("jdk21", 21),
    "jdk22": ("jdk25", 22), "jdk24": ("jdk25", 24), "jdk25": ("jdk25", 25),
}  # fmt: skip
"""The variant and the JDK of each JVM that wrote a whole replay file."""


def captures() -> dict[str, Json]:
    return {path.stem: json.loads(path.read_bytes()) for path in sorted(UPSTREAM.glob("jdk*.json"))}


def variant_of(said: Json) -> str:
    return "jdk17-32bit" if said["layout"]["cell_size"] == 4 else f"jdk{said['layout']['jdk']}"


def width_of(said: Json) -> int:
    return int(said["layout"]["flags"]["TypeProfileWidth"])


def add(cases: Cases) -> None:
    said_of = captures()
    for name, said in said_of.items():
        _add_object(cases, name, said)
        if (said["jvmci"] or {}).get("exceptionSeenByBci"):
            _add_by_bci(cases, name, said)
        if said["replay_line"] and re.search("names|typed|traps|casts|catches|groesse|empty", name):
            _add_line(cases, name, said)
    for path in sorted(CAPTURED.glob("*.log.xz")):
        _add_file(cases, path, said_of)


def add_captured(
    cases: Cases, op: str, name: str, about: str, rules: Rules, **fields: Json
) -> None:
    """A JVM's readers show only some of a document. An identifier may give any variant."""
    name, fields = f"captured/{name}", fields | {"origin": "captured"}
    if op == "decode":
        add_decoded(cases, name, about, rules, **fields)
    else:
        cases.add(op, name, about, rules, is_partial=op == "identify", **fields)


def known_body(said: Json, has_big_counts: bool = False) -> Json:
    """The keys of a document that some reader of the JVM's gave."""
    jdk, asked, agent = said["layout"]["jdk"], said["jvmci"] or {}, said.get("sa") or {}
    body: Json = {}
    lines = said["print_method_data"] or (None if agent.get("error", True) else agent["lines"])
    if lines:
        found = printed.areas(lines, jdk)
        body["records"] = found["records"]
        if said["print_method_data"]:
            body["parameters"] = found["parameters"]
            # The printer goes by bci, so it shows the order of arrival only for a single slot.
            if len(traps := found["bits"] + found["speculated"]) < 2:
                body["traps"] = traps
            decompiles = re.search(r"decompile_count: +(\d+)", "\n".join(lines))
            body["counters"] = {"decompiles": int(decompiles[1]) if decompiles else 0}
    if has_big_counts:
        counts = ("count", "taken", "not_taken")
        body["records"] = [_without(each, *counts) for each in body.get("records", [])]
    if answers := asked.get("records") or said.get("jvmci25_records"):
        shown = body.get("records") or [{}] * len(answers)
        body["records"] = [a | jvmci.record(b) for a, b in zip(shown, answers, strict=True)]
    if counted := re.findall(r"nof_(\w+)\((\d+)\)", asked.get("toString", "")):
        body["counters"] = {name: int(count) for name, count in counted}
        traps = asked["deoptimizationCounts"].items()
        body["trap_history"] = {_REASONS[why]: n for why, (n, _) in traps if n and why in _REASONS}
    if masks := re.search(r"ArgInfoData \t(.*)", "\n".join(agent.get("lines", []))):
        body["arg_info"] = [str(int(mask, 0)) for mask in masks[1].split()]
    return body


def rules_for(body: Json) -> list[str]:
    """The rules that a profile exercises. The builder drops the repeats."""
    records = body.get("records", [])
    rules = ["HS-TRAP" for each in records + body.get("traps", []) if each.get("trap")]
    rules += ["HS-FLAGS" for each in records if each.get("flags")]
    rules += [rule for each in records for rule in _TAG_RULES[each["tag"]]]
    rules += ["HS-HISTORY"] if body.get("trap_history") else []
    return [*rules, "HS-AREAS", "HS-CELLS", "HS-HEADER"]


def _without(record: Json, *keys: str) -> Json:
    return {key: value for key, value in record.items() if key not in keys}


def _about(said: Json, what: str) -> str:
    method = said["method"]
    return f"{what} of {method['holder']}.{method['name']} from JDK {said['source']['jdk']}."


def _layout(said: Json) -> Json:
    host = {key: said["layout"][key] for key in ("cell_size", "byte_order")}
    return host | {"type_profile_width": width_of(said)}


def _options(said: Json) -> Json:
    return {} if width_of(said) == 2 else {"type_profile_width": width_of(said)}


def _add_object(cases: Cases, name: str, said: Json) -> None:
    body = known_body(said, has_big_counts="overflow" in name)
    if not body.get("records", True) and "overflow" in name:
        del body["records"]
    add_captured(
        cases,
        "decode",
        name,
        _about(said, "The MethodData object"),
        [*rules_for(body), "HS-OBJECT"],
        data=Data(file=f"captured/{name}.mdo"),
        input={"options": _options(said) | {"names": said["klasses"] | said["methods"]}},
        expected={"format": "hotspot-mdo", "variant": variant_of(said), "layout": _layout(said)}
        | body,
    )


def _add_by_bci(cases: Cases, name: str, said: Json) -> None:
    data, offsets = (CAPTURED / f"{name}.mdo").read_bytes(), said["layout"]["offsets"]
    asked, starts = said["jvmci"], range(offsets["_data[0]"], len(data), 8)
    cells = [hex(int.from_bytes(data[at : at + 8], "little")) for at in starts]
    in_main = sum(each["getSize"] for each in asked["records"]) // 8
    seen = {int(bci): {"TRUE": True}.get(w) for bci, w in asked["exceptionSeenByBci"].items()}
    bcis = list(range(asked["codeSize"]))
    # JVMCI was asked only about exceptions. The rest is what it said of the record at that bci.
    records = [jvmci.record(each) for each in asked["records"]]
    at_bci: Json = {record["bci"]: record["profile"] | {"text": None} for record in records}
    by_bci = [at_bci.get(at, UNANSWERED) | {"exception_seen": seen.get(at, False)} for at in bcis]
    expected = {"records": records, "by_bci": by_bci}
    request = {"cells": cells[:in_main], "trap_slots": cells[in_main:], "bcis": bcis}
    request |= {"layout": _options(said), "names": said["klasses"], "is_mature": True}
    about, rules = _about(said, "Exceptions at every bytecode"), "HS-BY-BCI HS-SEEN"
    of = {"format": "hotspot-mdo", "variant": variant_of(said)}
    add_captured(cases, "accessors", name, about, rules, input=request, expected=expected, **of)


def known_method(said: Json) -> Json:
    """The same for the method's replay line, which differs from the object in a few ways."""
    body = known_body(said)
    if said["layout"]["jdk"] == 8:
        body = _without(body, "arg_info")
    text = json.dumps(body)
    if "@bci" in said["replay_line"]:
        # A hidden class goes by the way to find it, in place of its name.
        paths = re.findall(r"@bci .*? ;", said["replay_line"])
        rows = (row for each in body["records"] for row in each.get("receivers", ()))
        hidden = [row["name"] for row in rows if "+0x" in row.get("name", "")]
        for name, path in zip(hidden, paths, strict=True):
            text = text.replace(name, path).replace(name.replace("+", "/"), path)
    return dict(said["method"]) | json.loads(text)


def _add_line(cases: Cases, name: str, said: Json) -> None:
    method = known_method(said)
    expected = {"format": "hotspot-replay", "layout": _layout(said), "methods": [method]}
    rules = ["HS-REPLAY-NAMES"] if re.search("names|groesse", name) else []
    rules += ["HS-REPLAY-CELLS", "HS-REPLAY-ORIG", *rules_for(method)]
    about, text = _about(said, "The replay line"), said["replay_line"] + "\n"
    fields = told(variant_of(said), type_profile_width=width_of(said))
    add_captured(
        cases, "decode", f"line-{name}", about, rules, data=text, expected=expected, **fields
    )


def _add_file(cases: Cases, path: Path, said_of: dict[str, Json]) -> None:
    """The JVM's version and flags are known, and so are the profiles that were captured too."""
    name = path.name.removesuffix(".log.xz")
    jdk, run, _ = name.split("-")
    variant, number = JVMS[jdk]
    by_line = {said["replay_line"]: said for said in said_of.values()}
    methods = []
    for line in re.findall(r"^ciMethodData .*", read_input(path).decode(), re.MULTILINE):
        state, count = re.findall(r" ([12]) (\d+) orig ", line)[0]
        method = known_method(by_line[line]) if line in by_line else {}
        state = {"1": "immature", "2": "mature"}[state]
        methods.append(method | {"state": state, "count": int(count)})
    width = 4 if run == "types222" else 2
    layout = {"cell_size": 4 if "x32" in jdk else 8, "type_profile_width": width}
    fields = told(variant, type_profile_width=width)
    rules = ["HS-REPLAY-LINES", "HS-REPLAY-CELLS", "HS-LAYOUT"]
    if not variant.startswith(f"jdk{number}"):
        fields["input"]["options"]["jdk"] = number
        rules.insert(0, "HS-REPLAY-RELEASE")
    identity = {"format": "hotspot-replay"}
    expected = identity | {"variant": variant, "layout": layout, "methods": methods}
    about, data = f"A whole replay file from {jdk}.", Data(file=f"captured/{path.name}")
    add_captured(
        cases, "decode", f"whole-{name}", about, rules, data=data, expected=expected, **fields
    )
    fields = {"variant": variant, "data": data, "expected": identity}
    add_captured(cases, "identify", f"whole-{name}", about, "HS-REPLAY-IDENTIFY", **fields)
