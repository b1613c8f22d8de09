"""The reference against the installed GHC, its runtime, gdb and the assemblers."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from io import BytesIO
from itertools import product
from pathlib import Path
from random import Random

import pytest
from elftools.elf.elffile import ELFFile
from hypothesis import given, settings
from msgspec.structs import replace

import profspec
from casegen.ghc import oracle
from profspec.diff import diff
from profspec.documents import from_json, to_json
from profspec.errors import InvalidInputError
from profspec.ghc import assembly
from profspec.ghc.codec.engine import PLAIN
from profspec.ghc.codec.memory.reader import TreeReader
from profspec.ghc.document import Object
from profspec.ghc.model.json_report import json_report
from profspec.ghc.model.z_encoding import VERSION_DEPENDENT, z_encode
from profspec.ghc.operations.handlers import run_stacks
from profspec.ghc.operations.strategies import scripts
from profspec.ghc.process import Executable, Process
from profspec.ghc.recover import recover
from profspec.ghc.report import run_report, summary
from profspec.ghc.testing import strategies
from profspec_conformance.suite.cases import bundled_folder, load_cases

pytestmark = pytest.mark.live

HERE, PRODUCER = Path(__file__).parent, Path(oracle.__file__).parent
PROFILED = ("-v0", "-prof", "-fprof-auto", "-rtsopts")
ASSEMBLERS = {
    "x86_64": ["as", "--64"],
    "i386": ["as", "--32"],
    "armhf": ["llvm-mc", "-triple=armv7-linux-gnueabihf", "-filetype=obj"],
    "s390x": ["llvm-mc", "-triple=s390x-linux-gnu", "-filetype=obj"],
}
LABELS = ['say"hi"', "back\\slash", "two\nlines", "größe😀", "\t#;/* %s\\0", "\x01" + "7"]
EMITTED = {
    "variant": "x86_64",
    "cost_centres": [
        *({"label": label, "module": "Emitted", "srcloc": "E.hs:1"} for label in LABELS[1:4]),
        {"symbol": "any_name", "label": "CAF", "module": "Emitted", "is_caf": True},
    ],
    "stacks": [{"cost_centre": "any_name"}],
    "static_closures": [{"symbol": "E_x_closure", "ccs": "any_name_ccs"}],
}


def run(folder, *command, **options):
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, timeout=120, **options
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout


def gdb(folder, program, *commands):
    words = [word for command in commands for word in ("-ex", command)]
    return run(
        folder, "gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off", *words, program
    )


def profile(folder, program, core):
    return json.loads(
        run(folder, sys.executable, "-m", "profspec", "ghc", "profile", program, core)
    )


def recovered(executable, core):
    found = recover(executable, core)
    return to_json(json_report(found.tree, found.target))


def without_file_pages(core):
    """The kernel's form of a core from gdb: read-only segments have a size of 0 in the file."""
    elf, data = ELFFile(BytesIO(core)), bytearray(core)
    for index, segment in enumerate(elf.iter_segments()):
        if segment["p_type"] == "PT_LOAD" and not segment["p_flags"] & 2:
            at = elf["e_phoff"] + index * elf["e_phentsize"] + 32
            data[at : at + 8] = bytes(8)
    return bytes(data)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ghc")
    shutil.copytree(PRODUCER / "programs", folder, dirs_exist_ok=True)
    for source in (
        PRODUCER / "ccs_oracle.c",
        HERE / "Spin.hs",
        HERE / "Resize.hs",
        HERE / "Retained.hs",
        HERE / "retained.c",
    ):
        shutil.copy(source, folder)
    run(folder, "ghc", *PROFILED, "Basic.hs", "-o", "basic")
    run(folder, "ghc", *PROFILED, "-threaded", "Basic.o", "-o", "threaded")
    run(folder, "ghc", *PROFILED, "-threaded", "Spin.hs", "-o", "spin")
    run(
        folder,
        "ghc",
        "-v0",
        "-prof",
        "-no-hs-main",
        "-optc-DPROFILING",
        "ccs_oracle.c",
        "-o",
        "oracle",
    )
    return folder


