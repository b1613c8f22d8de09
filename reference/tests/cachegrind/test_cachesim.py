"""`profspec cachesim`, as a user runs it."""

import bz2
import csv
import gzip
import json
import os
import re
import select
import subprocess
import sys
from pathlib import Path

import pytest

import profspec
from profspec.cli.main import app
from profspec.files import write_output
from tests.command_kit import invoke

CONFORMANCE = Path(__file__).parents[3] / "conformance"
CAPTURED = CONFORMANCE / "cases/cachegrind/captured"
UPSTREAM = CONFORMANCE / "casegen/cachegrind/upstream"
TINY = CAPTURED / "tiny.superblocks.txt"
RUNS = json.loads((UPSTREAM / "tiny.expected.json").read_text())["cases"]
PROFSPEC = [sys.executable, "-m", "profspec"]


def flags(run):
    return [f"--{level}={run[level]}" for level in ("I1", "D1", "LL")]


def cachesim(*words, input=None):
    result = invoke(app, ["cachesim", *map(str, words)], input)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def failure(*words, status):
    """In a process of its own, since `main` is what turns an error into a message and a status."""
    result = subprocess.run([*PROFSPEC, "cachesim", *words], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (status, "")
    return result.stderr


def test_files_compressed_files_and_pipes_give_cachegrinds_counters(tmp_path):
    (tmp_path / "t.GZ").write_bytes(gzip.compress(TINY.read_bytes()))
    (tmp_path / "t.bz2").write_bytes(bz2.compress(TINY.read_bytes()))
    write_output(tmp_path / "t.zst", TINY.read_bytes())
    assert (tmp_path / "t.zst").read_bytes().startswith(b"\x28\xb5\x2f\xfd")
    for trace in (TINY, *tmp_path.iterdir(), CAPTURED / "tiny.lackey.xz", "-"):
        printed = cachesim(trace, "--json", *flags(RUNS[7]), input=TINY.read_bytes())
        assert json.loads(printed)["counters"] == RUNS[7]["counters"]


def test_the_geometry_and_the_engine_are_shown():
    printed = cachesim(TINY, "--LL=4096,1,64", "--L2", "8192,2,64", "--engine", "python")
    assert "30 lackey records, python engine" in printed
    assert re.findall(r"cache: (\S+)", printed) == ["65536,2,64", "65536,2,64", "8192,2,64"]


def test_show_prints_the_figures_of_cachegrinds_summary():
    def figures(text):
        text = text[text.index("I refs") :].partition("function")[0]
        return re.findall(r" \(?([\d,.]+%?)(?=[\s)])", text)

    shown = subprocess.check_output([*PROFSPEC, "show", CAPTURED / "3.27.1.cgout"], text=True)
    real = figures((UPSTREAM / "3.27.1.summary.txt").read_text())
    assert len(real) == 29
    assert figures(shown) == real
    assert re.search(r"%  +2,000 .* \./rt\.h:bump\n", shown)


def test_a_refused_geometry_names_its_rule_even_if_replaced():
    message = failure(TINY, "--D1=32768,3,64", "--D1=32768,8,64", status=1)
    assert message.endswith("the nearest valid one is 32768,4,64 [CG-SET-COUNT]\n")


def test_bad_input_leaves_one_line_and_no_file(tmp_path):
    packed = gzip.compress(TINY.read_bytes())
    for name, content, expected in (
        ("cut", TINY.read_bytes().replace(b"00407100,4", b"004071"), r"cut: line \d+: .*damaged"),
        ("empty", b"", "CG-TRACE-EMPTY"),
        ("cut.gz", packed[:-9], "IO-COMPRESSED"),
        ("not.xz", packed, "IO-COMPRESSED"),
        ("escape", b" L \x1b[2J,4\n", r"\\x1b"),
    ):
        (tmp_path / name).write_bytes(content)
        (line,) = failure(tmp_path / name, "-o", tmp_path / "out", status=1).splitlines()
        assert re.search(expected, line)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "words", [["--json", "--csv"], ["--sweep=D1=128,2,64", "--accesses"], ["--format=elf"]]
)
def test_wrong_usage_exits_with_2(words):
    assert failure(TINY, *words, status=2)


