"""Small cases, and ways to run them in the current folder, that the runner's tests share."""

import json
import runpy
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

from profspec.errors import UsageError
from profspec.rules import all_rules
from profspec_conformance.cli.app import app
from profspec_conformance.judging.known import KnownFailure, write_known
from profspec_conformance.judging.run_cases import Settings, run_cases
from profspec_conformance.suite.cases import load_cases
from profspec_conformance.transport.conversation import Conversation
from tests.command_kit import invoke

MINIATURE = str(Path(__file__).with_name("miniature.py"))
SAMPLES = Path(__file__).with_name("stored")
DOCUMENT = runpy.run_path(MINIATURE)["DOCUMENT"]
PROGRAM = [sys.executable, "-m", "profspec_conformance"]


def a_rule(level="MUST", part=None):
    own = (rule for rule in all_rules().values() if rule.id.startswith("O64-"))
    return next(rule for rule in own if (rule.level, rule.part) == (level, part))


def case(name, text="fine", **changes):
    return {
        "name": f"open64/{name}",
        "about": f"about {name}",
        "origin": "constructed",
        "rules": [a_rule().id],
        "op": "decode",
        "format": "open64",
        "variant": "key",
        "data": {"text": text},
        "expected": DOCUMENT,
    } | changes


def damaged(name, parent, text="bad", **changes):
    fields = {"origin": "damaged", "expected": None, "rejected": a_rule().id}
    return case(name, text, parent=f"open64/{parent}", **fields | changes)


def claim(**changes):
    return {"format": "open64", "operations": ["decode"]} | changes


def adapter(behaviour, *claims):
    return [sys.executable, "-S", MINIATURE, behaviour, *([json.dumps(claims)] if claims else [])]


def store(*cases):
    Path("own.cases.json").write_text(json.dumps({"manifest_version": 1, "cases": cases}))
    return load_cases([Path()])


def list_as_known(reasons, fault="wrong answer"):
    entries = [KnownFailure(case=name, fault=fault, reason=why) for name, why in reasons.items()]
    write_known(Path("known.json"), entries)


def run(cases, command, timeout=20, memory_limit=4096, **settings):
    with Conversation(command, timeout, 30, memory_limit) as conversation:
        return run_cases(store(*cases), conversation, settings=Settings(**settings))


def outcomes(result):
    return [each.failure.fault if each.failure else each.status for each in result.results]


def requests():
    return [json.loads(line) for line in Path("requests.jsonl").read_text().splitlines()]


def starts():
    return [each["op"] for each in requests()].count("hello")


def command_line(*arguments):
    """The command, in this process to save time. `words` is all its output on one line."""
    try:
        done = invoke(app, arguments)
        status, out, err = done.exit_code, done.stdout, done.stderr
    except UsageError as error:
        status, out, err = 2, "", str(error)
    words = " ".join((out + err).split())
    return SimpleNamespace(returncode=status, stdout=out, stderr=err, words=words)


def cli(verb, *arguments):
    """The command, on the cases that `store` wrote."""
    return command_line(verb, "--cases", ".", *arguments)


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def recorded_pids():
    path = Path("pids")
    return path.read_text().split() if path.exists() else []


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, check=False)
    return state.stdout.strip()[:1] not in b"Z"