@pytest.fixture(scope="module")
def basic(folder):
    return Executable((folder / "basic").read_bytes())


@pytest.mark.confirms(
    "GHC-OBJECT-RECORDS", "GHC-OBJECT-ORDER", "GHC-OBJECT-FIND", "GHC-RELA", "GHC-CAF"
)
@pytest.mark.parametrize(
    "flags",
    [
        "-fprof-auto",
        "-fprof-auto-calls -fprof-cafs -split-sections -O",
        "-fPIC -g -this-unit-id a-1",
    ],
)
def test_a_fresh_object_equals_the_compilers_dump(folder, flags):
    command = ("ghc", "-v0", "-c", "-prof", "-fforce-recomp", "-ddump-cmm", "-dppr-cols=9999")
    dump = run(folder, *command, *flags.split(), "Zoo/Names.hs").decode()
    texts = {
        name: ast.literal_eval("b" + re.sub(r"\\(\\|\d+)", decimal_escape, text)).decode()
        for name, text in re.findall(r'(\w+_str):\s+I8\[\] (".*")', dump)
    }
    pattern = r"const 0;" + r"\s+const (\w+_str);" * 3 + r"\s+const 0;" * 2 + r"\s+const (0|99);"
    real = [(*map(texts.get, x[:3]), x[3] == "99") for x in re.findall(pattern, dump)]
    document = profspec.decode((folder / "Zoo/Names.o").read_bytes())
    assert len(real) > 10
    assert [
        (str(x.label), str(x.module), str(x.srcloc), x.is_caf) for x in document.cost_centres
    ] == real
    assert len(document.stacks) == len(re.findall(r'section ""data" \. .*_ccs" \{', dump))
    assert [x.cost_centre for x in document.stacks] == [
        x.symbol for x in document.cost_centres if x.is_caf
    ]


@pytest.mark.confirms("GHC-OBJECT-FIND")
def test_a_module_with_no_caf_has_an_empty_array_in_its_bss(tmp_path):
    (tmp_path / "M.hs").write_text('module M where\nf :: Int -> Int\nf x = {-# SCC "a" #-} x\n')
    run(tmp_path, "ghc", "-v0", "-c", "-O", "-prof", "-fprof-cafs", "M.hs")
    assert b" b singleton_cc_M" in run(tmp_path, "nm", "M.o")
    document = profspec.decode((tmp_path / "M.o").read_bytes())
    assert ([str(x.label) for x in document.cost_centres], document.stacks) == (["a"], [])


def test_two_builds_that_differ_only_in_uniques_have_no_differences(folder):
    documents = []
    for first in (0, 5000):
        command = "ghc", "-v0", "-c", "-prof", "-fforce-recomp", f"-dinitial-unique={first}"
        run(folder, *command, "-fprof-auto", "-fprof-cafs", "Zoo/Names.hs")
        documents.append(profspec.decode((folder / "Zoo/Names.o").read_bytes()))
    assert documents[0] != documents[1]
    assert list(diff(*documents)) == []


def decimal_escape(found):
    return found[0] if found[1] == "\\" else f"\\x{int(found[1]):02x}"


@pytest.fixture(scope="module")
def real_z_encode(folder):
    is_old = run(folder, "ghc", "--numeric-version").startswith(b"9.0.")
    package = "ghc" if is_old else "ghc-boot"
    run(folder, "ghc", "-v0", "-dynamic", "-package", package, "ZEncode.hs", "-o", "z")

    def encode(names):
        lines = "".join(" ".join(str(ord(char)) for char in name) + "\n" for name in names)
        return run(folder, "./z", input=lines.encode()).decode().splitlines()

    return encode


@pytest.mark.confirms("GHC-Z-TUPLE", "GHC-Z-ENCODE")
def test_ghc_gives_the_answer_of_every_z_encode_case(real_z_encode):
    cases = [x for x in load_cases([bundled_folder() / "ghc"]) if x.stored.op == "z-encode"]
    assert len(cases) >= 6
    for case in cases:
        assert real_z_encode(case.input()["names"]) == case.expected()["encoded"], case.name


