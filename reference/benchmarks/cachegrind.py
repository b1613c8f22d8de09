"""`profspec cachesim` against real Cachegrind and pycachesim, on traces of three programs.

It needs Valgrind, gzip, sort, awk, pycachesim and 1 GB of temporary space. Name programs to run
only those. The counts that are timed must equal Cachegrind's.
"""

import csv
import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import PROFSPEC, peak_bytes, report, seconds
from profspec import decode
from profspec.documents import to_json
from profspec.values.seeded import Seeded

PROGRAMS = {
    "gzip": ["gzip", "-9c", "text"],
    "sort": ["sort", "--parallel=1", "-S", "32M", "-f", "words"],
    "awk": ["awk", "{ n[$1]++; s += length($1) } END { for (w in n) print w, n[w], s }", "words"],
}
CACHES = ["--I1=32768,8,64", "--D1=32768,8,64", "--LL=8388608,16,64"]
_D1S = [f"--D1={size},{ways},64" for size in (8192, 16384, 32768, 65536) for ways in (1, 2, 4, 8)]
SWEEPS = {
    "16 geometries of D1": [[CACHES[0], d1, CACHES[2]] for d1 in _D1S],
    "16 geometries that share no cache": [
        [d1.replace("D1", "I1"), d1, f"--LL={ways * 2**19},{ways},64"]
        for ways, d1 in enumerate(_D1S, 1)
    ],
}
_LACKEY = [
    *("-v", "-v"),
    "--tool=lackey",
    "--trace-mem=yes",
    "--vex-iropt-register-updates=sp-at-mem-access",
    "--px-file-backed=sp-at-mem-access",
    "--log-file=trace",
]
# pycachesim reads no traces, so this is the least work that a user of it must do.
_PYCACHESIM = """
import sys
from cachesim import Cache, MainMemory
ll, memory = Cache("LL", 8192, 16, 64, "LRU"), MainMemory()
memory.load_to(ll), memory.store_from(ll)
i1, d1 = (Cache(n, 64, 8, 64, "LRU", store_to=ll, load_from=ll).backend for n in ("I1", "D1"))
calls = {b"I  ": i1.load, b" L ": d1.load, b" M ": d1.load, b" S ": d1.store}
for line in open(sys.argv[1], "rb"):
    if call := calls.get(line[:3]):
        address, size = line[3:].split(b",")
        call(int(address, 16), int(size))
"""


def prose(size: int) -> bytes:
    """Text of made-up words, a few of them common, as in a natural language."""
    random = Seeded(1)
    words = [
        "".join(random.choice("eeettaaooiinnsshrdlcumwfgyp") for _ in range(random.between(2, 9)))
        for _ in range(4096)
    ]
    return " ".join(words[random.skewed(12)] for _ in range(size)).encode()[:size]


class Times(NamedTuple):
    wall: float
    cpu: float


def timed(work: Callable[[], object]) -> Times:
    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = Times(time.perf_counter(), cpu())
    work()
    return Times(time.perf_counter() - start.wall, cpu() - start.cpu)


