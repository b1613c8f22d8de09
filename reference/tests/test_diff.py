"""How `diff` matches the items of lists."""

from itertools import permutations

import pytest

import profspec
from profspec import diff as diff_module
from profspec.diff import diff
from profspec.documents import to_json
from profspec.values.compare import ABSENT, contrast
from profspec.views.changes import Change, change_lines

# A loop repeats its addresses, so that many wrong alignments look right for a while.
LOOP = [f" L {0x1000 + 8 * (number % 50):08x},8\n" for number in range(14_000)]
STORE = " S 00009000,4\n"
STORED = {"kind": "S", "address": "0x9000", "size": 4}


def plain(value):
    return value if value is ABSENT else to_json(value)


def differences(left, right):
    documents = (profspec.decode("".join(side).encode()) for side in (left, right))
    return [(each.path, plain(each.left), plain(each.right)) for each in diff(*documents)]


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


def test_records_that_share_a_hash_still_differ():
    near, far = (f" L {address:08x},8\n" for address in (5, 5 + 2**61 - 1))
    assert differences([STORE, near], [STORE, far]) == [
        ("$.records[1].address", "0x5", "0x2000000000000004")
    ]


def test_lines_show_values_as_a_failed_case_does():
    values = [ABSENT, None, 7, "a b", "a  b", "x" * 200, "x" * 199 + "y", "é\n,", [1, {"k": "v"}]]
    values += [list(range(60)), list(range(61))]
    for left, right in permutations(values, 2):
        changes = iter([Change("$.a", left, right), Change("$.b", 1, 2)])
        assert list(change_lines(changes)) == [
            f"$.a: {' -> '.join(contrast(left, right))}",
            "$.b: 1 -> 2",
        ]
