"""Cases built from documents, each for readers and for writers."""

from functools import partial

from casegen.builder import Cases
from casegen.cover import Point
from casegen.hotspot import documents
from casegen.hotspot.captured import rules_for
from casegen.hotspot.model.whole import complete
from casegen.hotspot.points.listed import listed
from profspec import registry
from profspec.documents import from_json
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import StoredCase

_LAYOUTS: dict[str, tuple[str, Json]] = {
    "big-endian": ("jdk17", {"byte_order": "big"}),
    "big-endian-32bit": ("jdk17-32bit", {"byte_order": "big"}),
    "narrow-32bit": ("jdk8", {"cell_size": 4}),
    "narrow-big-endian": ("jdk8", {"byte_order": "big"}),
    "no-rows-32bit": ("jdk17-32bit", {"type_profile_width": 0, "bci_profile_width": 0}),
    "no-ret-rows": ("jdk21", {"bci_profile_width": 0}),
    "no-ret-rows-narrow": ("jdk8", {"bci_profile_width": 0}),
    "jvmci-32bit": ("jdk17-32bit", {"nonprofiled_cells": 1, "type_profile_width": 3}),
    "width-0": ("jdk25", {"type_profile_width": 0}),
    "width-1": ("jdk21", {"type_profile_width": 1}),
    "width-8": ("jdk17", {"type_profile_width": 8}),
    "ret-width-3": ("jdk11", {"bci_profile_width": 3}),
    "method-rows": ("jdk11", {"method_profile_width": 3}),
    "graal-method-rows": ("jdk8-graal", {"method_profile_width": 2, "type_profile_width": 8}),
}


def points() -> list[Point]:
    return [_header_of(variant) for variant in documents.VARIANTS]


def _header_of(variant: str) -> Point:
    return listed("HS-OBJECT", f"each field of the header of {variant}")


def add(cases: Cases) -> None:
    both_ways = partial(add_both_ways, cases)
    for variant in documents.VARIANTS:
        about = f"Every kind of record in {variant}, with a different number in every field."
        document = documents.method_data(variant)
        both_ways(f"distinct-{variant}", about, document, {}, points=[_header_of(variant)])
        both_ways(f"replay-{variant}", about, documents.replay(variant), {})
    for name, (variant, changes) in _LAYOUTS.items():
        about = f"{variant} with {', '.join(f'{key} {value}' for key, value in changes.items())}."
        both_ways(name, about, documents.method_data(variant, **changes), changes)
        both_ways(f"line-{name}", about, documents.replay(variant, **changes), changes)
    about = "A 64-bit JDK 17 built without JVMCI has no nonprofiled cell, and a shorter `orig`."
    document = documents.replay("jdk17", nonprofiled_cells=0)
    document["methods"][0] |= {"trap_history": {"receiver_constraint": 3}, "opaque": "00" * 48}
    both_ways("line-without-jvmci", about, document, {"nonprofiled_cells": 0})
    both_ways("empty-rows", "Rows that are empty before a used one.", _gaps(), {})
    about = "An object with no record but tag 9, whose header's other bytes are all set."
    both_ways("only-arg-info", about, _smallest(), {})
    about = "A line of JDK 8 with every key, whose long `orig` holds the size of the main area."
    both_ways("replay-whole", about, _whole_line(), {})
    for prefix, make in (("", documents.method_data), ("replay-", documents.replay)):
        about = "Every record has a flag and a trap."
        document = _marked(make("jdk25"))
        names = {} if prefix else _name_a_method(document)
        both_ways(f"{prefix}marked", about, document, names)
        about = "The answers for a method profile, a ret and a switch are part of the document."
        rows = {"method_profile_width": 2}
        both_ways(f"{prefix}answered", about, _answered(make("jdk11", **rows)), rows)
    for variant in ("jdk8", "jdk8-graal"):
        about = "A line without a `methods` list is all main area, so it can hold tag 1."
        both_ways(f"replay-tag-1-{variant}", about, _with_tag_1(variant), {})


def _body_of(document: Json) -> Json:
    return document["methods"][0] if "methods" in document else document


