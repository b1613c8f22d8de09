"""Profiles recovered from gdb's cores, against the reports of the same runs."""

import json
import re
from contextlib import suppress
from io import BytesIO

import pytest
from elftools.elf.elffile import ELFFile
from msgspec.structs import replace

import profspec
from casegen.ghc import oracle
from profspec.errors import InvalidInputError
from profspec.ghc.codec.elf.core_dump import open_core
from profspec.ghc.codec.engine import PLAIN
from profspec.ghc.process import Executable, Process
from profspec.ghc.recover import recover

from .kit import PROFILED, gdb, profile, recovered, run, without_file_pages

pytestmark = pytest.mark.live


@pytest.mark.confirms("GHC-JSON-REPORT", "GHC-REPORT-ORDER", "GHC-CORE-MEMORY", "GHC-LINKED")
@pytest.mark.parametrize(("program", "flags"), [("basic", ""), ("threaded", "-N2 -V0.004")])
def test_a_core_at_the_report_equals_the_runs_own_report(folder, program, flags):
    start = f"run one +RTS -pj {flags}"
    gdb(folder, program, "break writeCCSReportJson", start, "gcore core", "continue")
    real = json.loads((folder / f"{program}.prof").read_text())
    (folder / "kernel").write_bytes(without_file_pages((folder / "core").read_bytes()))
    run(folder, "strip", "-x", program, "-o", "stripped")
    for pair in (program, "core"), (program, "kernel"), ("stripped", "core"):
        assert profile(folder, *pair) | {"end_time": real["end_time"]} == real
    dumped = profspec.decode((folder / program).read_bytes()).cost_centres
    assert sorted((str(x.label), str(x.module), str(x.srcloc), x.is_caf) for x in dumped) == sorted(
        (x["label"], x["module"], x["src_loc"], x["is_caf"]) for x in real["cost_centres"]
    )


@pytest.fixture(scope="module")
def resize(folder):
    run(folder, "ghc", *PROFILED, "-threaded", "Resize.hs", "-o", "resize")
    return folder / "resize"


@pytest.mark.parametrize(
    "words", ["4 +RTS -V0", "3 1 +RTS -N2 -V0.004", "+RTS -V0.01", "2 +RTS -hc -i0.0005 -N1"]
)
def test_the_head_equals_the_runs_own_even_if_the_flags_layout_is_unknown(folder, resize, words):
    gdb(folder, "resize", "break writeCCSReportJson", f"run {words} -pj", "gcore core", "continue")
    real = json.loads((folder / "resize.prof").read_text())
    assert profile(folder, "resize", "core") | {"end_time": real["end_time"]} == real
    executable, core = Executable(resize.read_bytes()), (folder / "core").read_bytes()
    facts = recover(executable, core).facts
    executable.symbols[b"RtsFlags"] = replace(executable.symbols[b"RtsFlags"], size=1)
    assert recover(executable, core).facts == facts


def test_what_the_runtime_has_freed_is_not_made_up(folder):
    gdb(folder, "basic", "catch syscall exit_group", "run one +RTS -V0 -pj", "gcore core")
    real = json.loads((folder / "basic.prof").read_text())
    freed = {"arguments": None, "rts_arguments": None, "end_time": None}
    assert profile(folder, "basic", "core") | {"end_time": None} == real | freed


def test_totals_that_wrap_in_the_runtimes_own_report_are_whole(folder, resize):
    ticks = f"set ((long *) &CCS_MAIN)[8] = {2**32 + 5_000_000}"
    start = "break reportCCSProfiling", "run +RTS -N8 -V10 -i10 -C10 -I10 -pj"
    gdb(folder, "resize", *start, ticks, "gcore core", "continue")
    real, ours = json.loads((folder / "resize.prof").read_text()), profile(folder, "resize", "core")
    assert ours["total_ticks"] == 2**32 + real["total_ticks"]
    assert real["total_time"] == round(real["total_ticks"] * 1e10 / (8 * 10**9 % 2**32), 2)
    assert ours["total_time"] == ours["total_ticks"] * 10 / 8


