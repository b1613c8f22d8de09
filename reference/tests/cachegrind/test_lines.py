"""Counts by line from a captured program and its log, and what happens when the two do not fit."""

import os
import shutil
import warnings
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import profspec
from profspec.cachegrind.api import TraceWarning, simulate_by_line
from profspec.cli.main import app
from profspec.native.demangling import demangle
from profspec.native.elf import ElfFile
from tests.command_kit import invoke

CAPTURED = Path(__file__).with_name("captured")
PROGRAM, LOG, REAL = ((CAPTURED / f"small{end}").read_bytes() for end in ("", ".lackey", ".out"))
QUIET_LOG = b"".join(line for line in LOG.splitlines(True) if not line.startswith(b"--"))
ELF = ElfFile(PROGRAM)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The log names the program by a relative path."""
    monkeypatch.chdir(tmp_path)
    Path("small").write_bytes(PROGRAM)
    os.utime("small", (1000, 1000))
    Path("log").write_bytes(LOG)


def cachesim(*words, input=None):
    """The file that it writes, and its messages."""
    result = invoke(app, ["cachesim", *words, "-o", "out"], input)
    assert result.exit_code == 0
    return Path("out").read_bytes(), result.stderr


def places(data):
    """Whatever is named, the totals must be Cachegrind's."""
    profile = profspec.decode(data)
    assert profile.summary == profspec.decode(REAL).summary
    return {(each.file, each.function) for each in profile.lines}


def overwrite(section, data, at=0):
    start = ELF.section(ELF.section_named(section)).offset + at
    Path("small").write_bytes(PROGRAM[:start] + data + PROGRAM[start + len(data) :])
    os.utime("small", (1000, 1000))


@pytest.mark.parametrize("words", [[], ["--engine=python"], ["--accesses"], ["--pack=packed"]])
def test_the_file_is_cachegrinds_byte_for_byte(words):
    assert cachesim("log", *words) == (REAL, "")


def test_a_packed_trace_and_a_pipe_give_the_same():
    cachesim("log", "--pack=packed")
    assert cachesim("packed") == (REAL, "")
    assert cachesim("-", input=Path("packed").read_bytes()) == (REAL, "")
    assert cachesim("-", input=LOG.replace(b"\n", b"\r\n")) == (REAL, "")


def test_the_library_gives_the_document_and_warns_of_a_missing_file():
    assert simulate_by_line("log") == profspec.decode(REAL)
    shutil.move("small", "moved")
    assert simulate_by_line(LOG, executable="moved") == profspec.decode(REAL)
    with pytest.warns(TraceWarning, match="small cannot be read"):
        simulate_by_line(LOG)


def test_a_log_that_names_no_objects_needs_the_executable():
    written, said = cachesim("-", input=QUIET_LOG)
    assert places(written) == {(b"???", b"???")}
    assert "-v -v" in said
    assert cachesim("-", "--executable=small", input=QUIET_LOG) == (REAL, "")


@pytest.mark.parametrize(
    ("words", "message"),
    [(["--executable=small"], "add -o"), (["--executable=log", "-o", "out"], "expected ELF")],
)
def test_an_executable_that_is_of_no_use_is_refused(words, message):
    with pytest.raises(profspec.UsageError, match=message):
        invoke(app, ["cachesim", "-", *words], LOG)
    assert not Path("out").exists()


def test_a_library_given_as_the_executable_is_named():
    Path("library").write_bytes(PROGRAM[:24] + bytes(8) + PROGRAM[32:])  # It has no entry point.
    written, said = cachesim("-", "--executable=library", input=QUIET_LOG)
    assert places(written) == {(b"???", b"???")}
    assert "library is a library" in said


@pytest.mark.parametrize("option", ["-o", "--pack"])
def test_the_traced_program_is_not_overwritten(option):
    with pytest.raises(profspec.UsageError, match="would overwrite the input small"):
        invoke(app, ["cachesim", "log", option, "small"])
    assert Path("small").read_bytes() == PROGRAM
    assert sorted(map(str, Path().iterdir())) == ["log", "small"]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda: Path("small").unlink(), "cannot be read (No such file"),
        (lambda: Path("small").write_bytes(PROGRAM[:900]), "cannot be read ("),
        (lambda: Path("log").write_bytes(LOG.replace(b"svma 0x0", b"svma 0x1")), ".text is at"),
        (lambda: overwrite(b".text", b"\xc3", 1), "where the file has one of size 1"),
    ],
    ids=["missing", "cut", "moved-text", "other-code"],
)
def test_a_file_that_does_not_fit_is_named_and_not_used(spoil, reason):
    spoil()
    written, said = cachesim("log")
    assert places(written) == {(b"???", b"???")}
    assert said.startswith("log: note: small ")
    assert reason in said
    assert reason.encode() in written


def test_an_instruction_across_the_edge_of_a_line_shows_another_build():
    third = sorted({line for line in LOG.splitlines() if line.startswith(b"I")})[2]
    _, said = cachesim("-", input=LOG.replace(third, third.replace(b",3", b",5")))
    assert "across the edge of a line" in said


def test_an_instruction_across_the_edge_of_a_function_shows_another_build():
    table = ELF.symbols(ELF.section_named(b".symtab"))
    number, walk = next(each for each in enumerate(table) if each[1].name == b"walk")
    overwrite(b".symtab", (walk.value + 2).to_bytes(8, "little"), 24 * number + 8)
    assert "across the edge of a function" in cachesim("log")[1]


@pytest.mark.parametrize("trace", ["log", "packed"])
def test_a_newer_file_that_fits_is_used_with_a_note(trace):
    os.utime("log", (500, 500))
    cachesim("log", "--pack=packed")
    written, said = cachesim(trace)
    assert profspec.decode(written).lines == profspec.decode(REAL).lines
    assert "small is newer than the trace" in said


def test_damaged_dwarf_leaves_the_functions():
    overwrite(b".debug_line", b"\xff" * 12)
    written, said = cachesim("log")
    assert places(written) == {(b"???", b"walk"), (b"???", b"(below main)")}
    assert "functions but no lines" in said


def test_a_name_with_a_line_end_cannot_add_a_line_to_the_file():
    Path("small").write_bytes(PROGRAM.replace(b"walk", b"\n1 1"))
    assert (b"/src/small.c", b" 1 1") in places(cachesim("-", input=LOG)[0])


def test_no_damage_to_the_program_changes_the_totals():
    @given(st.lists(st.tuples(st.integers(0, len(PROGRAM) - 1), st.integers(0, 255)), max_size=40))
    def check(changes):
        damaged = bytearray(PROGRAM)
        for at, byte in changes:
            damaged[at] = byte
        Path("small").write_bytes(damaged)
        with warnings.catch_warnings(action="ignore", category=TraceWarning):
            assert places(profspec.encode(simulate_by_line(LOG)))

    check()


def test_names_stay_mangled_with_a_note_if_there_is_no_demangler(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert demangle([b"walk"]) == {}
    Path("small").write_bytes(PROGRAM.replace(b"walk", b"_Z1f"))
    written, said = cachesim("-", input=LOG)
    assert (b"/src/small.c", b"_Z1f") in places(written)
    assert "c++filt" in said
