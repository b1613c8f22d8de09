"""The runner's speed: on small cases against bare JSON lines, on the suite, and in fuzzing."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import process_seconds, report, seconds
from profspec_conformance.judging.run_cases import run_cases
from profspec_conformance.reports.report import build_report
from profspec_conformance.reports.terminal import terminal_lines
from profspec_conformance.suite.cases import load_cases, suite_version
from profspec_conformance.transport.conversation import Conversation

CASES = 5000
SMALL_CASE = "open64/decode/captured/whirl-key-lp64-large"
FUZZED = 4000
FUZZ_TARGETS = ["open64:decode", "hotspot-mdo:decode", "ghc-memory:decode", "lackey:simulate"]

# It does no work of its own, so that all of the difference is the runner's.
_ADAPTER = """
import json, sys
document = json.load(open(sys.argv[1]))
claims = [{"format": "open64", "operations": ["decode"]}]
greeting = {"protocol": 1, "name": "constant", "version": "0", "claims": claims}
for line in sys.stdin:
    request = json.loads(line)
    value = greeting if request["op"] == "hello" else document
    print(json.dumps({"id": request["id"], "status": "ok", "value": value}), flush=True)
"""


def bare_round_trips(command: list[str], given: dict[str, str]) -> None:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as adapter:
        assert adapter.stdin
        assert adapter.stdout
        for number in range(CASES):
            request = {"id": number, "op": "decode", "format": "open64", "input": given}
            adapter.stdin.write(json.dumps(request).encode() + b"\n")
            adapter.stdin.flush()
            assert json.loads(adapter.stdout.readline())["id"] == number


def whole_run(command: list[str], folder: Path) -> None:
    """From the manifest on disk to the lines of the report."""
    cases = load_cases([folder])
    with Conversation(command, 10, 10) as conversation:
        run = run_cases(cases, conversation)
    lines = list(terminal_lines(build_report(run, suite_version(cases), lambda case: "")))
    assert (len(run.results), lines[-1]) == (CASES, "PASSED")


def small_cases(folder: Path) -> None:
    (case,) = [each for each in load_cases() if each.name == SMALL_CASE]
    (folder / "data").write_bytes(case.data() or b"")
    (folder / "expected.json").write_text(json.dumps(case.expected()))
    stored = {"about": "", "origin": "captured", "rules": case.stored.rules, "op": "decode"}
    stored |= {"format": "open64", "variant": "key"}
    files = {"data": {"file": "data"}, "expected": {"$file": "expected.json"}}
    copies = [{"name": f"open64/{number}", **stored, **files} for number in range(CASES)]
    (folder / "all.cases.json").write_text(json.dumps({"manifest_version": 1, "cases": copies}))
    command = [sys.executable, "-S", "-c", _ADAPTER, str(folder / "expected.json")]
    given = case.input()
    bare = CASES / seconds(lambda: bare_round_trips(command, given), 3)
    runner = CASES / seconds(lambda: whole_run(command, folder), 3)
    detail = f"{runner:,.0f} cases and {bare:,.0f} bare round trips a second"
    report("runner / bare JSON lines", runner / bare, detail)


def fuzz_seconds(target: str, inputs: int) -> float:
    """CPU time, the reference adapter's included."""
    format, op = target.split(":")
    options = ["--seed=1", "--time=600", f"--examples={inputs}", f"--format={format}", f"--op={op}"]
    before = os.times()
    command = [sys.executable, "-m", "profspec_conformance", "fuzz", *options]
    subprocess.run(command, capture_output=True, check=inputs == FUZZED)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def fuzzing(target: str) -> None:
    start = fuzz_seconds(target, 1)
    rate = FUZZED / (fuzz_seconds(target, FUZZED) - start)
    report(f"fuzzing {target}, inputs a second", rate, f"after {start:.2f} s of start-up")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small_cases(Path(folder))
    taken = process_seconds([sys.executable, "-m", "profspec_conformance", "run"], repeats=1)
    detail = f"{len(load_cases()):,} cases against the reference"
    report("whole suite, in seconds", taken, detail)
    for target in FUZZ_TARGETS:
        fuzzing(target)


if __name__ == "__main__":
    main()
