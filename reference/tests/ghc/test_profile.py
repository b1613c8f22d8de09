"""`ghc profile` on made-up programs, and mutated input to every hand-written reader."""

import base64
import ctypes
import json
import subprocess
import sys
from contextlib import suppress
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import profspec
from casegen.ghc import cores, files
from casegen.ghc.oracle import flat_report
from casegen.ghc.packers.program import BLOCK, HEAP, Node, Program
from profspec import registry
from profspec.documents import to_text
from profspec.errors import InvalidInputError
from profspec.files import write_output
from profspec.ghc.process import Executable
from profspec.ghc.recover import recover
from profspec.native.memory import Extent, Layers
from profspec_conformance.suite.cases import bundled_folder, load_cases


@pytest.fixture
def profile(tmp_path):
    def run(executable, core, *words, **options):
        (tmp_path / "exe").write_bytes(executable)
        (tmp_path / "core").write_bytes(core)
        command = [sys.executable, "-m", "profspec", "ghc", "profile", *(words or ["exe", "core"])]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, **options)

    return run


@pytest.fixture
def program():
    return Program("x86_64", cores.NODES).run()


def test_the_output_has_what_speedscope_reads(profile, program):
    done = profile(program.executable(), b"", "exe", "-", input=program.core(False))
    report = json.loads(done.stdout)
    assert flat_report(report) == cores.expected(program)
    assert (report["program"], report["total_ticks"]) == ("exe", 139)
    unknown = "arguments rts_arguments end_time initial_capabilities total_time tick_interval"
    assert [key for key, value in report.items() if value is None] == unknown.split()
    assert f"does not show: {', '.join(unknown.split())}".encode() in done.stderr


@pytest.mark.parametrize(
    ("size", "offsets", "flags", "timer", "expected"),
    [
        # The known layouts, under flags that do not give the answer away.
        (440, (192, 400), "-N", 10_000_000, (0, 2)),
        (472, (200, 432), "-N", 10_000_000, (0, 2)),
        (496, (208, 448), "-N", 10_000_000, (0, 2)),
        # An unknown size, and a known one with an unknown layout.
        (504, (0, 8), "-N", 10_000_000, (None, None)),
        (504, (0, 8), "-V0.5 -V0 -N3 -N2", 10_000_000, (0, 2)),
        (504, (0, 8), "-V0.01 -N2 -maxN3", 10_000_000, (10_000_000, None)),
        (504, (0, 8), "-pj", 1_000_000, (1_000_000, 1)),
        (496, (0, 8), "-N2", 1_000_000, (1_000_000, 2)),
    ],
)
def test_the_head_states_only_what_the_core_shows(size, offsets, flags, timer, expected):
    program = Program("x86_64", cores.NODES)
    stored = bytearray(size)
    stored[offsets[1]] = 2
    program.module.define("RtsFlags", bytes(stored))
    for name, value in ("itimer_interval", timer), ("n_capabilities", 4), ("ccs_mutex", 0):
        program.module.define(name, value.to_bytes(8, "little"))
    program.data = program.module.loaded_data(0)
    program.run().set_flags(*flags.encode().split())
    facts = recover(Executable(program.executable()), program.core()).facts
    assert (facts.tick_interval, facts.initial_capabilities) == expected


def test_arguments_are_given_whole_or_not_at_all(program):
    program.set_flags(b"-pj", b"-N2")
    executable = Executable(program.executable())
    assert recover(executable, program.core()).facts.rts_arguments == [b"-pj", b"-N2"]
    program.poke(HEAP + BLOCK // 2 + 8, "W", 0xDEAD0000)
    assert recover(executable, program.core()).facts.rts_arguments is None


def test_any_label_gives_valid_json(profile):
    program = Program("s390x", cores.NODES)
    odd = b'"\\\n\x1b\xff\xc3\xb6'
    program.module.rodata[:] = program.module.rodata.replace(b"unused\0M\0", odd + b"\0\0")
    report = json.loads(profile(program.executable(), program.run().core()).stdout.decode("ascii"))
    assert report["cost_centres"][-1]["label"] == '"\\\n\x1b\\xffö'


def test_a_tree_far_deeper_than_the_recursion_limit_is_reported(profile):
    depth = 5 * sys.getrecursionlimit()
    nodes = [Node("MAIN"), *(Node("f", index, ticks=1) for index in range(depth))]
    program = Program("i386", nodes).run()
    text = profile(program.executable(), program.core()).stdout
    assert b'"total_ticks": %d,' % depth in text
    assert text.endswith(b'"children": [' + b"]}" * (depth + 1) + b"\n}\n")


def test_a_core_of_a_terabyte_is_not_read(profile, program, tmp_path):
    with (tmp_path / "huge").open("wb") as core:
        core.write(program.core())
        core.truncate(2**40)
    done = profile(program.executable(), b"", "exe", "huge")
    (tmp_path / "huge").unlink()
    assert flat_report(json.loads(done.stdout)) == cores.expected(program)


def test_a_read_takes_each_byte_from_the_core_if_that_has_it():
    core, executable = [Extent(12, 14, b"CC", 0)], [Extent(10, 16, b"eeeeee", 0)]
    assert Layers(core, executable).peek(10, 8) == b"eeCCee"


def test_a_cut_core_is_used_if_it_holds_the_tree(profile, program):
    done = profile(program.executable(), program.core()[:-100])
    assert flat_report(json.loads(done.stdout)) == cores.expected(program)
    assert b"cut short" in done.stderr
    done = profile(program.executable(), program.core()[:-BLOCK])
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"which is cut short, lacks the address" in done.stderr


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["core", "exe"], 1, "core: offset 0x10: the file is of type ET_CORE"),
        (["exe", "exe"], 1, "expected a core dump"),
        (["exe"], 2, "give either EXECUTABLE and CORE, or --pid PID"),
        (["exe", "core", "--pid", "4242"], 2, "give either EXECUTABLE and CORE, or --pid PID"),
        (["exe", "core", "--debug-file", "absent"], 2, "is not the debug file of 'exe'"),
        (["exe", "absent"], 2, "absent: cannot read"),
        (["exe", "."], 2, "cannot read"),
        (["exe", "-"], 1, "<stdin>: offset 0x0: the file is empty"),
        (["exe", "core", "-o", "./core"], 2, "would overwrite the input"),
    ],
)
def test_a_mistake_gets_one_line(profile, program, words, status, message):
    done = profile(program.executable(), program.core(), *words, input=b"")
    (line,) = done.stderr.decode().splitlines()
    assert (done.returncode, done.stdout) == (status, b"")
    assert message in line


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_refused_permission_gets_one_line():
    # Only a privileged reader may read a process that has cleared PR_SET_DUMPABLE. Root starts the
    # command without CAP_SYS_PTRACE (PR_CAPBSET_DROP).
    code = "import ctypes; print(ctypes.CDLL(None).prctl(4, 0, 0, 0, 0)); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", code], **pipes) as child:
        child.stdout.readline()
        command = [sys.executable, "-m", "profspec", "ghc", "profile", "--pid", str(child.pid)]
        drop = partial(ctypes.CDLL(None).prctl, 24, 19, 0, 0, 0)
        done = subprocess.run(command, capture_output=True, text=True, preexec_fn=drop)
        child.communicate(b"\n")
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert line.startswith(f"profspec: no permission to read process {child.pid}: ")


