"""The committed HotSpot cases leave no kind of record out."""

import pytest

from profspec import registry
from profspec_conformance.suite.cases import bundled_folder, load_cases


@pytest.mark.parametrize("op", ["decode", "encode"])
@pytest.mark.parametrize("format", ["hotspot-mdo", "hotspot-replay"])
def test_every_variant_has_every_kind_of_record_that_it_can_hold(format, op):
    found = {variant: set() for variant in registry.find_format(format).variants}
    for case in load_cases([bundled_folder() / "hotspot"]):
        stored = case.stored
        if (stored.format, stored.op) == (format, op) and stored.variant and not stored.rejected:
            document = case.expected() if op == "decode" else case.input()["document"]
            for body in document.get("methods", [document]):
                for area in ("records", "traps"):
                    found[stored.variant] |= {(area, r.get("tag")) for r in body.get(area, ())}
                found[stored.variant] |= {key for key, value in body.items() if value}
    is_object = format == "hotspot-mdo"
    for variant, kinds in found.items():
        wanted = {("records", tag) for tag in (2, 3, 4, 5, 6, 7, 8, 10, 11)}
        if is_object or variant.startswith("jdk8"):
            wanted.add(("records", 1))
        if is_object or not variant.startswith("jdk8"):
            wanted |= {("traps", 1), ("traps", 13), "free_slots", "arg_info", "parameters"}
        if variant in ("jdk25", "jdk26", "jdk27"):
            wanted.add("handlers")
        assert wanted - kinds == set(), variant
