"""From a command's signature to its command line, and what starting a command costs."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Annotated, Literal

import pytest

import profspec
from profspec.cli.parameters import Argument, Option
from profspec.cli.program import Group, Program
from tests.command_kit import invoke


def gather(
    files: Annotated[list[Path], Argument(metavar="FILE", help="Some.")],
    count: Annotated[int, Option("--count", "-c", min=-1, max=9, help="In %.")] = 1,
    way: Annotated[Literal["up", "down"] | None, Option(help="Which.")] = None,
    is_loud: Annotated[bool, Option("--loud", "-l", help="Shout.")] = False,
    secret_word: Annotated[str, Option()] = "",
):
    """Gather files."""
    print(*files, count, way, is_loud)


def start(
    command: Annotated[list[str] | None, Argument(metavar="C", help="It.", takes_rest=True)] = None,
    tag: Annotated[list[str] | None, Option(help="Any.")] = None,
):
    """Start a command."""
    print(tag, command)


_INNER = Group("Inner.", {"start": f"{__name__}:start"})
APP = Program("toy", Group("Toy.", {"gather": f"{__name__}:gather", "inner": _INNER}))


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("gather a", "a 1 None False"),
        ("gather a --count -1 b - --way=UP c", "a b - c -1 up False"),
        ("gather -lc9 -- -a", "-a 9 None True"),
        ("gather a -l -- -b", "a -b 1 None True"),
        ("inner start", "None []"),
        ("inner start --tag a --tag b c --tag d -h", "['a', 'b'] ['c', '--tag', 'd', '-h']"),
        ("inner start --tag a -- c -- d", "['a'] ['c', '--', 'd']"),
        ("inner start c -- d", "None ['c', '--', 'd']"),
    ],
)
def test_words_become_arguments(line, printed):
    assert invoke(APP, line.split()).stdout == f"{printed}\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("gahter a", r"no such command 'gahter' \(did you mean gather\?\); see `toy --help`"),
        ("inner strat", r"did you mean start\?\); see `toy inner --help`"),
        ("--verison", r"no such option '--verison' \(did you mean --version\?\)"),
        ("gather a --coun=2", r"no such option '--coun' \(did you mean --count\?\)"),
        ("inner start --tga a", r"no such option '--tga' \(did you mean --tag\?\)"),
        ("gather a -c 10", "found '10', expected a whole number from -1 to 9"),
        ("gather a -c x", "found 'x', expected a whole number"),
        ("gather a --way left", "'left' is not one of up, down"),
        ("gather", "required: FILE"),
    ],
)
def test_a_mistake_is_named(line, message):
    with pytest.raises(profspec.UsageError, match=message):
        invoke(APP, line.split())


def test_help():
    text = " ".join(invoke(APP, ["gather", "--help"]).stdout.split())
    assert "In %. By default 1." in text
    assert "--way up|down" in text
    assert "secret" not in text
    bare = invoke(APP, [])
    assert (bare.exit_code, bare.stderr) == (2, invoke(APP, ["--help"]).stdout)
    assert "Gather files." in bare.stderr


def test_installed_completion_completes(tmp_path):
    program = tmp_path / "profspec"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m profspec "$@"\n')
    program.chmod(0o755)
    environ = {"HOME": str(tmp_path), "SHELL": "/bin/bash", "PATH": f"{tmp_path}:{os.defpath}"}
    for _ in range(2):
        subprocess.run([program, "--install-completion"], env=environ, check=True)
    assert (tmp_path / ".bashrc").read_text().count("source") == 1
    press_tab = """. ~/.bashrc; COMP_LINE=$0 COMP_POINT=${#0} COMP_TYPE=9
        $(complete -p profspec | sed 's/.*-F //') ; echo ${COMPREPLY[*]}"""
    for line, word in [("expl", "explain"), ("ghc emit --v", "--variant")]:
        command = ["bash", "-c", press_tab, f"profspec {line}"]
        assert subprocess.check_output(command, env=environ, text=True).split() == [word]


def imported_by(code, *words):
    script = f"import atexit, sys; atexit.register(lambda: print(*sys.modules)); {code}"
    printed = subprocess.check_output([sys.executable, "-c", script, *words], text=True)
    return set(printed.splitlines()[-1].split())


def own(modules):
    return {name.removeprefix("profspec.") for name in modules if name.startswith("profspec.")}


MAIN = "from profspec.cli.main import main; main()"
SLOW = {"argcomplete", "hypothesis", "importlib.metadata", "kaitaistruct", "numpy", "rich"}


def test_importing_the_package_loads_nothing():
    assert own(imported_by("import profspec")) == set()
    assert set(profspec.__all__) <= set(dir(profspec))
    assert all(getattr(profspec, name).__name__ == name for name in profspec.__all__)


def test_the_registry_loads_no_engine():
    assert not imported_by("import profspec.registry") & {*SLOW, "msgspec"}


def test_the_plain_open64_engine_loads_no_numpy():
    code = """from profspec.open64.area import AREA; from profspec.open64.document import *
AREA.operations(); codec = AREA.formats[0].codec()
data = codec.encode(Feedback(units=[Unit(name=b"f")]), None)
assert codec.decode(data, None, {}).units and not list(codec.check_written(data, None))"""
    assert "numpy" not in imported_by(code)


def test_the_version_loads_no_command():
    modules = imported_by(MAIN, "--version")
    assert not modules & {*SLOW, "msgspec"}
    assert own(modules) == {
        *("cli", "cli.console", "cli.guard", "cli.main", "cli.memory", "cli.parameters"),
        *("cli.program", "compression", "errors", "files"),
        *("generated", "generated.rule_table", "values", "values.wording"),
        *("views", "views.terminal"),
    }


def test_a_command_loads_no_other_area(tmp_path):
    (tmp_path / "tiny.din").write_text("0 1000\n1 2000\n")
    modules = imported_by(MAIN, "cachesim", tmp_path / "tiny.din")
    assert not modules & {*SLOW, "logging"}
    assert not own(modules) & {"formats", "registry", "open64", "ghc", "hotspot", "cli.conversion"}
