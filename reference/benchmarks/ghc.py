"""`dump` of the profiled base library against readelf; `ghc profile` as the tree grows, and of a
running program against gcore; `show` of a report against Python's JSON parser.

Needs ghc with its profiled libraries, gdb and readelf.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import PROFSPEC, peak_bytes, process_cost, process_seconds, report

SERVER = Path(__file__).parents[1] / "tests/ghc/live/programs/Server.hs"


def base_archive() -> None:
    libraries = Path(subprocess.check_output(["ghc", "--print-libdir"], text=True).strip())
    archive = next(libraries.rglob("libHSbase-*_p.a"))
    ours = process_seconds([PROFSPEC, "dump", archive], repeats=3)
    peer = process_seconds(["readelf", "-Wsr", archive], repeats=3)
    detail = f"{ours:.2f} s against {peer:.2f} s"
    report("dump of the profiled base, in runs of readelf -Wsr", ours / peer, detail)


def growing_trees(folder: Path) -> None:
    shutil.copy(Path(__file__).with_name("ghc_grow.c"), folder)
    build = ["ghc", "-v0", "-prof", "-no-hs-main", "-optc-DPROFILING", "ghc_grow.c", "-o", "grow"]
    subprocess.run(build, cwd=folder, check=True)
    command: list[str | Path] = [PROFSPEC, "ghc", "profile", folder / "grow", folder / "core"]
    times = {}
    for count in (1, 10_000, 100_000):
        debugger = ["gdb", "-nx", "-batch", "-ex", "run", "-ex", "gcore core", "./grow"]
        environment = os.environ | {"STACKS": str(count)}
        subprocess.run(debugger, cwd=folder, env=environment, check=True, capture_output=True)
        times[count] = _cpu(*command)
    small, large = ((times[count] - times[1]) / count for count in (10_000, 100_000))
    detail = (
        f"{times[10_000]:.2f} s and {times[100_000]:.2f} s, of which {times[1]:.2f} s is fixed; "
        f"peak {peak_bytes(command) / 1e6:.0f} MB"
    )
    what = "ghc profile, time for each stack at 100,000 over that at 10,000"
    report(what, large / small, detail)


def reading_a_report(folder: Path) -> None:
    """The core is the last of `growing_trees`."""
    path = folder / "grow.json"
    recovering = [PROFSPEC, "ghc", "profile", "grow", "core", "-o", path.name]
    subprocess.run(recovering, cwd=folder, check=True)
    parsing = "import json, sys; json.load(open(sys.argv[1]))"
    ours, peer = _cpu(PROFSPEC, "show", path), _cpu(sys.executable, "-c", parsing, path)
    detail = f"{ours:.2f} s against {peer:.2f} s"
    report("show of 100,000 stacks, in runs of json.load", ours / peer, detail)


def running_program(folder: Path, nursery: str) -> None:
    """gcore's time grows with the memory of the process, and that of --pid does not."""
    shutil.copy(SERVER, folder)
    build = ["ghc", "-v0", "-O", "-prof", "-fprof-auto", "-threaded", "-rtsopts", SERVER.name]
    subprocess.run(build, cwd=folder, check=True)
    start = ["./Server", "+RTS", "-p", "-N2", f"-A{nursery}"]
    with subprocess.Popen(start, cwd=folder, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            server.stdout.readline()  # It has reached the job that never ends.
            pid, core = str(server.pid), folder / f"core.{server.pid}"
            ours = _cpu(PROFSPEC, "ghc", "profile", "--pid", pid)
            dumping = _cpu("gcore", "-o", folder / "core", pid)
        finally:
            server.kill()
    recovery = _cpu(PROFSPEC, "ghc", "profile", folder / "Server", core)
    detail = (
        f"{ours:.2f} s against {dumping:.2f} s and {recovery:.2f} s; "
        f"the core has {core.stat().st_size / 1e6:.0f} MB"
    )
    what = f"gcore and recovery under -A{nursery}, in runs of ghc profile --pid"
    report(what, (dumping + recovery) / ours, detail)


def _cpu(*command: str | Path) -> float:
    if (cost := process_cost(command, repeats=3)) is None:
        raise SystemExit(f"failed: {command}")
    return cost.seconds


def main() -> None:
    base_archive()
    with tempfile.TemporaryDirectory() as folder:
        growing_trees(Path(folder))
        reading_a_report(Path(folder))
        for nursery in "32m", "512m":
            running_program(Path(folder), nursery)


if __name__ == "__main__":
    main()
