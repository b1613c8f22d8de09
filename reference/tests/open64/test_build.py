"""Short hand-written documents, their mistakes, and converting between variants."""

import json
from pathlib import Path

import pytest

import profspec
from casegen.open64.upstream import captures
from profspec.documents import to_json


def build(variant=None, **document):
    text = json.dumps({"format": "open64", **document}).encode()
    return profspec.encode(profspec.read_document(text), variant)


def rebuilt(**tables):
    return to_json(profspec.decode(build(units=[{"name": "a.c/f", "tables": tables}])))


def test_the_document_in_the_guide():
    guide = Path(__file__).parents[3] / "docs" / "guides" / "write-an-open64-file.md"
    text = guide.read_text(encoding="utf-8").split("```json\n")[1].split("```")[0]
    (unit,) = profspec.decode(profspec.encode(profspec.read_document(text.encode()))).units
    (loop,), (call,) = unit.tables.loop, unit.tables.call
    assert (unit.checksum, loop.iterate.value, call.exit.value) == (2, 10, 10)


def test_what_is_left_out_is_derived():
    document = rebuilt(
        loop=[{"positive": 2, "back": 620}],
        call=[{"entry": 3}, {"entry": 2**24 + 1, "exit": 2**24}],
        value=[{"values": [{"value": -3, "freq": 4}, {"value": "0x10", "freq": 1}]}],
        icall=[{}, {"values": ["0x401000"], "counters": [3]}],
    )
    assert (document["variant"], document["family"], document["phase"]) == ("key", "whirl", 0)
    (unit,) = document["units"]
    tables = unit["tables"]
    assert unit["checksum"] == 4
    assert (tables["loop"][0]["iterate"], tables["loop"][0]["out"]) == (622, {"type": "unknown"})
    assert [(call["exit"], call["in_out_same"]) for call in tables["call"]] == [
        (3, True),
        (2**24, False),
    ]
    assert tables["value"][0]["exe_counter"] == 5
    assert [(site["id"], site["exec_counter"]) for site in tables["icall"]] == [(0, "0"), (1, "3")]


def test_the_family_follows_from_the_tables():
    document = rebuilt(edge=[{"edge": 1}], cg_value=[{"exec_counter": 2**32 + 5}])
    (unit,) = document["units"]
    assert (document["family"], document["phase"]) == ("cg", 4)
    assert (unit["checksum"], unit["instr_exec_count"], unit["size"]) == (1, 5, None)


@pytest.mark.parametrize(
    ("unit", "path", "rule"),
    [
        ({"tables": {"brunch": []}}, ".tables", "DOC-SCHEMA"),
        ({"tables": {"invoke": [{"invoke": True}]}}, ".tables.invoke[0].invoke", "DOC-SCHEMA"),
        ({"tables": {"switch": [{"targets": []}]}}, ".tables.switch[0].targets", "DOC-SCHEMA"),
        ({"address": 1.5e19}, ".address", "DOC-SCHEMA"),
        ({"name": "\ud800"}, ".name", "DOC-SCHEMA"),
        ({"name": "a\0"}, ".name", "O64-WRITE-RANGE"),
        ({"size": 1, "tables": {"edge": [{}]}}, ".size", "O64-WRITE-RANGE"),
        ({"tables": {"edge": [{}], "invoke": [{}]}}, ".tables.invoke", "O64-WRITE-RANGE"),
        (
            {"tables": {"invoke": [{"invoke": 10**300}]}},
            ".tables.invoke[0].invoke",
            "O64-WRITE-RANGE",
        ),
        (
            {"tables": {"icall": [{"counters": [2**63, 2**63]}]}},
            ".tables.icall[0].exec_counter",
            "O64-WRITE-RANGE",
        ),
    ],
)
def test_a_mistake_names_its_path(unit, path, rule):
    with pytest.raises(profspec.InvalidInputError) as caught:
        build(units=[{"name": "f"} | unit])
    assert (caught.value.finding.path, caught.value.finding.rule) == (f"$.units[0]{path}", rule)


def test_conversion_keeps_the_meaning():
    capture = captures()["opencc-tour-m32-O0-ph0-n12"]
    converted = profspec.encode(profspec.decode(capture.data), "loongson-be")
    expected = capture.document() | {"variant": "loongson-be", "document_version": 1}
    assert to_json(profspec.decode(converted)) == expected


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("whirl-sl-ilp32-large", "key"),
        ("whirl-key-lp64-all", "nokey"),
        ("cg-loongson-lp64-all", "key"),
    ],
)
def test_conversion_refuses_to_lose_data(name, variant):
    with pytest.raises(profspec.InvalidInputError, match="O64-WRITE-RANGE"):
        profspec.encode(profspec.decode(captures()[name].data), variant)


def test_a_loongson_file_never_passes_for_key():
    unit = {"name": "n" * (666 - 48 - 152 - 1), "tables": {"cache": [{}] * 444}}
    assert profspec.identify(build("loongson", units=[unit])).variant == "loongson"
