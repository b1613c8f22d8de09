"""Cases from the real runtimes' files and the real reader's answers."""

from casegen.builder import Cases
from casegen.open64.rules import identifier_rules, reader_rules, writer_rules
from casegen.open64.upstream import Capture, captures
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Data

_SHOWS = {
    "all": "every kind of table, empty tables and sites that never ran",
    "nopu": "no PUs",
    "odd": "equal and non-ASCII names, and a sign-extended address",
    "tnv": "more distinct values at a site than a table holds",
    "big": "2,000 PUs",
    "large": "counts above 2^24 and 2^31",
}


def add(cases: Cases) -> None:
    for capture in captures().values():
        name, about = f"captured/{capture.name}", _about(capture)
        document, upstream = capture.document(), capture.upstream_document()
        rules, remark = [*_rules(capture), *reader_rules(document)], ""
        answer: Json = {"origin": "captured", "expected": document}
        if document != upstream:
            rules.insert(0, "O64-FREQ-SL")
            remark = " Upstream's reader rounds them; the file and the answer here are exact."
            answer |= {"origin": "corrected", "upstream": upstream}
        case = cases.add("decode", name, about + remark, rules, Data(file=f"{name}.fb"), **answer)
        cases.also_written(case, writer_rules(document), about=about)
        cases.also_identified(case, identifier_rules(capture.variant), about=about)
    _lookups(cases)


def _lookups(cases: Cases) -> None:
    """The positions are those in upstream's list of PUs."""

    def lookup(name: str, about: str, capture: str, *names: str) -> None:
        known = [pu["name"] for pu in captures()[capture].answer["pus"]]
        found = {"indices": [known.index(n) if n in known else None for n in names]}
        fields = {"variant": "key", "input": {"names": list(names)}, "expected": found}
        data = Data(file=f"captured/{capture}.fb")
        cases.add("lookup", name, about, "O64-LOOKUP", data, **fields)

    odd, empty = "whirl-key-ilp32-odd", "whirl-key-lp64-nopu"
    lookup("equal-names", "The first of two equal names wins.", odd, "dup.c/same")
    whole = ["déjà vu/x.c/operator/", "wide.c/cases", "hi.c/high"]
    near = ["high", "hi.c/hig", "HI.C/HIGH", "hi.c/higher", ""]
    lookup("exact-match", "Only the whole name matches, byte for byte.", odd, *whole, *near)
    lookup("no-units", "Nothing is found, where upstream crashes.", empty, "main")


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
