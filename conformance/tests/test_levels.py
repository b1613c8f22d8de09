"""The three levels: what each asks, when a claim reaches one, and the badge that shows it."""

import json
import re
import sys
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import pytest

import profspec
from profspec_conformance.judging.standing import standings
from profspec_conformance.suite.cases import load_cases
from profspec_conformance.suite.levels import SPECIFICATION, Level
from tests.runner_kit import (
    DOCUMENT,
    SAMPLES,
    a_rule,
    adapter,
    case,
    claim,
    cli,
    command_line,
    damaged,
    requests,
    run,
    store,
)

pytestmark = pytest.mark.usefixtures("own_folder")
FORMS = ["--json", "r.json", "--junit", "r.xml", "--markdown", "r.md", "--html", "r.html"]
DIN = {"format": "din", "operations": ["decode"]}
READER = """
import pathlib
import json, sys
from profspec import adapter, documents, errors, protocol

manner, claims = sys.argv[1], json.loads(sys.argv[2])
for line in sys.stdin:
    asked = json.loads(line)
    reply = {"id": asked["id"], "status": "ok", "value": {}}
    if asked["op"] == "hello":
        reply["value"] = {"protocol": 1, "name": manner, "version": "1", "claims": claims}
    elif manner != "wrong":
        try:
            request = documents.from_json(asked, protocol.Request)
            reply["value"] = documents.to_json(adapter.answer(request))
        except errors.InvalidInputError as error:
            # Once is enough, and each crash costs a new process.
            if manner == "crashing" and not pathlib.Path("crashed").exists():
                pathlib.Path("crashed").touch()
                raise
            if manner not in ("trusting", "crashing"):
                reply = {"id": asked["id"], "status": "rejected"}
                reply |= {} if manner == "terse" else {"rule": error.finding.rule}
    print(json.dumps(reply), flush=True)
if manner == "talkative":
    print("goodbye")
"""


def reader(manner, *claims):
    """The reference, but `trusting` and `crashing` reject nothing, and `terse` names no rule."""
    return [sys.executable, "-c", READER, manner, json.dumps(claims or [DIN])]


def on_suite(*arguments):
    done = command_line("run", *FORMS, "--badge", "badge.json", *arguments)
    done.report, done.badge = (json.loads(Path(n).read_text()) for n in ("r.json", "badge.json"))
    done.levels = [each["level"] for each in done.report["claims"]]
    return done


def din_cases(is_valid):
    own = [c.stored for c in load_cases() if (c.stored.format, c.stored.op) == ("din", "decode")]
    return [each.name for each in own if (each.rejected is None) == is_valid]


@pytest.mark.parametrize(
    ("manner", "asked", "status", "reached", "color"),
    [
        ("trusting", "core", 0, "core", "brightgreen"),
        ("trusting", "standard", 1, "core", "yellow"),
        ("crashing", "standard", 1, "core", "yellow"),
        ("terse", "standard", 0, "standard", "brightgreen"),
        ("terse", "strict", 1, "standard", "yellow"),
        ("right", "core", 0, "core", "brightgreen"),
        ("right", "STRICT", 0, "strict", "brightgreen"),
        ("wrong", "standard", 1, None, "red"),
    ],
)
def test_the_highest_level_reached(manner, asked, status, reached, color):
    done = on_suite("--level", asked, *reader(manner))
    assert (done.returncode, done.levels) == (status, [reached])
    assert done.badge == {
        "schemaVersion": 1,
        "label": f"profspec {SPECIFICATION}",
        "message": f"din: {reached or 'no level'}",
        "color": color,
    }


def test_every_form_tells_a_reader_that_validates_nothing_that_it_reached_core():
    done = on_suite(*reader("trusting"))
    valid, invalid = len(din_cases(True)), len(din_cases(False))
    standing = f"reached core: valid {valid} of {valid} passed; invalid 0 of {invalid} passed"
    junit = {each.get("name"): each.get("value") for each in ElementTree.parse("r.xml").iter()}
    compared = command_line("compare", SAMPLES / "1" / "report.json", "r.json").words
    for text in (done.words, Path("r.md").read_text(), junit["claim.1"], compared):
        assert standing in text
    assert "no level recorded -> not claimed" in compared
    assert f"claim din: decode not claimed -> {standing}" in compared
    assert f"invalid not recorded -> 0 passed, {invalid} failed" in compared
    assert junit["valid"].startswith(f"{valid} passed, 0 failed")
    assert f"invalid 0 passed, {invalid} failed" in done.words
    assert "--level core asks for no more" in done.words
    assert (done.report["valid"]["passed"], done.report["invalid"]["failed"]) == (valid, invalid)
    for words in ("reached core", f"{valid} of {valid} passed", f"0 of {invalid} passed"):
        assert words in Path("r.html").read_text()


