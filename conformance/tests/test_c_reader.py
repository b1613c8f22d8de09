"""The C reader, written from the specification, as a one-shot command."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.runner_kit import command_line

pytestmark = [pytest.mark.live, pytest.mark.usefixtures("own_folder")]
FOLDER = Path(__file__).parents[1] / "adapters" / "c-reader"
CLAIM = (FOLDER / "claim").read_text().strip()


@pytest.fixture(scope="module")
def one_shot(tmp_path_factory):
    reader = tmp_path_factory.mktemp("c-reader") / "reader"
    warnings = ["-std=c11", "-Wall", "-Wextra", "-Werror"]
    sanitizers = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    subprocess.run(["cc", *warnings, *sanitizers, "-o", reader, FOLDER / "reader.c"], check=True)
    return ["--strict", "--one-shot", CLAIM, reader, "{variant}", "{file}"]


def test_it_fails_only_its_known_failures(one_shot):
    known = ["--known-failures", FOLDER / "known-failures.json"]
    done = command_line("run", *known, "--json", "-", *one_shot)
    assert done.returncode == 0, done.stderr
    passed = [case for case in json.loads(done.stdout)["cases"] if case["status"] == "passed"]
    assert {case["origin"] for case in passed} >= {"captured", "constructed", "damaged"}


def test_it_agrees_with_the_reference_on_generated_files(one_shot):
    done = command_line("fuzz", "--seed", 1, "--examples", 300, *one_shot)
    assert done.returncode == 0, done.stdout
