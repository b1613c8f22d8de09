"""The committed JSON Schemas are current, and describe what really crosses the wire."""

import json
import re
from functools import cache

import msgspec
import pytest
from jsonschema import Draft202012Validator

from profspec import registry
from profspec.adapter import reply_to
from profspec.documents import to_json
from profspec_conformance.judging.judge import question_for
from profspec_conformance.schemas import schema_folder, schema_texts
from profspec_conformance.suite.cases import load_cases


@cache
def schema(name):
    content = json.loads((schema_folder() / f"{name}.json").read_text())
    Draft202012Validator.check_schema(content)
    return Draft202012Validator(content)


def test_the_committed_schemas_are_current():
    folder = schema_folder()
    committed = {p.relative_to(folder).as_posix(): p.read_text() for p in folder.glob("*/*.json")}
    assert committed == schema_texts(), "run `tox -e refresh`"


def test_the_greeting_validates():
    hello = {"id": 0, "op": "hello", "protocol": 1}
    schema("protocol/hello").validate(hello)
    reply = to_json(reply_to(json.dumps(hello).encode()))
    schema("protocol/reply").validate(reply)
    schema("protocol/greeting").validate(reply["value"])


@pytest.mark.slow
def test_real_traffic_validates():
    # One case of each kind, since validating every large document would take minutes.
    kinds = {
        (c.stored.format, c.stored.variant, c.stored.op, c.stored.origin): c for c in load_cases()
    }
    assert kinds
    for case in kinds.values():
        op, format = case.stored.op, registry.find_format(case.stored.format)
        line = msgspec.json.encode(question_for(case, format.parts).request(1))
        request, reply = json.loads(line), to_json(reply_to(line))
        schema("protocol/request").validate(request)
        schema(f"operations/{op}.input").validate(request["input"])
        schema("protocol/reply").validate(reply)
        if not case.stored.rejected:
            result = f"documents/{format.name}" if op == "decode" else f"operations/{op}.result"
            schema(result).validate(reply["value"])
            if op == "encode":
                schema(f"documents/{format.name}").validate(request["input"]["document"])


@pytest.mark.parametrize(
    "reply", [{"id": 1, "status": "ok"}, {"id": 1, "status": "fine"}, {"status": "rejected"}]
)
def test_a_malformed_reply_does_not_validate(reply):
    assert not schema("protocol/reply").is_valid(reply)


def test_the_examples_in_the_specification_validate():
    text = (schema_folder().parent / "protocol.md").read_text(encoding="utf-8")
    examples = [json.loads(line) for line in re.findall(r'^(?:> )?(\{"id".*)$', text, re.MULTILINE)]
    assert examples
    for each in examples:
        name = "reply" if "status" in each else "hello" if each["op"] == "hello" else "request"
        schema(f"protocol/{name}").validate(each)
