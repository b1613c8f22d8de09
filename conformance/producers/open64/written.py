"""Cases for writers alone: counts that must be rounded, and documents that must be refused."""

from collections.abc import Iterator
from itertools import count

from producers.open64.documents import document, record
from producers.open64.upstream import captures
from profspec.scalars import Json
from profspec_conformance.manifest import StoredCase

# Each count, and the binary32 value nearest to it.
_ROUNDED = {
    2**24 + 1: 2**24,
    2**24 + 3: 2**24 + 4,
    33554438: 33554440,
    # Through a double this would first become a tie, and then round down.
    2**60 + 2**36 + 1: 2**60 + 2**37,
}


def cases() -> Iterator[StoredCase]:
    for name, counts in (("ties-to-even", list(_ROUNDED)[:3]), ("once", list(_ROUNDED)[3:])):
        yield StoredCase(
            name=f"open64/encode/valid/round-{name}",
            about=f"Counts that binary32 cannot hold: {', '.join(map(str, counts))}.",
            origin="constructed",
            rules=["O64-WRITE-ROUND"],
            op="encode",
            format="open64",
            variant="key",
            parts=["invoke"],
            input={"document": _invoked("key", *counts)},
            expected=_invoked("key", *(_ROUNDED[each] for each in counts)),
        )
    capture = captures()["whirl-key-lp64-large"]
    fed = [times for kind, *_, times in capture.fed["pus"][0]["events"] if kind == "invoke"]
    stored = [site["invoke"] for site in capture.document()["units"][0]["tables"]["invoke"]]
    yield StoredCase(
        name="open64/encode/captured/round-as-libinstr2",
        about=f"What libinstr2 stored after {', '.join(map(str, fed))} calls.",
        origin="captured",
        rules=["O64-WRITE-ROUND"],
        op="encode",
        format="open64",
        variant="key",
        parts=["invoke"],
        input={"document": _invoked("key", *fed)},
        expected=_invoked("key", *stored),
    )
    for name, about, part, refused in _refusals():
        yield _refusal(name, about, part, refused, "O64-WRITE-RANGE")
    about = "A count is a string."
    yield _refusal("count-is-text", about, "invoke", _invoked("key", "many"), "DOC-SCHEMA")


def _refusals() -> Iterator[tuple[str, str, str | None, Json]]:
    def holding(variant: str, family: str, table: str, **fields: Json) -> Json:
        return document(
            variant, family, [{"tables": {table: [record(table, count(1), 0) | fields]}}]
        )

    for variant, family, table in [
        ("nokey", "whirl", "value"),
        ("key", "whirl", "edge"),
        ("key", "cg", "cache"),
    ]:
        about = f"The {family.upper()} family of {variant} has no {table} table."
        yield f"{variant}-{family}-{table}", about, table, holding(variant, family, table)
    for name, number in (("fraction", 1.5), ("negative", -1), ("too-large", 2**32)):
        yield f"sl-count-{name}", f"An SL count is {number}.", "invoke", _invoked("sl", number)
    about = "An SL counter needs 33 bits."
    yield "sl-counter", about, "icall", holding("sl", "whirl", "icall", exec_counter=str(2**32))
    values = [{"value": str(2**31), "freq": 1}]
    about = "An SL value is 2^31, and the field is signed."
    yield "sl-value", about, "value", holding("sl", "whirl", "value", values=values)
    about = "An SL address needs 33 bits."
    yield "sl-address", about, None, document("sl", "whirl", [{"address": hex(2**32)}])
    about = "A finite count is beyond binary32."
    yield "count-overflows", about, "invoke", _invoked("key", 1e39)
    about = "A name holds a zero byte."
    yield "name-with-zero", about, None, document("key", "whirl", [{"name": "a\0b"}])


def _refusal(name: str, about: str, part: str | None, refused: Json, rule: str) -> StoredCase:
    return StoredCase(
        name=f"open64/encode/invalid/{name}",
        about=about,
        origin="damaged",
        rules=[rule],
        op="encode",
        format="open64",
        variant=refused["variant"],
        parts=[part] if part else [],
        input={"document": refused},
        rejected=rule,
        parent=f"open64/encode/valid/distinct-{refused['family']}-{refused['variant']}",
    )


def _invoked(variant: str, *counts: Json) -> Json:
    return document(variant, "whirl", [{"tables": {"invoke": [{"invoke": n} for n in counts]}}])
