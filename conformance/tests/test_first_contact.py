"""An adapter that cannot start or greet ends the run at once, with a hint at the cause."""

import sys
from pathlib import Path

import pytest

from tests.runner_kit import case, cli, store

pytestmark = pytest.mark.usefixtures("own_folder")
PRELUDE = """
import json, sys, time
value = {"protocol": 1, "name": "first", "version": "0", "claims": []}
reply = {"id": 0, "status": "ok", "value": value}
"""


def refusal(*arguments):
    store(case("one"))
    done = cli("run", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    return done.stderr


@pytest.mark.parametrize(
    ("script", "hint"),
    [
        ("print('starting up')", "send logs to standard error"),
        ("print(json.dumps(reply, indent=2))", "on one line"),
        ("print('\\ufeff' + json.dumps(reply))", "byte-order mark"),
        ("print(json.dumps(reply | {'id': 1}))", "copy each request's `id`"),
        ("print(json.dumps(reply | {'id': '0'}))", "Expected `int`, got `str` - at `$.id`"),
        ("print(json.dumps(value))", 'not a reply such as {"id": 0, "status": "ok"'),
        ("print(json.dumps(reply), end='')", "with no line end"),
        ("value['protocol'] = 2; print(json.dumps(reply))", "it speaks protocol 2"),
        ("sys.exit('usage: reader FILE')", "needs --one-shot"),
        ("import no_such_module", "No module named 'no_such_module'"),
    ],
)
def test_a_wrong_greeting(script, hint):
    assert hint in refusal(sys.executable, "-S", "-c", PRELUDE + script)


def late_greeting(script):
    return refusal("--start-timeout", "0.2", sys.executable, "-S", "-c", PRELUDE + script)


def test_a_missing_flush_is_named():
    assert "closed: flush" in late_greeting("for line in sys.stdin: print(json.dumps(reply))")


def test_a_slow_start_is_named(short_grace):
    assert "raise --start-timeout" in late_greeting("time.sleep(60)")


@pytest.mark.parametrize(
    ("command", "content", "mode", "hint"),
    [
        ("no-such-adapter", b"", 0o644, "command not found on PATH"),
        ("./missing", b"", 0o644, "command not found from /"),
        ("python mine", b"", 0o644, "separate words"),
        ("mine", b"#!/bin/sh\n", 0o755, "write ./mine"),
        ("./mine", b"#!/bin/sh\n", 0o644, "make it executable"),
        ("./mine", b"print(1)\n", 0o755, "give it a #! line"),
        ("./mine", b"#!/bin/sh\r\n", 0o755, "ends in CRLF"),
    ],
)
@pytest.mark.parametrize("options", [[], ["--one-shot", "open64"]])
def test_a_command_that_does_not_start(command, content, mode, hint, options):
    Path("mine").write_bytes(content)
    Path("mine").chmod(mode)
    assert hint in refusal(*options, command)
