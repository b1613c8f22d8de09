"""Logs of the installed Lackey, under its options and for runs that do not simply exit."""

import subprocess
import time
from pathlib import Path

import pytest

import profspec

pytestmark = pytest.mark.live
SOURCES = Path(__file__).parents[3] / "conformance/casegen/cachegrind/upstream/src"
FREESTANDING = "-O1 -static -nostdlib -ffreestanding -fno-pie -no-pie -fno-stack-protector"
LACKEY = ["valgrind", "--tool=lackey", "--trace-mem=yes", "--log-file=log"]
THREADS = """#include <pthread.h>
void *count(void *cell) { for (int i = 0; i < 3000; i++) ++*(volatile int *)cell; return 0; }
int main(void) { pthread_t t; int a = 0, b = 0; pthread_create(&t, 0, count, &a); count(&b);
                 return pthread_join(t, 0); }
"""


def build(folder, macros):
    flags = [*FREESTANDING.split(), *(f"-D{macro}" for macro in macros.split())]
    subprocess.run(["gcc", *flags, SOURCES / "process.c", "-o", folder / "program"], check=True)


def rules_of_logs(folder):
    logs = [path.read_bytes() for path in folder.glob("log*")]
    return sorted(" ".join(finding.rule for finding in profspec.check(log)) for log in logs)


@pytest.mark.confirms("CG-LACKEY-PROCESS", "CG-LACKEY-END", "CG-LACKEY-COUNT")
@pytest.mark.parametrize(
    ("macros", "options", "rules"),
    [
        ("", "", [""]),
        ("", "-q", [""]),
        ("", "--basic-counts=no", [""]),
        ("", "-q --basic-counts=no", [""]),
        ("", "--basic-counts=no --detailed-counts=yes", [""]),
        ("", "--time-stamp=yes -v --stats=yes", [""]),
        ("FORKS", "", ["CG-LACKEY-PROCESS"]),
        ("FORKS", "-q", ["CG-LACKEY-PROCESS"]),
        ("FORKS", "--basic-counts=no", ["CG-LACKEY-PROCESS"]),
        ("FORKS", "--log-file=log.%p", ["", "CG-LACKEY-COUNT"]),
        ("FORKS EXECS", "", ["CG-LACKEY-PROCESS"]),
        ("FORKS EXECS", "--log-file=log.%p", ["", "CG-LACKEY-END"]),
        ("EXECS", "", ["CG-LACKEY-END"]),
        ("FAULTS", "", ["CG-LACKEY-COUNT"]),
    ],
)
def test_a_log_is_whole_a_part_or_refused(macros, options, rules, tmp_path):
    build(tmp_path, macros)
    subprocess.run([*LACKEY, *options.split(), "./program"], cwd=tmp_path)
    assert rules_of_logs(tmp_path) == rules


@pytest.mark.confirms("CG-LACKEY-PROCESS")
def test_a_traced_exec_writes_a_second_banner(tmp_path):
    build(tmp_path, "EXECS")
    command = [*LACKEY[:-1], "--trace-children=yes", "./program"]
    (finding,) = profspec.check(subprocess.run(command, cwd=tmp_path, capture_output=True).stderr)
    assert "a banner follows records" in finding.message


@pytest.mark.confirms("CG-LACKEY-END")
def test_the_log_of_a_killed_program_has_no_end(tmp_path):
    build(tmp_path, "WAITS")
    (tmp_path / "log").touch()
    with subprocess.Popen([*LACKEY, "--vgdb=no", "./program"], cwd=tmp_path) as running:
        while b"\nI  " not in (tmp_path / "log").read_bytes() and running.poll() is None:
            time.sleep(0.05)
        running.kill()
    assert rules_of_logs(tmp_path) == ["CG-LACKEY-END"]


@pytest.mark.confirms("CG-LACKEY-COUNT", "CG-LACKEY-OUTPUT")
@pytest.mark.parametrize("options", ["", "-v -v"])
def test_the_count_holds_with_threads_and_with_unwinding_data(options, tmp_path):
    (tmp_path / "threads.c").write_text(THREADS)
    subprocess.run(["gcc", "-O1", "-pthread", "threads.c"], cwd=tmp_path, check=True)
    subprocess.run([*LACKEY, *options.split(), "./a.out"], cwd=tmp_path, check=True)
    assert rules_of_logs(tmp_path) == [""]
