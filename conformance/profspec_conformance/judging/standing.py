"""The highest level of conformance that a run shows for each claim. See spec/conformance.md."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from profspec import registry
from profspec.protocol import Claim
from profspec_conformance.judging.claims import parts_finder, parts_for
from profspec_conformance.results import Result, Run, Status
from profspec_conformance.suite.cases import Case
from profspec_conformance.suite.levels import Level, level_of


@dataclass(frozen=True)
class Standing:
    """How one claim fared."""

    claim: Claim
    results: list[Result]
    unselected: list[Case]
    """The claim's cases at the run's level that a filter or a shard left out."""
    reached: Level | None

    def untested(self) -> list[str]:
        """The claimed operations and variants for which no case ran."""
        ran = [each.case.stored for each in self.results if each.status is not Status.NOT_RUN]
        ops, variants = {each.op for each in ran}, {each.variant for each in ran}
        missed = [op for op in self.claim.operations if op not in ops]
        # A case with no variant is asked whichever variants are claimed.
        if None not in variants:
            claimed = self.claim.variants or registry.find_format(self.claim.format).variants
            missed += [variant for variant in claimed if variant not in variants]
        return list(dict.fromkeys(missed))


def standings(run: Run, level: Level, suite: Sequence[Case]) -> Iterator[Standing]:
    """One for each claim. `suite` is all of the suite's cases, or empty if others were run."""
    claims, results = run.greeting.claims, {each.case: each for each in run.results}
    claimed_parts = parts_finder(claims)
    kinds: dict[tuple[str, str, str | None], list[Case]] = defaultdict(list)
    for case in dict.fromkeys([*results, *suite]):
        if case in results:
            is_claimed = results[case].status is not Status.UNCLAIMED
        else:
            is_claimed = level.includes(level_of(case)) and claimed_parts(case) is not None
        if is_claimed:
            kinds[case.stored.format, case.stored.op, case.stored.variant].append(case)
    for claim in claims:
        matching = (kind for kind in kinds if parts_for([claim], *kind) is not None)
        cases = [case for kind in matching for case in kinds[kind]]
        own = [results[case] for case in cases if case in results]
        unselected = [case for case in cases if case not in results]
        can_reach = suite and run.kept_protocol
        reached = _reached(level, own, unselected) if can_reach else None
        yield Standing(claim, own, unselected, reached)


def _reached(asked: Level, results: Sequence[Result], unselected: Sequence[Case]) -> Level | None:
    if not any(level_of(each.case) is Level.CORE for each in results):
        return None
    missed = {_level_missed(each) for each in results if each.status is not Status.PASSED}
    missed |= set(map(level_of, unselected))
    reached = None
    for level in filter(asked.includes, Level):
        if level in missed:
            break
        reached = level
    return reached


def _level_missed(result: Result) -> Level:
    """The lowest level at which a case did not pass."""
    if result.failure and result.failure.is_only_strict:
        return Level.STRICT
    return level_of(result.case)
