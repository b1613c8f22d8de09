"""`profspec cachesim` against real Cachegrind and pycachesim, on a trace of `gzip -9`.

It needs Valgrind, gzip, pycachesim and 1 GB of temporary space.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measure import PROFSPEC, peak_bytes, report, seconds
from profspec import decode
from profspec.documents import to_json
from profspec.values.seeded import Seeded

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


def valgrind(folder: Path, options: list[str]) -> None:
    subprocess.run(
        [
            shutil.which("valgrind") or "valgrind",
            *options,
            shutil.which("gzip") or "gzip",
            "-9c",
            "text",
        ],
        cwd=folder,
        env={"LD_PRELOAD": "", "PAD": "0123456789abcdef"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        check=True,
    )


def cachegrind(folder: Path, caches: list[str]) -> None:
    valgrind(folder, ["--tool=cachegrind", "--cache-sim=yes", "--cachegrind-out-file=out", *caches])


def side_by_side(folder: Path, runs: list[list[str]], repeats: int) -> tuple[float, float]:
    """The least times of cachesim and of Cachegrind, taken in turn. Their counters must agree."""
    rows = [f"--sweep={' '.join(caches)}" for caches in runs]
    command = [PROFSPEC, "cachesim", str(folder / "trace"), "--json", *rows]
    ours, theirs = [], []
    for _ in range(repeats):
        ours.append(seconds(lambda: subprocess.check_output(command), repeats=1))
        theirs.append(sum(seconds(partial(cachegrind, folder, each), repeats=1) for each in runs))
    for caches, row in zip(
        runs, json.loads(subprocess.check_output(command))["sweep"], strict=True
    ):
        cachegrind(folder, caches)
        summary = to_json(decode((folder / "out").read_bytes()))["summary"]
        if row["counters"] != {event: int(count) for event, count in summary.items()}:
            raise SystemExit(f"the counters differ from Cachegrind's for {caches}")
    return min(ours), min(theirs)


def compare(folder: Path) -> None:
    trace = str(folder / "trace")
    counters = json.loads(subprocess.check_output([PROFSPEC, "cachesim", trace, "--json"]))[
        "counters"
    ]
    print(f"{counters['Ir'] + counters['Dr'] + counters['Dw']:,} accesses")

    ours, theirs = side_by_side(folder, [CACHES], repeats=7)
    detail = f"{ours:.3f} s against {theirs:.3f} s"
    report("one geometry, in Cachegrind runs", ours / theirs, detail)

    slow = seconds(lambda: subprocess.check_call([sys.executable, "-c", _PYCACHESIM, trace]), 1)
    detail = f"{ours:.3f} s against {slow:.1f} s"
    report("one geometry, times pycachesim's speed", slow / ours, detail)

    for name, runs in SWEEPS.items():
        ours, theirs = side_by_side(folder, runs, repeats=2)
        detail = f"{ours:.2f} s against {theirs:.2f} s"
        report(f"{name}, times Cachegrind's speed", theirs / ours, detail)

    for copies in (1, 10):
        # Without Valgrind's messages, the copies are one long trace and not several logs.
        copied = " ".join(['"$1"'] * copies)
        pipeline = f'grep -hv ^== {copied} | "$0" cachesim - {" ".join(CACHES)}'
        peak = peak_bytes(["sh", "-c", pipeline, PROFSPEC, trace])
        report("peak memory in MB", peak / 1e6, f"the trace piped {copies} times over")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "text").write_bytes(prose(130_000))
        valgrind(folder, _LACKEY)
        compare(folder)


if __name__ == "__main__":
    main()