@pytest.mark.confirms("GHC-Z-TUPLE", "GHC-Z-ENCODE")
def test_every_short_name_and_random_ones_are_z_encoded_as_by_ghc(real_z_encode):
    random = Random(1)
    names = ["".join(x) for size in range(7) for x in product("(),# 1", repeat=size)]
    for top in (0x80, 0x800, 0x110000):
        names += ["".join(chr(random.randrange(top)) for _ in range(4)) for _ in range(3000)]
    names = [name for name in names if name not in VERSION_DEPENDENT]
    assert list(map(z_encode, names)) == real_z_encode(names)


@pytest.mark.confirms("GHC-ARCHIVE-MEMBERS", "GHC-OBJECT-FIND")
def test_the_base_archive_has_the_cost_centres_that_nm_lists(folder):
    (archive,) = Path(run(folder, "ghc", "--print-libdir").decode().strip()).rglob(
        "libHSbase-*_p.a"
    )
    listed = re.findall(r" D (\w+_cc)$", run(folder, "nm", archive).decode(), re.MULTILINE)
    document = profspec.decode(archive.read_bytes())
    assert len(listed) > 200
    assert sorted(each.symbol for each in document.cost_centres) == sorted(listed)


def rule_broken_by(data):
    return [each.rule for each in profspec.check(data, "ghc-object")]


@pytest.mark.confirms("GHC-ARCHIVE-MEMBERS", "GHC-ARCHIVE")
@pytest.mark.parametrize("offsets", ["32", "64"])
@pytest.mark.parametrize(
    "archiver", ["ar", *(f"llvm-ar --format={form}" for form in ("gnu", "bsd", "darwin"))]
)
def test_each_form_of_archive_gives_its_members(folder, tmp_path, monkeypatch, archiver, offsets):
    if offsets == "64":
        monkeypatch.setenv("SYM64_THRESHOLD", "0")
    names = ["a name that is longer than sixteen bytes.p_o", "notes", "b.o"]
    for name, source in zip(names, ("Basic.o", "Basic.hs", "Spin.o"), strict=True):
        shutil.copy(folder / source, tmp_path / name)
    run(tmp_path, *archiver.split(), "rcs", "lib.a", *names)
    data = (tmp_path / "lib.a").read_bytes()
    first, last = (profspec.decode((tmp_path / name).read_bytes()) for name in names[::2])
    document = profspec.decode(data)
    assert document.cost_centres == first.cost_centres + last.cost_centres
    assert document.passed_over == ["notes"]
    assert profspec.identify(data).variant == "x86_64"
    assert rule_broken_by(data[: data.rindex(b"`\n", 0, data.rindex(b"\x7fELF")) - 58]) == [
        "GHC-ARCHIVE"
    ]


