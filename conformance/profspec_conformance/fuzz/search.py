"""The search: each source in turn, a batch at a time, shrinking each new kind of disagreement.

A kind that is already saved counts as a pass, so that one bug does not hide the next.
"""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, zip_longest
from math import ceil
from pathlib import Path
from statistics import fmean

from profspec.errors import InvalidInputError, UsageError
from profspec.protocol import Ok
from profspec_conformance.fuzz import oracle
from profspec_conformance.fuzz.coverage import Coverage
from profspec_conformance.fuzz.parents import Draft
from profspec_conformance.fuzz.reduction import smaller_drafts
from profspec_conformance.fuzz.saving import discard_case, save_case
from profspec_conformance.fuzz.sources import Source
from profspec_conformance.fuzz.targets import Target
from profspec_conformance.judging.judge import judge
from profspec_conformance.judging.run_cases import ask_and_judge, may_be_state
from profspec_conformance.results import Failure, Fault, Result, Status, clip
from profspec_conformance.suite.cases import Case
from profspec_conformance.transport.implementation import Implementation

_BATCH = 16
"""The usual count of inputs in a row. On the first pass over the variants a batch has one."""
_MOST_IDLE_PASSES = 24
_SPARE_TRIES = 10
"""Not every try makes an input, so a batch may take this many more tries than inputs."""

Signature = tuple[str, Fault, str]
"""What makes a disagreement distinct: the operation, the fault, and the rule or the place."""


@dataclass(frozen=True)
class Budget:
    """When to stop. A disagreement found at the last moment still gets its time to shrink."""

    seconds: float
    shrink_seconds: float
    examples: int | None = None
    stops_at_failure: bool = False


@dataclass(frozen=True)
class _Disagreement:
    signature: Signature
    draft: Draft
    case: Case
    failure: Failure
    may_be_state: bool


