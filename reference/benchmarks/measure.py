"""Timing and reporting that the benchmarks share."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

PROFSPEC = str(Path(sys.executable).with_name("profspec"))

# A child starts with its parent's peak, so a small process starts the command and reports on it.
_COST_OF_CHILD = """
import resource, subprocess, sys
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
assert b"Traceback" not in done.stderr and done.returncode >= 0, done
is_refused = done.returncode == 2 or (done.returncode == 1 and done.stderr != b"")
print(*[] if is_refused else [used.ru_utime + used.ru_stime, used.ru_maxrss * 1024])
"""


class Cost(NamedTuple):
    seconds: float
    """Of CPU time, the system's share included."""
    peak_bytes: float


def seconds(
    work: Callable[[], object], repeats: int = 5, clock: Callable[[], float] = time.perf_counter
) -> float:
    """The least time of several runs; by default, wall time."""
    times = []
    for _ in range(repeats):
        start = clock()
        work()
        times.append(clock() - start)
    return min(times)


def cpu_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    return seconds(work, repeats, time.process_time)


def process_seconds(command: Sequence[str | Path], repeats: int = 5) -> float:
    """The least wall time of a whole process, with its output thrown away."""
    return seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True), repeats)


def bare_start() -> float:
    return process_seconds([sys.executable, "-c", "pass"], repeats=20)


def process_cost(command: Sequence[str | Path], repeats: int = 1) -> Cost | None:
    """The least cost of a whole process, on Linux. None if it refuses its input."""
    measuring = [sys.executable, "-S", "-c", _COST_OF_CHILD, *command]
    runs = [subprocess.check_output(measuring).split() for _ in range(repeats)]
    return min(Cost(*map(float, each)) for each in runs) if all(runs) else None


def peak_bytes(command: Sequence[str | Path]) -> float:
    if (cost := process_cost(command)) is None:
        raise SystemExit(f"failed: {command}")
    return cost.peak_bytes


def report(what: str, ratio: float, detail: str) -> None:
    print(f"{what}: {ratio:.2f} ({detail})", flush=True)
