"""The runner's speed: on small cases against bare JSON lines, on the suite, and in fuzzing."""

import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from profspec.cli import memory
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


def cpu_with_children(work: Callable[[], object]) -> float:
    def so_far() -> float:
        usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(each.ru_utime + each.ru_stime for each in usages)

    before = so_far()
    work()
    return so_far() - before


def bare_round_trips(command: list[str], given: dict[str, str]) -> None:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as adapter:
        assert adapter.stdin
        assert adapter.stdout
        for number in range(CASES):
            request = {"id": number, "op": "decode", "format": "open64", "input": given}
            adapter.stdin.write(json.dumps(request).encode() + b"\n")
            adapter.stdin.flush()
            assert json.loads(adapter.stdout.readline())["id"] == number


@memory.collecting(memory.SELDOM)
def whole_run(command: list[str], folder: Path) -> None:
    """From the manifest on disk to the lines of the report, as the command does it."""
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
    bare = runner = 0.0
    for _ in range(5):
        bare = max(bare, CASES / cpu_with_children(lambda: bare_round_trips(command, given)))
        runner = max(runner, CASES / cpu_with_children(lambda: whole_run(command, folder)))
    detail = f"{runner:,.0f} cases and {bare:,.0f} bare round trips in a second of CPU time"
    print(f"runner / bare JSON lines: {runner / bare:.2f} ({detail})", flush=True)


def runner_seconds(*words: str, must_pass: bool = True) -> float:
    """CPU time, the reference adapter's included."""
    command = [sys.executable, "-m", "profspec_conformance", *words]
    return cpu_with_children(lambda: subprocess.run(command, capture_output=True, check=must_pass))


def fuzzing(target: str) -> None:
    format, op = target.split(":")
    words = ["fuzz", "--seed=1", "--time=600", f"--format={format}", f"--op={op}"]
    start = runner_seconds(*words, "--examples=1", must_pass=False)
    rate = FUZZED / (runner_seconds(*words, f"--examples={FUZZED}") - start)
    print(f"fuzzing {target}: {rate:,.0f} inputs a second, after {start:.2f} s", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        small_cases(Path(folder))
    print(f"one case against the reference: {runner_seconds('run', '--name', SMALL_CASE):.2f} s")
    print(f"all {len(load_cases()):,} cases: {runner_seconds('run'):.1f} s", flush=True)
    for target in FUZZ_TARGETS:
        fuzzing(target)


if __name__ == "__main__":
    main()
