"""Constructed cases, put to the installed Cachegrind wherever it can be asked."""

import re
import subprocess

import pytest

import profspec
from casegen.cachegrind.common import CAPTURED
from profspec.documents import to_json
from profspec_conformance.suite.cases import load_cases

pytestmark = pytest.mark.live
CASES = load_cases([CAPTURED.parent])
# A load adds to the exit status, so that Valgrind cannot delete it.
INSTRUCTIONS = {"L": "add{0} {2}, {1}", "S": "mov{0} $0, {2}", "M": "not{0} {2}"}
WIDTHS = {1: ("b", "%dil"), 4: ("l", "%edi"), 8: ("q", "%rdi")}


def records(case):
    found = re.findall(r"([ILSM]) +(\w+),(\d+)", case.data().decode())
    return [(kind, int(address, 16), int(size)) for kind, address, size in found]


def can_be_run(case):
    """Only data, away from block 0, with room in LL for the program's own few instructions."""
    return case.input()["caches"]["LL"]["size"] >= 4096 and all(
        kind != "I" and 0x1000 <= address < 0x4000 and size in WIDTHS
        for kind, address, size in records(case)
    )


def each(folder, is_wanted=lambda case: True):
    cases = [case for case in CASES if folder in case.name and is_wanted(case)]
    assert cases
    return pytest.mark.parametrize("case", cases, ids=lambda case: case.name.split("/")[-1])


def cachegrind(folder, options, accesses=()):
    """The document of a program that makes these data accesses and no other, or None."""
    steps = [
        INSTRUCTIONS[kind].format(*WIDTHS[size], f"memory+{address}")
        for kind, address, size in accesses
    ]
    source = [".globl _start", "_start:", *steps, "mov $60, %eax", "syscall"]
    source += [".bss", ".balign 4096", "memory: .skip 0x5000", ""]
    (folder / "a.s").write_text("\n".join(source))
    subprocess.run(["gcc", "-static", "-nostdlib", "-no-pie", "a.s"], cwd=folder, check=True)
    tool = ["valgrind", "--tool=cachegrind", "--cache-sim=yes", "--cachegrind-out-file=out"]
    subprocess.run([*tool, *options, "./a.out"], cwd=folder)
    written = folder / "out"
    return to_json(profspec.decode(written.read_bytes())) if written.exists() else None


@pytest.mark.confirms("CG-LRU", "CG-STRADDLE-ALWAYS", "CG-STRADDLE-ORDER", "CG-WRITE-REFRESH")
@each("/simulate/model/", can_be_run)
def test_a_program_with_a_cases_accesses_has_its_data_counters(case, tmp_path):
    options = [
        "--{}={size},{assoc},{line_size}".format(level, **cache)
        for level, cache in case.input()["caches"].items()
    ]
    summary = cachegrind(tmp_path, options, records(case))["summary"]
    expected = {event: n for event, n in case.expected()["counters"].items() if event[0] == "D"}
    assert {event: int(summary[event]) for event in expected} == expected


@pytest.mark.confirms("CG-OPTION-NAME", "CG-OPTION-ORDER", "CG-REGISTER")
@each("/configure/options/")
def test_cachegrind_takes_the_options_of_a_case_as_it_says(case, tmp_path):
    """One case needs a host whose widest register has 32 bytes, as with AVX."""
    profile = cachegrind(tmp_path, case.input()["options"])
    assert (profile and profile["caches"]) == case.expected()
