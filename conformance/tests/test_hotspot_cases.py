"""The committed HotSpot cases are what their producer makes, and each damaged one is sound."""

from producers.hotspot.build import build
from profspec import registry
from profspec_conformance.suite import bundled_folder, load_cases


def test_cases_are_current_and_none_is_left_over():
    store = build()
    assert store.stale() == []
    saved = {p.relative_to(store.folder).as_posix() for p in store.folder.rglob("*") if p.is_file()}
    others = saved - store.files.keys()
    assert all(n.startswith("captured/") and n.endswith((".mdo", ".log.xz")) for n in others)


def test_each_damaged_file_breaks_its_rule_and_no_other():
    cases = load_cases([bundled_folder() / "hotspot"])
    damaged = [case for case in cases if case.stored.rejected and case.stored.op == "decode"]
    assert damaged
    for case in damaged:
        findings = registry.find_format(case.stored.format).check(
            case.data(), case.stored.variant, {}
        )
        assert {finding.rule for finding in findings} == {case.stored.rejected}, case.name
