"""Fuzzing finds planted faults, shrinks them, saves them, and charges no honest adapter."""

import re
import shlex
import sys
from pathlib import Path

import pytest

import profspec
from profspec import registry
from profspec.documents import to_json, to_text
from profspec.errors import InvalidInputError
from profspec.protocol import Claim
from profspec.schema.spans import Span
from profspec_conformance.fuzz.changed_bytes import Fields
from profspec_conformance.fuzz.dice import Dice
from profspec_conformance.fuzz.oracle import binding_case, case_for
from profspec_conformance.fuzz.parents import Draft
from profspec_conformance.fuzz.search import Search
from profspec_conformance.fuzz.sources import Pool
from profspec_conformance.fuzz.targets import find_targets
from profspec_conformance.suite.cases import load_cases
from profspec_conformance.suite.levels import Level
from tests.runner_kit import adapter, claim, command_line, requests

pytestmark = pytest.mark.usefixtures("own_folder")
PLANTED = [sys.executable, str(Path(__file__).with_name("planted.py"))]
TEMPLATE = [sys.executable, "-S", str(Path(__file__).parents[1] / "adapters" / "template.py")]


def fuzz(*arguments, seed=1):
    # Counts end these runs, and never the clock, so that a slow machine finds the same.
    return command_line("fuzz", "--seed", seed, "--time", 600, "--shrink-time", 600, *arguments)


def saved():
    return load_cases([Path("fuzz-cases")])


@pytest.mark.slow
def test_lost_low_bits_shrink_to_one_unit_with_one_record():
    done = fuzz("--fail-fast", *PLANTED, "low-bits")
    assert done.returncode == 1
    assert "equal as doubles" in done.stdout
    (case,) = saved()
    (unit,) = case.expected()["units"]
    assert sum(map(len, unit["tables"].values())) == 1
    assert case.stored.origin == "fuzzed"
    assert "The expected answer is that of the reference" in case.stored.about

    rerun = next(line for line in done.stdout.splitlines() if line.startswith("  rerun"))
    assert "0 passed, 1 failed" in command_line(*shlex.split(rerun)[2:]).stdout
    assert command_line("run", "--cases", "fuzz-cases").returncode == 0
    assert [path.name for path in Path().iterdir()] == ["fuzz-cases"]


@pytest.mark.slow
def test_a_fifo_cache_shrinks_to_a_handful_of_accesses():
    done = fuzz("--fail-fast", *PLANTED, "fifo")
    (case,) = saved()
    assert 3 <= len(case.data().splitlines()) <= 12
    assert "  diagnosis " in done.stdout
    assert (
        "0 passed, 1 failed"
        in command_line("run", "--cases", "fuzz-cases", *PLANTED, "fifo").stdout
    )


def test_each_distinct_disagreement_is_saved_once():
    done = fuzz("--examples", 100, *PLANTED, "two-faults")
    assert "2 distinct disagreements" in done.words
    invalid, wrong = sorted(
        (case for case in saved() if not case.name.endswith("-parent")),
        key=lambda case: not case.stored.rejected,
    )
    assert [record["kind"] for record in wrong.expected()["records"]] == ["S"]
    assert invalid.stored.rejected == "CG-DINERO-SYNTAX"
    assert invalid.parent.expected() == to_json(profspec.decode(invalid.parent.data(), "din"))
    assert "stderr cannot parse" in done.words


@pytest.mark.slow
def test_a_writer_is_fuzzed():
    assert "invalid output" in fuzz("--fail-fast", *PLANTED, "short-writer").stdout
    (case,) = saved()
    assert len(case.input()["document"]["units"]) == 2


@pytest.mark.parametrize(
    ("fault", "rule"), [("size-wraps", "CG-TRACE-SIZE"), ("one-field-unchecked", "O64-FREQ-TYPE")]
)
def test_a_missing_check_in_one_place_is_found(fault, rule):
    assert fuzz("--fail-fast", "--examples", 3000, *PLANTED, fault).returncode == 1
    assert [case.stored.rejected for case in saved()] == [None, rule]


def test_each_variant_gets_an_input_before_any_gets_many():
    fuzz("--examples", 16, "--shrink-time", 0, *adapter("honest", claim()))
    assert {each["variant"] for each in requests() if each["id"]} == set(
        registry.find_format("open64").variants
    )


def test_a_partial_adapter_is_not_charged_with_the_parts_that_it_leaves_out():
    done = fuzz("--examples", 600, *TEMPLATE)
    assert done.returncode == 0
    assert re.search(r"moved values \(\d+\), changed bytes \(\d+\), damaged files", done.words)
    assert not Path("fuzz-cases").exists()


