"""Cases for writers alone: targets and names that need care, and documents to refuse."""

from casegen.builder import Cases
from casegen.hotspot import documents
from casegen.hotspot.model.whole import complete
from profspec.values.scalars import Json


def add(cases: Cases) -> None:
    def valid(name: str, about: str, rule: str, given: Json, expected: Json = None) -> None:
        complete(expected or given)
        cases.add("encode", name, about, rule, input={"document": given}, expected=expected)

    about = "A jump's target has no record, so it leads to the next one."
    given, expected = _changed("jdk17", "records.1.target", 15), documents.method_data("jdk17")
    valid("valid/target-between", about, "HS-WRITE-DISPLACEMENT", given, expected)
    for name, key, text in (
        ("beyond-ascii", "name", "größe😀\n"),
        ("half-surrogate", "name", {"hex": "78eda0bd"}),
        ("like-an-escape", "name", "a\\u0041"),
        ("spaced-holder", "holder", "T$two words$1"),
        ("spaced-name", "name", "two words"),
        ("hidden-holder", "holder", "@bci a/B run ()V 13 <appendix> argL0 ;"),
    ):
        document = documents.replay("jdk21")
        document["methods"][0][key] = text
        about = f"The {key} is {text!r}."
        valid(f"valid/name-{name}", about, "HS-WRITE-NAMES", document)
    document = documents.replay("jdk21")
    document["methods"][0]["records"][3]["receivers"][0]["name"] = "T$adds 4 items"
    about = "A word of a class's name would be read as an index."
    valid("valid/name-with-number", about, "HS-WRITE-NAMES", document)
    document = documents.replay("jdk21")
    method = {"address": "0x7000", "name": "a/B 5 ()V"}
    document["methods"][0]["traps"] = [{"tag": 13, "bci": 1, "flags": [], "method": method}]
    about = "A listed method's name would be read as an index."
    valid("valid/name-all-digits", about, "HS-WRITE-NAMES", document)
    document = documents.replay("jdk21")
    bare = {"holder": "a/B", "name": "f", "descriptor": "()V", "count": 1}
    document["methods"] = [bare, bare | {"opaque": "00" * 88}, bare]
    counters = dict.fromkeys(("decompiles", "overflow_recompiles", "overflow_traps"), 0)
    read = bare | {"state": "mature", "counters": counters, "trap_history": {}, "records": []}
    expected = document | {"methods": [read | {"free_slots": 0, "opaque": "00" * 88}] * 3}
    about = "Only the middle method has an `opaque`, and it is not of the usual length."
    valid("valid/one-opaque-of-three", about, "HS-WRITE", document, expected)
    document = documents.replay("jdk21") | {"version": None}
    about = "An excerpt of a JDK 21 file has no `version` line."
    valid("valid/replay-no-version", about, "HS-WRITE", document)
    expected = documents.replay("jdk8")
    (method,) = expected["methods"]
    opaque = (bytes(88) + b"MDO extra data lock").ljust(272, b"\0").hex()
    given = expected | {"methods": [method, method | {"opaque": opaque}]}
    expected["methods"] = [method | {"opaque": opaque} for _ in range(2)]
    about = "Only the last method has an `opaque`, with the lock's name in an unusual place."
    valid("valid/one-opaque-with-a-lock", about, "HS-WRITE", given, expected)
    _add_without_opaque(cases)
    _add_refusals(cases)


def _add_without_opaque(cases: Cases) -> None:
    """The writer chooses the form of `orig`, so no one `opaque` is the answer. All else is."""
    for variant, cell in (("jdk8", 8), ("jdk8", 4), ("jdk11", 8), ("jdk25", 8), ("jdk17-32bit", 4)):
        given, expected = (documents.replay(variant, cell_size=cell) for _ in range(2))
        complete(expected)
        del expected["methods"][0]["opaque"]
        about = "With no `opaque`, the writer makes an `orig` that has room for every reason."
        request = {"document": given, "options": {"cell_size": cell}}
        fields = {"input": request, "expected": expected, "is_partial": True}
        cases.add("encode", f"valid/no-opaque-{variant}-{cell}", about, "HS-WRITE", **fields)


def _add_refusals(cases: Cases) -> None:
    def refused(name: str, about: str, document: Json, rule: str = "HS-WRITE-RANGE") -> None:
        kind = "replay" if document["format"] == "hotspot-replay" else "distinct"
        parent = cases[f"encode/valid/{kind}-{document['variant']}"]
        cases.damaged(parent, f"invalid/{name}", about, rule, input={"document": document})

    row = {"address": "0x1000", "name": None, "count": "1"}
    mark = {"bci": 1, "flags": [], "trap": None}
    document = _changed("jdk17-32bit", "records.0.count", str(2**32))
    refused("count-33-bits", "A count needs 33 bits.", document)
    document = _changed("jdk17-32bit", "records.2.count", str(2**31))
    refused("check-count-2p31", "Tag 4's count is signed.", document)
    document = _changed("jdk17-32bit", "records.3.receivers.0.address", hex(2**32))
    refused("address-33-bits", "An address needs 33 bits.", document)
    document = _changed("jdk17", "records.3.receivers", [row] * 3)
    refused("three-rows", "Three receivers, at width 2.", document)
    document = _changed("jdk17", "records.3.methods", [row])
    refused("method-row", "A method row, at width 0.", document)
    document = _changed("jdk25", "records.2.nonprofiled_count", "1")
    refused("nonprofiled", "JDK 25 has no nonprofiled cell.", document)
    document = _changed("jdk8", "records.0.flags", ["exception_seen"])
    refused("exception-seen", "JDK 8 has no such flag.", document)
    document = _changed("jdk8", "records.0.flags", [4])
    refused("narrow-flag-4", "A narrow header has four flags.", document)
    document = _changed("jdk8", "records.0.trap.reason", "bimorphic")
    refused("narrow-bimorphic", "It would read as many.", document)
    document = _changed("jdk21", "handlers", [mark])
    refused("handlers", "JDK 21 has no handler records.", document)
    document = _changed("jdk25", "trap_history", {"rtm_state_change": 1})
    refused("unknown-reason", "JDK 25 dropped this reason.", document)
    document = _changed("jdk17", "parameters.0.address", "0x1001")
    refused("entry-unaligned", "A class's address has a status bit.", document)
    document = _changed("jdk17", "records.1.bci", 0)
    refused("bci-repeated", "Two records have one bci.", document, "HS-BCI-ORDER")
    document = _changed("jdk17", "records.8.arguments", [])
    refused("no-call-types", "A tag 11 has no types.", document, "HS-LENGTH-SHAPE")
    document = documents.replay("jdk8")
    document["methods"][0]["traps"] = [{"tag": 1, **mark}]
    refused("jdk8-line-traps", "A JDK 8 line has no trap slots.", document)
    document = documents.replay("jdk17")
    document["methods"][0]["records"].append({"tag": 1, **mark, "bci": 65535})
    refused("line-tag-1", "In a line, tag 1 ends the main area.", document)


def _changed(variant: str, path: str, value: Json) -> Json:
    """The variant's object with every kind of record, with another value at one place."""
    *steps, key = (int(step) if step.isdigit() else step for step in path.split("."))
    document = place = documents.method_data(variant)
    for step in steps:
        place = place[step]
    place[key] = value
    return document
