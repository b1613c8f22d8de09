"""`dump` of a replay file, layout detection included, against a bare interpreter start; and
`hotspot profile` of a JVM that has run javac, against the JDK's own `jhsdb`.
"""

import lzma
import re
import shutil
import subprocess
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.measure import (
    PROFSPEC,
    bare_start,
    peak_bytes,
    process_cost,
    process_seconds,
    report,
)

CAPTURED = Path(__file__).parents[2] / "conformance/cases/hotspot/captured"
SAMPLE = CAPTURED / "jdk24-plain-TreeMap.merge.log.xz"
"""A real file, whose profiles are of library code."""
HOST = CAPTURED.parents[2] / "casegen/hotspot/programs/Host.java"


def enlarged(size: int, profiles: int) -> bytes:
    """The sample's profiles and its other lines, each repeated."""
    rows = lzma.decompress(SAMPLE.read_bytes()).splitlines(keepends=True)
    own = b"".join(islice(cycle(r for r in rows if r.startswith(b"ciMethodData")), profiles))
    others = b"".join(row for row in rows if re.match(rb"(ci)?[iI]nstanceKlass|static", row))
    filler = (others * (size // len(others) + 1))[: size - len(own)].rpartition(b"\n")[0]
    return b"".join([*rows[:4], filler, b"\n", own, rows[-1]])


def against_jhsdb(folder: Path) -> None:
    shutil.copy(HOST, folder)
    subprocess.run(["javac", "Host.java"], cwd=folder, check=True)
    command, pipe = ["java", "-Xmx64m", "-Drounds=10", "Host", "javac"], subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe) as jvm:
        assert jvm.stdout
        jvm.stdout.readline()
        theirs = process_cost(["sh", "-c", f"echo printmdo -a | jhsdb clhsdb --pid {jvm.pid}"])
        ours = process_cost([PROFSPEC, "hotspot", "profile", "--pid", str(jvm.pid)], repeats=3)
    assert ours
    assert theirs
    detail = f"{ours.seconds:.2f} s against {theirs.seconds:.1f} s, {ours.peak_bytes / 1e6:.0f} MB"
    report("hotspot profile, in jhsdb's CPU time", ours.seconds / theirs.seconds, detail)


def main() -> None:
    start, times = bare_start(), []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "replay_pid1.log"
        command = [PROFSPEC, "dump", str(path)]
        for scale in (1, 10):
            path.write_bytes(enlarged(4_000_000 * scale, 200 * scale))
            times.append((process_seconds(command), peak_bytes(command)))
        against_jhsdb(Path(folder))
    (small, small_peak), (large, large_peak) = times
    detail = f"{small * 1000:.0f} ms against {start * 1000:.1f} ms, {small_peak / 1e6:.0f} MB"
    report("dump of 4 MB with 200 profiles, in bare starts", small / start, detail)
    detail = f"{large:.2f} s, {large_peak / 1e6:.0f} MB"
    report("dump of ten times that, in times as long", large / small, detail)


if __name__ == "__main__":
    main()
