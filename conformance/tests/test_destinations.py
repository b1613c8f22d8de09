"""No output replaces an input or another output, and a mistake is found before the run starts."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from profspec_conformance.fuzz.saving import save_case
from profspec_conformance.suite.cases import load_cases
from tests.runner_kit import PROGRAM, adapter, case, cli, command_line, list_as_known, store

pytestmark = pytest.mark.usefixtures("own_folder")
UPDATE = "--update-known-failures"


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def untouched():
    """Some inputs. Afterwards no file has changed or appeared, so no adapter was started."""
    store(case("one", data={"file": "one.data"}, expected={"$file": "one.json"}))
    list_as_known({})
    for name in ("one.data", "one.json", "script"):
        Path(name).write_text("{}")
    Path("link").symlink_to("known.json")
    Path("loop").symlink_to("loop")
    os.link("one.data", "twin")
    before = contents()
    yield
    assert contents() == before


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--json own.cases.json", "overwrite the input own.cases.json"),
        ("--html one.json", "overwrite the input one.json"),
        ("--junit twin", "overwrite the input one.data"),
        ("--markdown script", "overwrite the input script"),
        ("--json link --known-failures known.json", "overwrite the input known.json"),
        (f"--json new --known-failures ./new {UPDATE}", "overwrite the output new"),
        (f"--known-failures script {UPDATE}", "overwrite the input script"),
        (f"--known-failures /dev/null {UPDATE}", "is a stream"),
        (f"--known-failures loop {UPDATE}", "symbolic links"),
        ("--known-failures loop", "symbolic links"),
        ("--json loop", "symbolic links"),
        ("--json loop/report", "symbolic links"),
        ("--json .", "is a folder"),
        ("--json - --html /dev/stdout", "only one report"),
    ],
)
def test_a_run_is_refused_before_it_starts(untouched, options, words):
    done = cli("run", *options.split(), "env", "SETTINGS=script", *adapter("honest"))
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize("folder", ["loop", "loop/in", "script/in", "-"])
def test_a_folder_that_cannot_be_filled_is_refused(untouched, folder):
    assert cli("export", folder).returncode == 2
    assert command_line("fuzz", "--save", folder, *adapter("honest")).returncode == 2


def in_shell(options):
    command = ["sh", "-c", f'"$@" {options}', "sh", *PROGRAM]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    "line", ["compare one.json script >>script", "list --cases . >>one.data", "list --cases . >&-"]
)
def test_a_standard_output_that_is_an_input_or_closed_gives_one_line(untouched, line):
    done = in_shell(line)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "standard" in done.stderr


def test_a_device_is_written_to_and_not_replaced():
    store(case("one"))
    Path("log").write_text("earlier\n")
    reports = "--json /dev/stdout --html /dev/null --junit /dev/null"
    done = in_shell(f"run --cases . {reports} {' '.join(adapter('honest'))} >>log")
    earlier, _, report = Path("log").read_text().partition("\n")
    assert (earlier, json.loads(report)["is_success"]) == ("earlier", True)
    assert "PASSED" in done.stderr


def test_a_folder_without_cases_is_an_error(tmp_path_factory):
    store(case("one"))
    assert "holds no" in cli("list", "--cases", tmp_path_factory.mktemp("empty")).stderr


def test_fuzzing_keeps_a_saved_case_that_the_user_has_edited():
    (found,) = store(case("fuzzed"))
    first = save_case(found, Path("saved"), "Seed 1.")
    before = contents()
    assert (save_case(found, Path("saved"), "Seed 2.").name, contents()) == (first.name, before)
    Path("saved", first.stored.data.file).write_text("edited")
    save_case(found, Path("saved"), "Seed 1.")
    assert sorted(each.data() for each in load_cases([Path("saved")])) == [b"edited", b"fine"]