def _marked(document: Json) -> Json:
    body = _body_of(document)
    for record in (*body["records"], *body["traps"], *body["handlers"]):
        record["flags"] = ["exception_seen"]
        record["trap"] = {"reason": "array_check", "recompiled": True}
        if record.get("returned"):
            record["returned"] |= {"null_seen": False, "unknown": True}
    return document


def _name_a_method(document: Json) -> Json:
    """Returns the options that give the name."""
    method = document["traps"][1]["method"]
    method["name"] = "p/M run ()V"
    return {"names": {method["address"]: method["name"]}}


def _answered(document: Json) -> Json:
    """The counts are chosen so that every share is exact."""
    call, ret, _, switch = _body_of(document)["records"][3:7]
    call["nonprofiled_count"], ret["count"] = "2", "9"
    rows = [*call["methods"], switch["default"], *switch["cases"]]
    for row, count in zip(rows, "158413", strict=True):
        row["count"] = count
    return document


def _with_tag_1(variant: str) -> Json:
    document = documents.replay(variant)
    bit = {"tag": 1, "bci": 65535, "flags": ["null_seen"]}
    bit["trap"] = {"reason": "class_check", "recompiled": False}
    records = [*_body_of(document)["records"], bit]
    _body_of(document)["records"] = documents.placed(records, variant, document["layout"])
    return document


def _gaps() -> Json:
    document = documents.method_data("jdk17")
    empty = {"address": "0x0", "name": None, "count": "0"}
    row = empty | {"address": "0x7f0000001001", "count": "5"}
    call = {"tag": 5, "count": "0", "nonprofiled_count": "0", "methods": []}
    unused = {"bci": None, "count": "0"}
    records: list[Json] = [
        call | {"bci": 1, "receivers": [empty, row]},
        call | {"bci": 4, "receivers": [row, empty | {"count": "6"}]},
        call | {"bci": 7, "receivers": [row]},
        {"tag": 6, "bci": 10, "count": "3", "returns": [unused, {"bci": 10, "count": "3"}]},
        {"tag": 6, "bci": 12, "count": "3", "returns": []},
        {"tag": 8, "bci": 14, "default": {"count": "1", "target": 14}, "cases": []},
        {"tag": 2, "bci": 30, "count": "1", "trap": {"reason": 4000, "recompiled": False}},
    ]
    return document | {"records": documents.placed(records, "jdk17", document["layout"])}


def _smallest() -> Json:
    opaque = bytearray(range(1, 209))
    for start, end in ((16, 20), (32, 44), (48, 110), (196, 208)):
        opaque[start:end] = bytes(end - start)
    empty: Json = {key: [] for key in ("records", "traps", "arg_info", "parameters", "handlers")}
    return documents.method_data("jdk25") | empty | {"free_slots": 0, "opaque": opaque.hex()}


def _whole_line() -> Json:
    opaque = bytearray(1 + index % 255 for index in range(264))
    opaque[80:100] = b"MDO extra data lock\0"
    for start, end in ((144, 156), (160, 184), (248, 252)):
        opaque[start:end] = bytes(end - start)
    document = documents.replay("jdk8")
    counter = {"tag": 2, "bci": 1, "count": "5"}
    records = documents.placed([counter], "jdk8", document["layout"])
    document["methods"][0] |= {"records": records, "opaque": opaque.hex()}
    return document


def add_both_ways(
    cases: Cases, name: str, about: str, document: Json, options: Json, **fields: Json
) -> StoredCase:
    complete(document)
    rules = ["HS-LAYOUT"] if options.keys() - {"names"} else []
    if document["format"] == "hotspot-replay":
        rules += ["HS-REPLAY-CELLS", "HS-REPLAY-ORIG"]
        options = {"type_profile_width": 2} | options
    else:
        rules.append("HS-OBJECT")
    rules += rules_for(_body_of(document))
    codec = registry.find_format(document["format"]).codec()
    data = codec.encode(from_json(document, codec.document_type), document["variant"])
    fields |= {"input": {"options": options}, "expected": document}
    decoded = cases.add("decode", f"valid/{name}", about, rules, data, **fields)
    cases.also_written(decoded, ["HS-WRITE-DISPLACEMENT", "HS-WRITE", *rules])
    return decoded
