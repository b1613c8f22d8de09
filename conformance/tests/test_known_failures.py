"""The known-failures file: written by the runner, edited by users, and never out of date."""

import json
import subprocess
from pathlib import Path

import pytest

from profspec_conformance.judging.known import read_known
from tests.runner_kit import (
    PROGRAM,
    a_rule,
    adapter,
    case,
    claim,
    cli,
    damaged,
    list_as_known,
    store,
)

pytestmark = pytest.mark.usefixtures("own_folder")
KNOWN = Path("known.json")
UPDATE = "--update-known-failures"


def run(behaviour, *options, claims=()):
    return cli("run", "--known-failures", KNOWN, *options, *adapter(behaviour, *claims))


def reasons():
    return {name: entry.reason for name, entry in read_known(KNOWN).items()}


def faults():
    return {name: entry.fault for name, entry in read_known(KNOWN).items()}


def test_the_runner_writes_a_list_that_then_passes():
    store(case("good"), case("wrong", "trigger"), damaged("child", "wrong"))
    assert "--update-known-failures creates it" in run("lie").stderr
    assert "2 added, 0 removed" in run("lie", UPDATE).stderr
    assert reasons() == {
        "open64/child": "parent failed: its answer proves nothing until open64/wrong passes",
        "open64/wrong": f"wrong answer at $.units[0].tables.branch[0].taken [{a_rule().id}]",
    }
    done = run("lie")
    assert done.returncode == 0
    assert "1 passed, 0 failed, 0 unclaimed, 2 known to fail" in done.stdout
    assert "rules 0 passed, 1 with a known failure" in done.words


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
    list_as_known({f"open64/{listed}": "a reason"})
    done = run("honest", claims=[claim(variants=["key"])])
    assert (done.returncode, words in done.words) == (1, True)


def test_a_failure_that_is_not_listed_fails_the_run():
    store(case("good"), case("old", "trigger"), case("new", "trigger"))
    list_as_known({"open64/old": "a reason"})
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
    before = {"open64/a-mended": "1", "open64/a-old": "mine, é", "open64/b": "3"}
    list_as_known(before)
    assert run("lie", UPDATE, "--reason", "later", "--name", "*/a-*").returncode == 0
    assert reasons() == {
        "open64/a-new": "later",
        "open64/a-old": "mine, é",
        "open64/b": "3",
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_reads_the_same_as_an_editor_saves_it(encoding):
    list_as_known({"open64/a": "é"})
    KNOWN.write_bytes(("\n" + KNOWN.read_text("utf-8")).replace("\n", "\r\n\r\n").encode(encoding))
    assert reasons() == {"open64/a": "é"}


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


@pytest.mark.parametrize(
    ("before", "after", "change"),
    [
        ("lie", "exit", "wrong answer to crash"),
        ("lie", "reject", "wrong answer to rejected valid input"),
        ("exit", "error", "crash to error"),
    ],
)
def test_another_kind_of_failure_fails_the_run_in_every_report(before, after, change):
    store(case("good"), case("it", "trigger"))
    run(before, UPDATE, "--reason", "mine")
    forms = ["json", "junit", "markdown", "html"]
    done = run(after, *(word for form in forms for word in (f"--{form}", form)))
    assert (done.returncode, "1 passed, 1 failed" in done.words) == (1, True)
    for text in (done.words, *(Path(form).read_text("utf-8") for form in forms)):
        assert f"its fault changed from {change}" in text
    assert "0 added, 0 removed, 1 changed" in run(after, UPDATE).stderr
    assert (run(after).returncode, reasons()) == (0, {"open64/it": "mine"})


def test_the_runners_own_reason_follows_the_fault():
    store(case("good"), case("it", "trigger"))
    run("lie", UPDATE)
    run("exit", UPDATE)
    assert reasons()["open64/it"].startswith("crash: it exited with status 1")


def test_carried_state_stays_known():
    store(case("good"), case("it", "trigger"))
    run("state", UPDATE)
    assert (faults(), run("state").returncode) == ({"open64/it": "carried state"}, 0)


def test_version_1_is_migrated_by_an_update():
    store(case("good"), case("a", "trigger"), case("b", "trigger"))
    KNOWN.write_text(listing(*({"case": f"open64/{x}", "reason": "error: mine"} for x in "ab")))
    done = run("lie")
    assert (done.returncode, "does not say how 2 cases should fail" in done.stderr) == (0, True)
    run("lie", UPDATE, "--name", "*/a")
    assert json.loads(KNOWN.read_bytes())["known_failures_version"] == 2
    assert faults() == {"open64/a": "wrong answer", "open64/b": None}
    assert set(reasons().values()) == {"error: mine"}


def test_a_reason_that_version_1_wrote_tells_the_fault():
    store(case("good"), case("it", "trigger"))
    KNOWN.write_text(listing({"case": "open64/it", "reason": "wrong answer at $.a [O64-BRANCH]"}))
    assert [run(behaviour).returncode for behaviour in ("lie", "exit")] == [0, 1]


@pytest.mark.parametrize("option", [UPDATE, "--prune-known-failures"])
def test_an_update_that_checked_nothing_changes_nothing(option):
    store(case("it"))
    nothing = [claim(variants=["sl"])]
    assert (run("honest", option, claims=nothing).returncode, KNOWN.exists()) == (1, False)
    KNOWN.write_text(text := listing(*({"case": x, "reason": "r"} for x in ("open64/it", "gone"))))
    assert (run("honest", option, claims=nothing).returncode, KNOWN.read_text()) == (1, text)


def test_only_pruning_drops_the_entry_of_a_case_that_was_not_checked():
    store(case("good"), case("unclaimed", variant="sl"), case("unselected", op="identify"))
    list_as_known(before := {"open64/unclaimed": "1", "open64/unselected": "2", "gone": "3"})
    options, claims = ["--op", "decode"], [claim(variants=["key"])]
    assert (run("honest", UPDATE, *options, claims=claims).returncode, reasons()) == (1, before)
    assert run("honest", "--prune-known-failures", *options, claims=claims).returncode == 0
    assert reasons() == {"open64/unselected": "2"}


def test_shards_that_update_at_once_lose_nothing():
    # Neither adapter answers until both are running, so both runs have read the old list.
    store(*(case(n, "trigger", expected={"format": "other"}) for n in range(2)))
    options = ["run", "--cases", ".", "--known-failures", KNOWN, UPDATE]
    shards = [
        subprocess.Popen([*PROGRAM, *options, "--shard", f"{n}/2", *adapter("company")])
        for n in (1, 2)
    ]
    assert [shard.wait() for shard in shards] == [1, 1]
    assert faults() == {"open64/0": "wrong answer", "open64/1": "wrong answer"}
