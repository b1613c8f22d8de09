"""Cases for writers alone: targets and names that need care, and documents to refuse."""

from collections.abc import Iterator

from casegen.hotspot import documents
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import StoredCase


def cases() -> Iterator[StoredCase]:
    document = _changed("jdk17", "records", 1, "target", 15)
    about = "A jump's target has no record, so it leads to the next one."
    yield _valid(
        "target-between", about, "HS-WRITE-DISPLACEMENT", document, documents.method_data("jdk17")
    )
    for name, key, text in (
        ("beyond-ascii", "name", "größe😀\n"),
        ("like-an-escape", "name", "a\\u0041"),
        ("spaced-holder", "holder", "T$two words$1"),
        ("spaced-name", "name", "two words"),
        ("hidden-holder", "holder", "@bci a/B run ()V 13 <appendix> argL0 ;"),
    ):
        document = documents.replay("jdk21")
        document["methods"][0][key] = text
        yield _valid(f"name-{name}", f"The {key} is {text!r}.", "HS-WRITE-NAMES", document, None)
    yield from _refusals()


def _refusals() -> Iterator[StoredCase]:
    row = {"address": "0x1000", "name": None, "count": "1"}
    mark = {"bci": 1, "flags": [], "trap": None}
    edits: list[tuple[str, str, str, Json]] = [
        (
            "count-33-bits",
            "A count needs 33 bits.",
            "jdk17-32bit",
            ["records", 0, "count", str(2**32)],
        ),
        (
            "check-count-2p31",
            "Tag 4's count is signed.",
            "jdk17-32bit",
            ["records", 2, "count", str(2**31)],
        ),
        (
            "address-33-bits",
            "An address needs 33 bits.",
            "jdk17-32bit",
            ["records", 3, "receivers", 0, "address", hex(2**32)],
        ),
        (
            "three-rows",
            "Three receivers, at width 2.",
            "jdk17",
            ["records", 3, "receivers", [row] * 3],
        ),
        ("method-row", "A method row, at width 0.", "jdk17", ["records", 3, "methods", [row]]),
        (
            "nonprofiled",
            "JDK 25 has no nonprofiled cell.",
            "jdk25",
            ["records", 2, "nonprofiled_count", "1"],
        ),
        (
            "exception-seen",
            "JDK 8 has no such flag.",
            "jdk8",
            ["records", 0, "flags", ["exception_seen"]],
        ),
        ("narrow-flag-4", "A narrow header has four flags.", "jdk8", ["records", 0, "flags", [4]]),
        (
            "narrow-bimorphic",
            "It would read as many.",
            "jdk8",
            ["records", 0, "trap", "reason", "bimorphic"],
        ),
        ("handlers", "JDK 21 has no handler records.", "jdk21", ["handlers", [mark]]),
        (
            "unknown-reason",
            "JDK 25 dropped this reason.",
            "jdk25",
            ["trap_history", {"rtm_state_change": 1}],
        ),
        (
            "entry-unaligned",
            "A class's address has a status bit.",
            "jdk17",
            ["parameters", 0, "address", "0x1001"],
        ),
    ]
    for name, about, variant, edit in edits:
        yield _refusal(name, about, _changed(variant, *edit), "HS-WRITE-RANGE")
    about = "Two records have one bci."
    yield _refusal("bci-repeated", about, _changed("jdk17", "records", 1, "bci", 0), "HS-BCI-ORDER")
    document = _changed("jdk17", "records", 8, "arguments", [])
    yield _refusal("no-call-types", "A tag 11 has no types.", document, "HS-LENGTH-SHAPE")
    document = documents.replay("jdk8")
    document["methods"][0]["traps"] = [{"tag": 1, **mark}]
    yield _refusal("jdk8-line-traps", "A JDK 8 line has no trap slots.", document, "HS-WRITE-RANGE")
    document = documents.replay("jdk17")
    document["methods"][0]["records"].append({"tag": 1, **mark, "bci": 65535})
    yield _refusal("line-tag-1", "In a line, tag 1 ends the main area.", document, "HS-WRITE-RANGE")


def _changed(variant: str, *path_and_value: Json) -> Json:
    *path, key, value = path_and_value
    document = place = documents.method_data(variant)
    for step in path:
        place = place[step]
    place[key] = value
    return document


def _valid(name: str, about: str, rule: str, document: Json, expected: Json) -> StoredCase:
    return StoredCase(
        name=f"hotspot/encode/valid/{name}",
        about=about,
        origin="constructed",
        rules=[rule],
        op="encode",
        format=document["format"],
        variant=document["variant"],
        input={"document": document},
        expected=expected,
        is_partial=True,
    )


def _refusal(name: str, about: str, document: Json, rule: str) -> StoredCase:
    parent = "replay" if document["format"] == "hotspot-replay" else "distinct"
    return StoredCase(
        name=f"hotspot/encode/invalid/{name}",
        about=about,
        origin="damaged",
        rules=[rule],
        op="encode",
        format=document["format"],
        variant=document["variant"],
        input={"document": document},
        rejected=rule,
        parent=f"hotspot/encode/valid/{parent}-{document['variant']}",
    )
