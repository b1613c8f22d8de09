import base64
import io
import json

import pytest

from profspec import adapter

DECODE = {"id": 4, "op": "decode", "format": "open64", "variant": "key", "input": {"data": ""}}


def converse(*requests):
    lines = [each if isinstance(each, bytes) else json.dumps(each).encode() for each in requests]
    replies = io.BytesIO()
    adapter.serve(io.BytesIO(b"\r\n".join(lines)), replies)
    return [json.loads(line) for line in replies.getvalue().splitlines()]


def test_it_greets_writes_and_identifies():
    document = {"format": "open64", "units": [{"name": "f"}]}
    hello, written = converse(
        {"id": 0, "op": "hello", "protocol": 1},
        DECODE | {"op": "encode", "variant": "nokey", "input": {"document": document}},
    )
    assert hello["value"]["claims"][0]["operations"][:3] == ["identify", "decode", "encode"]
    assert base64.b64decode(written["value"]["data"]).startswith(b"\x7fINS\0")
    assert converse({"id": 7, "op": "identify", "input": written["value"]}) == [
        {"id": 7, "status": "ok", "value": {"format": "open64", "variant": "nokey"}}
    ]


@pytest.mark.parametrize(
    ("line", "status"),
    [
        (DECODE, "rejected"),
        (DECODE | {"format": "other"}, "unsupported"),
        (DECODE | {"op": "other"}, "unsupported"),
        (DECODE | {"input": {}}, "error"),
        (DECODE | {"input": 1}, "error"),
        (b"\xff not JSON", "error"),
    ],
)
def test_only_invalid_data_is_rejected_and_the_conversation_goes_on(line, status):
    first, second = converse(line, DECODE)
    assert (first["status"], second["status"], second["id"]) == (status, "rejected", 4)
