"""Real programs, cores and debug files, from gcc, gcore and objcopy."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest

from profspec.errors import InvalidInputError
from profspec.native.core import Core
from profspec.native.debug_files import WrongDebugFileError, find_debug_file
from profspec.native.elf import ElfFile
from profspec.native.live import LiveProcess
from profspec.native.process import MissingFileError

pytestmark = pytest.mark.live

LIBRARY = "int counter = 1; const char constant[1 << 16] = {[40000] = LETTER};"
PROGRAM = r"""
#include <dlfcn.h>
#include <stdio.h>
#include <sys/prctl.h>
int main(int argc, char **argv) {
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    void *library = dlopen(argv[1], RTLD_NOW);
    int *counter = dlsym(library, "counter");
    *counter = 42;
    printf("%p %p %p\n", counter, dlsym(library, "constant"), main);
    fflush(stdout);
    return getchar();
}
"""


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, **options).stdout


def build(path, source, *flags):
    """Replaces the file, as an upgrade does."""
    path.unlink(missing_ok=True)
    run("gcc", "-g", "-xc", "-", "-o", path, *flags, input=source.encode())
    return path


def build_library(folder, letter, *flags):
    return build(folder / "lib x.so", LIBRARY, "-shared", "-fPIC", f"-DLETTER='{letter}'", *flags)


@contextmanager
def running(*command, **options):
    """Gives the id, and the addresses that the program itself prints."""
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options
    ) as child:
        yield child.pid, *(int(each, 16) for each in child.stdout.readline().split())


def symbols(elf):
    return {x.name: x.value for table in elf.sections_of("SHT_SYMTAB") for x in elf.symbols(table)}


@pytest.mark.parametrize(
    ("position", "build_id"), [("-pie", "-Wl,--build-id"), ("-no-pie", "-Wl,--build-id=none")]
)
def test_a_process_and_its_core_agree_with_the_program(tmp_path, position, build_id):
    program = build(tmp_path / "prog", PROGRAM, position)
    library = build_library(tmp_path, "A", "-s", build_id)
    with running("./prog", "./lib x.so", cwd=tmp_path) as (pid, counter, constant, main):
        run("gcore", "-o", tmp_path / "core", str(pid))
        path = tmp_path / f"core.{pid}"
        with LiveProcess(pid) as process, Core.open(path) as core:
            for view in (process, core):
                loaded = view.load(view.file_named(library.name))
                assert loaded.address(b"counter") == counter
                assert view.machine.number(view.peek(counter, 4)) == 42
                assert view.peek(loaded.address(b"constant") + 40000, 1) == b"A"
                assert view.executable.path == program
                elf, bias = view.load(view.executable)
                assert bias == view.program_bias(elf) == main - symbols(elf)[b"main"]
                assert b"/prog" in view.command
            assert core.auxiliary_vector == process.auxiliary_vector
            assert core.held.peek(constant + 40000, 1) == b""
    build_library(tmp_path, "B", "-s", build_id)
    with Core.open(path) as core:
        assert core.peek(constant + 40000, 1) == b""
        with pytest.raises(MissingFileError, match=r"not the build|may have changed"):
            core.content(core.file_named(library.name))
    os.truncate(path, path.stat().st_size // 2)
    with Core.open(path) as core, pytest.raises(InvalidInputError, match="cut short"):
        core.file_named(library.name)


@pytest.mark.parametrize("hash_style", ["gnu", "sysv"])
def test_replaced_files_are_read_without_privilege(tmp_path, hash_style):
    program = build(tmp_path / "prog", PROGRAM)
    library = build_library(tmp_path, "A", f"-Wl,--hash-style={hash_style}")
    original = program.read_bytes()
    # Root could open /proc/PID/map_files, so both processes give up its capabilities.
    drop = ["setpriv", "--bounding-set=-all"] if os.getuid() == 0 else []
    reader = """
import sys
from profspec.native.live import LiveProcess
with LiveProcess(int(sys.argv[1])) as view:
    library = view.load(view.file_named("lib x.so"))
    print(library.address(b"counter"), len(library.elf.sections))
    print(len(view.content(view.executable)))
"""
    with running(*drop, program, library) as (pid, counter, _, _):
        build_library(tmp_path, "B", "-Dcounter=other")
        program.unlink()
        found = run(*drop, sys.executable, "-c", reader, str(pid)).split()
    assert list(map(int, found)) == [counter, 0, len(original)]


@pytest.mark.parametrize("build_id", ["-Wl,--build-id", "-Wl,--build-id=none"])
def test_debug_files_from_objcopy(tmp_path, build_id):
    whole = build(tmp_path / "whole", PROGRAM, build_id)
    other = build(tmp_path / "other", PROGRAM.replace("counter", "tally"), build_id)
    program, debug = tmp_path / "prog", tmp_path / "prog.debug"
    run("objcopy", "--only-keep-debug", whole, debug)
    run("objcopy", "--strip-all", f"--add-gnu-debuglink={debug}", whole, program)
    elf = ElfFile(program.read_bytes())
    (link := tmp_path / "bin/link").parent.mkdir()
    link.symlink_to(program)
    found = find_debug_file(elf, link)
    assert (found.path, symbols(elf)) == (debug, {})
    assert b"%016x T main" % symbols(found.elf)[b"main"] in run("nm", whole)
    assert find_debug_file(elf, program, given=whole).path == whole
    with pytest.raises(WrongDebugFileError):
        find_debug_file(elf, program, given=other)
    run("objcopy", "--only-keep-debug", other, debug)
    with pytest.raises(WrongDebugFileError):
        find_debug_file(elf, program)
