"""The loop: ask an implementation about each case, and collect the results."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from profspec_conformance.diagnosis.investigation import investigate
from profspec_conformance.judging import claims
from profspec_conformance.judging.judge import judge, question_for
from profspec_conformance.judging.known import Known, is_expected
from profspec_conformance.results import Failure, Fault, Result, Run, Status
from profspec_conformance.suite.cases import Case
from profspec_conformance.suite.selection import with_parents
from profspec_conformance.transport.implementation import Answer, Implementation

MOST_TIMEOUTS = 3
_SECOND_OPINIONS = 5
"""A failure may come of state left by an earlier case, so a new process is asked again. That
costs a start-up, and stops once this many failures have turned out the same."""
_SLOW_FAULTS = (Fault.TIMEOUT, Fault.MEMORY)
_IN_A_ROW = "in a row hung or ran out of memory (see --max-timeouts)"


@dataclass(frozen=True)
class Settings:
    """How to run the cases."""

    is_strict: bool = False
    is_isolated: bool = False
    """Each case gets a new process."""
    stops_at_failure: bool = False
    most_timeouts: int = MOST_TIMEOUTS
    """This many in a row give up a kind of case, and twice as many the run. 0 is no limit."""
    known: Known = field(default_factory=dict)
    """These failures neither stop the run nor are looked into. `apply_known` marks them later."""
    investigates_all: bool = False


def run_cases(
    cases: Sequence[Case],
    *implementations: Implementation,
    settings: Settings | None = None,
    on_result: Callable[[Result], None] = lambda result: None,
) -> Run:
    """Run the cases and their parents. Several copies of an implementation share the work."""
    settings, first = settings or Settings(), implementations[0]
    claims.validate(first.greeting.claims)
    ordered = with_parents(cases)
    queue = _Queue(ordered, settings, on_result)
    _work_through(queue, implementations)
    results: dict[Case, Result] = {}
    for case in ordered:
        parent = results[case.parent] if case.parent else None
        results[case] = _given_parent(queue.results[case], parent)
    expected = {c for c in ordered if is_expected(settings.known, c.name, results[c].failure)}
    explained = investigate(list(results.values()), first, settings.investigates_all, expected)
    problems = dict.fromkeys(filter(None, [each.finish() for each in implementations]))
    return Run(first.greeting, explained, tuple(problems), kept_protocol=not problems)


def ask_and_judge(
    case: Case, parts: frozenset[str], implementation: Implementation, is_strict: bool
) -> tuple[Failure | None, Answer]:
    """Ask about one case, and judge the answer."""
    answer = implementation.ask(question_for(case, parts))
    reply = answer.reply
    if isinstance(reply, Failure):
        return replace(reply, stderr=answer.stderr), answer
    failure = judge(case, parts, reply, is_strict)
    if failure and is_strict and not judge(case, parts, reply):
        failure = replace(failure, is_only_strict=True)
    return failure and replace(failure, stderr=answer.stderr), answer


def may_be_state(failure: Failure, answer: Answer) -> bool:
    """Whether an earlier case may have caused the failure. A hang is too costly to repeat."""
    return not answer.is_fresh and failure.fault not in (*_SLOW_FAULTS, Fault.VIOLATION)


class _Queue:
    """Hands out the cases, and decides when to stop asking."""

    def __init__(
        self, cases: Sequence[Case], settings: Settings, on_result: Callable[[Result], None]
    ) -> None:
        self.settings = settings
        self.results: dict[Case, Result] = {}
        self._cases = iter(cases)
        self._on_result = on_result
        self._lock = threading.Lock()
        self._timeouts_in_a_row: Counter[str] = Counter()
        self._stopped = ""

    def take(self) -> Case | None:
        with self._lock:
            return next(self._cases, None)

    def reason_to_skip(self, case: Case) -> str:
        most = self.settings.most_timeouts
        counts = self._timeouts_in_a_row
        if counts and most and not self._stopped and counts[_kind(case)] >= most:
            return f"{most} {_kind(case)} {_IN_A_ROW}"
        return self._stopped

    def record(self, result: Result) -> None:
        case, most = result.case, self.settings.most_timeouts
        with self._lock:
            self.results[case] = result
            self._on_result(result)
            if result.status not in (Status.PASSED, Status.FAILED) or self._stopped:
                return
            if not (result.failure or self._timeouts_in_a_row):
                return
            is_known = is_expected(self.settings.known, case.name, result.failure)
            failure = None if is_known else result.failure
            for kind in (_kind(case), "any"):
                if failure and failure.fault in _SLOW_FAULTS:
                    self._timeouts_in_a_row[kind] += 1
                else:
                    del self._timeouts_in_a_row[kind]
            if failure and self.settings.stops_at_failure:
                self._stopped = "the run stopped at its first failure (--fail-fast)"
            elif most and self._timeouts_in_a_row["any"] >= 2 * most:
                self._stopped = f"{2 * most} cases {_IN_A_ROW}"


class _Worker:
    """Asks one copy of the implementation about cases from the queue."""

    def __init__(self, queue: _Queue, implementation: Implementation) -> None:
        self._queue, self._implementation = queue, implementation
        self._second_opinions = _SECOND_OPINIONS
        self._previous = ""
        self._claimed_parts = claims.parts_finder(implementation.greeting.claims)

    def work(self) -> None:
        while not self._implementation.aborted.is_set() and (case := self._queue.take()):
            self._queue.record(self._run(case))

    def _run(self, case: Case) -> Result:
        parts = self._claimed_parts(case)
        if parts is None:
            return Result(case, Status.UNCLAIMED)
        rules = claims.binding_rules(case.stored.rules, parts)
        if reason := self._queue.reason_to_skip(case):
            return Result(case, Status.NOT_RUN, rules, reason=reason)
        start = time.perf_counter()
        failure = self._failure(case, parts)
        self._previous = case.name
        status = Status.FAILED if failure else Status.PASSED
        return Result(case, status, rules, failure, seconds=time.perf_counter() - start)

    def _failure(self, case: Case, parts: frozenset[str]) -> Failure | None:
        settings, implementation = self._queue.settings, self._implementation
        if settings.is_isolated:
            implementation.use_new_process()
        failure, answer = ask_and_judge(case, parts, implementation, settings.is_strict)
        if failure is None:
            return None
        entry = settings.known.get(case.name)
        # Only a second opinion can show carried state, so a case listed for that always gets one.
        is_doubted = (entry and entry.fault is Fault.STATE) or (
            self._second_opinions > 0 and not is_expected(settings.known, case.name, failure)
        )
        if not (is_doubted and may_be_state(failure, answer)):
            return failure
        implementation.use_new_process()
        if ask_and_judge(case, parts, implementation, settings.is_strict)[0]:
            self._second_opinions -= 1
            return failure
        first = ": ".join(filter(None, [failure.fault, failure.message]))
        message = (
            f"a new process passes this case, but the one that had just answered {self._previous} "
            f"failed it ({first}); keep nothing from one request to the next"
        )
        return replace(failure, fault=Fault.STATE, message=message)


def _work_through(queue: _Queue, implementations: Sequence[Implementation]) -> None:
    workers = [_Worker(queue, each) for each in implementations]
    if len(workers) == 1:
        workers[0].work()
        return
    from concurrent.futures import ThreadPoolExecutor, as_completed

    with ThreadPoolExecutor(len(workers)) as pool:
        try:
            for done in as_completed([pool.submit(each.work) for each in workers]):
                done.result()
        except BaseException:
            for each in implementations:
                each.aborted.set()
            raise


def _kind(case: Case) -> str:
    validity = "invalid" if case.stored.rejected else "valid"
    return f"{validity} {case.stored.format} {case.stored.op} cases"


def _given_parent(result: Result, parent: Result | None) -> Result:
    """Rejecting everything would pass every damaged case, so one passes only with its parent."""
    if parent is None or parent.status is Status.PASSED:
        return result
    is_only_strict = parent.failure is not None and parent.failure.is_only_strict
    if result.failure and not is_only_strict:
        return replace(result, failure=replace(result.failure, is_only_strict=False))
    if result.status is not Status.PASSED:
        return result
    if parent.status is Status.NOT_RUN:
        return replace(result, status=Status.NOT_RUN, reason=parent.reason)
    message = f"its answer proves nothing until {parent.case.name} passes"
    failure = Failure(Fault.PARENT_FAILED, message, is_only_strict=is_only_strict)
    return replace(result, status=Status.FAILED, failure=failure)
