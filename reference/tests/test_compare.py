from enum import Enum
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import UNSET, Meta, UnsetType

from profspec.documents import Document, Record
from profspec.open64.frequency import Frequency
from profspec.values.compare import ABSENT, contrast, describe, differences
from profspec.values.scalars import Address, Int64, Name, Real


class Colour(Enum):
    RED = "red"


class Leaf(Record, frozen=True, kw_only=True, tag="leaf"):
    value: Int64


class Node(Record, frozen=True, kw_only=True, tag="node"):
    value: Address
    children: "list[Leaf | Node]"


class Sample(Document, frozen=True, kw_only=True):
    count: int = 0
    note: str | None = None
    items: list[int] | UnsetType = UNSET


def paths(expected, actual, kind, **options):
    return [each.path for each in differences(expected, actual, kind, **options)]


@pytest.mark.parametrize(
    ("kind", "expected", "same", "other"),
    [
        (Address, "0x20000000000001", 2**53 + 1, float(2**53)),
        (Address | None, "0x10", "16", None),
        (Address | None, None, None, "0x0"),
        (Int64, "1", 1, True),
        (Annotated[Int64, Meta(description="x")], "-1", -1, "0xffffffffffffffff"),
        (Real, "NaN", "NaN", 0),
        (Name, "f", {"hex": "66"}, {"hex": "6"}),
        (Frequency, 16777216, {"type": "exact", "value": 16777217}, 10**400),
        (int, 1, 1.0, True),
        (int, 1, 1, "1"),
        (bool, False, False, 0),
        (float, 0.1, 0.1, 0.10000000000000002),
        (bytes, "AA==", "AA==", "A"),
        (Colour, "red", "red", "RED"),
        (Literal[1, "a"], 1, 1, "a"),
        (list[int], [], [], None),
        (tuple[Int64, str], ["1", "1"], [1, "1"], [1, 1]),
        (tuple[Int64, ...], ["1"], [1], [1, 1]),
        (dict[str, Int64], {"a b": "1"}, {"a b": 1}, {"a b": 1, "c": 2}),
        (int | list[Int64], ["1"], [1], 1),
        (Leaf | Node, {"type": "leaf", "value": "1"}, {"type": "leaf", "value": 1}, {"value": 1}),
    ],
)
def test_values_are_compared_at_their_own_type(kind, expected, same, other):
    assert paths(expected, same, kind) == []
    assert len(paths(expected, other, kind)) == 1


def test_the_variant_sets_a_fields_precision():
    assert paths(16777217, 16777216, Frequency, variant="key") == []
    assert paths(16777217, 16777216, Frequency, variant="sl") == ["$"]


def test_a_path_leads_through_recursive_unions():
    def tree(value):
        return {"type": "node", "value": "0x1", "children": [{"type": "leaf", "value": value}]}

    (found,) = differences(tree("5"), tree(6), Leaf | Node)
    assert (found.path, found.expected, found.actual) == ("$.children[0].value", "5", 6)


def test_defaults_are_not_filled_in():
    expected = {"document_version": 1, "count": 0, "note": None, "items": []}
    (found,) = differences(expected, {"Coutn": 0, "extra": 1}, Sample)
    assert (found.path, found.actual) == ("$.count", ABSENT)
    assert '"Coutn"' in found.note


def test_a_key_beyond_the_expected_differs_unless_the_answer_is_partial():
    actual = {"count": 0, "note": None, "items": [1]}
    assert paths({}, actual, Sample) == ["$.count", "$.items"]
    assert paths({}, actual, Sample, is_partial=True) == []
    assert paths({"items": []}, actual, Sample, is_partial=True) == ["$.items"]


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=3),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["type", "value"]), inner),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, database=None)
@given(ANY_JSON)
def test_an_answer_of_any_shape_is_a_difference_and_no_crash(actual):
    for kind, expected in [(Frequency, 987.5), (Name, "long name"), (list[Int64], ["987654"])]:
        (first, *_) = differences(expected, actual, kind)
        assert len(describe(first.actual)) <= 100


@pytest.mark.parametrize(
    ("actual", "is_rounded"), [(str(2**64), True), (2.0**64, True), (1, False)]
)
def test_an_integer_rounded_to_a_double_is_said_to_be(actual, is_rounded):
    (found,) = differences(hex(2**64 - 8), actual, Address)
    assert ("double" in found.note) == is_rounded


@pytest.mark.parametrize(
    ("expected", "actual", "shown"),
    [
        ("a b", "a c", ('"a b"', '"a c"')),
        ("a  b", "a b", ('"a␣␣b"', '"a␣b"')),
        ("a", "a ", ('"a"', '"a␣"')),
        ("x" * 500 + "1", "x" * 500 + "2", (f'…"{"x" * 30}1"', f'…"{"x" * 30}2"')),
        ([7] * 90, [7] * 90 + [8], ("[… 90 items]", "[… 90 items, 8]")),
    ],
)
def test_a_contrast_shows_where_two_values_part(expected, actual, shown):
    assert contrast(expected, actual) == shown


@pytest.mark.parametrize("filler", ["0", "\0", "\n", " ", "é"])
@pytest.mark.parametrize("length", [0, 16, 17, 49, 97, 98, 99, 100, 101, 5000])
def test_texts_that_differ_never_print_alike(filler, length):
    ours, theirs = (filler * length + middle + filler * length for middle in "ab")
    for left, right in contrast(ours, theirs), contrast({"hex": ours}, {"hex": theirs}):
        assert ("a" in left, "b" in right) == (True, True)
        assert len(left) < 120


def test_a_text_of_many_lines_says_where_it_parts():
    (found,) = differences("one\ntwo\n", "one\ntwice\n", str)
    assert found.note == "they part at line 2, column 3"
