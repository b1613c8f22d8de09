"""Cases from the real runtimes' files and the real reader's answers."""

from collections.abc import Iterator

from producers.open64.upstream import Capture, captures
from producers.open64.valid import decode_case, encode_case, identify_case
from producers.store import Store
from profspec_conformance.manifest import Data, StoredCase

_SHOWS = {
    "all": "every kind of table, empty tables and sites that never ran",
    "nopu": "no PUs",
    "odd": "equal and non-ASCII names, and a sign-extended address",
    "tnv": "more distinct values at a site than a table holds",
    "big": "2,000 PUs",
    "large": "counts above 2^24 and 2^31",
}


def cases(store: Store) -> Iterator[StoredCase]:
    for capture in captures().values():
        name, about = f"captured/{capture.name}", _about(capture)
        data = Data(file=f"{name}.fb")
        document, upstream = capture.document(), capture.upstream_document()
        stored = store.json(f"{name}.json", document)
        rules = _rules(capture)
        if document == upstream:
            yield decode_case(name, about, "captured", data, document, rules, expected=stored)
        else:
            answer = store.json(f"{name}.upstream.json", upstream)
            about += " Upstream's reader rounds them; the file and the answer here are exact."
            rules = ["O64-FREQ-SL", *rules]
            yield decode_case(
                name, about, "corrected", data, document, rules, expected=stored, upstream=answer
            )
        yield encode_case(name, _about(capture), document, stored)
        yield identify_case(name, _about(capture), "captured", data, capture.variant)


def lookups() -> Iterator[StoredCase]:
    """The positions are those in upstream's list of PUs."""
    for name, capture, about, names in [
        (
            "equal-names",
            "whirl-key-ilp32-odd",
            "The first of two equal names wins.",
            ["dup.c/same"],
        ),
        (
            "exact-match",
            "whirl-key-ilp32-odd",
            "Only the whole name matches, byte for byte.",
            [
                "déjà vu/x.c/operator/",
                "wide.c/cases",
                "hi.c/high",
                "high",
                "hi.c/hig",
                "HI.C/HIGH",
                "hi.c/higher",
                "",
            ],
        ),
        ("no-units", "whirl-key-lp64-nopu", "Nothing is found, where upstream crashes.", ["main"]),
    ]:
        known = [pu["name"] for pu in captures()[capture].answer["pus"]]
        yield StoredCase(
            name=f"open64/lookup/{name}",
            about=about,
            origin="constructed",
            rules=["O64-LOOKUP"],
            op="lookup",
            format="open64",
            variant="key",
            data=Data(file=f"captured/{capture}.fb"),
            input={"names": names},
            expected={"indices": [known.index(n) if n in known else None for n in names]},
        )


def _about(capture: Capture) -> str:
    if capture.fed is None:
        return f"A program compiled by opencc, at phase {capture.answer['header']['phase_num']}."
    return f"A file from {capture.fed['runtime']} with {_SHOWS[capture.name.rpartition('-')[2]]}."


def _rules(capture: Capture) -> list[str]:
    if not capture.answer["pus"]:
        return ["O64-NO-UNITS"]
    names = ["O64-PU-ORDER", "O64-NAME-BYTES"] if capture.name.endswith("odd") else []
    # The CG runtime puts its tables last, straight after the names, wherever those end.
    is_unaligned = capture.answer["pus"][0]["header"]["pu_edge_offset"] % 4
    layout = ["O64-FREE-LAYOUT"] if capture.answer["family"] == "cg" and is_unaligned else []
    return [*names, *layout, "O64-FAMILY", "O64-GARBAGE", "O64-TABLE-BASE"]
