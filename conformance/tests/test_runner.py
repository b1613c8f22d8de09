"""The runner, against miniature adapters and cases made here."""

import gzip
import json
import lzma
import shlex
from pathlib import Path

import pytest

import profspec
from profspec import protocol
from profspec.errors import UsageError
from profspec_conformance.diagnosis.blame import suspects
from profspec_conformance.judging.judge import judge
from profspec_conformance.results import Fault, Status, tally_rules
from tests.runner_kit import (
    DOCUMENT,
    a_rule,
    adapter,
    case,
    claim,
    cli,
    command_line,
    damaged,
    list_as_known,
    outcomes,
    recorded_pids,
    requests,
    run,
    starts,
    store,
)

pytestmark = pytest.mark.usefixtures("own_folder")


@pytest.mark.parametrize("behaviour", ["honest", "error", "unsupported", "exit", "noise"])
def test_only_a_rejection_passes_a_damaged_case(behaviour):
    cases = [case("parent"), damaged("seen", "parent"), damaged("missed", "parent", "trigger")]
    statuses = [each.status for each in run(cases, adapter(behaviour)).results]
    assert statuses == [Status.PASSED, Status.PASSED, Status.FAILED]


def test_rejecting_everything_passes_nothing():
    result = run([damaged("child", "parent"), case("parent", "bad")], adapter("honest"))
    assert outcomes(result) == [Fault.REJECTED, Fault.PARENT_FAILED]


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
    assert {each.get("variant") for each in requests()} == {None, "key", "nokey"}
    assert [each.get("variant") for each in requests()].count("key") == 1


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
    assert f"== {rule.id}: 1 case rule {rule.text} (spec/{rule.page}.md)" in text
    assert "at $.units[0].tables.branch[0].taken expected 2 actual 9" in text
    assert "1 passed, 1 failed, 0 unclaimed" in text
    rerun = next(line for line in first.stdout.splitlines() if line.startswith("  rerun"))
    second = cli(*shlex.split(rerun)[2:3], *shlex.split(rerun)[5:])
    assert "0 passed, 1 failed" in second.stdout
    assert rerun in second.stdout


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (adapter("honest"), 0, "2 passed, 0 failed, 0 unclaimed, 1 left to --strict"),
        (["--", *adapter("honest")], 0, "2 passed"),
        (["--name", "*/parent", *adapter("honest")], 0, "1 passed, 0 failed"),
        (["--origin", "damaged", "--area", "open64", *adapter("honest")], 0, "2 passed"),
        (adapter("honest", claim(variants=["sl"])), 1, "nothing was checked"),
        (["--name", "open64/parnet"], 2, "did you mean open64/parent"),
        (["--name", "*/parent", "--origin", "damaged"], 2, "no case matches"),
        (["--name", "open64/advice"], 2, "only SHOULD"),
        (["--shard", "0/2"], 2, "I from 1 to N"),
        (["--shard", "3/2"], 2, "I from 1 to N"),
        (["--html", "missing/report.html"], 2, "there is no folder missing"),
        (["--json", "a", "--html", "./a"], 2, "would overwrite the output a"),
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


def first_suspects(cases, behaviour):
    return [rules[0] for rules in suspects(run(cases, adapter(behaviour)).results).values()]


BROAD = ["O64-HEADER", "O64-FAMILY", "O64-PU-ORDER"]


def test_a_wrong_value_is_blamed_on_the_rule_of_its_key():
    assert first_suspects([case("broad", "trigger", rules=BROAD)], "lie") == ["O64-BRANCH"]


@pytest.mark.parametrize("behaviour", ["lie", "error", "reject"])
def test_a_case_about_one_rule_says_more_than_its_symptom(behaviour):
    aimed = case("aimed", "trigger", rules=["O64-INT64"])
    assert first_suspects([aimed], behaviour) == ["O64-INT64"]


def test_a_case_about_several_rules_follows_the_other_failures():
    broad = case("broad", "trigger", rules=BROAD)
    assert first_suspects([broad], "error") == ["O64-HEADER"]
    aimed = [case(f"aimed-{n}", "trigger.", rules=["O64-FAMILY"]) for n in range(2)]
    apart = case("apart", "trigger..", rules=["O64-INT64"])
    assert first_suspects([broad, *aimed, apart], "error") == ["O64-FAMILY"] * 3 + ["O64-INT64"]


def test_a_rejection_is_blamed_on_the_rule_that_it_names_or_that_the_input_breaks():
    valid = case("valid", "trigger", rules=BROAD)
    assert first_suspects([valid], "name-rule") == ["O64-HEADER-SIZE"]
    invalid = damaged("invalid", "valid", "trigger", rejected="O64-MAGIC", rules=["O64-MAGIC"])
    assert first_suspects([case("valid"), invalid], "lie") == ["O64-MAGIC"]


def test_the_largest_group_is_shown_first():
    store(
        case("valid"),
        *(
            damaged(f"d{n}", "valid", "trigger", rejected=rule, rules=[rule])
            for n, rule in enumerate(["O64-VERSION", "O64-MAGIC", "O64-MAGIC"])
        ),
    )
    assert cli("run", *adapter("lie")).stdout.startswith("== O64-MAGIC: 2 cases")


def test_a_message_loses_its_line_end():
    (invalid,) = store(case("invalid", expected=None, rejected=a_rule().id))
    failure = judge(invalid, (), protocol.Error(id=1, message="no memory\r\n"))
    assert failure.message == "no memory; an error is not a rejection"
    (valid,) = store(case("valid"))
    assert judge(valid, (), protocol.Rejected(id=1, message="short\n")).message == "short"


