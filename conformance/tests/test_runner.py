"""The runner, against miniature adapters and cases made here."""

import gzip
import json
import lzma
import runpy
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

import profspec
from profspec.errors import UsageError
from profspec.rules import all_rules
from profspec_conformance.blame import likely_rules
from profspec_conformance.results import Fault, Status, tally_rules
from profspec_conformance.runner import run_cases
from profspec_conformance.session import Session
from profspec_conformance.suite import load_cases

MINIATURE = str(Path(__file__).with_name("miniature.py"))
DOCUMENT = runpy.run_path(MINIATURE)["DOCUMENT"]


def a_rule(level="MUST", part=None):
    return next(r for r in all_rules().values() if (r.level, r.part) == (level, part))


def case(name, text="fine", **changes):
    return {
        "name": f"open64/{name}",
        "about": f"about {name}",
        "origin": "constructed",
        "rules": [a_rule().id],
        "op": "decode",
        "format": "open64",
        "variant": "key",
        "data": {"text": text},
        "expected": DOCUMENT,
    } | changes


def damaged(name, parent, text="bad", **changes):
    fields = {"origin": "damaged", "expected": None, "rejected": a_rule().id}
    return case(name, text, parent=f"open64/{parent}", **fields | changes)


def claim(**changes):
    return {"format": "open64", "operations": ["decode"]} | changes


def adapter(behaviour, *claims):
    return [sys.executable, "-S", MINIATURE, behaviour, *([json.dumps(claims)] if claims else [])]


def store(*cases):
    Path("own.cases.json").write_text(json.dumps({"manifest_version": 1, "cases": cases}))
    return load_cases([Path()])


def run(cases, command, timeout=20):
    with Session(command, timeout, 30) as session:
        return run_cases(store(*cases), session)


def outcomes(result):
    return [each.failure.fault if each.failure else each.status for each in result.results]


def requests():
    return [json.loads(line) for line in Path("requests.jsonl").read_text().splitlines()]


