"""The committed Open64 cases are what their producer makes from captures and documents."""

import pytest

from casegen.builder import build
from profspec.open64.variants import all_variants
from profspec_conformance.suite.cases import load_cases
from profspec_conformance.suite.selection import select


def test_cases_are_current_and_none_is_left_over():
    store = build("open64")
    assert (store.stale(), store.left_over()) == ([], [])


@pytest.mark.parametrize("variant", all_variants())
def test_every_variant_has_every_table_that_it_can_hold(variant):
    cases = select(
        load_cases(), format=["open64"], op=["decode"], variant=[variant], origin=["constructed"]
    )
    units = [unit for case in cases for unit in case.expected()["units"]]
    shown = {name for unit in units for name, records in unit["tables"].items() if records}
    held = [all_variants()[variant].tables(family) for family in ("whirl", "cg")]
    assert shown == {table.name for tables in held for table in tables}
