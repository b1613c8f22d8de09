"""Through tox, an adapter starts exactly as it would from the user's shell."""

import json
import os
import shlex
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.runner_kit import adapter as miniature
from tests.runner_kit import case, is_running, recorded_pids, store, wait_until

ROOT = Path(__file__).parents[2]
ARGUMENTS = [
    *("two words", "{posargs}", "{env:HOME}", "{", "#x", "a # b", "it's", '"q"', "back\\slash\\"),
    *("", "--", "--name", "-", "$HOME", "tox.ini", "./probe.py", "line\nbreak", "é", "a:b"),
]
PROBE = """
import json, os, sys
seen = {"argv": sys.argv, "cwd": os.getcwd(), "environ": dict(os.environ)}
open("seen.json", "w").write(json.dumps(seen))
for line in sys.stdin:
    claims = [{"format": "open64", "operations": ["identify"]}]
    value = {"protocol": 1, "name": "probe", "version": "0", "claims": claims}
    print(json.dumps({"id": json.loads(line)["id"], "status": "ok", "value": value}), flush=True)
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """The real tox set-up. Its environment borrows this one's packages, to need no network."""
    root = tmp_path_factory.mktemp("a project")
    (root / "toxfile.py").write_bytes((ROOT / "toxfile.py").read_bytes())
    (root / "tox.ini").write_text((ROOT / "tox.ini").read_text().replace("= editable", "= skip"))
    create = [sys.executable, "-m", "tox", "-e", "conformance", "--notest"]
    environ = {key: value for key, value in os.environ.items() if not key.startswith("TOX_")}
    subprocess.run(create, cwd=root, env=environ, check=True, capture_output=True)
    (packages,) = root.glob(".tox/conformance/lib/python*/site-packages")
    borrowed = sysconfig.get_path("purelib")
    (packages / "borrow.pth").write_text(f"import site; site.addsitedir({borrowed!r})\n")
    return root


@pytest.mark.parametrize("start", ["root", "subfolder", "elsewhere"])
def test_the_adapter_starts_as_in_the_shell(project, tmp_path, start):
    folder = {"root": project, "subfolder": project / "sub", "elsewhere": tmp_path}[start]
    folder.mkdir(exist_ok=True)
    (folder / "probe.py").write_text(PROBE)
    (tmp_path / "python").write_text(f'#!/bin/sh\nOWN=1 exec {shlex.quote(sys.executable)} "$@"\n')
    (tmp_path / "python").chmod(0o755)
    (tmp_path / "path").mkdir()
    (tmp_path / "path" / "msgspec.py").write_text("raise SystemExit('the runner imported this')")
    environ = {
        "PATH": f"{tmp_path}:{os.defpath}",
        "HOME": str(tmp_path),
        "LC_ALL": "C.UTF-8",
        "PYTHONPATH": str(tmp_path / "path"),
        "OWN_SETTING": "a {b} # c\\",
    }
    if start == "subfolder":
        environ |= {"VIRTUAL_ENV": "/their/venv", "PYTHONHASHSEED": "7"}

    def observe(*command):
        done = subprocess.run(command, cwd=folder, env=environ, capture_output=True, text=True)
        assert (folder / "seen.json").exists(), done.stdout + done.stderr
        seen = json.loads((folder / "seen.json").read_text())
        (folder / "seen.json").unlink()
        return seen, done

    # A rerun command is printed on one line, so the run that checks it has no line end in a word.
    words = [word for word in ARGUMENTS if "\n" not in word or start != "elsewhere"]
    adapter = ["python", "probe.py", *words]
    in_shell, _ = observe("/bin/sh", "-c", 'exec "$@" </dev/null', "sh", *adapter)
    config = ["-c", str(project / "tox.ini")] if start == "elsewhere" else []
    tox = [sys.executable, "-m", "tox", *config, "-e", "conformance", "--"]
    through_tox, done = observe(*tox, "--name", "open64/identify/*/cg-key-lp64-*", *adapter)
    assert through_tox == in_shell
    assert in_shell["environ"]["OWN"] == "1"
    assert done.returncode == 1

    if start != "elsewhere":
        return
    rerun = next(line for line in done.stdout.splitlines() if line.startswith("  rerun"))
    assert " -e conformance -- --name " in rerun
    again, done = observe(*shlex.split(rerun)[1:])
    assert again == in_shell
    assert rerun in done.stdout


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["--name", "open64/identify/*/cg-key-lp64-*"], 0), (["./missing"], 2)],
)
def test_tox_hands_on_the_exit_status(project, arguments, status):
    command = [sys.executable, "-m", "tox", "--workdir", ".tox", "-e", "conformance", "--"]
    done = subprocess.run([*command, *arguments], cwd=project, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    assert done.stdout.count("PASSED") == (status == 0)


@pytest.mark.skipif(sys.platform != "linux", reason="promised on Linux only")
@pytest.mark.usefixtures("own_folder")
@pytest.mark.parametrize("send", [os.killpg, os.kill], ids=["terminal", "tox-alone"])
def test_interrupting_tox_leaves_no_process(project, send):
    store(case("it", "trigger"))
    tox = [sys.executable, "-m", "tox", "-c", project / "tox.ini", "-e", "conformance", "--"]
    with subprocess.Popen(
        [*tox, "--cases", ".", "--timeout", "60", *miniature("children-hang")],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as running:
        wait_until(lambda: len(recorded_pids()) == 4)
        send(running.pid, signal.SIGINT)
        assert running.wait(timeout=20) != 0
    assert [is_running(pid) for pid in recorded_pids()] == [False] * 4
