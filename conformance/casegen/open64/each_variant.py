"""One refusal of each operation in every variant, so that no claim passes without ever refusing."""

import base64

from casegen.builder import Cases
from casegen.open64.documents import document
from casegen.open64.files import built
from casegen.open64.sweeps.places import VARIANTS


def add(cases: Cases) -> None:
    for variant in VARIANTS:
        name = f"invalid/each-variant/{variant}"
        parent = cases[f"identify/valid/identify/{variant}-whirl"]
        data = b"\x7eINS" + cases.bytes_of(parent)[4:]
        cases.damaged(parent, name, "The magic's first byte is wrong.", "ID-UNKNOWN", data)

        parent = cases[f"encode/valid/distinct-whirl-{variant}"]
        given = {"document": document(variant, "whirl", [{"name": "a.c/\0f"}])}
        cases.damaged(parent, name, "A name holds a zero byte.", "O64-WRITE-RANGE", input=given)

        runs = [document(variant, "whirl", [{"checksum": checksum}]) for checksum in (1, 1, 2)]
        files = [base64.b64encode(built(run)).decode() for run in runs]
        parent = cases.add(
            "merge",
            f"valid/each-variant/{variant}",
            "Two runs of a PU with no sites.",
            "O64-MERGE-CHECKSUM",
            input={"files": files[:2]},
            expected=runs[0],
        )
        about = "The second run has another checksum."
        cases.damaged(parent, name, about, "O64-MERGE-CHECKSUM", input={"files": files[1:]})