@pytest.mark.parametrize("suffix", [".zst", ".xz", ".gz", ".bz2"])
def test_a_packed_core_is_unpacked_by_its_suffix(profile, program, tmp_path, suffix):
    write_output(packed := tmp_path / f"core{suffix}", program.core())
    done = profile(program.executable(), b"", "exe", packed.name)
    assert flat_report(json.loads(done.stdout)) == cores.expected(program)
    done = profile(program.executable(), packed.read_bytes())
    assert (done.returncode, done.stdout) == (1, b"")
    assert f"only if its name ends in {suffix}".encode() in done.stderr
    packed.write_bytes(packed.read_bytes()[:-9])
    done = profile(program.executable(), b"", "exe", packed.name)
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"IO-COMPRESSED" in done.stderr


@st.composite
def mutated(draw, data):
    data = bytearray(data)
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data) - 1))
        new = draw(st.binary(min_size=1, max_size=2) | st.sampled_from([b"\xff" * 8, bytes(8)]))
        data[at : at + len(new)] = new
    return bytes(data)


VALID = [
    case
    for case in load_cases([bundled_folder() / "ghc"])
    if not case.stored.rejected and "/valid/" in case.name and "longest" not in case.name
]
many = settings(max_examples=5 * settings().max_examples)


@many
@given(st.sampled_from([case for case in VALID if case.stored.op == "recover"]), st.data())
def test_a_mutated_core_or_executable_gives_a_tree_or_a_rule(case, data):
    pair = [base64.b64decode(case.input()["executable"]), case.data()]
    which = data.draw(st.integers(0, 1))
    pair[which] = data.draw(mutated(pair[which]))
    with suppress(InvalidInputError):
        assert recover(Executable(pair[0]), pair[1]).tree.main.depth == 0


@many
@given(st.sampled_from([case for case in VALID if case.stored.op == "decode"]), st.data())
def test_a_mutated_file_gives_a_document_or_a_rule(case, data):
    format, variant = registry.find_format(case.stored.format), case.stored.variant
    damaged = data.draw(mutated(case.data()))
    spans = list(format.views().explain(damaged, variant, {}))
    assert all(0 <= span.offset < span.offset + span.size <= len(damaged) for span in spans)
    with suppress(InvalidInputError):
        assert list(format.views().show(damaged, variant, {}))


@many
@given(st.sampled_from([case for case in VALID if case.stored.op == "decode"]), st.data())
def test_both_engines_dump_a_mutated_file_alike_and_it_builds_again(case, data):
    format, variant = registry.find_format(case.stored.format), case.stored.variant
    damaged, plain, fast = data.draw(mutated(case.data())), format.codec(), format.tools_codec()
    findings = list(plain.check(damaged, variant, {}))
    assert list(fast.check(damaged, variant, {})) == findings
    if findings:
        return
    document = plain.decode(damaged, variant, {})
    assert fast.decode(damaged, variant, {}) == document
    reread = profspec.read_document(to_text(document))
    assert reread == document
    if format.writable:
        assert format.codec().decode(profspec.encode(reread), variant, {}) == document


def test_a_fault_in_an_archive_names_the_member_and_its_offset():
    member = files.sample("i386").object()
    archive = files.elf_files.archive(
        [("//", b"long-name.o/\n"), ("/0", member[:18] + b"\0" + member[19:])]
    )
    (finding,) = registry.find_format("ghc-object").codec().check(archive, None, {})
    assert finding.message.startswith("in long-name.o: ")
    assert finding.offset == archive.index(b"\x7fELF") + 18
