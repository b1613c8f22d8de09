"""`dump` of the profiled base library against readelf, and `ghc profile` as the tree grows.

Needs ghc with its profiled libraries, gdb and readelf.
"""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from benchmarks.measure import PROFSPEC, peak_bytes, process_seconds, report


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
        times[count] = process_seconds(command, repeats=3)
    small, large = ((times[count] - times[1]) / count for count in (10_000, 100_000))
    detail = (
        f"{times[10_000]:.2f} s and {times[100_000]:.2f} s, of which {times[1]:.2f} s is fixed; "
        f"peak {peak_bytes(command) / 1e6:.0f} MB"
    )
    what = "ghc profile, time for each stack at 100,000 over that at 10,000"
    report(what, large / small, detail)


def main() -> None:
    base_archive()
    with tempfile.TemporaryDirectory() as folder:
        growing_trees(Path(folder))


if __name__ == "__main__":
    main()
