"""The model of the runtime, against the installed one."""

import json
import re

import pytest
from hypothesis import given, settings

import profspec
from casegen.ghc import oracle
from profspec.documents import to_json
from profspec.ghc.codec.elf.core_dump import open_core
from profspec.ghc.codec.engine import PLAIN
from profspec.ghc.codec.memory.reader import TreeReader
from profspec.ghc.operations.handlers import run_stacks
from profspec.ghc.operations.strategies import scripts
from profspec.ghc.process import Executable, Process
from profspec.ghc.recover import recover
from profspec.ghc.report import run_report, summary

from .kit import PROFILED, gdb, run

pytestmark = pytest.mark.live


@pytest.mark.confirms(
    "GHC-START",
    "GHC-PUSH",
    "GHC-PUSH-RECURSION",
    "GHC-PUSH-NEW",
    "GHC-ENTER-FUN",
    "GHC-ENTER-FUN-SHARED",
    "GHC-ENTER-FUN-APPEND",
    "GHC-ALLOC",
    "GHC-REPORT-INHERIT",
    "GHC-REPORT-PRUNE",
    "GHC-REPORT-PRUNE-EDGES",
    "GHC-REPORT-ORDER",
)
@settings(max_examples=5 * settings().max_examples)
@given(scripts())
def test_the_model_equals_the_real_runtime(folder, request_):
    flag = {"p": "-P", "pa": "-pa"}[request_.report]
    printed = run(folder, "./oracle", "+RTS", "-V0", flag, input=request_.script.encode())
    real = oracle.answer(request_.script, json.loads(printed))
    assert to_json(run_stacks(request_, "ghc-memory", "x86_64")) == real


@pytest.mark.confirms("GHC-PARENT", "GHC-CELL-KEY", "GHC-BACK-EDGE", "GHC-ID", "GHC-CYCLE")
def test_a_real_tree_passes_every_check_of_an_image(folder, basic):
    gdb(folder, "basic", "break reportCCSProfiling", "run", "gcore core")
    process = Process(basic, open_core((folder / "core").read_bytes(), basic.elf.target), PLAIN)
    roots = process.pointer_to("CCS_MAIN"), process.pointer_to("CC_LIST")
    tree = TreeReader(process.memory, PLAIN).read(*roots)
    assert any(cell.is_back_edge for stack in tree.main.walk() for cell in stack.table)


@pytest.fixture(scope="module")
def hidden(folder):
    run(
        folder, "ghc", "-v0", "-prof", "-no-hs-main", "-optc-DPROFILING", "hidden.c", "-o", "hidden"
    )
    return Executable((folder / "hidden").read_bytes())


@pytest.mark.confirms("GHC-REPORT-HIDDEN", "GHC-REPORT-SUMMARY", "GHC-REPORT-INHERIT")
@pytest.mark.parametrize(("mode", "flag"), [("p", "-P"), ("pa", "-pa")])
def test_a_text_report_hides_and_sums_as_the_model_does(folder, hidden, mode, flag):
    start = "break reportCCSProfiling", f"run +RTS -V0 {flag}"
    gdb(folder, "hidden", *start, "gcore before", "finish", "gcore core")
    before, after = (recover(hidden, (folder / x).read_bytes()) for x in ("before", "core"))
    total = run_report(before.tree, before.target, mode)
    run(folder, "./hidden", "+RTS", "-V0", flag)
    head, rows = re.split(r"COST CENTRE +MODULE.*", (folder / "hidden.prof").read_text())[:2]
    assert f"({total.ticks} ticks" in head
    assert f" {total.alloc * 8:,} bytes" in head
    real = re.findall(r"(?m)^(\S+) +(\S+) .* (\d+) +(\d+)$", rows)
    assert len(real) >= 3
    assert real == [
        (x.label.decode(), x.module.decode(), str(x.time_ticks), str(x.mem_alloc * 8))
        for x in summary(before.tree, total, mode)
    ]
    ours, theirs = (
        {x.id: (x.inherited_ticks, x.inherited_alloc) for x in each.tree.main.walk()}
        for each in (before, after)
    )
    assert ours == theirs


@pytest.mark.confirms("GHC-WORD-RETAINER")
def test_a_retainer_word_is_a_sets_address_and_the_runtimes_mark(folder):
    run(folder, "ghc", *PROFILED, "-optc-DPROFILING", "Retained.hs", "retained.c", "-o", "retained")
    printed = run(folder, "./retained", "+RTS", "-hr", "-i0").decode()
    marks = set()
    for header, flip, found, retainer in map(str.split, printed.splitlines()):
        data = bytes.fromhex(header)
        view = profspec.decode(data, "ghc-header", "x86_64", heap_profile="retainer").retainer
        assert (view.set, view.mark) == (int(found, 16), flip == "1")
        assert retainer == "SYSTEM"
        marks.add(view.mark)
    assert marks == {False, True}