def test_a_claim_for_which_no_case_ran_is_not_checked():
    unsigned = {"format": "hotspot-mdo", "operations": ["identify"]}
    done = on_suite(*reader("right", DIN, unsigned))
    assert done.levels == ["standard", None]
    assert "claim hotspot-mdo: identify not checked: no case ran" in done.words
    assert done.badge["message"] == "din, hotspot-mdo: incomplete"


def test_an_operation_for_which_no_case_ran_is_named():
    stack = {"format": "ghc-stack", "operations": ["decode", "identify"]}
    assert "no case ran for identify" in on_suite(*reader("right", stack)).words


@pytest.mark.parametrize(
    ("options", "reached"),
    [
        (["--format", "din"], "standard"),
        ([word for name in din_cases(True) for word in ("--name", name)], "core"),
        (["--name", din_cases(True)[0]], None),
        (["--shard", "1/2"], None),
    ],
)
def test_a_level_needs_all_its_cases_selected(options, reached):
    done = on_suite(*options, *reader("right"))
    assert (done.returncode, done.levels) == (0, [reached])
    assert (" not selected" in done.words) == (reached != "standard")


def test_known_failures_reach_no_level_that_asks_them():
    done = on_suite("--known-failures", "k", "--update-known-failures", *reader("trusting"))
    assert (done.returncode, done.levels) == (0, ["core"])
    assert f"0 of {len(din_cases(False))} passed, {len(din_cases(False))} known" in done.words


def test_stray_output_reaches_no_level():
    assert on_suite(*reader("talkative")).levels == [None]


def test_cases_from_a_folder_reach_no_level():
    command_line("export", "--format", "din", "out")
    done = on_suite("--cases", "out", *reader("right"))
    assert (done.returncode, done.levels, done.badge["color"]) == (0, [None], "lightgrey")
    assert "only the suite's own cases can show one" in done.words


def reached(result, level):
    (standing,) = standings(result, level, [each.case for each in result.results])
    return standing.reached


def test_a_case_that_was_not_run_has_not_passed():
    cases = [case("a"), damaged("accepted", "a", "fine"), case("b")]
    reads = adapter("honest", claim())
    assert reached(run(cases, reads), Level.STANDARD) is Level.CORE
    assert reached(run(cases, reads, stops_at_failure=True), Level.STANDARD) is None


def test_a_writer_that_breaks_only_a_should_reaches_standard():
    document = DOCUMENT | {"family": "whirl", "phase": 0, "units": []}
    data = profspec.encode(profspec.read_document(json.dumps(document).encode()))
    Path("written").write_bytes(data[:9] + b"\1" + data[10:])
    cases = [case("write", op="encode", data=None, expected=None, input={"document": document})]
    result = run(cases, adapter("honest", claim(operations=["encode"])), is_strict=True)
    assert not result.is_success
    assert reached(result, Level.STRICT) is Level.STANDARD


@pytest.mark.parametrize(("level", "count"), [("core", 1), ("standard", 2), ("strict", 3), ("", 3)])
def test_list_and_export_give_a_levels_cases_and_by_default_all(level, count):
    store(case("a"), damaged("b", "a"), case("c", rules=[a_rule("SHOULD").id]))
    option, names = ["--level", level] if level else [], ["open64/a", "open64/b", "open64/c"]
    assert re.findall(r"^\S+", cli("list", *option).stdout, re.MULTILINE) == names[:count]
    cli("export", *option, "out")
    assert [each.name for each in load_cases([Path("out")])] == names[:count]


def test_core_sends_no_invalid_input():
    store(case("a"), damaged("b", "a"))
    done = cli("run", "--level", "core", *adapter("honest"))
    assert "1 passed, 0 failed, 0 unclaimed, 1 left to --level standard" in done.words
    assert [each["op"] for each in requests()] == ["hello", "decode"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--level core --strict", "cannot go with --level core"),
        ("--level core --origin damaged", "the core level asks none"),
        ("--badge own.cases.json", "overwrite the input own.cases.json"),
        ("--badge a --json a", "would overwrite the output a"),
    ],
)
def test_mistakes_end_the_command_before_it_starts(options, words):
    store(case("a"), damaged("b", "a"))
    done = cli("run", *options.split())
    assert (done.returncode, words in done.words) == (2, True)


@pytest.mark.parametrize(("level", "status"), [("core", 0), ("standard", 1)])
def test_fuzzing_at_core_sends_only_valid_input(level, status):
    budget = ["--seed", 1, "--examples", 60, "--time", 600, "--shrink-time", 0]
    done = command_line("fuzz", "--level", level, *budget, *reader("trusting"))
    assert done.returncode == status
    assert re.search(r" valid [1-9]\d* inputs, 0 disagreements", done.words)
    assert ("invalid 0 inputs" in done.words) == (level == "core")


def test_the_version_is_the_specifications():
    index = (files("profspec.spec") / "index.md").read_text("utf-8")
    assert re.search(r"Version (\d+\.\d+)", index)[1] == SPECIFICATION
