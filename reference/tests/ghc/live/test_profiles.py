"""Profiles of running and stripped programs, and what reads them."""

import base64
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from elftools.elf.elffile import ELFFile

import profspec
from profspec.cli.main import app
from profspec.errors import UsageError
from profspec.ghc.process import Executable
from profspec.ghc.recover import recover_running
from profspec.ghc.tools.growing import GrowingTreeReader
from profspec.native import debug_files
from profspec.native.live import LiveProcess
from tests.command_kit import invoke

from ..prof_text import assert_agrees
from .kit import PROFILED, gdb, run

pytestmark = pytest.mark.live
GUIDE = Path(__file__).parents[4] / "docs/guides/recover-a-ghc-profile.md"
SPEEDSCOPE = "speedscope@1.25.0"


@pytest.fixture(scope="module")
def server(folder):
    flags = "-O", "-threaded", "-optl-Wl,--build-id", "-outputdir", "server.build"
    run(folder, "ghc", *PROFILED, *flags, "Server.hs", "-o", "server")
    return folder / "server"


@contextmanager
def started(program, *arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([program, *arguments], cwd=program.parent, **pipes) as child:
        try:
            yield child
        finally:
            child.kill()


@contextmanager
def hung(program):
    with started(program, "+RTS", "-p", "-N2") as child:
        assert child.stdout.readline() == b"stuck\n"
        yield child.pid


@contextmanager
def stopped(program):
    with hung(program) as pid:
        os.kill(pid, signal.SIGSTOP)
        os.waitpid(pid, os.WUNTRACED)
        yield pid


def output(*words):
    done = invoke(app, words)
    assert (done.exit_code, done.stderr) == (0, "")
    return done.stdout


def profile(*words):
    return json.loads(output("ghc", "profile", *words)) | {"end_time": None}


def test_a_stopped_process_equals_its_core_and_is_left_as_it_was(server, tmp_path):
    def writable_memory():
        maps = Path(f"/proc/{pid}/maps").read_text()
        with LiveProcess(pid) as view:
            spans = [[int(x, 16) for x in span] for span in re.findall(r"(\w+)-(\w+) rw", maps)]
            return [hash(view.peek(at, end - at)) for at, end in spans]

    with stopped(server) as pid:
        before = writable_memory()
        live, given = profile("--pid", pid), profile(server, "--pid", pid)
        assert writable_memory() == before
        run(tmp_path, "gcore", str(pid))
    assert live == given == profile(server, "-o", "-", tmp_path / f"core.{pid}")
    (tmp_path / f"core.{pid}").unlink()


def test_a_process_stopped_in_its_report_gives_that_report(folder):
    command = f"{sys.executable} -m profspec ghc profile -o live.json --pid"
    stop = "tbreak sortCCSTree", "run +RTS -V0 -pj", "tbreak *'strcmp@plt'", "ignore $bpnum 2000"
    read = f"pipe info inferiors | grep -o 'process [0-9]*' | cut -c9- | xargs {command}"
    gdb(folder, "basic", *stop, "continue", read, "continue")
    live, real = (json.loads((folder / x).read_text()) for x in ("live.json", "basic.prof"))
    assert live | {"end_time": real["end_time"]} == real


def test_a_tree_that_changes_once_the_report_has_begun_is_not_trusted(server, monkeypatch):
    monkeypatch.setattr(GrowingTreeReader, "has_report_begun", lambda _: time.sleep(0.2) or True)
    with hung(server) as pid, pytest.raises(UsageError, match="is writing its own report"):
        profile("--pid", pid)


def test_a_tree_that_grows_at_every_read_is_read_whole(folder, monkeypatch):
    def grow():
        child.stdin.write(b".")
        assert child.stdout.read(1) == b"."

    def grown_stacks(pairs):
        return {pair for pair in pairs if pair[1].isdigit()}

    flags = "-v0", "-prof", "-no-hs-main", "-optc-DPROFILING"
    run(folder, "ghc", *flags, "growing.c", "-o", "growing")
    peek = LiveProcess.peek
    monkeypatch.setattr(LiveProcess, "peek", lambda *arguments: grow() or peek(*arguments))
    with started(folder / "growing", "+RTS", "-V0", "-pj") as child:
        for _ in range(50):
            grow()
        executable = Executable((folder / "growing").read_bytes(), is_lazy=True)
        stacks = list(recover_running(executable, child.pid).tree.main.walk())[1:]
        child.stdin.close()
        assert child.wait() == 0
    ours = grown_stacks(
        (x.parent.cost_centre.label, x.cost_centre.label, x.scc_count) for x in stacks
    )
    final, path, real = profspec.decode((folder / "growing.prof").read_bytes()), [], []
    labels = {each.id: each.label for each in final.cost_centres}
    for node in final.nodes:
        path[node.depth :] = [labels[node.id]]
        real += [(*path[-2:], node.entries)] if node.depth else []
    assert {each for each in grown_stacks(real) if each[2] <= 100} < ours < grown_stacks(real)


def test_a_process_that_cannot_be_read_gets_one_line(server, folder):
    with hung(server) as pid:
        wrong = invoke(app, ["ghc", "profile", folder / "basic", "--pid", pid])
    assert wrong.stderr.startswith(f"process {pid}: the process is of another program")
    with pytest.raises(UsageError, match=f"there is no process {pid}"):
        profile("--pid", pid)
    with started(Path(shutil.which("cat"))) as child:
        # Until it answers, the kernel may not have finished loading it.
        child.stdin.write(b"ready\n")
        child.stdout.readline()
        other = invoke(app, ["ghc", "profile", "--pid", child.pid])
    assert (other.exit_code, other.stdout) == (1, "")
    assert "a Haskell program built with -prof" in other.stderr


def test_a_stripped_program_is_read_with_its_debug_file(server, folder, tmp_path, monkeypatch):
    def refusal():
        return invoke(app, ["ghc", "profile", "--pid", pid]).stderr

    monkeypatch.setattr(debug_files, "DEBUG_FOLDER", tmp_path / "store")
    linked, stripped = tmp_path / "server.debug", tmp_path / "server"
    run(tmp_path, "objcopy", "--only-keep-debug", server, linked)
    run(tmp_path, "objcopy", "--strip-all", f"--add-gnu-debuglink={linked}", server, stripped)
    with server.open("rb") as file:
        digits = next(ELFFile(file).get_section_by_name(".note.gnu.build-id").iter_notes()).n_desc
    stored = tmp_path / f"store/.build-id/{digits[:2]}/{digits[2:]}.debug"
    stored.parent.mkdir(parents=True)
    with stopped(stripped) as pid:
        run(tmp_path, "gcore", str(pid))
        core = tmp_path / f"core.{pid}"
        expected = profile(server, core)
        assert profile("--pid", pid) == profile(stripped, core) == expected
        linked.rename(stored)
        assert profile("--pid", pid) == profile(stripped, core) == expected
        given = stored.rename(tmp_path / "symbols")
        assert "--debug-file [GHC-STRIPPED]" in refusal()
        for file in given, server:
            assert profile("--pid", pid, "--debug-file", file) == expected
            assert profile(stripped, core, "--debug-file", file) == expected
        with pytest.raises(UsageError, match="is not the debug file"):
            profile(stripped, core, "--debug-file", folder / "basic")
    core.unlink()


def test_show_agrees_with_the_same_runs_text_report(server, folder):
    gdb(folder, "server", "break reportCCSProfiling", "run once +RTS -N2 -P", "gcore core", "cont")
    output("ghc", "profile", server, folder / "core", "-o", report := folder / "server.json")
    real = (folder / "server.prof").read_text()
    assert_agrees(output("show", report), output("show", "--top", 0, report), real)


def test_ghcs_own_report_is_read_whatever_the_arguments(server, folder):
    arguments = ['{"a": "b\\c"}', "\tä"]
    run(folder, server, *arguments, "+RTS", "-pj")
    found = profspec.decode((folder / "server.prof").read_bytes()).run.arguments
    assert list(map(str, found[1:])) == arguments


def test_the_guide_finds_the_job_that_never_ends(server, folder, monkeypatch):
    def blocks(language):
        return "".join(re.findall(rf"(?s)```{language}\n(.*?)```", GUIDE.read_text()))

    monkeypatch.chdir(folder)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    with hung(server) as pid:
        # `diff` exits with 1, as its files differ.
        script = re.sub("(profspec diff.*)", r"! \1", blocks("sh")).replace("4242", str(pid))
        printed = run(folder, "sh", "-ec", script).decode()
        exec(blocks("python").replace("4242", str(pid)), names := {})
    (folder / f"core.{pid}").unlink()
    assert "Main.settle" in printed.partition("Spent between")[2].split("\n\n")[1].splitlines()[2]
    assert re.search(r"(?m)^MAIN;.*;Main.settle \d+$", (folder / "ticks.folded").read_text())
    assert names["busiest"].cost_centre.label == b"settle"


def test_speedscope_opens_a_recovered_profile_and_its_folded_stacks(server, tmp_path, chromium):
    run(tmp_path, "npm", "install", "--prefix", ".", "--no-audit", "--no-fund", SPEEDSCOPE)
    with hung(server) as pid:
        time.sleep(0.3)
        output("ghc", "profile", "--pid", pid, "-o", report := tmp_path / "server.json")
    output("ghc", "fold", report, "--cost", "entries", "-o", folded := tmp_path / "entries.txt")
    whole = profspec.decode(report.read_bytes())
    (settle,) = (each.id for each in whole.cost_centres if each.label == b"settle")
    ticks = sum(each.ticks for each in whole.nodes if each.id == settle)
    entries = sum(each.entries for each in whole.nodes if each.id == settle)
    page = (tmp_path / "node_modules/speedscope/dist/release/index.html").as_uri()
    for file, expected in (report, ticks), (folded, entries):
        # This is how speedscope's own command hands it a file.
        content = base64.b64encode(file.read_bytes()).decode()
        (tmp_path / "load.js").write_text(f'speedscope.loadFileFromBase64("profile", "{content}")')
        tab = chromium.new_page()
        tab.goto(f"{page}#localProfilePath={tmp_path / 'load.js'}")
        tab.wait_for_function("document.title.includes(' - speedscope')")
        tab.get_by_text("Sandwich").click()
        own = tab.locator("tr", has_text="Main.settle").locator("td").nth(1).inner_text()
        tab.close()
        # It takes a tick for a millisecond.
        number, unit = re.match(r"([\d.]+)(\w*)", own.replace(",", "")).groups()
        assert float(number) * (1000 if unit == "s" else 1) == pytest.approx(expected, rel=0.006)