@pytest.mark.parametrize(
    ("parts", "is_charged"), [(["loop"], True), (["call"], False), (None, True)]
)
def test_a_rule_with_no_part_binds_only_where_the_damage_is_claimed(parts, is_charged):
    source = b'{"format": "open64", "units": [{"name": "f", "tables": {"loop": [{"zero": 7}]}}]}'
    valid = profspec.encode(profspec.read_document(source))
    exactly_seven = bytes.fromhex("01000000 0000e040")
    broken = valid.replace(exactly_seven, b"\x09" + exactly_seven[1:])
    claims = [Claim(format="open64", operations=["decode"], variants=["key"], parts=parts)]
    [[target]] = find_targets(claims, load_cases())
    draft = Draft(broken, original=valid, has_only_claimed_parts=True)
    case = case_for(target, draft)
    assert case.stored.rejected == "O64-FREQ-TYPE"
    assert (binding_case(target, draft, case) is not None) == is_charged


@pytest.mark.slow
def test_the_reference_agrees_with_itself_on_every_target(monkeypatch):
    # One input from each source of each target. A real search puts the slow ones off.
    most_variants = max(len(each.variants) for each in registry.formats().values())

    def new_pairs(search, turn):
        targets = [group[turn] for group in search.coverage.groups if turn < len(group)]
        return [(t, source, 1) for t in targets for source in search.coverage.pool_of(t).sources]

    monkeypatch.setattr(Search, "_round", new_pairs)
    monkeypatch.setattr("profspec_conformance.fuzz.search.count", lambda: range(most_variants))
    done = fuzz("--strict")
    assert done.returncode == 0, done.stdout
    assert "the reference failed" not in done.words
    # These have no signature, so there is nothing to ask of an identifier.
    unsigned = ["ghc-cost-centre", "ghc-stack", "ghc-header", "hotspot-mdo"]
    titles = ", ".join(f"{name} identify" for name in unsigned)
    assert done.words.partition("unchecked ")[2].startswith(
        f"{titles}: no input can be made PASSED IN PART"
    )


def test_a_small_budget_is_spread_over_every_operation():
    done = fuzz("--examples", 12, "--format", "*din", "--op", "??code")
    counts = [re.findall(r"\((\d+)\)", each) for each in done.words.split(" inputs ")[1:]]
    assert (len(counts), sum(int(n) for each in counts for n in each)) == (4, 12)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "PASSED")


def test_an_operation_with_no_input_is_not_passed():
    done = fuzz("--examples", 1, "--format", "din", "--op", "??code")
    assert done.returncode == 1
    assert "unchecked din encode: not reached INCOMPLETE: 1 of 2 operations" in done.words
    assert "PASSED" not in done.stdout


def test_a_variant_with_no_input_is_not_passed():
    done = fuzz("--examples", 1, "--format", "open64", "--op", "encode", "--variant", "*key")
    assert done.returncode == 1
    assert "unchecked open64 encode: not reached in the variants nokey INCOMPLETE" in done.words


def test_a_seed_decides_the_inputs():
    def inputs(seed):
        log = Path("requests.jsonl")
        log.unlink(missing_ok=True)
        options = ["--examples", 8, "--shrink-time", 0]
        fuzz(*options, *adapter("honest", claim(format="din")), seed=seed)
        return log.read_text()

    assert inputs(5) == inputs(5) != inputs(6)


def test_the_time_budget_ends_a_search_that_finds_nothing():
    done = command_line("fuzz", "--time", 0.3, *TEMPLATE)
    assert "saved" not in done.stdout
    assert re.search(r"--seed (\d+)", done.stderr)[1] == re.search(r"seed +(\d+)", done.stdout)[1]


def test_a_selection_that_the_adapter_does_not_claim_is_refused():
    done = fuzz("--op", "encode", *TEMPLATE)
    assert (done.returncode, "claims nothing" in done.stderr) == (2, True)


def test_a_crash_is_shrunk():
    script = 'test "$(wc -l <"$0")" -lt 3 || kill -KILL $$; exit 65'
    done = fuzz("--examples", 8, "--one-shot", "din", "sh", "-c", script, "{file}")
    assert "died of signal 9" in done.words
    shrunk = [case for case in saved() if not case.name.endswith("-parent")]
    assert {len(case.data().splitlines()) for case in shrunk} == {1, 3}


