"""Keys marked FOR_TOOLS are given to no writer, and stand in no exported or fuzzed answer."""

import json
from pathlib import Path
from typing import Annotated

import pytest

from profspec import registry
from profspec.documents import Record
from profspec.protocol import Claim
from profspec.values.scalars import FOR_TOOLS
from profspec_conformance.fuzz.oracle import case_for
from profspec_conformance.fuzz.sources import Draft
from profspec_conformance.fuzz.targets import find_targets
from profspec_conformance.suite import tool_keys
from tests.runner_kit import adapter, case, claim, cli, requests, store

pytestmark = pytest.mark.usefixtures("own_folder")


class Inner(Record, frozen=True, kw_only=True):
    kept: int
    note: Annotated[str | None, FOR_TOOLS] = None


class Outer(Record, frozen=True, kw_only=True):
    note: str
    items: list[Inner] | None
    named: dict[str, Inner]


def test_they_are_found_at_any_depth_and_in_any_shape():
    inner = {"kept": 1, "note": "x"}
    value = {"note": "mine", "items": [inner, 7], "named": {"a": inner}}
    wanted = {"note": "mine", "items": [{"kept": 1}, 7], "named": {"a": {"kept": 1}}}
    assert tool_keys.without_tool_keys(value, Outer) == wanted
    assert inner["note"] == "x"


def test_no_command_passes_them_on(monkeypatch):
    kind = registry.find_format("din").codec().document_type
    marked = {("document_version",)}
    monkeypatch.setattr(tool_keys, "_tool_paths", lambda each: marked if each is kind else ())
    plain = {"format": "din", "records": []}
    document, din = plain | {"document_version": 1}, {"format": "din", "variant": None}
    cases = store(
        case("read", expected=document, **din),
        case("write", op="encode", data=None, expected=None, input={"document": document}, **din),
    )
    Path("written").touch()
    cli("run", *adapter("honest", claim(format="din", operations=["encode"])))
    assert requests()[1]["input"] == {"document": plain}
    cli("export", "out")
    assert json.loads(Path("out/open64/read.expected.json").read_bytes()) == plain
    assert json.loads(Path("out/open64/write.input.json").read_bytes()) == {"document": plain}
    [reader], [writer] = find_targets([Claim(format="din", operations=["decode", "encode"])], cases)
    answer = case_for(reader, Draft(b"0 10\n")).expected()
    assert "document_version" not in answer
    draft = Draft(given={"document": answer | {"document_version": 1}})
    assert case_for(writer, draft).input() == {"document": answer}
