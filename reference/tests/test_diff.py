"""How `diff` matches the items of lists."""

import pytest

import profspec
from profspec import diff as diff_module
from profspec.diff import diff
from profspec.values.compare import ABSENT

# A loop repeats its addresses, so that many wrong alignments look right for a while.
LOOP = [f" L {0x1000 + 8 * (number % 50):08x},8\n" for number in range(14_000)]
STORE = " S 00009000,4\n"
STORED = {"kind": "S", "address": "0x9000", "size": 4}


def differences(left, right):
    documents = (profspec.decode("".join(side).encode()) for side in (left, right))
    return [(each.path, each.expected, each.actual) for each in diff(*documents)]


def test_a_missing_record_is_one_difference():
    record = {"kind": "L", "address": "0x1038", "size": 8}
    assert differences(LOOP, LOOP[:7] + LOOP[8:]) == [("$.records[7]", record, ABSENT)]


def test_records_between_a_removal_and_an_insertion_stay_matched():
    left, right = [STORE, *LOOP], [*LOOP[:9000], STORE, *LOOP[9000:]]
    assert differences(left, right) == [
        ("$.records[0]", STORED, ABSENT),
        ("$.records[9000]", ABSENT, STORED),
    ]


def test_a_changed_record_is_compared_key_by_key():
    changed = [*LOOP[:5], LOOP[5].replace(",8", ",2"), *LOOP[6:]]
    assert differences(LOOP, changed) == [("$.records[5].size", 8, 2)]


def test_sequences_too_costly_to_align_are_compared_by_index(monkeypatch):
    monkeypatch.setattr(diff_module, "_ALIGNMENT_BUDGET", 0)
    assert differences(LOOP[:2], LOOP[1:2]) == [
        ("$.records[0].address", "0x1000", "0x1008"),
        ("$.records[1]", {"kind": "L", "address": "0x1008", "size": 8}, ABSENT),
    ]


@pytest.mark.parametrize(("other", "count"), [(b'"NaN"', 0), (b"1", 1)])
def test_nan_equals_only_itself(other, count):
    text = b'{"format": "open64", "units": [{"name": "f", "tables": {"invoke": [%s]}}]}'
    left, right = (
        profspec.read_document(text % b'{"invoke": {"type": "guess", "value": %s}}' % value)
        for value in (b'"NaN"', other)
    )
    assert len(list(diff(left, right))) == count