def test_the_summary_shows_only_the_claims_that_the_cases_need():
    store(case("one"))
    command = adapter("honest", claim(), claim(format="din"), claim(format="xdin"))
    done = cli("run", "--json", "report.json", *command)
    assert "claim open64: decode no level" in done.words
    assert "claim and 2 for which no case ran" in done.words
    assert "xdin" in Path("report.json").read_text()
    assert "claim xdin: decode" in cli("run", "--verbose", *command).words
    assert "claim din: decode" in cli("run", *adapter("honest", claim(format="din"))).words


@pytest.mark.parametrize("verb", ["run", "fuzz", "list", "export", "compare"])
def test_help_gives_flags_no_value_and_cuts_nothing_short(verb, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    text = command_line(verb, "--help").stdout
    assert "--help" in text
    assert "bool" not in text.lower()
    assert "…" not in text


def test_strict_wants_a_rule_that_the_input_breaks():
    cases = [
        case("parent"),
        damaged("no-rule", "parent"),
        damaged("the-rule", "parent", "trigger", rejected="O64-HEADER-SIZE"),
        damaged("also-broken", "parent", "trigger", rejected="O64-MAGIC"),
        damaged("not-broken", "parent", "trigger" * 9, rejected="O64-MAGIC"),
    ]
    assert run(cases, adapter("name-rule")).is_success
    wrong, passed = Fault.WRONG_RULE, Status.PASSED
    strict = run(cases, adapter("name-rule"), is_strict=True)
    assert outcomes(strict) == [passed, wrong, passed, passed, wrong]


def test_strict_runs_should_cases():
    store(case("must"), case("should", "trigger", rules=[a_rule("SHOULD").id]))
    assert cli("run", *adapter("lie")).returncode == 0
    done = cli("run", "--strict", *adapter("lie"))
    assert done.returncode == 1
    assert "--strict --name open64/should" in done.stdout


def test_strict_holds_a_writer_to_its_should_rules():
    document = DOCUMENT | {"family": "whirl", "phase": 0, "units": []}
    data = profspec.encode(profspec.read_document(json.dumps(document).encode()))
    Path("written").write_bytes(data[:9] + b"\1" + data[10:])
    cases = [case("write", op="encode", data=None, expected=None, input={"document": document})]
    writer = adapter("honest", claim(operations=["encode"]))
    assert run(cases, writer).is_success
    failure = run(cases, writer, is_strict=True).results[0].failure
    assert [finding.rule for finding in failure.findings] == ["O64-WRITE-ZERO"]
    assert [line[:8] for line, is_at_fault in failure.excerpt if is_at_fault] == ["00000005"]


def test_fail_fast_stops_at_the_first_failure_that_is_not_known():
    store(case("known", "trigger"), case("good"), case("new", "trigger"), case("unasked"))
    list_as_known({"open64/known": "why"})
    done = cli("run", "-x", "--known-failures", "known.json", "--json", "-", *adapter("lie"))
    statuses = [each["status"] for each in json.loads(done.stdout)["cases"]]
    assert statuses == [Status.KNOWN, Status.PASSED, Status.FAILED, Status.NOT_RUN]


def test_parallel_adapters_work_at_the_same_time():
    store(case("a", "trigger"), case("b", "trigger"), *(damaged(n, "a") for n in range(20)))
    done = cli("run", "--jobs", "2", *adapter("company"))
    assert "22 passed, 0 failed" in done.stdout
    assert len(set(recorded_pids())) == starts() == 2


def test_parallel_results_are_those_of_one_adapter():
    families = [
        [
            case(n, "trigger" if n % 3 else ""),
            damaged(f"{n}-cut", n),
            damaged(f"{n}-kept", n, "fine"),
        ]
        for n in range(6)
    ]
    store(*(each for family in families for each in family))
    alone = cli("run", "--verbose", *adapter("lie")).stdout
    assert "4 passed, 14 failed" in alone
    assert cli("run", "--verbose", "--jobs", "3", *adapter("lie")).stdout == alone


def test_shards_share_out_the_claimed_cases_and_keep_parents_with_children():
    cases = store(
        *(case(n, variant="sl" if n % 3 else "key") for n in range(18)),
        *(damaged(f"child-{n}", 0) for n in range(2)),
    )
    shares = []
    for index in (1, 2, 3):
        arguments = ["--shard", f"{index}/3", "--json", "-"]
        done = cli("run", *arguments, *adapter("honest", claim(variants=["key"])))
        assert done.returncode == 0
        shares.append(json.loads(done.stdout))
    names = [each["name"] for share in shares for each in share["cases"]]
    assert sorted(names) == sorted(each.name for each in cases)
    assert sorted(share["counts"]["passed"] for share in shares) == [2, 3, 3]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"data": {"hex": "zz"}}, "hex 'zz' is malformed"),
        ({"data": {"file": "missing"}}, "missing: cannot read"),
        ({"expected": DOCUMENT | {"units": [{"name": 1}]}}, "expected answer is malformed"),
    ],
)
def test_a_mistake_in_a_users_case_is_not_charged_to_the_adapter(changes, words):
    store(case("own", **changes))
    done = cli("run", *adapter("honest"))
    assert (done.returncode, words in done.stderr) == (2, True)
