"""Timing and reporting that the benchmarks share."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

PROFSPEC = str(Path(sys.executable).with_name("profspec"))

# A child starts with its parent's peak, so a small process starts the command and reports on it.
_PEAK_OF_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
"""


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The least wall time of several runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def process_seconds(command: Sequence[str | Path], repeats: int = 5) -> float:
    """The least wall time of a whole process, with its output thrown away."""
    return seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True), repeats)


def bare_start() -> float:
    return process_seconds([sys.executable, "-c", "pass"], repeats=20)


def peak_bytes(command: Sequence[str | Path]) -> int:
    """The peak resident memory of a whole process, on Linux."""
    return int(subprocess.check_output([sys.executable, "-S", "-c", _PEAK_OF_CHILD, *command]))


def report(what: str, ratio: float, target: str, detail: str) -> None:
    print(f"{what}: {ratio:.2f} (target {target}; {detail})", flush=True)