def test_the_trace_is_never_overwritten(tmp_path):
    (tmp_path / "t").write_bytes(b" L 40,4\n")
    assert "would overwrite the input" in failure(tmp_path / "t", "-o", tmp_path / "t", status=2)


def test_the_output_file_holds_the_counters_and_the_command(tmp_path):
    invoke(app, ["cachesim", TINY, *flags(RUNS[1]), f"--cachegrind-out-file={tmp_path}/out"])
    profile = profspec.decode((tmp_path / "out").read_bytes())
    assert (profile.summary, profile.command) == (RUNS[1]["counters"], b"./tiny")
    assert str(profile.caches.LL) == RUNS[1]["LL"]


def test_a_sweep_gives_each_geometrys_counters():
    printed = cachesim(TINY, "--csv", *(f"--sweep={' '.join(flags(run))}" for run in RUNS))
    for row, run in zip(csv.DictReader(printed.splitlines()), RUNS, strict=True):
        assert {event: int(row[event]) for event in run["counters"]} == run["counters"]
        assert ",".join([row["D1_size"], row["D1_assoc"], row["D1_line_size"]]) == run["D1"]


def test_a_sweep_combines_alternatives():
    rows = cachesim(TINY, "--I1=128,2,64", "--sweep", "D1=256/512,2,64 L2=1024,1/2,64").splitlines()
    assert [row.split()[:3] for row in rows[1:]] == [
        ["128,2,64", d1, ll] for d1 in ("256,2,64", "512,2,64") for ll in ("1024,1,64", "1024,2,64")
    ]


def test_a_sweep_skips_what_no_cache_can_be():
    result = invoke(app, ["cachesim", str(TINY), "--json", "--sweep=D1=256/384,2/3,64"])
    printed = json.loads(result.stdout)
    assert [row["caches"]["D1"]["assoc"] for row in printed["sweep"]] == [2, 3]
    for note, geometry in zip(printed["notes"], ["256,3,64", "384,2,64"], strict=True):
        assert note.startswith(f"--sweep skips D1 {geometry}: ")
        assert note in result.stderr


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("D1=384,2,64", "--sweep has no possible row: D1 384,2,64"),
        ("D1=256/1k,2,64", "--sweep: D1 '1k,2,64'"),
        ("L3=256,2,64", "--sweep: found 'L3=256,2,64'"),
    ],
)
def test_a_sweep_that_fails_names_what_was_typed(value, expected):
    assert failure(TINY, "--sweep", value, status=1).startswith(f"profspec: {expected}")


def test_each_access_shows_its_lines_and_evictions():
    trace, words = b"r 40 4\n\nr 7c 8\n", ["-", "--D1=128,2,64", "--accesses"]
    assert " ".join(cachesim(*words, input=trace).splitlines()[1].split()) == (
        "3 L 0000007c,8 D1 miss [0x40 set 0 hit; 0x80 set 0 miss, evicts 0x0] "
        "LL miss [0x40 set 1 hit; 0x80 set 2 miss]"
    )
    _, second, totals = map(json.loads, cachesim(*words, "--json", input=trace).splitlines())
    evicting = {"address": "0x80", "set": 0, "hit": False, "evicted": "0x0"}
    assert second["levels"][0]["lines"][1] == evicting
    assert totals["counters"]["D1mr"] == 2


def test_a_long_run_at_a_terminal_shows_progress():
    screen, terminal = os.openpty()
    pipe, environment = subprocess.PIPE, os.environ | {"TERM": "xterm"}
    command = [*PROFSPEC, "cachesim", "-", "--json"]
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=terminal, env=environment
    ) as run:
        shown, rounds = b"", 0
        while b"B/s" not in shown and rounds < 200:
            run.stdin.write(b" L 00401000,8\n" * 20_000)
            rounds += 1
            if select.select([screen], [], [], 0.1)[0]:
                shown += os.read(screen, 4096)
        printed, _ = run.communicate()
    os.close(screen)
    os.close(terminal)
    assert b"B/s" in shown
    assert json.loads(printed)["counters"]["Dr"] == rounds * 20_000
