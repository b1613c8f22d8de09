"""The GHC cases hold every kind of record, and their arithmetic is the real runtime's."""

import pytest

from casegen.ghc import oracle
from casegen.ghc.arithmetic import Report
from casegen.ghc.captured import UPSTREAM, load
from casegen.ghc.packing import VARIANTS
from profspec_conformance.suite.cases import bundled_folder, load_cases

KEYS = {
    "ghc-object": ["cost_centres", "stacks", "static_closures"],
    "ghc-memory": ["cost_centres", "stacks"],
    "ghc-cost-centre": ["is_caf"],
    "ghc-stack": ["id"],
    "ghc-header": ["word", "updatee", "biography", "retainer", "era"],
    "ghc-ipe": ["entries", "is_compressed"],
}
KINDS = {f"{format} {key}" for format, keys in KEYS.items() for key in keys}
KINDS |= {"child", "back edge", "9.6", "9.10.1", "9.12"}


def kinds_in(document):
    yield from (f"{document['format']} {key}" for key, value in document.items() if value)
    yield document.get("layout")
    for stack in document.get("stacks", []):
        for cell in stack.get("index_table", []):
            yield "back edge" if cell["is_back_edge"] else "child"


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_has_every_kind_of_record(variant):
    stored = ((case, case.stored) for case in load_cases([bundled_folder() / "ghc"]))
    read = [
        case for case, x in stored if (x.op, x.variant, x.rejected) == ("decode", variant, None)
    ]
    assert KINDS - {kind for case in read for kind in kinds_in(case.expected())} == set()


@pytest.mark.parametrize("path", sorted(UPSTREAM.glob("*.ops")), ids=lambda path: path.stem)
def test_the_arithmetic_of_the_report_is_the_real_runtimes(path):
    printed = load(f"{path.stem}.expected")
    real = oracle.answer(path.read_text("utf-8"), printed)
    blank = {"module": "Ops", "srcloc": "", "is_listed": True, "time_ticks": 0, "mem_alloc": 0}
    centres = [
        blank | {"id": stack["cost_centre"], "label": said["cc"]}
        for stack, said in zip(real["before_report"], printed["before_report"], strict=True)
    ]
    before = {"variant": "x86_64", "cost_centres": centres, "stacks": real["before_report"]}
    kind = "pa" if "-pa" in printed["rts_flags"] else "p"
    assert Report(before, kind).text()["stacks"] == real["after_report"]
