"""The committed GHC cases are what their producer makes from captures and documents."""

import pytest

from casegen.ghc.build import build
from casegen.ghc.collect import VARIANTS
from profspec_conformance.suite.cases import bundled_folder, load_cases

KINDS = {
    *("ghc-object cost_centres", "ghc-object stacks", "ghc-object static_closures"),
    *("ghc-memory cost_centres", "ghc-memory stacks", "child", "back edge"),
    *("ghc-cost-centre is_caf", "ghc-stack id", "ghc-header word", "ghc-header updatee"),
    *("ghc-header biography", "ghc-header retainer", "ghc-header era"),
    *("ghc-ipe entries", "ghc-ipe is_compressed", "9.10.1", "9.12"),
}


def test_cases_are_current_and_none_is_left_over():
    store = build()
    assert store.stale() == []
    saved = {p.relative_to(store.folder).as_posix() for p in store.folder.rglob("*") if p.is_file()}
    others = saved - store.files.keys()
    assert all(name.startswith("captured/") and name.endswith(".o.xz") for name in others)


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