@pytest.mark.confirms("GHC-ARCHIVE", "GHC-ELF-TARGET", "GHC-STRIPPED")
def test_real_files_whose_records_cannot_be_read_are_refused(folder):
    (folder / "one.ll").write_text("@one = global i32 1\n")
    (folder / "one.c").write_text("int one = 1;\n")
    (folder / "one.s").write_text(".data\none: .long 1\n")
    run(folder, "llvm-as", "one.ll", "-o", "bitcode.o")
    run(folder, "gcc", "-c", "-flto", "one.c", "-o", "slim.o")
    for name, triple in (
        ("aarch64", "aarch64-linux-gnu"),
        ("x32", "x86_64-linux-gnux32"),
        ("armeb", "armeb-linux-gnueabihf"),
        ("i386", "i386-linux-gnu"),
        ("mach", "x86_64-apple-darwin"),
        ("coff", "x86_64-windows-gnu"),
    ):
        run(folder, "llvm-mc", f"-triple={triple}", "-filetype=obj", "one.s", "-o", f"{name}.o")
    for name, rule, words in (
        ("bitcode", "GHC-ARCHIVE", "LLVM bitcode"),
        ("mach", "GHC-ARCHIVE", "Mach-O"),
        ("coff", "GHC-ARCHIVE", "COFF"),
        ("slim", "GHC-STRIPPED", "-flto"),
        ("aarch64", "GHC-ELF-TARGET", "EM_AARCH64"),
        ("x32", "GHC-ELF-TARGET", "32-bit little-endian EM_X86_64"),
        ("armeb", "GHC-ELF-TARGET", "big-endian EM_ARM"),
        ("i386", "GHC-ELF-TARGET", "for i386, expected x86_64"),
    ):
        run(folder, "llvm-ar", "rc", "--format=gnu", f"{name}.a", "Basic.o", f"{name}.o")
        (finding,) = profspec.check((folder / f"{name}.a").read_bytes())
        assert (finding.rule, words in finding.message) == (rule, True), finding
    run(folder, "ar", "rcT", "thin.a", "Basic.o")
    assert rule_broken_by((folder / "thin.a").read_bytes()) == ["GHC-ARCHIVE"]
    gdb(folder, "basic", "starti", "gcore core")
    assert rule_broken_by((folder / "core").read_bytes()) == ["GHC-ELF-TARGET"]
    (finding,) = profspec.check((folder / "Basic.hi").read_bytes())
    assert "a GHC interface file" in finding.message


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
    executable.symbols[b"RtsFlags"] = executable.symbols[b"RtsFlags"]._replace(size=1)
    assert recover(executable, core).facts == facts


def test_what_the_runtime_has_freed_is_not_made_up(folder):
    gdb(folder, "basic", "catch syscall exit_group", "run one +RTS -V0 -pj", "gcore core")
    real = json.loads((folder / "basic.prof").read_text())
    freed = {"arguments": None, "rts_arguments": None, "end_time": None}
    assert profile(folder, "basic", "core") | {"end_time": None} == real | freed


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
    process = Process(basic, core, PLAIN)
    assert process.record(process.pointer_to("CCS_GC"), process.target.stack)["depth"] == 77
    assert recovered(basic, core) == oracle.flat_report(json.loads(report))


@pytest.mark.confirms("GHC-PARENT", "GHC-CELL-KEY", "GHC-BACK-EDGE", "GHC-ID", "GHC-CYCLE")
def test_a_real_tree_passes_every_check_of_an_image(folder, basic):
    gdb(folder, "basic", "break reportCCSProfiling", "run", "gcore core")
    process = Process(basic, (folder / "core").read_bytes(), PLAIN)
    roots = process.pointer_to("CCS_MAIN"), process.pointer_to("CC_LIST")
    tree = TreeReader(process.memory, PLAIN).read(*roots)
    assert any(cell.is_back_edge for stack in tree.main.walk() for cell in stack.table)


@pytest.fixture(scope="module")
def hidden(folder):
    shutil.copy(HERE / "hidden.c", folder)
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


def test_totals_that_wrap_in_the_runtimes_own_report_are_whole(folder, resize):
    ticks = f"set ((long *) &CCS_MAIN)[8] = {2**32 + 5_000_000}"
    start = "break reportCCSProfiling", "run +RTS -N8 -V10 -i10 -C10 -I10 -pj"
    gdb(folder, "resize", *start, ticks, "gcore core", "continue")
    real, ours = json.loads((folder / "resize.prof").read_text()), profile(folder, "resize", "core")
    assert ours["total_ticks"] == 2**32 + real["total_ticks"]
    assert real["total_time"] == round(real["total_ticks"] * 1e10 / (8 * 10**9 % 2**32), 2)
    assert ours["total_time"] == ours["total_ticks"] * 10 / 8


