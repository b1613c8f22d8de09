"""What an area states is what the runner loads, however the builder stores it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casegen import store
from casegen.builder import Cases
from casegen.patches import change_between, swapped
from profspec_conformance.suite.cases import apply_change, load_cases

SIMILAR = st.text("ab", max_size=40).map(str.encode)


@given(SIMILAR, SIMILAR)
def test_a_change_gives_the_new_bytes(old, new):
    assert apply_change(old, change_between(old, new)) == new


@pytest.mark.parametrize(
    ("edit", "stored"),
    [
        (lambda data: data[:100], []),
        (lambda data: b"x" + data[1:200] + b"y", ["78", "79"]),
        (lambda data: data[:100] + b"x" + data[100:], ["78"]),
    ],
)
def test_a_change_holds_only_what_differs(edit, stored):
    old = bytes(range(256))
    assert [patch.hex for patch in change_between(old, edit(old)).patches] == stored


def test_a_swap_must_have_one_place():
    assert swapped("one two", "two", "2") == "one 2"
    with pytest.raises(ValueError, match="2 times"):
        swapped("one two", "o", "0")


@pytest.mark.parametrize("data", [b"ab", b"ab" * 5000, "é", "é" * 5000], ids=range(4))
def test_short_and_long_cases_load_as_they_were_stated(data, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "CASES", tmp_path)
    document = {"format": "f", "variant": "v", "items": [1] * len(data)}
    cases = Cases("area")
    plain = cases.add("decode", "plain", "Plain.", "A-B A-C", data, expected=document)
    cases.also_written(plain, "A-WRITE")
    cases.also_identified(plain, "A-IDENTIFY")
    cases.damaged(plain, "cut", "Cut.", "A-SIZE", data[:-1])
    cases.damaged(plain, "other", "Other.", "A-MAGIC", "z" * len(data))
    cases.end_manifest("all")
    cases.store.save()

    decode, encode, identify, cut, other = loaded = load_cases([tmp_path])
    whole, short = (each.encode() if isinstance(each, str) else each for each in (data, data[:-1]))
    assert {(case.stored.format, case.stored.variant) for case in loaded} == {("f", "v")}
    assert (decode.stored.rules, decode.data(), decode.expected()) == (
        ["A-B", "A-C"],
        whole,
        document,
    )
    assert (encode.name, encode.input()) == ("area/encode/plain", {"document": document})
    assert (identify.data(), identify.expected()) == (whole, {"format": "f", "variant": "v"})
    assert (cut.data(), cut.stored.rejected, cut.parent) == (short, "A-SIZE", decode)
    assert (other.data(), other.expected()) == (b"z" * len(data), None)


def test_saving_deletes_the_files_of_retired_cases_but_no_capture(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "CASES", tmp_path)
    for name in ("captured/real.bin", "decode/retired.bin"):
        (tmp_path / "area" / name).parent.mkdir(parents=True)
        (tmp_path / "area" / name).touch()
    Cases("area").store.save()
    assert [path.name for path in tmp_path.rglob("*.bin")] == ["real.bin"]
