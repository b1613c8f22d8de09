"""The suite as a whole: its cases cover the rules, and the bundled adapters pass them."""

import json
import sys
from pathlib import Path

import pytest

from profspec import protocol, registry
from profspec.errors import UsageError
from profspec.rules import all_rules
from profspec_conformance.cli.adapters import reference_command
from profspec_conformance.judging.run_cases import Settings, run_cases
from profspec_conformance.results import Status
from profspec_conformance.suite.cases import load_cases
from profspec_conformance.suite.levels import is_required
from profspec_conformance.transport.conversation import Conversation
from tests import runner_kit

TEMPLATE = Path(__file__).parents[1] / "adapters" / "template.py"


@pytest.fixture(scope="module")
def cases():
    loaded = load_cases()
    assert loaded
    return loaded


def run(cases, command):
    with Conversation(command, 60, 60) as conversation:
        return run_cases([case for case in cases if is_required(case)], conversation)


def test_every_must_has_a_case(cases):
    tested = {rule for case in cases if is_required(case) for rule in case.stored.rules}
    musts = {rule.id for rule in all_rules().values() if rule.level == "MUST"}
    assert musts
    assert sorted(musts - tested) == []


def test_every_case_has_rules_and_all_are_known(cases):
    assert [case.name for case in cases if not case.stored.rules] == []
    assert sorted({rule for case in cases for rule in case.stored.rules} - all_rules().keys()) == []


def test_every_case_is_well_formed(cases):
    for case in cases:
        stored = case.stored
        format = registry.find_format(stored.format, stored.variant)
        assert format in registry.areas()[case.area].formats, case.name
        assert stored.op in protocol.operations_of(format), case.name
        assert set(stored.parts) <= set(format.parts), case.name
        assert stored.rejected in (None, *stored.rules), case.name
        assert stored.rejected or stored.expected is not None or stored.op == "encode", case.name
        assert stored.origin != "damaged" or case.parent, case.name
        assert not (case.parent and case.parent.stored.rejected), case.name


@pytest.mark.slow
def test_the_reference_passes_every_case_at_the_strict_level(cases):
    with Conversation(reference_command(), 60, 60) as conversation:
        result = run_cases(cases, conversation, settings=Settings(is_strict=True))
    assert len(result.results) == len(cases)
    assert [each.case.name for each in result.results if each.status is not Status.PASSED] == []
    assert result.is_success


def test_the_template_passes_what_it_claims_without_profspec(cases):
    result = run(cases, [sys.executable, "-I", "-S", str(TEMPLATE)])
    assert [each.case.name for each in result.results if each.failure] == []
    passed = {each.case.stored.origin for each in result.results if each.status is Status.PASSED}
    assert passed >= {"captured", "damaged"}


@pytest.mark.parametrize("size", [0, 2**16 - 1, 2**16, 2**16 + 1])
def test_a_case_has_all_of_its_file(tmp_path, size):
    (tmp_path / "data").write_bytes(b"x" * size)
    (tmp_path / "answer").write_text('\ufeff{"a": {"b:": 1, "c": 1}}', encoding="utf-8")
    stored = runner_kit.case("one", data={"file": "data"}, expected={"$file": "answer"})
    (tmp_path / "a.cases.json").write_text(json.dumps({"manifest_version": 1, "cases": [stored]}))
    (loaded,) = load_cases([tmp_path])
    assert (loaded.data(), loaded.expected()) == (b"x" * size, {"a": {"b:": 1, "c": 1}})
    (tmp_path / "answer").write_text('{"a": {"b:": 1, "b:": 1}}')
    with pytest.raises(UsageError, match="has the key 'b:' twice"):
        loaded.expected()