@pytest.mark.parametrize(
    ("parts", "has_documents"), [([], False), (["compression", "inline"], True)]
)
def test_a_dialect_that_is_not_claimed_is_not_generated(parts, has_documents):
    claims = [Claim(format="ghc-ipe", operations=["decode", "encode"], parts=parts)]
    for [target, *_] in find_targets(claims, load_cases()):
        assert ("documents" in {source.kind for source in Pool(target, 0).sources}) == has_documents


def target_of(title, variant=None):
    format, op = title.split()
    [targets] = find_targets([Claim(format=format, operations=[op])], load_cases())
    return next(each for each in targets if variant in (None, each.variant))


def binding(target, draft):
    case = case_for(target, draft)
    return case and binding_case(target, draft, case)


@pytest.mark.parametrize(
    ("title", "settled", "left_open"),
    [
        (
            "cachegrind-out decode",
            Draft(b"cmd: a\nevents: A\nfl=a\nfn=f\n1 2\nsummary: 2\n"),
            Draft(b"cmd: a\nevents: A\nfl=a \nfn=f\n1 2\nsummary: 2\n"),
        ),
        (
            "ghc-object z-encode",
            Draft(given={"names": ["(#,#)"]}),
            Draft(given={"names": ["(##)"]}),
        ),
        (
            "ghc-header emit-header",
            Draft(given={"info": "0x10", "ccs": "0xffffffff", "steps": []}),
            Draft(given={"info": "0x10", "ccs": "0x100000000", "steps": []}),
        ),
        (
            "hotspot-mdo accessors",
            Draft(given={"cells": [], "names": {"0x8": "[[La/B;"}}),
            Draft(given={"cells": [], "names": {"0x8": "[[a/B;"}}),
        ),
    ],
)
def test_what_the_specification_leaves_open_binds_no_adapter(title, settled, left_open):
    target = target_of(title, "i386" if title.startswith("ghc") else None)
    assert binding(target, settled) is not None
    assert binding(target, left_open) is None


def test_a_writer_need_not_share_the_limits_of_the_reference():
    target = target_of("hotspot-mdo encode", "jdk17")
    document = next(x.input()["document"] for x in target.samples if not x.stored.rejected)
    huge = document | {"free_slots": 2**21}
    with pytest.raises(InvalidInputError, match="HS-WRITE-RANGE"):
        profspec.encode(profspec.read_document(to_text(huge)))
    assert case_for(target, Draft(given={"document": huge})) is None

    too_many = document | {"trap_history": {"loop_limit_check": 1, "250": 1}}
    assert case_for(target, Draft(given={"document": too_many})).stored.rejected == "HS-WRITE-RANGE"


def test_a_writer_derives_only_what_some_case_has_it_derive():
    target = target_of("open64 encode", "key")
    source = b'{"format": "open64", "units": [{"name": "f", "tables": {"invoke": [{}]}}]}'
    document = to_json(profspec.decode(profspec.encode(profspec.read_document(source))))
    document["units"][0]["tables"]["invoke"] = [{"invoke": 2**24 + 1}]
    rounded = binding(target, Draft(given={"document": document})).expected()
    assert rounded["units"][0]["tables"]["invoke"] == [{"invoke": 2**24}]
    assert binding(target, Draft(given={"document": document | {"family": None}})) is None


def test_a_defect_moves_to_the_fields_whose_names_end_alike():
    names = ["loop.zero.type", "loop.zero.value", "call.entry.type"]
    fields = Fields(b"\1\0" * 3, [Span(2 * at, 2, name) for at, name in enumerate(names)])
    damaged, dice = b"\x4d\x4d\1\0\1\0", Dice("seed")
    mutants = {fields.changed(damaged, fields.damaged_in(damaged), dice) for _ in range(200)}
    assert b"\1\0\1\0\x4d\x4d" in mutants
    assert b"\1\0\x4d\x4d\1\0" not in mutants


@pytest.mark.parametrize(("level", "has_damaged"), [(Level.CORE, False), (Level.STANDARD, True)])
def test_damaged_cases_are_mutated_above_the_core_level(level, has_damaged):
    claims = [Claim(format="din", operations=["decode"])]
    [[target]] = find_targets(claims, load_cases(), level=level)
    assert any(case.stored.rejected for case in target.samples) == has_damaged


def test_an_identifier_gets_files_whose_parents_were_read_with_options():
    done = fuzz("--examples", 20, "--format", "hotspot-replay", "--op", "identify")
    assert "moved values (20)" in done.words
