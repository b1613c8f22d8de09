"""Which of a failed case's rules most likely explain the failure."""

import math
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
    paths = [each.path for each in result.failure.differences]
    keys = {key for path in paths for key in _WORD.findall(path)}
    if not result.rules:
        # A fuzzed case names no rule, so only the place of the difference can suggest one.
        own = (rule for rule in known.values() if rule.page.startswith(result.case.area))
        return [rule for rule in own if rule.part in keys and _is_named_after_part(rule)][:1]

    def suspicion(rule: Rule) -> tuple[bool, float, bool, int]:
        counts = tally[rule.id]
        failed, passed = counts[Status.FAILED] + counts[Status.KNOWN], counts[Status.PASSED]
        is_about_another_part = bool(keys) and rule.part is not None and rule.part not in keys
        return (
            not is_about_another_part,
            # Ochiai's measure, up to a constant: many failed cases, and few passed ones.
            failed / math.sqrt(failed + passed),
            rule.part in keys,
            len(keys.intersection(rule.id.lower().split("-"))),
        )

    ranked = sorted(
        (known[each] for each in result.rules if each in known), key=suspicion, reverse=True
    )
    # Second comes the rule for the place that is shown first, however it fares elsewhere.
    first_keys = _WORD.findall(paths[0]) if paths else []
    return ranked[:1] + sorted(ranked[1:], key=lambda rule: rule.part not in first_keys)


def _is_named_after_part(rule: Rule) -> bool:
    return rule.id.lower().replace("-", "_").endswith(f"_{rule.part}")
