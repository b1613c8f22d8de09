"""The search: each source in turn, a batch at a time, shrinking each new kind of disagreement.

Hypothesis sees a test that fails only on the disagreement being shrunk. Those already saved count
as passes, so that one bug does not hide the next.
"""

import re
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import count, zip_longest
from pathlib import Path

import hypothesis
import msgspec
from hypothesis import configuration, errors, strategies

from profspec_conformance.fuzz import oracle
from profspec_conformance.fuzz.coverage import Coverage
from profspec_conformance.fuzz.reduction import smaller_drafts
from profspec_conformance.fuzz.saving import discard_case, save_case
from profspec_conformance.fuzz.sources import Draft, Source
from profspec_conformance.fuzz.targets import Target
from profspec_conformance.judging.run_cases import ask_and_judge, may_be_state
from profspec_conformance.results import Failure, Fault, Result, Status, clip
from profspec_conformance.suite.cases import Case
from profspec_conformance.transport.implementation import Answer, Implementation

_BATCHES = (10, 30, 60, 120, 200)
"""Inputs from each source on each pass over the variants. The opening pass takes only one."""
_SPARE_DRAWS = 10
"""Not every draw makes an input, so a batch may take this many more draws than inputs."""
_MOST_HYPOTHESIS_STEPS = 250
"""Hypothesis shrinks for at most this many steps or half of the time. Then `reduction` does."""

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


class _DisagreedError(Exception):
    """Tells hypothesis to shrink this input."""


