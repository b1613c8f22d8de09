"""The numpy path against the generated reader, and `dump` against a bare interpreter start."""

import tempfile
from pathlib import Path

import numpy as np

from benchmarks.measure import PROFSPEC, bare_start, peak_bytes, process_seconds, report, seconds
from profspec import generate
from profspec.generated.open64_feedback import Open64Feedback
from profspec.open64.check import read_arrays
from profspec.open64.fast.columns import Columns
from profspec.open64.merge import Merger
from profspec.schema import kaitai
from profspec.values.seeded import Seeded

SAMPLE = Path(__file__).parents[2] / "conformance/cases/open64/captured/whirl-key-lp64-all.fb"


def enlarged(size: int) -> bytes:
    """The sample's PUs, repeated until the file has about `size` bytes."""
    file = read_arrays(SAMPLE.read_bytes())
    copies = size // len(file.data)
    tables = file.data[file.header["ofs_profile"] : file.header["ofs_pus"]]
    strings = file.data[file.header["ofs_strings"] :]
    units = np.tile(file.units, copies)
    copy = np.repeat(np.arange(copies, dtype=np.uint32), len(file.units))
    units["ofs_data"] += copy * len(tables)
    units["ofs_name"] += copy * len(strings)
    header = np.array(file.header).copy()
    header["num_pus"], header["len_strings"] = len(units), copies * len(strings)
    header["ofs_pus"] = header.nbytes + copies * len(tables)
    header["ofs_strings"] = header["ofs_pus"] + units.nbytes
    return b"".join([header.tobytes(), tables * copies, units.tobytes(), strings * copies])


def read_with_numpy(data: bytes) -> None:
    file = read_arrays(data)
    for name in file.kinds:
        file.table(name)


def read_with_generated_code(data: bytes) -> None:
    """Each PU is dropped once read, which spares the generated reader gigabytes."""
    pus = kaitai.read(Open64Feedback, data, Open64Feedback.Layouts.key, False).pus
    while pus:
        pus.pop()._fetch_instances()


def merge(runs: list[bytes]) -> None:
    merger = Merger()
    for run in runs:
        merger.add(run)
    merger.result()


def other_runs(data: bytes, count: int) -> list[bytes]:
    """Runs of one program, each with new values in half its slots and a tenth of its PUs idle."""
    columns, random = Columns.of(read_arrays(data)), Seeded(1)
    runs = []
    for _ in range(count):
        run = columns.select(np.flatnonzero(random.words(len(columns.names)) % 10))
        for name in ("value", "icall"):
            values = run.tables[name]["values"][:, 1::2]
            values += (random.words(values.size) % 1000).reshape(values.shape).astype(values.dtype)
        runs.append(run.to_bytes())
    return runs


def main() -> None:
    start, dump = bare_start(), process_seconds([PROFSPEC, "dump", SAMPLE], repeats=20)
    detail = f"{dump * 1000:.0f} ms against {start * 1000:.1f} ms"
    report("dump of a small file, in bare starts", dump / start, detail)

    runs = other_runs(generate("open64", seed=1, size=5_550_000).data, 100)
    reading = seconds(lambda: [*map(read_with_numpy, runs)], repeats=3)
    merging = seconds(lambda: merge(runs), repeats=3)
    detail = f"{merging:.2f} s against {reading:.2f} s"
    report("merging 100 files of 5 MB, times reading them", merging / reading, detail)

    data = enlarged(50_000_000)
    fast = seconds(lambda: read_with_numpy(data))
    slow = seconds(lambda: read_with_generated_code(data), repeats=1)
    detail = f"{fast:.3f} s against {slow:.1f} s"
    report("numpy path on 50 MB, times the generated reader", slow / fast, detail)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.fb"
        for size in (50_000_000, 500_000_000):
            path.write_bytes(enlarged(size))
            command = [PROFSPEC, "check", str(path)]
            peak, time = peak_bytes(command), process_seconds(command, repeats=2)
            what = f"peak memory of check on {size // 10**6} MB, in file sizes"
            report(what, peak / size, f"{peak / 1e6:.0f} MB, {time:.2f} s")


if __name__ == "__main__":
    main()
