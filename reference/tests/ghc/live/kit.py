"""Running GHC, gdb and the programs that they build."""

import json
import os
import subprocess
import sys
from functools import cache
from io import BytesIO
from pathlib import Path

from elftools.elf.elffile import ELFFile

from profspec.documents import to_json
from profspec.ghc.model.json_report import json_report
from profspec.ghc.recover import recover

PROGRAMS = Path(__file__).parent / "programs"
IS_GHC_CHOSEN = "PROFSPEC_GHC" in os.environ
GHC = os.environ.get("PROFSPEC_GHC", "ghc")
"""The compiler that `run` starts for `ghc`."""
PROFILED = ("-v0", "-prof", "-fprof-auto", "-rtsopts")


def run(folder, program, *arguments, **options):
    command = GHC if program == "ghc" else program, *arguments
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, timeout=120, **options
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout


@cache
def ghc_version():
    return tuple(map(int, run("/", "ghc", "--numeric-version").split(b".")))


@cache
def library_path():
    """A flag for `-dynamic`. A GHC in a chroot would name its libraries by their paths inside."""
    libraries = Path(run("/", "ghc", "--print-libdir").decode().strip())
    return f"-optl-Wl,-rpath,{next(libraries.rglob('libHSbase-*.so')).parent}"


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
