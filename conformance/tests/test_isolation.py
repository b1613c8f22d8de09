"""What an adapter does is charged to its case, in bounded time and memory, and leaves nothing."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from profspec_conformance.results import Fault, Status
from profspec_conformance.transport import descendants
from tests.runner_kit import (
    PROGRAM,
    adapter,
    case,
    cli,
    damaged,
    is_running,
    outcomes,
    recorded_pids,
    requests,
    run,
    starts,
    store,
    wait_until,
)

pytestmark = pytest.mark.usefixtures("own_folder")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="promised on Linux only")


@pytest.mark.parametrize(
    ("behaviour", "fault", "words"),
    [
        ("lie", Fault.WRONG_ANSWER, ""),
        ("round", Fault.WRONG_ANSWER, ""),
        ("reject", Fault.REJECTED, "no"),
        ("unsupported", Fault.UNSUPPORTED, "claims"),
        ("error", Fault.ERROR, "out of memory"),
        ("exit", Fault.CRASH, "status 1"),
        ("killed", Fault.CRASH, "signal 9"),
        ("segfault", Fault.CRASH, "signal 11"),
        ("leave-child", Fault.CRASH, "status 0"),
        ("close-output", Fault.CRASH, "closed its standard output"),
        ("no-line-end", Fault.TIMEOUT, "no line end"),
        ("flood-stderr", Fault.TIMEOUT, "no reply"),
        ("flood", Fault.VIOLATION, "64 MiB"),
        ("gigabyte", Fault.VIOLATION, "64 MiB"),
        ("noise", Fault.VIOLATION, "send logs to standard error"),
        ("noise-after", Fault.VIOLATION, "done"),
        ("not-utf8", Fault.VIOLATION, "JSON is UTF-8"),
        ("nan", Fault.VIOLATION, 'send the strings "NaN"'),
        ("deep", Fault.VIOLATION, "printed"),
        ("wrong-id", Fault.VIOLATION, "id 99 to the request with id 2; copy"),
        ("key-twice", Fault.VIOLATION, "the key 'b' twice"),
        ("no-value", Fault.VIOLATION, "`value`"),
        ("state", Fault.STATE, "had just answered open64/before"),
        ("eat-memory", Fault.MEMORY, "over 100 MiB"),
        ("child-eats-memory", Fault.MEMORY, "over 100 MiB"),
    ],
)
def test_misbehaviour_fails_its_own_case_alone(behaviour, fault, words, request):
    if behaviour == "close-output":
        request.getfixturevalue("short_grace")
    cases = [case("before"), case("it", "trigger"), case("after")]
    result = run(cases, adapter(behaviour), 0.5 if fault is Fault.TIMEOUT else 20, memory_limit=100)
    assert outcomes(result) == [Status.PASSED, fault, Status.PASSED]
    assert words in result.results[1].failure.message
    assert not result.is_success
    wait_until(lambda: not any(map(is_running, recorded_pids())))


def test_a_hang_suggests_a_flush_until_the_adapter_has_answered_and_then_a_loop():
    cases = [case("first", "trigger"), case("good"), case("later", "trigger")]
    result = run(cases, adapter("hang"), timeout=0.5)
    assert outcomes(result) == [Fault.TIMEOUT, Status.PASSED, Fault.TIMEOUT]
    first, _, later = result.results
    assert "look for a loop" in later.failure.message
    assert "flush" in first.failure.message
    assert "flush" not in later.failure.message


def test_an_adapter_that_never_reads_does_not_block_the_runner():
    cases = [case("before", "then stop reading"), case("large", "x" * 10**6), case("after")]
    result = run(cases, adapter("honest"), timeout=0.5)
    assert outcomes(result) == [Status.PASSED, Fault.TIMEOUT, Status.PASSED]
    assert "did not read the request" in result.results[1].failure.message


def test_much_logging_is_no_failure():
    assert run([case("it", "trigger")], adapter("chatter")).is_success


def test_a_failure_keeps_little_of_a_huge_answer():
    failure = run([case("it", "trigger")], adapter("huge-answer")).results[0].failure
    assert failure.fault is Fault.WRONG_ANSWER
    assert len(repr(failure)) < 2000


def test_output_after_the_last_reply_fails_the_run():
    result = run([case("one")], adapter("farewell"))
    assert not result.is_success
    assert "goodbye" in result.problems[0]


def test_isolation_gives_each_case_a_new_process():
    result = run([case(n, "trigger") for n in range(3)], adapter("state"), is_isolated=True)
    assert (result.is_success, starts()) == (True, 3)


def test_an_adapter_that_is_simply_wrong_is_not_restarted_for_every_case():
    result = run([case(n, "trigger") for n in range(40)], adapter("lie"))
    assert set(outcomes(result)) == {Fault.WRONG_ANSWER}
    assert starts() == 6


def test_a_kind_of_case_that_always_hangs_is_given_up_and_others_go_on():
    cases = [case("parent"), *(damaged(n, "parent", "trigger") for n in range(50)), case("after")]
    result = run(cases, adapter("hang"), timeout=0.3, most_timeouts=2)
    passed, unasked = [Status.PASSED], [Status.NOT_RUN] * 48
    assert outcomes(result) == [*passed, Fault.TIMEOUT, Fault.TIMEOUT, *unasked, *passed]


def test_an_adapter_that_hangs_on_everything_ends_the_run_and_passes_nothing():
    hanging = [case("a", "trigger"), case("b", "trigger", op="identify")]
    store(*hanging, *(damaged(n, "a") for n in range(1500)))
    done = cli("run", "--timeout", "0.2", "--max-timeouts", "1", *adapter("hang"))
    assert done.returncode == 1
    assert "0 passed, 2 failed, 0 unclaimed, 1500 not run" in done.words
    assert "2 cases in a row hung" in done.words
    assert len(requests()) == 4


def test_cases_that_were_not_run_fail_a_run_that_has_only_known_failures():
    store(case("good"), *(case(n, "trigger") for n in range(3)))
    update = ["--known-failures", "known.json", "--update-known-failures"]
    done = cli("run", "--timeout", "0.3", "--max-timeouts", "1", *update, *adapter("hang"))
    assert "1 passed, 0 failed, 0 unclaimed, 1 known to fail, 2 not run" in done.words
    assert done.returncode == 1


@on_linux
@pytest.mark.parametrize(("behaviour", "status"), [("children", 0), ("children-exit", 1)])
def test_no_process_outlives_the_run(behaviour, status):
    store(case("it", "trigger"))
    command = [*PROGRAM, "run", "--cases", ".", *adapter(behaviour)]
    assert subprocess.run(command, capture_output=True, check=False).returncode == status
    assert [is_running(pid) for pid in recorded_pids()] == [False] * 4


@on_linux
@pytest.mark.parametrize(
    ("number", "jobs"), [(signal.SIGINT, 1), (signal.SIGINT, 2), (signal.SIGTERM, 2)]
)
def test_no_process_outlives_an_interruption(number, jobs):
    store(*(case(n, "trigger") for n in range(4)))
    options = ["--cases", ".", "--jobs", str(jobs), "--timeout", "60", "--json", "report.json"]
    with subprocess.Popen(
        [*PROGRAM, "run", *options, *adapter("children-hang")],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # A job that a script starts in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as runner:
        wait_until(lambda: len(recorded_pids()) == 4 * jobs)
        runner.send_signal(number)
        assert (runner.communicate(timeout=20)[0], runner.returncode) == (b"", 128 + number)
    assert [is_running(pid) for pid in recorded_pids()] == [False] * 4 * jobs
    assert not Path("report.json").exists()


@pytest.mark.parametrize("is_apart", [False, True])
def test_a_childs_memory_counts_in_any_session(is_apart):
    child = "import sys; held = b'x' * 2**27; print(flush=True); sys.stdin.read()"
    start = f"run([sys.executable, '-c', {child!r}], start_new_session={is_apart})"
    command = [sys.executable, "-c", f"import sys; from subprocess import run; {start}"]
    leader = descendants.start(command, subprocess.PIPE)
    with leader:
        leader.stdout.readline()
        held = descendants.resident_bytes(leader.pid)
        descendants.end(leader)
    assert 2**27 < held < 2**28