def test_a_real_core_that_is_cut_anywhere_says_so(folder, basic):
    gdb(folder, "basic", "break reportCCSProfiling", "run +RTS -V0 -pj", "gcore core")
    core = (folder / "core").read_bytes()
    whole = recovered(basic, core)
    assert recover(basic, core[:-1]).is_cut_short
    for size in range(100, len(core), len(core) // 40):
        with suppress(InvalidInputError):
            assert recover(basic, core[:size]).is_cut_short
            assert recovered(basic, core[:size]) == whole


def cores_through_the_report(folder, flag):
    """From the report's start, at points in each of its steps, and as the process ends."""
    commands = ["break reportCCSProfiling", f"run +RTS -V0 {flag}", "gcore core0"]
    stops = ["stepi 4000", "stepi 3000", "tbreak sortCCSTree\ncontinue\nstepi 300", "stepi 1500"]
    # The sort compares labels; the first table has few, and MAIN's has thousands.
    stops += [
        f"tbreak *'strcmp@plt'\nignore $bpnum {n}\ncontinue"
        for n in ([5, 2000, 3000] if flag == "-pj" else [3])
    ]
    stops += ["tbreak freeProfiling\ncontinue", "tbreak exit\ncontinue"]
    for number, stop in enumerate(stops, 1):
        commands += [*stop.split("\n"), f"gcore core{number}"]
    gdb(folder, "basic", *commands)
    for number in range(len(stops) + 1):
        yield (folder / f"core{number}").read_bytes()
        (folder / f"core{number}").unlink()


@pytest.mark.confirms("GHC-CORE-DETACHED", "GHC-CORE-PRUNED")
def test_every_moment_of_a_json_report_gives_that_report(folder, basic):
    answers = [recovered(basic, core) for core in cores_through_the_report(folder, "-pj")]
    real = oracle.flat_report(json.loads((folder / "basic.prof").read_text()))
    assert [answer == real for answer in answers] == [True] * len(answers)


@pytest.mark.confirms("GHC-CORE-CENTRES", "GHC-CORE-DETACHED")
def test_every_moment_of_a_text_report_gives_every_cost(folder, basic):
    def costs(answer):
        busy = [x for x in answer["nodes"] if {x["entries"], x["alloc"], x["ticks"]} != {"0"}]
        return answer | {"nodes": busy}

    first, *rest = (recovered(basic, core) for core in cores_through_the_report(folder, "-P"))
    assert [costs(answer) == costs(first) for answer in rest] == [True] * len(rest)
    rows = re.findall(
        r"(?m)^ *\S+ +\S+ +\S+ +\d+ +(\d+)(?: +[\d.]+){5} +(\d+)$",
        (folder / "basic.prof").read_text(),
    )
    nodes = iter((node["entries"], node["alloc"]) for node in rest[-1]["nodes"])
    assert len(rows) > 20
    assert all(row in nodes for row in rows)


@pytest.mark.confirms("GHC-CORE-DETACHED", "GHC-CORE-LOST")
def test_stacks_that_the_sort_has_detached_are_found_in_the_arena(folder):
    labels = [f"c{number * 77 % 200}" for number in range(200)]
    lines = [f"cc {x}" for x in labels] + [
        "cc top",
        "scc top 1 1",
        *(f"scc {x} 1 0" for x in labels),
    ]
    (folder / "wide.ops").write_text("\n".join(lines) + "\n")
    start = "run +RTS -V0 -pj < wide.ops", "tbreak *'strcmp@plt'", "ignore $bpnum 20", "continue"
    gdb(folder, "oracle", "tbreak sortCCSTree", *start, "gcore core", "continue")
    executable, core = Executable((folder / "oracle").read_bytes()), (folder / "core").read_bytes()
    real = oracle.flat_report(json.loads((folder / "oracle.prof").read_text()))
    assert recovered(executable, core) == real
    run(folder, "strip", "-x", "oracle", "-o", "stripped")
    with pytest.raises(InvalidInputError, match=r"strip -x.*GHC-CORE-LOST"):
        recover(Executable((folder / "stripped").read_bytes()), core)


@pytest.mark.confirms("GHC-CORE-SEARCH")
def test_a_program_that_the_dynamic_linker_ran(folder, basic):
    interpreter = ELFFile(BytesIO((folder / "basic").read_bytes())).get_section_by_name(".interp")
    start = "catch syscall exit_group", "run ./basic +RTS -V0 -pj"
    gdb(folder, interpreter.data().rstrip(b"\0").decode(), *start, "gcore core")
    real = oracle.flat_report(json.loads((folder / "basic.prof").read_text()))
    assert recovered(basic, (folder / "core").read_bytes()) == real


@pytest.mark.confirms("GHC-CORE-WALK")
def test_the_runtimes_report_needs_no_id_parent_root_depth_or_key(folder, basic):
    spoilt = [f"set ((long *) &CCS_GC)[{word}] = 77" for word in (0, 2, 4, 5)]
    spoilt.append("set *((long **) &CCS_MAIN)[3] = 77")
    start = "break reportCCSProfiling", "run +RTS -V0 -pj"
    gdb(folder, "basic", *start, *spoilt, "gcore core", "continue")
    core, report = (folder / "core").read_bytes(), (folder / "basic.prof").read_text()
    process = Process(basic, open_core(core, basic.elf.target), PLAIN)
    assert process.record(process.pointer_to("CCS_GC"), process.target.stack)["depth"] == 77
    assert recovered(basic, core) == oracle.flat_report(json.loads(report))


def test_a_core_in_mid_run_gives_a_valid_tree(folder):
    gdb(folder, "spin", "set breakpoint pending on", "break getppid", "run +RTS -N2", "gcore core")
    report = profile(folder, "spin", "core")
    labels = {str(each["id"]): each["label"] for each in report["cost_centres"]}
    nodes = oracle.flat_report(report)["nodes"]
    assert sum(int(x["entries"]) for x in nodes if labels[x["id"]] == "step") == 5000
    assert sum(int(x["alloc"]) for x in nodes) == report["total_alloc"] > 0


@pytest.mark.confirms("GHC-NOT-STARTED", "GHC-CORE-PROGRAM", "GHC-STRIPPED")
def test_cores_that_hold_no_profile_of_this_program_are_refused(folder, basic):
    def rule(executable, core):
        with pytest.raises(InvalidInputError) as caught:
            recover(executable or Executable((folder / "stripped").read_bytes()), core)
        return caught.value.finding.rule

    stops = ["starti", "tbreak main\ncontinue", "tbreak refreshProfilingCCSs\ncontinue\nstepi 900"]
    for stop in stops:
        gdb(folder, "basic", "starti", *stop.split("\n"), "gcore core")
        assert rule(basic, (folder / "core").read_bytes()) == "GHC-NOT-STARTED"
    gdb(folder, "threaded", "break reportCCSProfiling", "run", "gcore core")
    core = (folder / "core").read_bytes()
    assert rule(basic, core) == rule(basic, without_file_pages(core)) == "GHC-CORE-PROGRAM"
    run(folder, "strip", "threaded", "-o", "stripped")
    assert rule(None, core) == "GHC-STRIPPED"
    run(folder, "objcopy", "--only-keep-debug", "threaded", "stripped")
    assert rule(None, core) == "GHC-STRIPPED"
