"""The programs that several of these tests use, built once."""

import shutil
from pathlib import Path

import pytest

from casegen.ghc import oracle
from profspec.ghc.process import Executable

from .kit import IS_GHC_CHOSEN, PROFILED, PROGRAMS, ghc_version, run

PRODUCER = Path(oracle.__file__).parent
# Debian 12's GHC is too old for these files. Choosing a newer one with PROFSPEC_GHC adds them.
NEEDS = {"test_from_9_6.py": (9, 6), "test_from_9_10.py": (9, 10)}
collect_ignore = [name for name, x in NEEDS.items() if not (IS_GHC_CHOSEN and ghc_version() >= x)]


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ghc")
    for programs in PRODUCER / "programs", PROGRAMS:
        shutil.copytree(programs, folder, dirs_exist_ok=True)
    shutil.copy(PRODUCER / "ccs_oracle.c", folder)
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


@pytest.fixture(scope="session")
def basic(folder):
    return Executable((folder / "basic").read_bytes())