class Program(NamedTuple):
    """One command, in the folder that holds its input and its traces."""

    name: str
    folder: Path

    def valgrind(self, options: Sequence[str]) -> None:
        tool, *words = PROGRAMS[self.name]
        subprocess.run(
            [shutil.which("valgrind") or "valgrind", *options, shutil.which(tool) or tool, *words],
            cwd=self.folder,
            env={"LD_PRELOAD": "", "PAD": "0123456789abcdef"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            check=True,
        )

    def cachegrind(self, caches: Sequence[str]) -> None:
        self.valgrind(
            ["--tool=cachegrind", "--cache-sim=yes", "--cachegrind-out-file=out", *caches]
        )

    def last_counters(self) -> dict[str, int]:
        summary = to_json(decode((self.folder / "out").read_bytes()))["summary"]
        return {event: int(count) for event, count in summary.items()}

    def cachesim(self, *words: str) -> str:
        return subprocess.check_output([PROFSPEC, "cachesim", *words], cwd=self.folder, text=True)

    def expect(self, is_equal: bool, caches: Sequence[str]) -> None:
        if not is_equal:
            raise SystemExit(f"{self.name}: the counts differ from Cachegrind's for {caches}")

    def report(self, what: str, top: Times, bottom: Times) -> None:
        detail = f"{top.wall:.3f} s / {bottom.wall:.3f} s; {top.cpu / bottom.cpu:.2f} in CPU time"
        report(f"{self.name}, {what}", top.wall / bottom.wall, detail)


def least(runs: Sequence[Times]) -> Times:
    return Times(*map(min, zip(*runs, strict=True)))


def one_geometry(program: Program) -> Times:
    """Returns the time from text."""
    works: list[Callable[[], object]] = [partial(program.cachegrind, CACHES)]
    works += [partial(program.cachesim, trace, *CACHES) for trace in ("trace", "packed")]
    rounds = [[timed(work) for work in works] for _ in range(7)]
    theirs, text, packed = map(least, zip(*rounds, strict=True))
    for trace in ("trace", "packed"):
        counters = json.loads(program.cachesim(trace, *CACHES, "--json"))["counters"]
        program.expect(counters == program.last_counters(), CACHES)
    program.report("one geometry from text, in Cachegrind runs", text, theirs)
    program.report("one geometry from a packed trace, in Cachegrind runs", packed, theirs)
    return text


def by_line(program: Program) -> None:
    """`--executable` on a log with no objects leaves out the C library's debug information."""
    text = (program.folder / "trace").read_bytes()
    (program.folder / "quiet").write_bytes(text.replace(b"Reading syms", b"Skipped syms"))
    executable = f"--executable={shutil.which(PROGRAMS[program.name][0])}"
    runs = ["trace"], ["quiet", executable, "-o", "ours"], ["trace", "-o", "ours"]
    works = [partial(program.cachesim, *words, *CACHES) for words in runs]
    rounds = [[timed(work) for work in works] for _ in range(3)]
    plain, alone, whole = map(least, zip(*rounds, strict=True))
    (program.folder / "quiet").unlink()
    program.cachegrind(CACHES)
    ours, theirs = ((program.folder / name).read_bytes() for name in ("ours", "out"))
    program.expect(decode(ours) == decode(theirs), CACHES)
    program.report("by line with no debug information, in plain runs", alone, plain)
    program.report("by line with the C library's, in plain runs", whole, plain)


def curve(program: Program) -> None:
    """Cachegrind runs on a sample of the geometries, and their mean time stands for all."""
    work = partial(program.cachesim, "trace", *CACHES, "--curve=D1", "--csv")
    ours = least([timed(work) for _ in range(3)])
    rows, sample = list(csv.reader(work().splitlines()[1:])), []
    for *geometry, misses in rows[::19]:
        caches = [*CACHES, f"--D1={','.join(geometry)}"]
        sample.append(timed(partial(program.cachegrind, caches)))
        counters = program.last_counters()
        program.expect(counters["D1mr"] + counters["D1mw"] == int(misses), caches)
    theirs = Times(*(sum(each) / len(sample) * len(rows) for each in zip(*sample, strict=True)))
    program.report(f"a curve of {len(rows)} from text, times Cachegrind's speed", theirs, ours)


def sweep(program: Program, name: str, runs: Sequence[Sequence[str]]) -> None:
    rows = [f"--sweep={' '.join(caches)}" for caches in runs]
    work = partial(program.cachesim, "packed", "--json", *rows)
    ours, each_run = least([timed(work) for _ in range(3)]), []
    for caches, row in zip(runs, json.loads(work())["sweep"], strict=True):
        each_run.append(least([timed(partial(program.cachegrind, caches)) for _ in range(2)]))
        program.expect(row["counters"] == program.last_counters(), caches)
    theirs = Times(*map(sum, zip(*each_run, strict=True)))
    program.report(f"{name} from a packed trace, times Cachegrind's speed", theirs, ours)


def peers_and_memory(trace: str, ours: Times) -> None:
    slow = seconds(lambda: subprocess.check_call([sys.executable, "-c", _PYCACHESIM, trace]), 1)
    detail = f"{ours.wall:.3f} s against {slow:.1f} s"
    report("one geometry, times pycachesim's speed", slow / ours.wall, detail)

    for copies in (1, 10):
        # Without Valgrind's messages, the copies are one long trace and not several logs.
        copied = " ".join(['"$1"'] * copies)
        pipeline = f'grep -hv -e ^== -e ^-- -e ^0x {copied} | "$0" cachesim - {" ".join(CACHES)}'
        peak = peak_bytes(["sh", "-c", pipeline, PROFSPEC, trace])
        report("peak memory in MB", peak / 1e6, f"the trace piped {copies} times over")


def compare(program: Program) -> None:
    program.valgrind(_LACKEY)
    print(program.cachesim("trace", "--pack=packed").splitlines()[0])
    text, packed = ((program.folder / name).stat().st_size for name in ("trace", "packed"))
    report(f"{program.name}, text in packed traces", text / packed, f"{packed:,} bytes")
    from_text = one_geometry(program)
    by_line(program)
    curve(program)
    for name, runs in SWEEPS.items():
        sweep(program, name, runs)
    if program.name == "gzip":
        peers_and_memory(str(program.folder / "trace"), from_text)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "text").write_bytes(prose(130_000))
        (folder / "words").write_bytes(prose(130_000).replace(b" ", b"\n"))
        for program in sys.argv[1:] or PROGRAMS:
            compare(Program(program, folder))


if __name__ == "__main__":
    main()
