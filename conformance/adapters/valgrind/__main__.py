"""Valgrind's own reading of a geometry option: Cachegrind is started with it, and says the rest."""

import re
import signal
import subprocess
import tempfile
from functools import cache

from ..serving import Json, RejectedError, serve

# In this order, since the last message also follows most of the others.
REASONS = {
    "too large and overflowed": "overflow",
    "line size is zero": "zero_line",
    "associativity is zero": "zero_assoc",
    "set count is not a power of two": "set_count",
    "line size is not a power of two": "line_not_pow2",
    "line size is too small": "line_too_small",
    "Cache size <= line size": "size_le_line",
    "Bad argument": "syntax",
}
# With -v this comes before the check against the host's registers, which is not about the option.
USED = re.compile(r"D1: ([\d,]+) B, (\d+)-way, (\d+) B lines")
OPTIONS = (
    *("--command-line-only=yes", "--tool=cachegrind", "--cache-sim=yes", "-v", "--vgdb=no"),
    *("--I1=32768,8,64", "--LL=262144,8,64"),
)


@cache
def start_with(value: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        command = ["valgrind", *OPTIONS, f"--D1={value}", "true"]
        return subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
        )


def answer(op: str, given: Json) -> Json:
    done = start_with(given["value"])
    if used := USED.search(done.stderr):
        numbers = (int(each.replace(",", "")) for each in used.groups())
        geometry = dict(zip(("size", "assoc", "line_size"), numbers, strict=True))
        return geometry if op == "parse-geometry" else {"reason": "valid"}
    if done.returncode < 0:
        raise RuntimeError(f"Valgrind died of {signal.Signals(-done.returncode).name}")
    reason = next((name for words, name in REASONS.items() if words in done.stderr), None)
    if reason is None:
        raise RuntimeError(done.stderr)
    if op == "parse-geometry":
        raise RejectedError(done.stderr.splitlines()[0])
    return {"reason": reason}


if __name__ == "__main__":
    version = subprocess.check_output(["valgrind", "--version"], text=True)
    claim = {"format": "cachegrind-out", "operations": ["parse-geometry", "check-geometry"]}
    serve("valgrind", version.strip().removeprefix("valgrind-"), claim, answer)
