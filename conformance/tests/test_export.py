"""Exported cases: plain files that a shell can use, and that the runner reads back."""

import hashlib
import json
import subprocess
from pathlib import Path

import pytest

from profspec_conformance.suite.cases import load_cases
from profspec_conformance.suite.selection import with_parents
from profspec_conformance.suite.tool_keys import adapters_answer, adapters_input
from tests.runner_kit import case, cli, command_line, damaged, store

pytestmark = pytest.mark.usefixtures("own_folder")


def files(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_the_suites_cases_come_back_the_same_and_the_digest_holds():
    sample = with_parents(load_cases()[::15])
    names = [word for each in sample for word in ("--name", each.name)]
    assert command_line("export", *names, "out").returncode == 0
    exported = {each.name: each for each in load_cases([Path("out")])}
    for original in sample:
        plain = exported.pop(original.name)
        assert plain.input() == adapters_input(original.stored, original.input())
        assert plain.expected() == adapters_answer(original.stored, original.expected())
        assert plain.stored.change is None
    assert not exported
    written = files("out")
    manifest, sums = json.loads(written.pop("manifest.cases.json")), written.pop("SHA256SUMS")
    assert manifest["digest"] == f"sha256:{hashlib.sha256(sums).hexdigest()}"
    assert sums.decode().splitlines() == [
        f"{hashlib.sha256(written[name]).hexdigest()}  {name}" for name in sorted(written)
    ]
    assert manifest["rules"].keys() == {rule for each in sample for rule in each.stored.rules}


def test_a_shell_can_walk_through_them():
    change = {"patches": [{"at": 0, "hex": "6d"}]}
    store(case("parent"), damaged("child", "parent", data=None, change=change), case("other"))
    cli("export", "--name", "*/child", "out")
    script = """tail -n +2 cases.tsv |
    while read -r name level op format variant parts data input expected rejected parent; do
        echo "$name $op $variant $(cat "$data") $expected $parent"
    done"""
    assert subprocess.check_output(["sh", "-c", script], cwd="out", text=True).splitlines() == [
        "open64/parent decode key fine open64/parent.expected.json -",
        "open64/child decode key mine - open64/parent",
    ]


def test_an_export_is_repeatable_and_overwrites_nothing(tmp_path_factory):
    store(case("one"))
    first, second = tmp_path_factory.mktemp("empty"), tmp_path_factory.mktemp("in") / "a" / "b"
    assert [cli("export", folder).returncode for folder in (first, second, first)] == [0, 0, 2]
    assert files(first) == files(second)


@pytest.mark.parametrize("changes", [{"name": "open64/../../up"}, {"data": {"file": "missing"}}])
def test_a_failed_export_leaves_nothing(changes):
    store(case("one"), case("two") | changes)
    assert cli("export", "out").returncode == 2
    assert [path.name for path in Path().iterdir()] == ["own.cases.json"]
