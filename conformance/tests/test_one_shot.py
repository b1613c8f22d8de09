"""One-shot commands: one start for each case, the answer on standard output, 65 to reject."""

import json
import shlex
from pathlib import Path

import pytest

import profspec
from profspec.protocol import Claim
from profspec_conformance.judging.claims import parse_claim
from tests.runner_kit import (
    DOCUMENT,
    PROGRAM,
    case,
    cli,
    command_line,
    damaged,
    is_running,
    recorded_pids,
    store,
    wait_until,
)

pytestmark = pytest.mark.usefixtures("own_folder")


def one_shot(script, *options, claim="open64", words=()):
    Path("answer").write_text(json.dumps(DOCUMENT, indent=2))
    return cli("run", *options, "--one-shot", claim, "sh", "-c", script, "sh", *words)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("open64", {"operations": ["decode"]}),
        ("open64:identify,encode:sl", {"operations": ["identify", "encode"], "variants": ["sl"]}),
        ("open64:::loop,call", {"operations": ["decode"], "parts": ["loop", "call"]}),
        ("open64:decode::none", {"operations": ["decode"], "parts": []}),
    ],
)
def test_claims_on_the_command_line(text, fields):
    assert parse_claim(text) == Claim(format="open64", **fields)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("exit 65", "2 passed, 0 failed"),
        ("echo half an answer; exit 65", "2 passed, 0 failed"),
        ("cat answer", "1 accepted invalid input"),
        ("echo why >&2; exit 1", "status 1, not 0 or 65; an error is not a rejection"),
        ("echo why >&2; exit 1", "stderr why"),
        ("kill -KILL $$", "died of signal 9"),
        ("true", "it printed nothing; to reject the input, exit with status 65"),
        ("echo reading; cat answer", "send logs to standard error"),
        ("""echo '{"a": {"b": 1, "b": 2}}'""", "the key 'b' twice"),
        (r"""printf %s '{"a": 1, "\u0061": "\u003a"}'""", "the key 'a' twice"),
        (r"""printf %s '{"a": "\u003a"}'""", "1 accepted invalid input"),
        ("yes", "over 64 MiB"),
        ("sleep 60 & echo $! >pids; exit 65", "2 passed, 0 failed"),
    ],
)
def test_only_status_65_rejects(script, words):
    store(case("parent"), damaged("child", "parent"))
    assert words in one_shot(f"if grep -q bad; then {script}; else cat answer; fi").words
    wait_until(lambda: not any(map(is_running, recorded_pids())))


def test_a_command_that_hangs_is_ended():
    store(case("one"))
    done = one_shot("echo $$ >pids; exec sleep 60", "--timeout", "0.3")
    assert "still running after 0.3 s" in done.words
    assert [is_running(pid) for pid in recorded_pids()] == [False]


def test_placeholders_give_the_question_and_nothing_more():
    store(case("secret", "{variant}", input={"options": {"n": 1}}))
    words = ["{file}", "{input}", "{op}", "--as={format}/{variant}", "{other}"]
    done = one_shot('{ cat "$1" "$2"; echo; echo "$@"; } >seen; cat answer', words=words)
    assert done.returncode == 0
    content, arguments = Path("seen").read_text().splitlines()
    assert content == '{variant}{"options":{"n":1}}'
    assert arguments.endswith(" decode --as=open64/key {other}")
    assert "secret" not in arguments
    assert not Path(arguments.split()[0]).exists()


def test_identify_is_not_told_the_answer():
    store(case("one", op="identify", expected={"format": "open64", "variant": "key"}))
    script = 'test -z "$1" && cat answer'
    assert one_shot(script, claim="open64:identify", words=["{format}{variant}"]).returncode == 0


def test_a_writer_gets_the_document_and_prints_bytes():
    document = DOCUMENT | {"family": "whirl", "phase": 0, "units": []}
    store(case("write", op="encode", data=None, expected=None, input={"document": document}))
    data = profspec.encode(profspec.read_document(json.dumps(document).encode()))
    Path("written").write_bytes(data)
    assert one_shot("cat >seen; cat written", claim="open64:encode").returncode == 0
    assert json.loads(Path("seen").read_text()) == document


@pytest.mark.parametrize(("log", "status"), [("not UTF-8 [O64-PHASE]", 0), ("O64-VERSION", 1)])
def test_the_rule_of_a_rejection_is_read_from_standard_error(log, status):
    store(damaged("child", "parent", rejected="O64-PHASE"), case("parent"))
    script = f"if grep -q bad; then echo '{log}' >&2; exit 65; fi; cat answer"
    assert one_shot(script, "--strict").returncode == status


def test_the_rerun_command_keeps_the_one_shot_claim():
    store(case("one"))
    first = one_shot("echo {}", claim="open64:decode:key", words=["{file}"])
    rerun = next(line for line in first.stdout.splitlines() if line.startswith("  rerun"))
    assert rerun in command_line(*shlex.split(rerun)[2:]).stdout


@pytest.mark.parametrize(
    ("claim", "script", "words"),
    [
        ("open64:decode:kye", "true", "did you mean key"),
        ("open64:a:b:c:d", "true", "is not FORMAT"),
        ("open64:decode,identify", "true", "tell it which with {op}"),
        ("open64", "no-such-reader", "not found"),
    ],
)
def test_wrong_set_up(claim, script, words):
    store(case("one"))
    done = one_shot(script, claim=claim)
    assert (done.returncode, words in done.stderr) == (2, True)


def test_an_ordinary_tool_passes_a_real_case():
    dump = [*PROGRAM[:2], "profspec", "dump", "--variant", "{variant}", "{file}"]
    name = "open64/decode/captured/opencc-tour-m64-O0-ph0-n3"
    assert "1 passed" in command_line("run", "--name", name, "--one-shot", "open64", *dump).stdout
