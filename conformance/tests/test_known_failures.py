"""The known-failures file: written by the runner, edited by users, and never out of date."""

import json
from pathlib import Path

import pytest

from profspec_conformance.known import read_known, write_known
from tests.runner_kit import a_rule, adapter, case, claim, cli, damaged, store

pytestmark = pytest.mark.usefixtures("own_folder")
KNOWN = Path("known.json")
UPDATE = "--update-known-failures"


def run(behaviour, *options, claims=()):
    return cli("run", "--known-failures", KNOWN, *options, *adapter(behaviour, *claims))


def test_the_runner_writes_a_list_that_then_passes():
    store(case("good"), case("wrong", "trigger"), damaged("child", "wrong"))
    assert "--update-known-failures creates it" in run("lie").stderr
    assert "2 added, 0 removed" in run("lie", UPDATE).stderr
    assert read_known(KNOWN) == {
        "open64/child": "parent failed: its answer proves nothing until open64/wrong passes",
        "open64/wrong": f"wrong answer at $.units[0].tables.branch[0].taken [{a_rule().id}]",
    }
    done = run("lie")
    assert done.returncode == 0
    assert "1 passed, 0 failed, 0 unclaimed, 2 known to fail" in done.stdout
    assert "rules 0 passed, 1 with a failed case" in done.words


@pytest.mark.parametrize(
    ("listed", "words"),
    [
        ("good", "open64/good is listed as a known failure, but it passes"),
        ("gone", "open64/gone is listed as a known failure, but there is no such case"),
        ("other", "but the adapter does not claim it"),
    ],
)
def test_a_stale_entry_fails_the_run(listed, words):
    store(case("good"), case("other", variant="sl"))
    write_known(KNOWN, {f"open64/{listed}": "a reason"})
    done = run("honest", claims=[claim(variants=["key"])])
    assert (done.returncode, words in done.words) == (1, True)


def test_a_failure_that_is_not_listed_fails_the_run():
    store(case("good"), case("old", "trigger"), case("new", "trigger"))
    write_known(KNOWN, {"open64/old": "a reason"})
    done = run("lie")
    assert done.returncode == 1
    assert "FAILED open64/new" in done.stdout
    assert "open64/old" not in done.stdout


def test_a_run_of_nothing_but_known_failures_fails():
    store(case("wrong", "trigger"))
    done = run("lie", UPDATE)
    assert (done.returncode, "no case passed" in done.words) == (1, True)


def test_an_update_keeps_reasons_and_the_entries_of_cases_not_selected():
    store(case("a-mended"), case("a-old", "trigger"), case("a-new", "trigger"), case("b"))
    before = {"open64/a-mended": "1", "open64/a-old": "mine, é", "open64/b": "3", "gone": "4"}
    write_known(KNOWN, before)
    assert run("lie", UPDATE, "--reason", "later", "--name", "*/a-*").returncode == 0
    assert read_known(KNOWN) == {
        "open64/a-new": "later",
        "open64/a-old": "mine, é",
        "open64/b": "3",
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_reads_the_same_as_an_editor_saves_it(encoding):
    write_known(KNOWN, {"open64/a": "é"})
    KNOWN.write_bytes(("\n" + KNOWN.read_text("utf-8")).replace("\n", "\r\n\r\n").encode(encoding))
    assert read_known(KNOWN) == {"open64/a": "é"}


def listing(*entries):
    return json.dumps({"known_failures_version": 1, "failures": entries})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("open64/a\n", "known.json: line 1: not JSON"),
        ('{"report_version": 1}', "not a known-failures file"),
        (listing({"case": "a"}), "$.failures[0]: Object missing required field `reason`"),
        (listing({"case": "a", "reason": " "}), "$.failures[0].reason"),
        (listing(*[{"case": "a", "reason": "b"}] * 2), "a is listed twice"),
    ],
)
def test_a_file_with_a_mistake_is_refused_and_left_alone(text, words):
    store(case("good"))
    KNOWN.write_text(text)
    done = run("honest", UPDATE)
    assert (done.returncode, KNOWN.read_text()) == (2, text)
    assert words in done.stderr
