"""Merging on documents and on arrays: against sums worked out here, and against each other."""

import math
from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import profspec
from casegen.open64 import files as case_files
from casegen.open64.documents import invoked, one_unit
from casegen.open64.upstream import captures
from profspec.cli.open64 import merge
from profspec.documents import from_json, to_json, to_text
from profspec.open64.codec.check_written import check_written
from profspec.open64.codec.reader import decode
from profspec.open64.document import Feedback
from profspec.open64.merge import Merger
from profspec.open64.model import merging
from profspec.open64.operations.messages import Merge
from profspec.open64.operations.strategies import REQUEST_STRATEGIES
from profspec.open64.variants import all_variants
from profspec.values.compare import differences
from profspec_conformance.suite.cases import load_cases
from profspec_conformance.suite.selection import select


def merged(*files, variant=None):
    merger = Merger(variant)
    for file in files:
        merger.add(file)
    return merger.result()


def outcomes(files, variant=None):
    """The plain engine's document or finding, and then Merger's."""
    for engine in (
        lambda: merging.merge([decode(file, variant) for file in files]),
        lambda: decode(merged(*files, variant=variant), variant),
    ):
        try:
            yield engine()
        except profspec.InvalidInputError as error:
            yield error.finding


PAIRS = st.lists(
    st.tuples(st.integers(0, 14), st.integers(1, 4)), max_size=10, unique_by=lambda p: p[0]
)
RUN = st.lists(
    st.tuples(st.sampled_from("abcd"), PAIRS), max_size=4, unique_by=lambda unit: unit[0]
)


def built(run, variant):
    units = [
        {
            "name": name,
            "tables": {
                "switch": [{"targets": [len(pairs)] * (1 + "abcd".index(name))}],
                "value": [{"values": [{"value": v - 7, "freq": n} for v, n in pairs]}],
                "icall": [{"values": [v for v, _ in pairs], "counters": [n for _, n in pairs]}],
            },
        }
        for name, pairs in run
    ]
    return profspec.encode(
        profspec.read_document(to_text({"format": "open64", "units": units})), variant
    )


@given(st.lists(RUN, min_size=1, max_size=5), st.sampled_from(["key", "sl-be", "loongson-be"]))
def test_runs_with_different_units_and_values(runs, variant):
    plain, fast = outcomes([built(run, variant) for run in runs])
    assert plain == fast
    sources = {}
    for name, pairs in (unit for run in runs for unit in run):
        sources.setdefault(name, []).append(pairs)
    units = to_json(plain)["units"]
    assert [unit["name"] for unit in units] == list(sources)
    for unit in units:
        own, tables = sources[unit["name"]], unit["tables"]
        pooled = sum((Counter(dict(pairs)) for pairs in own), Counter())
        best = sorted(pooled.items(), key=lambda pair: (-pair[1], pair[0]))[:10]
        (icall,), (value,) = tables["icall"], tables["value"]
        slots = [
            (int(v, 16), int(n)) for v, n in zip(icall["values"], icall["counters"], strict=True)
        ]
        assert slots == best + [(0, 0)] * (10 - len(best))
        kept = own[0] if len(own) == 1 else best
        assert [(int(pair["value"]) + 7, pair["freq"]) for pair in value["values"]] == kept
        assert value["exe_counter"] == int(icall["exec_counter"]) == pooled.total()
        assert set(tables["switch"][0]["targets"]) == {sum(map(len, own))}


@given(st.sampled_from(list(all_variants())), st.data())
def test_both_engines_merge_any_runs_alike(variant, data):
    files = data.draw(REQUEST_STRATEGIES["merge"]("open64", variant)).files
    plain, fast = outcomes(files * data.draw(st.integers(1, 2)), variant)
    if isinstance(plain, profspec.Finding):
        # Where the runs have several faults, the engines may name different ones.
        assert isinstance(fast, profspec.Finding)
    else:
        assert list(differences(to_json(plain), to_json(fast), Feedback, variant)) == []


@pytest.mark.slow
def test_both_engines_answer_every_case_alike():
    cases = select(load_cases(), op=["merge"])
    assert len(cases) > 30
    for case in cases:
        plain, fast = outcomes(from_json(case.input(), Merge).files, case.stored.variant)
        if isinstance(plain, profspec.Finding):
            assert (plain.rule, plain.message) == (fast.rule, fast.message), case.name
        else:
            assert to_text(plain) == to_text(fast), case.name


