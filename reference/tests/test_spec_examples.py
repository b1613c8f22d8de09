"""Run each `{example}` of the specification. docs/_ext/specsite describes their form."""

import base64
import json
import re
from pathlib import Path

import pytest

import profspec
from profspec import registry
from profspec.adapter import reply_to
from profspec.documents import to_json
from profspec_conformance.suite.tool_keys import without_tool_keys

ROOT = Path(__file__).parents[2]
PAGES = {page: page.read_text(encoding="utf-8") for page in sorted(ROOT.glob("spec/**/*.md"))}
EXAMPLE = re.compile(r"^:::\{example\} ([^\n]+)\n(.*?)^:::$", re.MULTILINE | re.DOTALL)
FENCE = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
OPTION = re.compile(r"^:(\w+): (.+)$", re.MULTILINE)
EXAMPLES = [
    pytest.param(words.split(), body, id=f"{page.relative_to(ROOT).as_posix()}-{number}")
    for page, text in PAGES.items()
    for number, (words, body) in enumerate(EXAMPLE.findall(text), 1)
]


def listed_bytes(listing):
    data = b""
    for line in listing.splitlines():
        if content := line.partition("#")[0].strip():
            offset, _, digits = content.partition(":")
            assert int(offset, 16) == len(data), f"wrong offset in: {line}"
            data += bytes.fromhex(digits)
    return data


def data_of(body):
    for language, text in FENCE.findall(body):
        if language in ("hex", "text"):
            return listed_bytes(text) if language == "hex" else text.encode()
    return None


@pytest.mark.parametrize(("words", "body"), EXAMPLES)
def test_the_reference_gives_the_answer_shown(words, body):
    rejected = dict(OPTION.findall(body)).get("rejected")
    values = [json.loads(text) for language, text in FENCE.findall(body) if language == "json"]
    expected = None if rejected else values.pop()
    (given,) = values or [{}]
    if (data := data_of(body)) is not None:
        given["data"] = base64.b64encode(data).decode()
    request = dict(zip(("op", "format", "variant"), words, strict=False), id=1, input=given)

    reply = to_json(reply_to(json.dumps(request).encode()))

    if rejected:
        assert (reply["status"], reply.get("rule")) == ("rejected", rejected), reply
        return
    assert reply["status"] == "ok", reply
    answer = reply["value"]
    if request["op"] == "encode":
        answer = to_json(profspec.decode(base64.b64decode(answer["data"]), *words[1:]))
    if "document_version" not in expected:
        answer.pop("document_version", None)
    if answer != expected and request["op"] in ("decode", "encode"):
        # An example may leave out the keys for tools.
        answer = without_tool_keys(answer, registry.find_format(words[1]).codec().document_type)
    # Stricter than the suite's comparison: an example shows each value in its usual form.
    assert answer == expected


@pytest.mark.parametrize(
    ("words", "body"), [example for example in EXAMPLES if ":capture:" in example.values[1]]
)
def test_a_capture_is_shown_unchanged(words, body):
    name = dict(OPTION.findall(body))["capture"]
    (capture,) = (ROOT / "conformance" / "cases").rglob(name)
    assert data_of(body) == capture.read_bytes()


def test_no_example_escapes_the_tests():
    assert len(EXAMPLES) == sum(text.count("{example}") for text in PAGES.values()) > 0
