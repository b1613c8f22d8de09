"""Which of a failed case's rules most likely explain the failure."""

import re
from collections import Counter
from collections.abc import Mapping

from profspec.rules import Rule, all_rules
from profspec_conformance.results import Result, Status

_WORD = re.compile(r"[a-z_][a-z0-9_]*")


def likely_rules(result: Result, tally: Mapping[str, Counter[Status]]) -> list[Rule]:
    """The rules, likeliest first, given how each fared in the whole run."""
    assert result.failure
    known = all_rules()
    certain = [each.rule for each in result.failure.findings] or [result.case.stored.rejected or ""]
    if named := [known[each] for each in dict.fromkeys(certain) if each in known]:
        return named
    keys = {key for each in result.failure.differences for key in _WORD.findall(each.path.lower())}

    def relevance(rule: Rule) -> tuple[bool, bool, bool, int, float, int]:
        failed, passed = tally[rule.id][Status.FAILED], tally[rule.id][Status.PASSED]
        is_about_another_part = bool(keys) and rule.part is not None and rule.part not in keys
        return (
            not is_about_another_part,
            rule.part in keys,
            passed == 0,
            len(keys.intersection(rule.id.lower().split("-"))),
            failed / max(failed + passed, 1),
            -failed,
        )

    rules = [known[each] for each in result.rules if each in known]
    return sorted(rules, key=relevance, reverse=True)
