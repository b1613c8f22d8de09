"""The Open64 cases leave no table of any variant out."""

import pytest

from profspec.open64.variants import all_variants
from profspec_conformance.suite.cases import load_cases
from profspec_conformance.suite.selection import select


@pytest.mark.parametrize("variant", all_variants())
def test_every_variant_has_every_table_that_it_can_hold(variant):
    cases = select(
        load_cases(), format=["open64"], op=["decode"], variant=[variant], origin=["constructed"]
    )
    units = [unit for case in cases for unit in case.expected()["units"]]
    shown = {name for unit in units for name, records in unit["tables"].items() if records}
    held = [all_variants()[variant].tables(family) for family in ("whirl", "cg")]
    assert shown == {table.name for tables in held for table in tables}
