"""The pytest plugin and the public strategies, in a user's own project."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

GUIDE = Path(__file__).parents[2] / "docs" / "guides" / "make-fixtures.md"
READER = """
import profspec
from profspec.documents import to_json

Invalid = profspec.InvalidInputError

def read(data, variant):
    return to_json(profspec.decode(data, "open64", variant))
"""


@pytest.fixture
def run(tmp_path):
    def run(tests, reader=READER):
        (tmp_path / "myreader.py").write_text(reader)
        (tmp_path / "test_mine.py").write_text(tests)
        command = [sys.executable, "-m", "pytest", "-q", "--tb=short", "--maxfail=3"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return run


def guide_examples():
    return "\n".join(re.findall(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL))


def test_the_guides_examples_pass_a_right_reader(run):
    result = run(guide_examples())
    assert result.returncode == 0, result.stdout
    assert int(re.search(r"(\d+) passed", result.stdout)[1]) > 50


def test_a_wrong_reader_is_told_where(run):
    result = run(guide_examples(), READER.replace("variant))", 'variant)) | {"phase": 9}'))
    assert result.returncode == 1
    assert re.search(r"\$\.phase: expected \d, got 9", result.stdout)


def test_a_marker_that_selects_nothing_is_an_error(run):
    tests = """
import pytest

class TestValue:
    @pytest.mark.profspec(format="open46")
    def test(self, profspec_case): ...

class TestKey:
    @pytest.mark.profspec(fromat="open64")
    def test(self, profspec_case): ...
"""
    result = run(tests)
    assert result.returncode == 2
    assert "did you mean open64" in result.stdout
    assert "fromat is not one of" in result.stdout


def test_the_marker_takes_a_level(run):
    tests = """
import pytest

seen = {"core": set(), "default": set(), "strict": set()}
writers = {"format": "ghc-header", "op": "encode"}

@pytest.mark.profspec(level="core", **writers)
def test_core(profspec_case):
    assert not profspec_case.rejected
    seen["core"].add(profspec_case.name)

@pytest.mark.profspec(**writers)
def test_default(profspec_case):
    seen["default"].add(profspec_case.name)

@pytest.mark.profspec(level="strict", **writers)
def test_strict(profspec_case):
    seen["strict"].add(profspec_case.name)

def test_each_adds_cases():
    assert set() < seen["core"] < seen["default"] < seen["strict"]
"""
    result = run(tests)
    assert result.returncode == 0, result.stdout
    assert "not one of core, standard, strict" in run(tests.replace('="core"', '="cor"')).stdout
