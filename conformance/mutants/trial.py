"""Putting the conformance cases to a mutant, through the protocol, until one catches it."""

import compileall
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from profspec import registry
from profspec.errors import UsageError
from profspec_conformance.judging.run_cases import ask_and_judge
from profspec_conformance.results import Failure
from profspec_conformance.suite.cases import Case, load_cases
from profspec_conformance.transport.conversation import Conversation

ROOT = Path(__file__).parents[2]
REFERENCE = ROOT / "reference" / "profspec"
_TIMEOUT = 20
LARGEST_CASE = 100_000
"""A mechanical mutant is not asked cases of more bytes, which can only lower the score."""
# A mutant may ask for any amount of memory, and the machine must outlive it.
_ADAPTER = """
import os, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))
os.environ["OPENBLAS_NUM_THREADS"] = "1"
sys.path.insert(0, sys.argv[1])
import profspec.adapter
assert profspec.__file__.startswith(sys.argv[1])
profspec.adapter.serve(sys.stdin.buffer, sys.stdout.buffer)
"""


@dataclass(frozen=True)
class Mutant:
    name: str
    area: str
    files: dict[str, str]
    """The new text of each changed file, by its path in the package `profspec` or the Go module."""
    rule: str | None = None
    """If given, only this rule's cases are asked, at the default level; else all, strictly."""


@dataclass(frozen=True)
class Verdict:
    mutant: Mutant
    caught_by: str | None
    """The first case that failed."""
    how: str = ""
    blamed: tuple[str, ...] = ()
    """The rules that a report would show first, likeliest first."""


def try_all(mutants: Sequence[Mutant], jobs: int | None = None) -> Iterator[Verdict]:
    """The verdicts, in order. An unchanged copy must pass first, or they would mean nothing."""
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(jobs) as pool:
        original = Path(folder) / "original"
        shutil.copytree(REFERENCE, original / "profspec", ignore=shutil.ignore_patterns("*.pyc"))
        shutil.copytree(ROOT / "spec", original / "profspec" / "spec")
        compileall.compile_dir(original, quiet=1)
        attempt: Callable[[Mutant], Verdict] = partial(_try, original)
        controls = [Mutant("control", area, {}) for area in sorted({m.area for m in mutants})]
        _demand_passes(pool.map(attempt, controls))
        yield from pool.map(attempt, mutants)
        # Again, since a case edited meanwhile would have caught every mutant after it.
        _demand_passes(pool.map(attempt, controls))


def _demand_passes(controls: Iterable[Verdict]) -> None:
    for control in controls:
        if control.caught_by:
            raise UsageError(f"the reference itself fails {control.caught_by}: {control.how}")


def _try(original: Path, mutant: Mutant) -> Verdict:
    with tempfile.TemporaryDirectory(dir=original.parent) as folder:
        shutil.copytree(original, folder, copy_function=os.link, dirs_exist_ok=True)
        for name, text in mutant.files.items():
            target = Path(folder) / "profspec" / name
            target.unlink()
            for compiled in target.parent.glob(f"__pycache__/{target.stem}.*"):
                compiled.unlink()
            target.write_text(text, encoding="utf-8")
        cases = _cases(mutant.area, None if mutant.rule else LARGEST_CASE)
        asked = [case for case in cases if mutant.rule is None or mutant.rule in case.stored.rules]
        try:
            with Conversation(
                [sys.executable, "-c", _ADAPTER, folder], _TIMEOUT, _TIMEOUT
            ) as conversation:
                failed = _first_failure(asked, conversation, is_strict=mutant.rule is None)
        except UsageError as error:
            return Verdict(mutant, "the greeting", str(error))
    if failed is None:
        return Verdict(mutant, None)
    case, failure = failed
    # What caught one mutant is likely to catch the next.
    cases.insert(0, cases.pop(cases.index(case)))
    return Verdict(mutant, case.name, f"{failure.fault}: {failure.message}")


def _first_failure(
    cases: Iterable[Case], conversation: Conversation, is_strict: bool
) -> tuple[Case, Failure] | None:
    # Each case is asked by itself, so that a mutant is never credited to a case's parent.
    for case in cases:
        parts = frozenset(registry.find_format(case.stored.format).parts)
        failure, _ = ask_and_judge(case, parts, conversation, is_strict)
        if failure:
            return case, failure
    return None


@cache
def _cases(area: str, largest: int | None) -> list[Case]:
    """Small ones first."""
    cases = [case for case in load_cases() if case.area == area]
    cases = [case for case in cases if largest is None or len(case.data() or b"") <= largest]
    return sorted(cases, key=lambda case: len(str(case.input())))
