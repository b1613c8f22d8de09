"""The package as users get it: outside the checkout, with no Node, no network and no tools."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.package
ROOT = Path(__file__).parents[1]
NO_NETWORK = """
import os, sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        os._exit(70)
sys.addaudithook(refuse)
"""
# Run by the installed interpreter, so that it finds the installed cases.
EVERY_COMMAND = """
import subprocess
from pathlib import Path
from profspec import registry
from profspec_conformance.suite.cases import load_cases

def run(line):
    subprocess.run(line.split(), check=True, stdout=subprocess.DEVNULL)

for name, format in registry.formats().items():
    if format.writable:
        variant = f"--variant {format.variants[0]}" if format.variants else ""
        run(f"profspec generate {name} --seed 1 {variant} -o {name}")
        run(f"profspec show {name} --format {name} {variant}")
objects = [case for case in load_cases() if case.stored.format == "ghc-object"]
real = next(case for case in objects if case.name.startswith("ghc/decode/captured/"))
Path("M.o").write_bytes(real.data())
Path("M.json").write_bytes(subprocess.check_output(["profspec", "dump", "M.o"]))
for line in '''
    profspec identify open64
    profspec check open64
    profspec explain open64 --html page.html
    profspec build open64.expected.json -o built
    profspec diff open64 built
    profspec open64 merge open64 built -o merged
    profspec ghc header --variant x86_64 --info 0x1000 --ccs 0x2000
    profspec ghc emit M.json -o M.s
    profspec ghc profile --help
    profspec cachesim lackey
    profspec-conformance list
    profspec-conformance export --area open64 exported
    profspec-conformance fuzz --format din --seed 1 --examples 5
'''.strip().splitlines():
    run(line)
"""


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def installed(folder, requirement, python=sys.executable, **environment):
    """Install into a new environment, and return a way to run its commands and nothing else."""
    venv, home = folder / "venv", folder / "home"
    home.mkdir()
    call(python, "-m", "venv", venv)
    install = [venv / "bin" / "pip", "install", "-q", "--no-compile", requirement]
    call(*install, env=os.environ | environment)
    (next(venv.glob("lib/*/site-packages")) / "sitecustomize.py").write_text(NO_NETWORK)
    bare = {"PATH": str(venv / "bin"), "HOME": str(home), "LANG": "C.UTF-8"}
    return lambda *command: call(*command, cwd=home, env=bare)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The sdist, and the wheel made from it, of what is committed."""
    folder = tmp_path_factory.mktemp("built")
    call("git", "clone", "-q", ROOT, folder / "clone")
    call(sys.executable, "-m", "build", "-o", folder / "dist", folder / "clone")
    call("rm", "-rf", folder / "clone")
    return next(folder.glob("dist/*.tar.gz")), next(folder.glob("dist/*.whl"))


def assert_engine(run, engine):
    run("profspec", "generate", "din", "-o", "trace")
    assert f'"engine": "{engine}"' in run("profspec", "cachesim", "trace", "--json")


def test_the_wheel_on_the_newest_python(tmp_path, built):
    _, wheel = built
    assert wheel.stat().st_size < 15_000_000
    assert "-abi3-" in wheel.name
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {"profspec/py.typed", "profspec_conformance/py.typed"} <= set(names)
    assert "profspec/ksy/open64/open64_feedback.ksy" in names
    run = installed(tmp_path, wheel, call("bash", ROOT / ".ci" / "newest-python").strip())
    assert_engine(run, "c")
    run("python", "-c", EVERY_COMMAND)
    summary = run("profspec-conformance", "run", "--timeout", "120", "--html", "out.html")
    assert " 0 failed, 0 unclaimed" in summary


def test_the_sdist_with_no_compiler(tmp_path, built):
    sdist, _ = built
    run = installed(tmp_path, sdist, CC="no-such-compiler")
    assert_engine(run, "python")
    run("python", "-c", EVERY_COMMAND)


def test_a_git_url(tmp_path):
    run = installed(tmp_path, f"git+{ROOT.as_uri()}")
    assert_engine(run, "c")
    assert " 0 failed, 0 unclaimed" in run("profspec-conformance", "run", "--format", "din")