class _Stop(BaseException):
    """Ends a batch. Hypothesis has no time limit, and would take an Exception for a failure."""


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
        self._well_shrunk: set[Signature] = set()
        self._smallest: _Disagreement | None = None
        self._shrink_steps: dict[bytes, tuple[Case, Failure | None]] = {}
        self._hypothesis_steps = 0
        self._start = self._shrink_deadline = time.monotonic()

    def results(self) -> list[Result]:
        """A failed result for each saved case."""
        return list({each.case.name: each for each in self._saved.values()}.values())

    def run(self) -> None:
        """Each round takes the next variant of every format and operation."""
        idle_turns = 0
        with _hypothesis_files_elsewhere():
            for turn in count():
                before = self.coverage.total
                pairs = self._round(turn)
                size = self._batch_size(turn, len(pairs))
                for target, source in pairs:
                    if self._is_over():
                        return
                    # A disagreement ends its batch early, so the source gets another.
                    while self._batch(target, source, turn, size) and not self._is_over():
                        pass
                idle_turns = 0 if self.coverage.total > before else idle_turns + 1
                if idle_turns > self._most_variants:
                    return

    def _round(self, turn: int) -> list[tuple[Target, Source]]:
        """Ordered so that every operation tries its first source before any tries its second."""
        targets = [group[turn % len(group)] for group in self.coverage.groups]
        rows = [[(each, source) for source in self.coverage.sources_of(each)] for each in targets]
        return [pair for column in zip_longest(*rows) for pair in column if pair]

    def _batch_size(self, turn: int, batches: int) -> int:
        """Small enough for a budget of examples to last until each variant has had a round."""
        passes = turn // self._most_variants
        size = _BATCHES[min(passes, len(_BATCHES) - 1)] if passes else 1
        if self._budget.examples is None:
            return size
        share = self._budget.examples // (max(batches, 1) * self._most_variants)
        return max(1, min(size, share))

    def _is_over(self) -> bool:
        budget = self._budget
        return (
            time.monotonic() - self._start >= budget.seconds
            or (budget.examples is not None and self.coverage.total >= budget.examples)
            or (budget.stops_at_failure and bool(self._saved))
        )

    def _batch(self, target: Target, source: Source, turn: int, size: int) -> bool:
        """Try some inputs, and say whether one was a disagreement to save."""
        last = self.coverage.total + size
        # Hypothesis always draws the simplest input first, which would use up a batch of one.
        skips_simplest = size < _BATCHES[0]

        @hypothesis.seed(f"{self._seed} {self.coverage.total} {turn} {target.title} {source.kind}")
        @hypothesis.settings(
            max_examples=size + _SPARE_DRAWS,
            phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
            suppress_health_check=list(hypothesis.HealthCheck),
            verbosity=hypothesis.Verbosity.quiet,
            report_multiple_bugs=False,
            derandomize=False,
            database=None,
            deadline=None,
        )
        @hypothesis.given(strategies.data())
        def agrees(data: strategies.DataObject) -> None:
            nonlocal skips_simplest
            self._stop_if_spent(target, last)
            if (drawn := self._draw(target, source, data, skips_simplest)) is None:
                skips_simplest = False
                return
            if self._smallest:
                found = self._shrink_step(target, self._smallest.signature, *drawn)
            else:
                found = self._search_step(target, source, *drawn)
                self._shrink_deadline = time.monotonic() + self._budget.shrink_seconds
            if found:
                # Hypothesis tries only inputs simpler than the last failure, so this is smallest.
                self._smallest = found
                # Hypothesis tells failures apart by the line that raises, so only this one does.
                raise _DisagreedError

        self._smallest = None
        self._shrink_steps.clear()
        self._hypothesis_steps = 0
        try:
            with suppress(_DisagreedError, _Stop, errors.Flaky, errors.Unsatisfiable):
                agrees()
            while self._smallest and (smaller := self._reduced(target, self._smallest)):
                self._smallest = smaller
        finally:
            # In `finally`, so that Ctrl-C during a long shrink still saves the smallest so far.
            if self._smallest:
                self._save(target, source, self._smallest)
        return self._smallest is not None

    def _stop_if_spent(self, target: Target, last: int) -> None:
        now = time.monotonic()
        if self._smallest:
            self._hypothesis_steps += 1
            is_half_over = now >= self._shrink_deadline - self._budget.shrink_seconds / 2
            if is_half_over or self._hypothesis_steps > _MOST_HYPOTHESIS_STEPS:
                raise _Stop
        elif self.coverage.total >= last or self._is_over():
            raise _Stop
        doing = "shrinking" if self._smallest else target.title
        note = f"{self.coverage.total} inputs, {len(self._saved)} found, {doing}"
        self._on_progress(now - self._start, note)

    def _draw(
        self, target: Target, source: Source, data: strategies.DataObject, is_skipped: bool
    ) -> tuple[Draft, Case] | None:
        try:
            draft = data.draw(source.strategy)
            case = oracle.case_for(target, draft) if draft and not is_skipped else None
        except errors.HypothesisException:
            raise
        except Exception as error:
            self._note_reference_error(f"{target.title}, {source.kind}", error)
            return None
        return (draft, case) if draft and case else None

    def _search_step(
        self, target: Target, source: Source, draft: Draft, case: Case
    ) -> _Disagreement | None:
        """Look for a disagreement of a kind that is new, or that this source may shrink better."""
        self.coverage.add(target, source, bool(case.stored.rejected))
        case, failure, answer = self._ask(target, draft, case)
        if failure is None:
            return None
        settled = self._well_shrunk if source.shrinks_well else self._saved
        new = [each for each in _signatures(target, case, failure) if each not in settled]
        if not new:
            return None
        found = _Disagreement(new[0], draft, case, failure)
        if may_be_state(failure, answer) and self._passes_afresh(target, case):
            self._note_state(target, source, found)
            return None
        return found

    def _shrink_step(
        self, target: Target, signature: Signature, draft: Draft, case: Case
    ) -> _Disagreement | None:
        # Many steps give the same input, and asking may cost a timeout, so answers are reused.
        key = msgspec.json.encode([case.stored, draft.original])
        if key not in self._shrink_steps:
            self._shrink_steps[key] = self._ask(target, draft, case)[:2]
        case, failure = self._shrink_steps[key]
        if failure and signature in _signatures(target, case, failure):
            return _Disagreement(signature, draft, case, failure)
        return None

    def _reduced(self, target: Target, found: _Disagreement) -> _Disagreement | None:
        """The same disagreement on an input with something left out, if there is one."""
        try:
            for draft in smaller_drafts(target, found.draft):
                if time.monotonic() >= self._shrink_deadline:
                    break
                case = oracle.case_for(target, draft)
                if case and (smaller := self._shrink_step(target, found.signature, draft, case)):
                    return smaller
        except Exception as error:
            self._note_reference_error(f"{target.title}, shrinking", error)
        return None

    def _note_reference_error(self, doing: str, error: Exception) -> None:
        """A fault of the reference is reported, and never charged to the adapter."""
        self.reference_errors[clip(f"{doing}: {type(error).__name__}: {error}", 160)] += 1

    def _ask(self, target: Target, draft: Draft, case: Case) -> tuple[Case, Failure | None, Answer]:
        failure, answer = ask_and_judge(case, target.parts, self._implementation, self._is_strict)
        if not (failure and case.stored.rejected):
            return case, failure, answer
        binding = oracle.binding_rejection(target, draft, case)
        return binding or case, failure if binding else None, answer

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
        if source.shrinks_well:
            self._well_shrunk.add(found.signature)
        older = self._saved.get(found.signature)
        if older and older.case.size <= found.case.size:
            return
        about = f"Found by fuzzing with {source.kind}, from seed {self._seed}."
        case = save_case(oracle.with_parent(target, found.draft, found.case), self._folder, about)
        rules = tuple(case.stored.rules)
        self._saved[found.signature] = Result(case, Status.FAILED, rules, found.failure)
        if older and all(older.case.name != each.case.name for each in self._saved.values()):
            discard_case(older.case, self._older_files)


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


@contextmanager
def _hypothesis_files_elsewhere() -> Iterator[None]:
    """Hypothesis keeps caches in the current folder, which is the user's. Send them elsewhere."""
    with tempfile.TemporaryDirectory(prefix="profspec-") as folder:
        configuration.set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            configuration.set_hypothesis_home_dir(None)