@pytest.mark.parametrize("name", [name for name in captures() if name.endswith("-all")])
def test_the_result_holds_no_garbage(name):
    capture = captures()[name]
    assert list(check_written(merged(capture.data, capture.data), capture.variant)) == []


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        (
            "opencc-tour-m64-O0-ph0-n12",
            "opencc-tour-m64-O2-ph1-n12",
            r"PU tour.c/\w+ has phase 1 here, but 0",
        ),
        ("whirl-key-lp64-tnv", "whirl-sl-ilp32-tnv", "has variant sl here, but key"),
    ],
)
def test_files_of_different_kinds_are_refused(first, second, message):
    with pytest.raises(profspec.InvalidInputError, match=message):
        merged(captures()[first].data, captures()[second].data)


@pytest.mark.parametrize("variant", all_variants())
def test_a_checksum_that_differs_names_its_unit(variant):
    def run(checksum):
        units = [{"name": "a.c/same"}, {"name": "a.c/edited", "checksum": checksum}]
        return profspec.encode(
            profspec.read_document(to_text({"format": "open64", "units": units})), variant
        )

    with pytest.raises(
        profspec.InvalidInputError, match=r"PU a\.c/edited has checksum 4 here, but 3"
    ):
        merged(run(3), run(4))


MOST = 2**64 - 1


@pytest.mark.parametrize(
    ("variant", "unit"),
    [
        ("key", {"instr_exec_count": 3_000_000_000, "tables": {"edge": [{}]}}),
        ("key", {"tables": {"invoke": [{"invoke": 3e38}]}}),
        ("key", {"tables": {"switch": [{"targets": [0, -3e38]}]}}),
        (
            "key",
            {"tables": {"value": [{"exe_counter": 0, "values": [{"value": 1, "freq": 3e38}]}]}},
        ),
        (
            "sl",
            {"tables": {"value": [{"exe_counter": 0, "values": [{"value": 1, "freq": 2**31}]}]}},
        ),
        ("sl", {"tables": {"value_fp_bin": [{"uopnd1": 2**31}]}}),
        ("sl-be", {"tables": {"icall": [{"exec_counter": 0, "counters": [2**31]}]}}),
        ("sl", {"tables": {"stride": [{"zero_std_counter": 2**31}]}}),
        ("key-be", {"tables": {"stride": [{"exec_counter": MOST}]}}),
        *(
            ("loongson", {"tables": {"cache": [{"exec_counter": 0, f"{name}_counter": MOST}]}})
            for name in ("l1miss", "l1hit", "tlbmiss", "tlbhit")
        ),
    ],
)
def test_no_sum_wraps_or_becomes_infinite(variant, unit):
    document = {"format": "open64", "units": [{"name": "small"}, {"name": "large", **unit}]}
    data = profspec.encode(profspec.read_document(to_text(document)), variant)
    plain, fast = outcomes([data, data])
    assert plain == fast
    assert (plain.rule, "PU large is too large" in plain.message) == ("O64-MERGE-RANGE", True)


@pytest.mark.parametrize("runs", [1, 2])
def test_a_sum_starts_from_a_positive_zero(runs):
    data = case_files.built(invoked("key", -0.0))
    assert math.copysign(1, decode(data).units[0].tables.invoke[0].invoke.value) == -1
    for result in outcomes([data] * runs):
        assert math.copysign(1, result.units[0].tables.invoke[0].invoke.value) == 1


NOT_FINITE = [{"type": "exact", "value": text} for text in ("Infinity", "NaN")]


@pytest.mark.parametrize(
    ("variant", "huge", "others"), [("key", 2.0**127, NOT_FINITE), ("sl-be", 2**31, [])]
)
def test_a_value_overflows_only_while_its_sum_is_still_a_finite_count(variant, huge, others):
    def run(term):
        pairs = [{"value": "3", "freq": {"type": "error"}}, {"value": "7", "freq": term}]
        return case_files.built(one_unit(variant, value=[{"exe_counter": 0, "values": pairs}]))

    runs = [run(term) for term in [huge, {"type": "unknown"}, *others]]
    for chosen in product(runs, repeat=3):
        plain, fast = outcomes(chosen)
        assert plain == fast
        assert isinstance(plain, profspec.Finding) == (chosen[0] == chosen[1] == runs[0])


def test_the_help_gives_a_name_that_the_compiler_finds():
    assert "-o merged.instr0.fb" in merge.__doc__
