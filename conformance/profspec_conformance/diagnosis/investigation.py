"""After a run: naming each failure's likeliest rule, and looking closely at the smallest ones."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from profspec import protocol, registry
from profspec.documents import from_json, to_json
from profspec.errors import InvalidInputError
from profspec_conformance.diagnosis.blame import suspects
from profspec_conformance.diagnosis.excerpt import excerpt
from profspec_conformance.results import Failure, Fault, Result, clip
from profspec_conformance.suite.cases import Case
from profspec_conformance.transport.implementation import Implementation, Question

_EXCERPTS_FOR_A_RULE = 3
_MOST_DIAGNOSES = 10
_MOST_LINES = 40


def investigate(
    results: Sequence[Result],
    implementation: Implementation,
    is_thorough: bool,
    expected: Collection[Case] = (),
) -> list[Result]:
    """The same results, with suspects, excerpts and diagnoses in their failures.

    Reports do not show an `expected` failure in full, so it gets only its suspects.
    """
    explained = {result.case: result for result in results}
    seen: Counter[tuple[str, ...]] = Counter()
    diagnoses = 0
    for case, rules in suspects(results).items():
        result = explained[case]
        assert result.failure
        failure = replace(result.failure, suspects=rules)
        if case not in expected:
            seen[rules[:1]] += 1
            rank = seen[rules[:1]]
            try:
                if is_thorough or rank <= _EXCERPTS_FOR_A_RULE:
                    failure = replace(failure, excerpt=excerpt(case, failure))
                if is_thorough or (rank == 1 and diagnoses < _MOST_DIAGNOSES):
                    failure = replace(failure, diagnosis=_diagnose(case, failure, implementation))
            except Exception as error:
                # These only illustrate a verdict, so a bug in them must not end the run.
                note = f"(not shown: the reference failed with {type(error).__name__}: {error})"
                failure = replace(failure, diagnosis=(clip(note),))
            diagnoses += bool(failure.diagnosis)
        explained[case] = replace(result, failure=failure)
    return list(explained.values())


def _diagnose(case: Case, failure: Failure, implementation: Implementation) -> tuple[str, ...]:
    stored = case.stored
    operation = registry.operations().get(stored.op)
    if failure.fault is not Fault.WRONG_ANSWER or operation is None or operation.diagnose is None:
        return ()
    has_broken_down = False

    def ask(given: Any) -> Any:
        nonlocal has_broken_down
        # A diagnosis asks many questions. If the adapter hangs, each would cost a whole timeout.
        if has_broken_down:
            return None
        question = Question(stored.op, stored.format, stored.variant, to_json(given))
        reply = implementation.ask(question).reply
        has_broken_down = isinstance(reply, Failure)
        if not isinstance(reply, protocol.Ok):
            return None
        try:
            return from_json(_known_keys(reply.value, operation.result_type), operation.result_type)
        except InvalidInputError:
            return None

    given = from_json(case.input(), operation.input_type)
    lines = operation.diagnose(given, stored.format, stored.variant, ask)
    return tuple(map(clip, islice(lines, _MOST_LINES)))


def _known_keys(value: Any, kind: type[Any]) -> Any:
    """An adapter may add keys of its own to an answer, and `from_json` would refuse them."""
    keys = getattr(kind, "__struct_encode_fields__", None)
    if keys is None or not isinstance(value, dict):
        return value
    return {key: item for key, item in value.items() if key in keys}
