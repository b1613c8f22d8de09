"""The adapter protocol, for the Python adapters in the folders beside this file."""

import json
import sys
from collections.abc import Callable
from typing import Any

Json = Any


class RejectedError(Exception):
    """The implementation refused its input, in these words."""


def serve(name: str, version: str, claim: Json, answer: Callable[[str, Json], Json]) -> None:
    """Reply to each request with `answer(op, input)`, until standard input ends."""
    greeting = {"protocol": 1, "name": name, "version": version, "claims": [claim]}
    for line in sys.stdin.buffer:
        request = json.loads(line)
        try:
            op = request["op"]
            value = greeting if op == "hello" else answer(op, request["input"])
            reply = {"status": "ok", "value": value}
        except RejectedError as error:
            reply = {"status": "rejected", "message": str(error)}
        except Exception as error:
            reply = {"status": "error", "message": f"{type(error).__name__}: {error}"}
        print(json.dumps({"id": request["id"], **reply}), flush=True)
