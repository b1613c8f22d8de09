"""Which rules explain each failure. docs/reference/runner.md gives the steps in words."""

import json
import re
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress

from profspec import protocol, registry
from profspec.key_rules import rule_at
from profspec.rules import all_rules
from profspec.values.compare import SAME_DOUBLE
from profspec.values.places import root_of, step_into
from profspec.values.scalars import Json
from profspec_conformance.results import Fault, Result, Status
from profspec_conformance.suite.cases import Case

_STEP = re.compile(r'\.(\w+)|\[(\d+|"(?:[^"\\]|\\.)*")\]')
_FEW_RULES = 4
_FEW_BYTES = 1000


def suspects(results: Collection[Result]) -> dict[Case, tuple[str, ...]]:
    """For each failed case, smallest first, the rules that may be at fault, likeliest first."""
    found, alike, known = {}, defaultdict(list), all_rules()
    failed = [(each, each.failure) for each in results if each.failure]
    for result, failure in sorted(failed, key=lambda pair: (pair[0].case.size, pair[0].case.name)):
        case, broken = result.case, [each.rule for each in failure.findings]
        if failure.fault is not Fault.PARENT_FAILED:
            found[case] = [*broken, case.stored.rejected or failure.named_rule, *result.rules]
            if found[case][0] not in known:
                # An integer that went through a double does so under any key.
                path = "".join(x.path for x in failure.differences[:1] if x.note != SAME_DOUBLE)
                alike[path and _rule_of_key(case, path), case.area, failure.fault].append(result)
    passed = {rule for each in results if each.status is Status.PASSED for rule in each.rules}
    for (key_rule, *_), group in alike.items():
        aimed = [each.rules for each in group if _is_aimed(each)]
        # Many rules feed a key such as a counter. The smallest case then says more than the key.
        says_little = aimed and not any(key_rule in rules for rules in aimed)
        for result in group:
            found[result.case].insert(0, key_rule)
            if says_little:
                is_other_bug = _is_aimed(result) and result.rules[0] not in passed
                found[result.case].insert(0, result.rules[0] if is_other_bug else aimed[0][0])
    return {case: tuple(x for x in dict.fromkeys(found[case]) if x in known) for case in found}


def _is_aimed(result: Result) -> bool:
    """Whether the case is about the rules that it lists. A real file rests on many more."""
    is_plain = result.case.stored.origin == "constructed" or result.case.size <= _FEW_BYTES
    return is_plain and 0 < len(result.rules) <= _FEW_RULES


def _rule_of_key(case: Case, path: str) -> str:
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
