"""The Cachegrind cases rest on unedited captures, and cover every kind of record."""

import hashlib
import json
import re

import pytest

import profspec
from casegen.cachegrind.common import CAPTURED, LEVELS, UPSTREAM, Access, caches, counters, upstream
from casegen.cachegrind.cover import COVER
from casegen.cachegrind.modelled import SCRIPTS
from casegen.cachegrind.points.meaning import simulated
from profspec.adapter import reply_to
from profspec.documents import to_json
from profspec.files import read_input
from profspec.rules import all_rules, is_must
from profspec_conformance.suite.cases import load_cases


@pytest.mark.parametrize("path", sorted(UPSTREAM.glob("*.expected.json")), ids=lambda p: p.name)
def test_a_golden_trace_is_as_lackey_wrote_it(path):
    capture = json.loads(path.read_text())
    assert (
        hashlib.sha256(read_input(CAPTURED / capture["trace"])).hexdigest()
        == capture["trace_sha256"]
    )


def test_the_reference_rejects_each_invalid_case_under_its_own_rule():
    invalid = [case for case in load_cases([CAPTURED.parent]) if case.stored.rejected]
    assert invalid
    others = {}
    for case in invalid:
        request = {"id": 1, "op": case.stored.op, "format": case.stored.format}
        rule = reply_to(json.dumps(request | {"input": case.input()}).encode()).rule
        if rule != case.stored.rejected:
            others[case.name] = rule
    assert others == {}


@pytest.mark.parametrize(("format", "kinds"), [("lackey", "ILSM"), ("din", "ILS"), ("xdin", "ILS")])
def test_every_kind_of_record_is_read_written_and_simulated(format, kinds):
    shown = {"decode": set(), "encode": set(), "simulate": set()}
    for case in load_cases([CAPTURED.parent]):
        stored = case.stored
        is_small = stored.origin == "constructed" and "longest" not in case.name
        if stored.format == format and stored.op in shown and is_small and not stored.rejected:
            if stored.op == "simulate":
                document = to_json(profspec.decode(case.data(), format))
            else:
                document = case.input().get("document") or case.expected()
            shown[stored.op] |= {record["kind"] for record in document["records"]}
    assert shown == {op: set(kinds) for op in shown}


@pytest.mark.parametrize("program", ["tiny", "blockzero", "wide"])
def test_the_model_that_answers_the_mixed_traces_gives_cachegrinds_counters(program):
    capture = upstream(f"{program}.expected.json")
    log = read_input(CAPTURED / capture["trace"]).decode()
    found = re.findall(r"^ ?([ILSM]) +(\w+),(\d+)$", log, re.MULTILINE)
    accesses = [Access(kind, int(address, 16), int(size)) for kind, address, size in found]
    for run in capture["cases"]:
        used = caches(*(run[level] for level in LEVELS))
        assert simulated(accesses, used) == {"counters": run["counters"]}


def test_that_model_gives_each_script_the_outcomes_that_it_states():
    for script in SCRIPTS:
        steps, used = script.steps(), caches(script.i1, script.d1, script.ll)
        stated = counters([(access.kind, missed) for access, missed in steps])
        assert simulated([access for access, _ in steps], used) == stated, script.name


def test_every_must_has_a_listed_point():
    musts = {rule for rule in all_rules() if rule.startswith("CG-") and is_must(rule)}
    assert musts - {point.rule for point in COVER.listed()} == set()