class Search:
    """One fuzzing run. The seed decides the inputs, and the budget how far along them it gets."""

    def __init__(
        self,
        implementation: Implementation,
        coverage: Coverage,
        seed: int,
        budget: Budget,
        folder: Path,
        is_strict: bool = False,
        on_progress: Callable[[float, str], None] = lambda seconds, note: None,
    ) -> None:
        self.coverage = coverage
        self._most_variants = max(map(len, coverage.groups))
        self.reference_errors: Counter[str] = Counter()
        self._implementation, self._seed, self._budget = implementation, seed, budget
        self._folder, self._is_strict, self._on_progress = folder, is_strict, on_progress
        self._older_files = set(folder.glob("*"))
        self._saved: dict[Signature, Result] = {}
        self._start = time.monotonic()

    def results(self) -> list[Result]:
        """A failed result for each saved case."""
        return list({each.case.name: each for each in self._saved.values()}.values())

    def run(self) -> None:
        """Each round takes the next variant of every format and operation."""
        idle_turns = 0
        for turn in count():
            before = self.coverage.total
            for target, source, size in self._round(turn):
                if self._is_over():
                    return
                self._batch(target, source, size)
            idle_turns = 0 if self.coverage.total > before else idle_turns + 1
            if idle_turns > self._most_variants * _MOST_IDLE_PASSES:
                return

    def _round(self, turn: int) -> list[tuple[Target, Source, int]]:
        """Ordered so that every operation tries its first source before any tries its second."""
        rows, passes = [], turn // self._most_variants
        for group in self.coverage.groups:
            pool = self.coverage.pool_of(target := group[turn % len(group)])
            due = [x for x in pool.sources if (passes + 1) % x.period == 0 or not pool.parents]
            size = _batch_size(target, group) if passes else 1
            rows.append([(target, x, ceil(size * x.share) if x.period == 1 else 1) for x in due])
        return [batch for column in zip_longest(*rows) for batch in column if batch]

    def _is_over(self) -> bool:
        budget = self._budget
        return (
            time.monotonic() - self._start >= budget.seconds
            or (budget.examples is not None and self.coverage.total >= budget.examples)
            or (budget.stops_at_failure and bool(self._saved))
        )

    def _batch(self, target: Target, source: Source, size: int) -> None:
        self._show_progress(target.title)
        last = self.coverage.total + size
        for _ in range(size + _SPARE_TRIES):
            if self.coverage.total >= last or self._is_over():
                return
            try:
                draft = source.make()
                case = oracle.case_for(target, draft)
            except (InvalidInputError, UsageError):
                continue
            except Exception as error:
                self._note_reference_error(f"{target.title}, {source.kind}", error)
                continue
            if case:
                self._try(target, source, draft, case)

    def _try(self, target: Target, source: Source, draft: Draft, case: Case) -> None:
        """Save a disagreement that is of a new kind, or far smaller than the one saved."""
        self.coverage.add(target, source, bool(case.stored.rejected))
        if not case.stored.rejected:
            self.coverage.pool_of(target).offer(draft, source)
        for found in self._disagreements(target, draft, case):
            older = self._saved.get(found.signature)
            if older and older.case.size <= 2 * found.case.size:
                continue
            if found.may_be_state and self._passes_afresh(target, found.case):
                self._note_state(target, source, found)
                return
            try:
                deadline = time.monotonic() + self._budget.shrink_seconds
                while smaller := self._reduced(target, found, deadline):
                    found = smaller
            finally:
                # In `finally`, so that Ctrl-C during a long shrink still saves the smallest so far.
                self._save(target, source, found)
            return

    def _disagreements(self, target: Target, draft: Draft, case: Case) -> list[_Disagreement]:
        failure, answer = ask_and_judge(case, target.parts, self._implementation, self._is_strict)
        if not (failure and (binding := oracle.binding_case(target, draft, case))):
            return []
        if binding.stored.expected is not case.stored.expected and isinstance(answer.reply, Ok):
            # Only now is it known what a writer's bytes have to mean.
            failure = judge(binding, target.parts, answer.reply, self._is_strict)
            if failure is None:
                return []
        return [
            _Disagreement(signature, draft, binding, failure, may_be_state(failure, answer))
            for signature in _signatures(target, binding, failure)
        ]

    def _reduced(
        self, target: Target, found: _Disagreement, deadline: float
    ) -> _Disagreement | None:
        """The same disagreement on an input with something left out, if there is one."""
        self._show_progress("shrinking")
        try:
            for draft in smaller_drafts(target, found.draft):
                if time.monotonic() >= deadline:
                    break
                case = oracle.case_for(target, draft)
                for smaller in self._disagreements(target, draft, case) if case else ():
                    if smaller.signature == found.signature:
                        return smaller
        except Exception as error:
            self._note_reference_error(f"{target.title}, shrinking", error)
        return None

    def _show_progress(self, doing: str) -> None:
        note = f"{self.coverage.total} inputs, {len(self._saved)} found, {doing}"
        self._on_progress(time.monotonic() - self._start, note)

    def _note_reference_error(self, doing: str, error: Exception) -> None:
        """A fault of the reference is reported, and never charged to the adapter."""
        self.reference_errors[clip(f"{doing}: {type(error).__name__}: {error}", 160)] += 1

    def _passes_afresh(self, target: Target, case: Case) -> bool:
        self._implementation.use_new_process()
        return ask_and_judge(case, target.parts, self._implementation, self._is_strict)[0] is None

    def _note_state(self, target: Target, source: Source, found: _Disagreement) -> None:
        signature = (target.title, Fault.STATE, "")
        if signature not in self._saved:
            message = f"a new process passes this case, but a used one gave: {found.failure.fault}"
            failure = replace(found.failure, fault=Fault.STATE, message=message)
            self._save(target, source, replace(found, signature=signature, failure=failure))

    def _save(self, target: Target, source: Source, found: _Disagreement) -> None:
        older = self._saved.get(found.signature)
        about = f"Found by fuzzing with {source.kind}, from seed {self._seed}."
        case = save_case(oracle.with_parent(target, found.draft, found.case), self._folder, about)
        rules = tuple(case.stored.rules)
        self._saved[found.signature] = Result(case, Status.FAILED, rules, found.failure)
        if older and all(older.case.name != each.case.name for each in self._saved.values()):
            discard_case(older.case, self._older_files)


def _batch_size(target: Target, group: Sequence[Target]) -> float:
    """A variant with many samples has more to try."""
    usual = max(1, fmean(len(each.samples) for each in group))
    return _BATCH * (0.25 + 0.75 * len(target.samples) / usual)


def _signatures(target: Target, case: Case, failure: Failure) -> Iterator[Signature]:
    details = [_place(target, each.path) for each in failure.differences]
    details += [each.rule for each in failure.findings]
    if failure.fault in (Fault.ACCEPTED, Fault.WRONG_RULE):
        details.append(case.stored.rejected or "")
    for detail in dict.fromkeys(details or ["invalid" if case.stored.rejected else "valid"]):
        yield target.title, failure.fault, detail


def _place(target: Target, path: str) -> str:
    """A path without its indices, and only as deep as one bug is likely to reach."""
    keys = re.findall(r"\.(\w+)", path)
    if target.op not in ("decode", "encode"):
        return ""
    ends = [index + 1 for index, key in enumerate(keys) if key in target.format.parts]
    return ".".join(keys[: min(ends, default=len(keys))])
