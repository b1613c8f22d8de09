"""Cases for writers alone: counts that must be rounded, and documents that must be refused."""

from collections.abc import Iterator
from itertools import count

from casegen.builder import Cases
from casegen.open64.documents import document, invoked, one_unit, record
from casegen.open64.upstream import captures
from profspec.values.scalars import Json

# Each count, and the binary32 value nearest to it.
_TIES = {2**24 + 1: 2**24, 2**24 + 3: 2**24 + 4, 33554438: 33554440}
# Through a double this would first become a tie, and then round down.
_NEAR_A_TIE = {2**60 + 2**36 + 1: 2**60 + 2**37}


def add(cases: Cases) -> None:
    def rounded(name: str, about: str, counts: dict[int, int], origin: str) -> None:
        given, stored = {"document": invoked("key", *counts)}, invoked("key", *counts.values())
        fields = {"origin": origin, "parts": ["invoke"], "input": given, "expected": stored}
        about = about.format(", ".join(map(str, counts)))
        cases.add("encode", name, about, "O64-WRITE-ROUND", **fields)

    def refused(name: str, about: str, part: str | None, given: Json, rule: str) -> None:
        parent = cases[f"encode/valid/distinct-{given['family']}-{given['variant']}"]
        fields: Json = {"parts": [part] if part else [], "input": {"document": given}}
        cases.damaged(parent, f"invalid/{name}", about, rule, **fields)

    about = "Counts that binary32 cannot hold: {}."
    rounded("valid/round-ties-to-even", about, _TIES, "constructed")
    rounded("valid/round-once", about, _NEAR_A_TIE, "constructed")
    capture = captures()["whirl-key-lp64-large"]
    sites = capture.document()["units"][0]["tables"]["invoke"]
    events = (event for event in capture.fed["pus"][0]["events"] if event[0] == "invoke")
    real = {times: sites[site]["invoke"] for _, site, times in events}
    about = "What libinstr2 stored after {} calls."
    rounded("captured/round-as-libinstr2", about, real, "captured")

    for refusal in _refusals():
        refused(*refusal, "O64-WRITE-RANGE")
    refused("count-is-text", "A count is a string.", "invoke", invoked("key", "many"), "DOC-SCHEMA")


def _refusals() -> Iterator[tuple[str, str, str | None, Json]]:
    def holding(variant: str, family: str, table: str, **fields: Json) -> Json:
        return one_unit(variant, family, **{table: [record(table, count(1), 0) | fields]})

    for variant, family, table in [
        ("nokey", "whirl", "value"),
        ("key", "whirl", "edge"),
        ("key", "cg", "cache"),
    ]:
        about = f"The {family.upper()} family of {variant} has no {table} table."
        yield f"{variant}-{family}-{table}", about, table, holding(variant, family, table)
    for name, number in (("fraction", 1.5), ("negative", -1), ("too-large", 2**32)):
        yield f"sl-count-{name}", f"An SL count is {number}.", "invoke", invoked("sl", number)
    about = "An SL counter needs 33 bits."
    yield "sl-counter", about, "icall", holding("sl", "whirl", "icall", exec_counter=str(2**32))
    values = [{"value": str(2**31), "freq": 1}]
    about = "An SL value is 2^31, and the field is signed."
    yield "sl-value", about, "value", holding("sl", "whirl", "value", values=values)
    about = "An SL address needs 33 bits."
    yield "sl-address", about, None, document("sl", "whirl", [{"address": hex(2**32)}])
    about = "A finite count is beyond binary32."
    yield "count-overflows", about, "invoke", invoked("key", 1e39)
    about = "A name holds a zero byte."
    yield "name-with-zero", about, None, document("key", "whirl", [{"name": "a\0b"}])