def cli(verb, *arguments):
    command = [sys.executable, "-m", "profspec_conformance", verb, "--cases", ".", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("behaviour", "fault", "words", "starts"),
    [
        ("lie", Fault.WRONG_ANSWER, "", 1),
        ("round", Fault.WRONG_ANSWER, "", 1),
        ("reject", Fault.REJECTED, "no", 1),
        ("unsupported", Fault.UNSUPPORTED, "claims", 1),
        ("error", Fault.ERROR, "out of memory", 1),
        ("exit", Fault.CRASH, "status 1", 2),
        ("killed", Fault.CRASH, "signal 9", 2),
        ("leave-child", Fault.CRASH, "status 0", 2),
        ("hang", Fault.TIMEOUT, "flush", 2),
        ("no-line-end", Fault.TIMEOUT, "no line end", 2),
        ("flood-stderr", Fault.TIMEOUT, "no reply", 2),
        ("flood", Fault.VIOLATION, "MiB", 2),
        ("noise", Fault.VIOLATION, "debug: reading", 2),
        ("noise-after", Fault.VIOLATION, "done", 2),
        ("not-utf8", Fault.VIOLATION, "printed", 2),
        ("deep", Fault.VIOLATION, "printed", 2),
        ("wrong-id", Fault.VIOLATION, "id 99", 2),
        ("no-value", Fault.VIOLATION, "`value`", 2),
    ],
)
def test_misbehaviour_fails_its_own_case_alone(behaviour, fault, words, starts, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    cases = [case("before"), case("it", "trigger"), case("after")]
    result = run(cases, adapter(behaviour), timeout=1 if fault is Fault.TIMEOUT else 20)
    assert outcomes(result) == [Status.PASSED, fault, Status.PASSED]
    assert words in result.results[1].failure.message
    assert [each["op"] for each in requests()].count("hello") == starts
    assert not result.is_success


@pytest.mark.parametrize("behaviour", ["honest", "error", "unsupported", "exit", "noise"])
def test_only_a_rejection_passes_a_damaged_case(behaviour):
    cases = [case("parent"), damaged("seen", "parent"), damaged("missed", "parent", "trigger")]
    statuses = [each.status for each in run(cases, adapter(behaviour)).results]
    assert statuses == [Status.PASSED, Status.PASSED, Status.FAILED]


def test_rejecting_everything_passes_nothing():
    result = run([damaged("child", "parent"), case("parent", "bad")], adapter("honest"))
    assert outcomes(result) == [Fault.REJECTED, Fault.PARENT_FAILED]


def test_output_after_the_last_reply_fails_the_run():
    result = run([case("one")], adapter("farewell"))
    assert not result.is_success
    assert "goodbye" in (result.closing_failure or result.results[0].failure).message


def test_children_of_the_adapter_are_ended():
    run([case("it", "trigger")], adapter("leave-child"))
    command = ["ps", "-o", "stat=", "-p", Path("child.pid").read_text()]
    for _ in range(100):
        if subprocess.run(command, capture_output=True, check=False).stdout.strip()[:1] in b"Z":
            return
        time.sleep(0.05)
    pytest.fail("the child is still running")


def test_requests_give_nothing_away():
    identity = {"format": "open64", "variant": "key"}
    cases = [case("a", op="identify", expected=identity), case("b", input={"options": {"n": 1}})]
    assert run(cases, adapter("honest")).is_success
    assert requests() == [
        {"id": 0, "op": "hello", "protocol": 1},
        {"id": 1, "op": "identify", "input": {"data": "ZmluZQ=="}},
        {"id": 2, "op": "decode", **identity, "input": {"data": "ZmluZQ==", "options": {"n": 1}}},
    ]


def test_claims_decide_what_is_asked_and_counted():
    branch_rule = a_rule(part="branch").id
    cases = [
        case("lie-in-unclaimed-part", "trigger", rules=[a_rule().id, branch_rule]),
        case("other-variant", variant="sl"),
        damaged("child-of-unclaimed", "other-variant"),
        case("needs-part", parts=["branch"]),
        case("only-about-part", rules=[branch_rule]),
        case("other-op", op="identify"),
        case("second-claim", "trigger", variant="nokey"),
    ]
    claims = claim(variants=["key"], parts=["invoke"]), claim(variants=["nokey"])
    result = run(cases, adapter("lie", *claims))
    assert outcomes(result) == [Status.PASSED, *[Status.UNCLAIMED] * 5, Fault.WRONG_ANSWER]
    assert tally_rules(result.results)[branch_rule] == {Status.UNCLAIMED: 2}
    assert len(requests()) == 3


@pytest.mark.parametrize(
    ("typo", "words"),
    [
        ({"format": "open46"}, "did you mean open64"),
        ({"operations": ["decod"]}, "did you mean decode"),
        ({"variants": ["kye"]}, "did you mean key"),
        ({"parts": ["branches"]}, "did you mean branch"),
        ({"part": ["branch"]}, "unknown field `part`"),
    ],
)
def test_a_typo_in_a_claim_is_pointed_out(typo, words):
    with pytest.raises(UsageError, match=words):
        run([case("one")], adapter("honest", claim(**typo)))


def test_a_writer_is_judged_by_what_its_bytes_mean():
    def written(count):
        source = {"format": "open64", "units": [{"name": "f", "tables": {"invoke": [count]}}]}
        return profspec.encode(profspec.read_document(json.dumps(source).encode()))

    unit = {"name": "f", "checksum": 1, "size": 0, "address": "0x0"}
    units = [unit | {"tables": {"invoke": [{"invoke": 5}]}}]
    document = DOCUMENT | {"family": "whirl", "phase": 0, "units": units}
    cases = [case("write", op="encode", data=None, expected=None, input={"document": document})]
    for data, outcome in [
        (written({"invoke": 5}), Status.PASSED),
        (written({"invoke": 6}), Fault.WRONG_ANSWER),
        (written({"invoke": 5})[:-9], Fault.INVALID_OUTPUT),
    ]:
        Path("written").write_bytes(data)
        assert outcomes(run(cases, adapter("honest", claim(operations=["encode"])))) == [outcome]


def test_files_are_read_lazily_decompressed_and_patched():
    patches = [{"at": 0, "hex": "58"}, {"at": 1, "hex": "5959", "replaces": 1}]
    parent, child = store(
        case("parent", data={"file": "data.xz"}, expected={"units": {"$file": "units.json.gz"}}),
        damaged("child", "parent", data=None, change={"patches": patches, "cut_at": 5}),
    )
    Path("data.xz").write_bytes(lzma.compress(b"abcdef"))
    Path("units.json.gz").write_bytes(gzip.compress(b"[1]"))
    assert (parent.data(), parent.expected()) == (b"abcdef", {"units": [1]})
    assert child.data() == b"XYYcd"


def test_a_failure_is_explained_and_its_command_reruns_it():
    rule = a_rule(part="branch")
    rules = [a_rule(part="loop").id, a_rule().id, rule.id]
    store(case("good"), case("it's [odd]", "trigger", rules=rules))
    first = cli("run", *adapter("lie", claim()))
    assert first.returncode == 1
    text = " ".join(first.stdout.split())
    assert f"(constructed) rule {rule.id} (spec/{rule.page}.md): {rule.text}" in text
    assert "at $.units[0].tables.branch[0].taken expected 2 actual 9" in text
    assert "1 passed, 1 failed, 0 unclaimed" in text
    rerun = next(line for line in first.stdout.splitlines() if line.startswith("  rerun"))
    second = cli(*shlex.split(rerun)[2:3], *shlex.split(rerun)[5:])
    assert "0 passed, 1 failed" in second.stdout
    assert rerun in second.stdout


def test_an_adapters_text_stays_text():
    store(case("it", "trigger"))
    output = cli("run", *adapter("reject")).stdout
    assert "[2Jno" in output
    assert "\x1b" not in output
    assert "PASSED" not in output.splitlines()
    assert "last words" in cli("run", *adapter("exit")).stdout


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (adapter("honest"), 0, "2 passed, 0 failed, 0 unclaimed, 1 not run"),
        (["--", *adapter("honest")], 0, "2 passed"),
        (["--name", "*/parent", *adapter("honest")], 0, "1 passed, 0 failed"),
        (["--origin", "damaged", "--area", "open64", *adapter("honest")], 0, "2 passed"),
        (adapter("honest", claim(variants=["sl"])), 1, "nothing was checked"),
        (["--name", "open64/parnet"], 2, "did you mean open64/parent"),
        (["--name", "*/parent", "--origin", "damaged"], 2, "no case matches"),
        (["--name", "open64/advice"], 2, "only SHOULD"),
        (["./missing"], 2, "cannot start './missing'"),
        ([sys.executable, "-c", "raise SystemExit('broken')"], 2, "broken"),
        ([sys.executable, "-c", "print('banner')"], 2, "send logs to standard error"),
    ],
)
def test_exit_status(arguments, status, words):
    store(case("parent"), damaged("child", "parent"), case("advice", rules=[a_rule("SHOULD").id]))
    done = cli("run", *arguments)
    assert done.returncode == status
    assert words in (done.stderr if status == 2 else done.stdout)


def test_list():
    rule = a_rule(part="branch")
    store(case("one"), case("two", rules=[rule.id, a_rule().id]))
    assert [line.split()[0] for line in cli("list").stdout.splitlines()] == [
        "open64/one",
        "open64/two",
    ]
    lines = cli("list", "--rules", "--rule", rule.id.lower()).stdout.splitlines()
    assert lines == [f"{rule.id} (MUST): {rule.text}", "  open64/two"]


def test_the_rule_common_to_the_failures_is_quoted_first():
    everywhere, common = [r.id for r in all_rules().values() if r.level == "MUST" and not r.part][
        :2
    ]
    branch, loop = a_rule(part="branch").id, a_rule(part="loop").id
    rules = [loop, everywhere, branch, common]
    cases = [case("good", rules=rules[:3]), case("a", "trigger", rules=rules)]
    results = run([*cases, case("b", "trigger", rules=rules)], adapter("lie")).results
    ranked = likely_rules(results[1], tally_rules(results))
    assert [rule.id for rule in ranked] == [common, branch, everywhere, loop]
