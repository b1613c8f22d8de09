"""Which rules explain each failure. docs/reference/runner.md gives the steps in words."""

import json
import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress

from profspec import protocol, registry
from profspec.key_rules import rule_at
from profspec.rules import all_rules
from profspec.values.compare import SAME_DOUBLE
from profspec.values.places import root_of, step_into
from profspec.values.scalars import Json
from profspec_conformance.results import Fault, Result
from profspec_conformance.suite.cases import Case

_STEP = re.compile(r'\.(\w+)|\[(\d+|"(?:[^"\\]|\\.)*")\]')
_LISTED_WEIGHT = 1.25
"""What the rules that a case lists weigh together, where the rule of its symptom weighs 1."""


def suspects(results: Collection[Result]) -> dict[Case, tuple[str, ...]]:
    """For each failed case, smallest first, the rules that may be at fault, likeliest first.

    One bug fails many cases in many ways, so a rule also counts for what it weighs in the others.
    """
    ordered = sorted(
        (each for each in results if each.failure), key=lambda x: (x.case.size, x.case.name)
    )
    weights = {result.case: _weights(result) for result in ordered}
    total: Counter[str] = Counter()
    for own in weights.values():
        total.update(own)
    return {
        case: tuple(sorted(own, key=lambda rule: -own[rule] * total[rule]))
        for case, own in weights.items()
    }


def _weights(result: Result) -> dict[str, float]:
    case, failure = result.case, result.failure
    if failure is None or failure.fault is Fault.PARENT_FAILED:
        return {}
    broken = failure.findings[0].rule if failure.findings else ""
    # An integer that went through a double does so under any key.
    path = "".join(each.path for each in failure.differences[:1] if each.note != SAME_DOUBLE)
    symptom = case.stored.rejected or failure.named_rule or broken or _rule_of_key(case, path)
    weights = {symptom: 1.0}
    # A case lists its most specific rule first.
    shares = [1 / place for place in range(1, len(result.rules) + 1)]
    for rule, share in zip(result.rules, shares, strict=True):
        weights[rule] = weights.get(rule, 0) + _LISTED_WEIGHT * share / sum(shares)
    return {rule: weight for rule, weight in weights.items() if rule in all_rules()}


def _rule_of_key(case: Case, path: str) -> str:
    if not path:
        return ""
    stored, format = case.stored, registry.find_format(case.stored.format)
    place = root_of(protocol.result_type("decode" if stored.op == "encode" else stored.op, format))
    # Only the expected value tells which kind of record a path leads through.
    value: Json = case.expected() or case.input().get("document")
    with suppress(LookupError, TypeError):
        for key, index in _STEP.findall(path):
            step = key or json.loads(index)
            if (inner := step_into(place, value, step)) is None:
                break
            place, value = inner, value.get(step) if isinstance(value, dict) else value[step]
    with suppress(LookupError):
        return rule_at(format, stored.op, place.name)
    return ""
