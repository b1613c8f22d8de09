"""Damaged files: a rule's error, with its place, in memory proportional to the file."""

import contextlib
import tracemalloc
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import profspec
from casegen.open64.documents import distinct, document
from casegen.open64.surgery import Surgery
from casegen.open64.upstream import captures
from profspec.rules import is_must

SMALL = [capture for capture in captures().values() if len(capture.data) < 5000]


@pytest.mark.parametrize(
    "name", ["whirl-sl-ilp32-large", "cg-loongson-lp64-all", "cg-key-lp64-nopu"]
)
def test_truncation_at_any_byte_is_an_error(name):
    data = captures()[name].data
    for size in range(len(data)):
        with pytest.raises(profspec.InvalidInputError) as caught:
            profspec.decode(data[:size])
        assert is_must(caught.value.finding.rule)
        assert caught.value.finding.offset is not None


def test_every_finding_is_reported_with_its_offset():
    file = Surgery.on(distinct("key", "whirl"))
    second_pu = file.span("pus").start + 152
    branch, lengths, value = (file.span(t).start for t in ("branch", "switch_lengths", "value"))
    file.header(phase=9).pu(1, ofs_name=999, ofs_loops=2**31)
    file.record("freq", branch + 24, type=7).record("switch_length", lengths + 4, num_targets=-5)
    file.record("value_record", value + 176, num_used=12).raw(branch + 4, bytes.fromhex("000080bf"))
    assert {(f.rule, f.offset) for f in profspec.check(file.result())} == {
        ("O64-PHASE", 44),
        ("O64-NAME-BOUNDS", second_pu + 16),
        ("O64-TABLE-BOUNDS", second_pu + 64),
        ("O64-FREQ-TYPE", branch + 24),
        ("O64-FREQ-VALUE", branch + 4),
        ("O64-SWITCH-LENGTH", lengths + 4),
        ("O64-VALUE-COUNT", value + 176),
    }


def test_a_message_says_what_was_found_and_expected():
    (finding,) = profspec.check(Surgery.on(distinct("sl-be", "cg")).header(phase=7).result())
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
    file = Surgery.on(document("key", "whirl", [{"tables": {table: records}}] + [{}] * 500))
    for unit in range(1, 501):
        file.pu(unit, ofs_data=0, **{name: int(file.file.units[0][name]) for name in fields})
    data = file.result()
    is_must("O64-OVERLAP")  # Loads the rules, which are not part of the measurement.
    tracemalloc.start()
    rules = Counter(finding.rule for finding in profspec.check(data))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert rules == {"O64-OVERLAP": 2 * 501}  # Each PU's count, and its offset.
    assert peak < 4 * len(data)


@settings(max_examples=10 * settings().max_examples)
@given(st.sampled_from(SMALL), st.data())
def test_a_mutated_file_decodes_exactly_when_check_accepts_it(capture, data):
    mutated = bytearray(capture.data)
    words = st.sampled_from([bytes(4), b"\xff" * 4, b"\1\0\0\0"]) | st.binary(
        min_size=4, max_size=4
    )
    for _ in range(data.draw(st.integers(1, 3))):
        at = 4 * data.draw(st.integers(0, len(mutated) // 4 - 1))
        mutated[at : at + 4] = data.draw(words)
    is_valid = not any(is_must(finding.rule) for finding in profspec.check(bytes(mutated)))
    decoded = None
    with contextlib.suppress(profspec.InvalidInputError):
        decoded = profspec.decode(bytes(mutated))
    assert (decoded is not None) == is_valid
