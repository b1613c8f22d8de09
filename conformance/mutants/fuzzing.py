"""Whether `profspec-conformance fuzz` finds a blind bug, given the operation on which it shows."""

import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from mutants import second
from mutants.trial import Mutant, Verdict
from profspec.cli.console import say
from profspec_conformance.suite.cases import load_cases

SECONDS = 10
"""Of CPU time, the adapter's and the start-up included. The two take turns, so on an idle machine
this is also the time on the clock."""
_RUNNER = [sys.executable, "-m", "profspec_conformance"]


def sample(bugs: Iterable[Mutant], seed: int, count: int) -> list[Mutant]:
    return sorted(bugs, key=lambda x: hashlib.sha256(f"{seed} {x.name}".encode()).digest())[:count]


def try_all(bugs: Sequence[Mutant], seed: int, jobs: int | None = None) -> Iterator[Verdict]:
    """The verdicts, in order. A bug that no case catches has no known operation, and is missed."""
    verdicts = list(second.try_all(bugs, jobs))
    with ThreadPoolExecutor(jobs or os.cpu_count()) as pool:
        yield from pool.map(partial(_try, seed=seed), verdicts)


def _try(by_suite: Verdict, seed: int) -> Verdict:
    bug = by_suite.mutant
    if by_suite.caught_by is None:
        return by_suite
    (stored,) = (case.stored for case in load_cases() if case.name == by_suite.caught_by)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        program = second.compile_into(folder, bug.files)
        options = [f"--format={stored.format}", f"--op={stored.op}", f"--seed={seed}"]
        spent = _fuzz([*options, f"--save={folder / 'found'}", str(program)])
        if not any(folder.glob("found/*.cases.json")):
            return Verdict(bug, None)
        unchanged = second.compile_into(folder, {})
        replay = [*_RUNNER, "run", f"--cases={folder / 'found'}", str(unchanged)]
        if (replayed := subprocess.run(replay, capture_output=True, text=True)).returncode:
            say(f"not counted, since the unchanged program fails too:\n{replayed.stdout}")
            return Verdict(bug, None)
    return Verdict(bug, f"{stored.format} {stored.op}", f"{spent:.1f} s")


def _fuzz(arguments: list[str]) -> float:
    """Run until the first disagreement or the end of the budget, and give the CPU time spent."""
    command = [*_RUNNER, "fuzz", "--fail-fast", "--shrink-time=0", "--time=3600", *arguments]
    spent = 0.0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as running:
        while spent < SECONDS and running.poll() is None:
            with suppress(psutil.Error):
                family = [running, *running.children(recursive=True)]
                spent = sum(sum(each.cpu_times()[:4]) for each in family)
                running.wait(0.2)
        with suppress(psutil.NoSuchProcess):
            running.terminate()
    return spent
