"""`identify`, `show`, `diff` and `ghc fold` on -pj reports."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import profspec
from casegen.ghc.captured import UPSTREAM, image_of, load
from casegen.ghc.oracle import flat_report
from profspec.cli.main import app
from profspec.documents import to_json
from profspec.files import read_input
from profspec.ghc.codec.memory.reader import read_tree
from profspec.ghc.fast.engine import FAST
from profspec.ghc.model.json_report import json_report
from profspec.ghc.tools.pj.writer import report_text
from tests.command_kit import invoke

from .prof_text import assert_agrees

REAL = read_input(UPSTREAM / "basic-9.0.2-x86_64-pj.pj.json.xz")
HEAD = {"program": "p", "rts_arguments": [], "tick_interval": 1000}


@pytest.fixture
def run(tmp_path):
    """Runs a command. A word that is bytes becomes a file."""

    def run(*words):
        paths = {word: tmp_path / str(n) for n, word in enumerate(words) if isinstance(word, bytes)}
        for content, path in paths.items():
            path.write_bytes(content)
        return invoke(app, [paths.get(word, word) for word in words])

    return run


def report(*stacks, first_id=1, line=1):
    """Each stack is its depth, label, entries, bytes and ticks. MAIN is put above them."""
    stacks = [(0, "MAIN", 0, 0, 0), *stacks]
    ids = {x: n for n, x in enumerate(dict.fromkeys(each[1] for each in stacks), first_id)}
    centres = [
        {"id": id, "label": label, "is_caf": False}
        | (
            {"module": label, "src_loc": "<built-in>"}
            if label in ("MAIN", "GC", "IDLE")
            else {"module": "M", "src_loc": f"M.hs:{line}"}
        )
        for label, id in ids.items()
    ]
    text, above = json.dumps(HEAD | {"cost_centres": centres})[:-1] + ', "profile": ', -1
    for depth, label, entries, alloc, ticks in stacks:
        node = {"id": ids[label], "entries": entries, "alloc": alloc, "ticks": ticks}
        text += "]}" * (above + 1 - depth) + "," * (depth <= above)
        text, above = text + json.dumps(node)[:-1] + ', "children": [\n', depth
    return (text + "]}" * (above + 1) + "}").encode()


def rows(text, title):
    table = next(part for part in text.split("\n\n") if part.startswith(title))
    return [line.split() for line in table.splitlines()[2:]]


@pytest.mark.parametrize("path", sorted(UPSTREAM.glob("*.pj.json.xz")), ids=lambda x: x.name)
def test_ghcs_own_report_reads_as_a_json_library_reads_it(path):
    data = read_input(path)
    real, ours = json.loads(data), to_json(profspec.decode(data))
    assert profspec.identify(data).format == ours["format"] == "ghc-profile"
    for key in "cost_centres", "nodes":
        assert ours[key] == flat_report(real)[key]
    assert int(ours["run"]["total_alloc"]) == real["total_alloc"]


@pytest.mark.parametrize("name", ["basic-9.0.2-x86_64-P", "basic-9.0.2-i386-P"])
def test_show_agrees_with_the_same_runs_text_report(run, name):
    costs = json_report(*read_tree(image_of(load(f"{name}.before.mem")), None, FAST))
    text = "".join(report_text(HEAD, costs)).encode()
    real = read_input(UPSTREAM / f"{name}.prof.xz").decode()
    assert_agrees(run("show", text).stdout, run("show", "--top", 0, text).stdout, real)


@pytest.mark.parametrize(
    "saved",
    [
        REAL.replace(b"\n", b"\r\n"),
        b"\xef\xbb\xbf\n" + REAL,
        REAL.decode().encode("utf-16"),
        json.dumps(json.loads(REAL), sort_keys=True, indent=1).encode(),
        json.dumps(json.loads(REAL), separators=",:").encode(),
        REAL.replace(b'{"id"', b'{"new": 1, "id"'),
    ],
    ids=["crlf", "bom", "utf-16", "sorted", "compact", "more keys"],
)
def test_a_report_that_another_tool_saved_means_the_same(saved):
    assert profspec.decode(saved) == profspec.decode(REAL)


def test_strings_that_ghc_left_unescaped_are_read(run):
    argument = '{"format": 1, "profile": {"id":\t"a\\\\b"}}' + "x" * 70_000
    text = REAL.replace(b'"./basic"]', b'"./basic", "%s", ""]' % argument.encode())
    text = text.replace(b'"basic"', b'"a"\\z"').replace(b'"squares"', b'"say "\xff\x1b[2J""')
    profile = profspec.decode(text)
    assert list(map(str, profile.run.arguments)) == ["./basic", argument.replace("\\\\", "\\"), ""]
    assert profspec.decode(text.replace(b"\n", b" \r\n")) == profile
    assert profile.run.program == b'a"\\z'
    assert r'Main.say "\xff\x1b[2J"  Basic.hs' in run("show", text).stdout


def test_its_document_stands_for_it(run):
    document = run("dump", REAL).stdout.encode()
    for command in ["show"], ["ghc", "fold"]:
        assert run(*command, document).stdout == run(*command, REAL).stdout != ""
    assert run("diff", REAL, document).exit_code == 0
    assert "a document" in run("identify", document).stderr
    broken = run("show", document.replace(b'"depth": 1', b'"depth": 3', 1))
    assert "$.nodes[1].depth: found 3, expected 1 to 1" in broken.stderr


@pytest.mark.parametrize(
    ("damaged", "message"),
    [
        (REAL[:2000], "line 12: it ends with no key `profile`"),
        (REAL[: REAL.index(b"92735")], "line 14: the report is cut short"),
        (REAL + b"{}", f"line {len(REAL.splitlines()) + 1}: not JSON"),
        (REAL.replace(b"92735", b"-1"), "line 14: in a node of the tree: Expected `int` >= 0"),
        (REAL.replace(b"92735", b"9" * 20), "line 14: in a node of the tree: a count is 2^64"),
        (REAL.replace(b"\n,{", b"\n{", 1), 'line 17: found \'{"id": 3'),
        (REAL.replace(b'"id": 2, "e', b'"id": 999, "e'), "none has the id 999"),
        (REAL.replace(b'"id": 2, "l', b'"id": 3, "l'), "the id 3 is taken"),
        (REAL.replace(b'"is_caf": false', b'"is_caf": 0'), "$.cost_centres[0].is_caf: Expected"),
        (REAL.replace(b'"basic"', rb'"\ud800"'), "$.program: "),
    ],
    ids=range(10),
)
def test_a_fault_is_placed(run, damaged, message):
    done = run("show", damaged)
    assert (done.exit_code, done.stdout) == (1, "")
    assert message in done.stderr


@pytest.mark.parametrize(
    ("data", "found"), [(b"", "an empty file"), (b"text" + b"\n" * 99, "'text")], ids=range(2)
)
def test_what_is_no_report_is_not_called_a_cut_one(run, data, found):
    done = run("ghc", "fold", data)
    assert (done.exit_code, f"line 1: found {found}" in done.stderr) == (1, True)


@settings(max_examples=5 * settings().max_examples)
@given(st.data())
def test_a_mutated_report_is_read_as_json_reads_it_or_refused(data):
    text = report((1, "f", 1, 8, 2), (2, "g", 3, 0, 0), (1, "GC", 0, 0, 4))
    at, new = data.draw(st.integers(0, len(text))), data.draw(st.text('[]{},:"0-e\\ ', max_size=2))
    text = text[:at] + new.encode() + text[at + data.draw(st.integers(0, 2)) :]
    with suppress(profspec.InvalidInputError):
        nodes = to_json(profspec.decode(text))["nodes"]
        tree = json.loads(text[text.index(b'"profile"') :].partition(b":")[2].strip()[:-1])
        totals = {"total_ticks": 0, "total_alloc": 0, "cost_centres": []}
        assert nodes == flat_report(totals | {"profile": tree})["nodes"]


def test_a_tree_thousands_deep_shows_its_hot_leaf_in_a_few_lines(run):
    chain = [(depth, f"f{depth}", 1, 0, 0) for depth in range(1, 2001)]
    earlier, later = (report(*chain, (2001, "hot", 1, 0, ticks)) for ticks in (5, 50))
    for done in run("show", later), run("diff", earlier, later):
        names = [row[-2] for row in rows(done.stdout, "Stacks")]
        assert names[1:] == ["M.f1", "M.f2", "1,996", "M.f1999", "M.f2000", "M.hot"]
    assert "[2001] M.hot" in run("show", "--top", 0, later).stdout
    assert run("ghc", "fold", later).stdout.endswith(";M.f2000;M.hot 50\n")


def test_the_time_is_shared_among_processors_that_the_program_added(run):
    head = b'{"program": "p", "initial_capabilities": 1, "total_ticks": 900, "total_time": 0.30,'
    text = report((1, "f", 1, 0, 600), (1, "IDLE", 0, 0, 300)).replace(b'{"program": "p",', head)
    assert "0.20 s (600 ticks of 1,000 us, 3 processors)" in run("show", text).stdout


EARLIER = report((1, "old", 9, 8000, 900), (1, "slow", 1, 80, 10), (1, "GC", 0, 0, 5))


def test_diff_gives_what_was_spent_largest_first_whatever_the_ids_and_lines(run):
    stacks = (1, "GC", 0, 0, 12), (1, "slow", 2, 160, 20), (2, "new", 7, 240, 30)
    later = report(*stacks, (1, "old", 9, 8000, 900), first_id=50, line=2)
    done = run("diff", EARLIER, later)
    assert (done.exit_code, done.stdout.splitlines()[0]) == (1, "Spent between the two")
    assert re.search(r"(?s)\(40 ticks.*320 bytes.*GC 7 ticks", done.stdout)
    assert rows(done.stdout, "Cost centres") == [
        ["75.0%", "75.0%", "30", "240", "7", "M.new", "M.hs:2"],
        ["25.0%", "25.0%", "10", "80", "1", "M.slow", "M.hs:2"],
    ]
    assert rows(done.stdout, "Stacks")[1][:4] == ["100.0%", "100.0%", "25.0%", "25.0%"]
    assert "swap them" in run("diff", later, EARLIER).stdout


def test_diff_of_two_runs_lets_no_fall_hide_a_rise(run):
    other = report((1, "old", 9, 8000, 600), (1, "slow", 1, 80, 310), (1, "GC", 0, 0, 5))
    shown = run("diff", EARLIER, other).stdout
    assert "Some counts fell" in shown
    assert [row[:3:2] for row in rows(shown, "Cost centres")] == [
        ["-50.0%", "-300"],
        ["50.0%", "300"],
    ]


def test_diff_says_when_a_program_only_waited(run):
    later = EARLIER.replace(b'"ticks": 5,', b'"ticks": 70,')
    assert re.search(r"(?s)own code did nothing.*GC 65 ticks", run("diff", EARLIER, later).stdout)


def test_without_ticks_a_loop_shows_by_its_entries(run):
    earlier, later = (report((1, "log", 1, n, 0), (1, "loop", n**3, 0, 0)) for n in (8, 800))
    assert "There are no ticks" in run("show", later).stdout
    assert "M.loop" in [row[5] for row in rows(run("diff", earlier, later).stdout, "Cost centres")]


@pytest.mark.parametrize("cost", ["ticks", "alloc", "entries"])
def test_folded_stacks_add_up_to_the_report(run, cost):
    lines = run("ghc", "fold", REAL, "--cost", cost).stdout.splitlines()
    counts = [int(each[cost]) for each in flat_report(json.loads(REAL))["nodes"]]
    assert [int(line.split(" ")[1]) for line in lines] == list(filter(None, counts))
    assert any(line.startswith("MAIN;Main.CAF;Main.main;Main.fib;Main.left ") for line in lines)


def test_a_label_stays_one_frame(run):
    text = report((1, "a;b 1\n", 1, 0, 0))
    assert run("ghc", "fold", text, "--cost", "entries").stdout == "MAIN;M.a\\x3bb\\x201\\n 1\n"
    assert "no stack has any ticks" in run("ghc", "fold", text).stderr