@pytest.mark.confirms("GHC-Z-TUPLE", "GHC-Z-ENCODE")
def test_a_symbol_that_is_left_out_is_the_one_that_ghc_chooses(folder):
    labels = ["a", "a", "()x", "(##)y", "(,)", "9z_Z", "größe", "CAF", "a"]
    terms = " * ".join(f'({{-# SCC "{x}" #-}} n + {i})' for i, x in enumerate(labels, 1))
    source = f"module Zä.B where\nf :: Int -> Int\nf n = {terms}\n"
    (folder / "Labels.hs").write_text(source, encoding="utf-8")
    run(folder, "ghc", "-v0", "-c", "-prof", "Labels.hs")
    real = profspec.decode((folder / "Labels.o").read_bytes()).cost_centres
    unnamed = Object(cost_centres=[replace(each, symbol=None) for each in real])
    assert len(real) == len(labels) + 1
    chosen = assembly.complete(unnamed).cost_centres
    assert {(x.label, x.symbol) for x in chosen} == {(x.label, x.symbol) for x in real}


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


def assembled(folder, document):
    (folder / "emitted.s").write_text(assembly.emit(document))
    run(folder, *ASSEMBLERS[document.variant], "emitted.s", "-o", "emitted.o")
    return profspec.decode((folder / "emitted.o").read_bytes())


@pytest.mark.confirms("GHC-REL", "GHC-RELA")
@given(strategies.objects())
def test_emitted_assembly_reads_back_as_its_document(folder, document):
    assert assembled(folder, document) == document


@pytest.mark.parametrize("variant", ASSEMBLERS)
def test_a_real_objects_document_and_any_label_survive_emitting(folder, variant):
    real = replace(profspec.decode((folder / "Basic.o").read_bytes()), variant=variant)
    odd = {"variant": variant, "cost_centres": [{"label": x, "module": x} for x in LABELS]}
    for document in real, assembly.complete(from_json(odd, Object)):
        assert assembled(folder, document) == document


@pytest.mark.confirms("GHC-COST-CENTRE", "GHC-CAF")
def test_emitted_records_appear_in_a_real_programs_report(folder):
    (folder / "emitted.json").write_text(json.dumps(EMITTED))
    run(folder, sys.executable, "-m", "profspec", "ghc", "emit", "emitted.json", "-o", "linked.s")
    run(folder, "ghc", *PROFILED, "Basic.o", "linked.s", "-o", "linked")
    run(folder, "./linked", "+RTS", "-pj")
    report = json.loads((folder / "linked.prof").read_text(encoding="utf-8"))
    ours = [each for each in report["cost_centres"] if each["module"] == "Emitted"]
    assert [(x["label"], x["is_caf"]) for x in reversed(ours)] == [
        (x["label"], "is_caf" in x) for x in EMITTED["cost_centres"]
    ]
    assert ours[0]["id"] in [child["id"] for child in report["profile"]["children"]]


@pytest.mark.confirms("GHC-CORE-BIAS", "GHC-CORE-MEMORY", "GHC-LINKED")
@pytest.mark.parametrize("linker", ["bfd", "gold"])
def test_a_position_independent_program(folder, linker):
    document = assembled(folder, from_json(EMITTED, Object))
    include = Path(run(folder, "ghc", "--print-libdir").decode().strip()) / "include"
    flags = "-DPROFILING", f"-I{include}", "-fPIE", "-pie", f"-fuse-ld={linker}"
    run(folder, "gcc", *flags, HERE / "pie.c", "emitted.o", "-o", "pie")
    dumped = profspec.decode((folder / "pie").read_bytes())
    assert dumped.cost_centres[1:] == document.cost_centres
    gdb(folder, "pie", "run", "gcore core")
    (folder / "kernel").write_bytes(without_file_pages((folder / "core").read_bytes()))
    for core in ("core", "kernel"):
        report = profile(folder, "pie", core)
        assert [each["label"] for each in report["cost_centres"]] == [
            "MAIN",
            "CAF",
            *LABELS[3:0:-1],
        ]
        child = {"id": 4, "entries": 7, "alloc": 40, "ticks": 0, "children": []}
        assert report["profile"]["children"] == [child]
