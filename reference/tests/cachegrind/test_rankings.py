"""`show` and `diff` of `cachegrind.out` files: which functions and lines come first."""

import pytest

import profspec
from profspec.cli.main import app
from tests.command_kit import invoke

BEFORE = "fl=a.c\nfn=f\n1 60 1 0\n2 40 0 3\nfn=g\n7 10 5 1\nfn=same\n9 1 0 0\nsummary: 111 6 4\n"
AFTER = "fl=a.c\nfn=f\n1 20 1 0\n2 40 0 3\nfn=new\n8 30 2 0\nfn=same\n9 1 0 0\nsummary: 91 3 3\n"


@pytest.fixture
def run(tmp_path):
    def run(command, bodies, *words):
        paths = [tmp_path / str(number) for number in range(len(bodies))]
        for path, body in zip(paths, bodies, strict=True):
            path.write_text(body if "cmd:" in body else f"cmd: a\nevents: Ir D1mr D1mw\n{body}")
        printed = invoke(app, [command, *paths, *words]).stdout
        return [" ".join(line.split()) for line in printed.splitlines()]

    return run


@pytest.mark.parametrize(
    ("words", "end"),
    [
        ("--top=1", ["90.1% 100 1 3 a.c:f", "and 2 more"]),
        ("--top=1 --sort=d1mr", ["83.3% 10 5 1 a.c:g", "and 2 more"]),
        ("--top=2 --sort=D1mr+D1mw --lines", ["30.0% 40 0 3 a.c:2 in f", "and 2 more"]),
        ("--sort=D1mw,Ir --lines", ["0.0% 60 1 0 a.c:1 in f", "0.0% 1 0 0 a.c:9 in same"]),
    ],
)
def test_show_ranks_by_any_counter(words, end, run):
    assert run("show", [BEFORE], *words.split())[-2:] == end


def test_an_unknown_counter_is_refused_with_the_known_ones(run):
    with pytest.raises(profspec.UsageError, match="no counter 'Dr'; choose from Ir D1mr D1mw"):
        run("show", [BEFORE], "--sort=Dr")


def test_diff_gives_totals_and_then_functions_by_size_of_change(run):
    assert run("diff", [BEFORE, AFTER]) == [
        "totals",
        "A B change counter",
        "111 91 -20 -18.0% Ir",
        "6 3 -3 -50.0% D1mr",
        "4 3 -1 -25.0% D1mw",
        "",
        "functions by size of change in Ir",
        "Ir D1mr D1mw function",
        "-40 0 0 a.c:f",
        "+30 +2 0 a.c:new",
        "-10 -5 -1 a.c:g",
    ]
    ranked = run("diff", [BEFORE, AFTER], "--sort=D1mr", "--lines", "--top=1")
    assert ranked[-2:] == ["-10 -5 -1 a.c:7 in g", "and 2 more"]


def test_diff_leads_with_the_counter_that_changed_most(run):
    after = BEFORE.replace("7 10 5", "7 10 55").replace("9 1", "9 2").replace("111 6", "112 56")
    assert run("diff", [BEFORE, after])[-2:] == ["0 +50 0 a.c:g", "+1 0 0 a.c:same"]


def test_diff_says_when_only_lines_moved(run):
    assert "those of 2 lines do" in run("diff", [BEFORE, BEFORE.replace("7 10", "8 10")])[-1]


def test_diff_names_what_else_differs(run):
    printed = run("diff", [BEFORE, "desc: x\ncmd: b\nevents: Ir\nfl=a.c\nfn=f\n1 5\nsummary: 5\n"])
    assert {"command: a -> b", "counters: Ir D1mr D1mw -> Ir", "only in B: x"} < set(printed)
    assert run("diff", [BEFORE, BEFORE]) == []
    renamed = f"cmd: b\nevents: Ir D1mr D1mw\n{BEFORE}"
    assert run("diff", [BEFORE, renamed]) == ['$.command: "a" -> "b"']
