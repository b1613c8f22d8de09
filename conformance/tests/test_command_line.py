"""The command line itself: help, version, completion, colour, pipes and the progress bar."""

import os
import pty
import re
import subprocess
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.runner_kit import PROGRAM, adapter, case, command_line, store

pytestmark = pytest.mark.usefixtures("own_folder")
RUN = [*PROGRAM, "run", "--cases", "."]


@pytest.mark.parametrize("verb", ["", "run", "fuzz", "list", "export", "compare"])
def test_each_help_has_an_example(verb):
    text = re.sub(r"\x1b\[[0-9;]*m", "", command_line(*verb.split(), "--help").words)
    assert f"Example: profspec-conformance {verb}" in text


def test_version():
    assert command_line("--version").stdout == f"profspec-conformance {version('profspec')}\n"


def test_completion():
    line = "profspec-conformance run --sh"
    asking = {"COMP_LINE": line, "COMP_POINT": str(len(line)), "_ARGCOMPLETE": "1"}
    environ = os.environ | asking | {"_ARGCOMPLETE_STDOUT_FILENAME": "words"}
    subprocess.run(PROGRAM, env=environ, check=True)
    assert Path("words").read_text().split() == ["--shard"]


def test_a_closed_pipe_is_quiet_and_loses_no_report():
    store(case("one"))
    reading, writing = os.pipe()
    os.close(reading)
    command = [*RUN, "--json", "r.json", *adapter("honest")]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr, Path("r.json").exists()) == (1, b"", True)


def test_wrong_set_up_exits_with_2_and_no_traceback():
    store(case("one"))
    done = subprocess.run([*RUN, "./missing"], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert re.fullmatch(r"profspec-conformance: cannot start './missing'.*\n", done.stderr)


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_a_progress_bar(no_color):
    store(case("one"), case("two"))
    ours, theirs = pty.openpty()
    environ = {"PATH": os.defpath, "TERM": "xterm", "NO_COLOR": no_color}
    command = [*RUN, *adapter("honest")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, env=environ) as runner:
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
        os.close(ours)
        assert b"\x1b" not in runner.communicate()[0]
    assert b"2 passed, 0 failed" in shown
    assert bool(re.search(rb"\x1b\[(3\d|9\d)[;m]", shown)) == (not no_color)
