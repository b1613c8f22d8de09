"""Damaged files: a rule's error, with its place, in memory proportional to the file."""

import contextlib
import tracemalloc
from collections import Counter
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import profspec
from casegen.open64.documents import distinct, document
from casegen.open64.files import built_and_opened, opened
from casegen.open64.upstream import captures
from profspec.open64.codec.check import check
from profspec.open64.codec.file import FeedbackFile
from profspec.rules import is_must

SMALL = [capture for capture in captures().values() if len(capture.data) < 5000]


@pytest.mark.parametrize(
    "name", ["whirl-sl-ilp32-large", "cg-loongson-lp64-all", "cg-key-lp64-nopu"]
)
def test_truncation_that_loses_data_is_an_error(name):
    data = captures()[name].data
    for size in range(len(data) - name.startswith("cg")):
        with pytest.raises(profspec.InvalidInputError) as caught:
            profspec.decode(data[:size])
        assert is_must(caught.value.finding.rule)
        assert caught.value.finding.offset is not None


@pytest.mark.parametrize("name", [name for name in captures() if name.startswith("cg")])
def test_a_cg_file_without_its_last_byte_is_read_with_a_warning(name):
    data = captures()[name].data
    assert profspec.decode(data[:-1]) == profspec.decode(data)
    (finding,) = profspec.check(data[:-1])
    assert (finding.rule, is_must(finding.rule)) == ("O64-CG-END", False)
    assert list(check(data[:-1])) == [finding]


def test_every_finding_is_reported_with_its_offset():
    file = built_and_opened(distinct("key", "whirl"))
    second_pu = file.span("pus").start + 152
    branch, lengths, value = (file.span(t).start for t in ("branch", "switch_lengths", "value"))
    file = file.header(phase=9).pu(1, ofs_name=999, ofs_loops=2**31)
    file = file.record("freq", branch, value=-1).record("freq", branch + 24, type=7)
    file = file.record("switch_length", lengths + 4, num_targets=-5)
    file = file.record("value_record", value + 176, num_used=12)
    assert {(f.rule, f.offset) for f in profspec.check(file.data)} == {
        ("O64-PHASE", 44),
        ("O64-NAME-BOUNDS", second_pu + 16),
        ("O64-TABLE-BOUNDS", second_pu + 64),
        ("O64-FREQ-TYPE", branch + 24),
        ("O64-FREQ-VALUE", branch + 4),
        ("O64-SWITCH-LENGTH", lengths + 4),
        ("O64-VALUE-COUNT", value + 176),
    }


def test_a_message_says_what_was_found_and_expected():
    (finding,) = profspec.check(built_and_opened(distinct("sl-be", "cg")).header(phase=7).data)
    expected = "offset 0x2c: header.phase is 7, expected 0 to 4 in variant sl-be [O64-PHASE]"
    assert str(finding) == expected


@pytest.mark.parametrize(
    ("table", "records", "fields"),
    [
        ("invoke", [{"invoke": 1}] * 5000, ("num_invokes", "ofs_invokes")),
        (
            "switch",
            [{"targets": [1]}] * 5000,
            ("num_switches", "ofs_switch_lengths", "ofs_switches"),
        ),
    ],
)
def test_many_units_sharing_one_table(table, records, fields):
    file = built_and_opened(document("key", "whirl", [{"tables": {table: records}}] + [{}] * 500))
    shared = {name: getattr(file.valid.pu(0), name) for name in fields}
    for unit in range(1, 501):
        file = file.pu(unit, ofs_data=0, **shared)
    data = file.data
    next(profspec.check(data))  # The first check imports modules, whose memory is not the point.
    tracemalloc.start()
    rules = Counter(finding.rule for finding in profspec.check(data))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert rules == {"O64-OVERLAP": 2 * 501}  # Each PU's count, and its offset.
    assert peak < 4 * len(data)


@settings(max_examples=5 * settings().max_examples)
@given(st.sampled_from(SMALL), st.data())
def test_both_engines_find_the_same_faults_and_decode_what_has_none(capture, data):
    mutated = bytearray(capture.data)
    order = "big" if capture.variant.endswith("-be") else "little"
    # Numbers below the file's size are offsets and counts that stay inside it, and so overlap.
    words = st.integers(0, 40) | st.integers(0, len(mutated)) | st.integers(0, 2**32 - 1)
    for _ in range(data.draw(st.integers(1, 4))):
        at = 4 * data.draw(st.integers(0, len(mutated) // 4 - 1))
        mutated[at : at + 4] = data.draw(words).to_bytes(4, order)
    findings = list(profspec.check(bytes(mutated), "open64"))
    assert findings == list(check(bytes(mutated)))
    decoded = None
    with contextlib.suppress(profspec.InvalidInputError):
        decoded = profspec.decode(bytes(mutated))
    assert (decoded is None) == any(is_must(finding.rule) for finding in findings)


@pytest.fixture(scope="module")
def many_units():
    return opened(profspec.generate("open64", seed=1, size=150_000).data)


@pytest.mark.parametrize(
    ("damage", "rule"),
    [
        (lambda file: file.record("freq", file.span("invoke", 150).start, type=7), "O64-FREQ-TYPE"),
        (lambda file: file.pu(150, ofs_name=3), "O64-NAME-OVERLAP"),
        (lambda file: file.pu(150, num_invokes=2**31), "O64-TABLE-BOUNDS"),
        (lambda file: file.pu(3, num_invokes=10_000), "O64-OVERLAP"),
    ],
)
def test_the_plain_checks_see_only_what_is_suspect(many_units, damage, rule):
    data = damage(many_units).data
    with patch.object(FeedbackFile, "read", autospec=True, side_effect=FeedbackFile.read) as read:
        findings = list(profspec.check(data))
    assert {finding.rule for finding in findings} == {rule}
    assert 0 < read.call_count < 30
    assert findings == list(check(data))
