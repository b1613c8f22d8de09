"""Which rules most likely explain each failure.

One bug fails many cases. A small case lists the rules that it tests, but a large one, such as a
real file, rests on far more rules than it lists. So the failures are taken smallest first, and a
rule that has been blamed for a small case is preferred for the larger ones.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from profspec.rules import Rule, all_rules
from profspec_conformance.results import Failure, Fault, Result, Status, tally_rules
from profspec_conformance.suite.cases import Case

_WORD = re.compile(r"[a-z_][a-z0-9_]*")
_MUCH_LARGER = 4
"""A case this many times the size of another is likely to contain whatever the other tests."""


def suspects(results: Collection[Result]) -> dict[Case, tuple[str, ...]]:
    """For each failed case, smallest first, the rules that may be at fault, likeliest first."""
    tally = tally_rules(results)
    failed = [
        (each, each.failure)
        for each in results
        if each.failure and each.failure.fault is not Fault.PARENT_FAILED
    ]
    failed.sort(key=lambda pair: (pair[0].case.size, pair[0].case.name))
    # For each way of failing, the smallest case that each rule has been blamed for.
    by_fault: dict[Fault, dict[str, tuple[Case, Failure]]] = defaultdict(dict)
    found = {}
    for result, failure in failed:
        case, blamed = result.case, by_fault[failure.fault]
        rules = _broken_outright(case, failure)
        if not rules and not result.rules:
            rules = _by_place(case, failure)
        elif not rules:
            rules = _ranked(result.rules, failure, tally, blamed)
            # Each rule that this case lists passes elsewhere, and was blamed for no smaller case.
            # So the bug probably lies in a rule that it does not list. Put first the rule of a
            # much smaller case that has the same symptom.
            if all(each not in blamed and tally[each][Status.PASSED] for each in rules):
                alike = [rule for rule, seen in blamed.items() if _is_alike(case, failure, *seen)]
                rules = alike[:1] + rules
        if rules:
            blamed.setdefault(rules[0], (case, failure))
        found[case] = tuple(rules)
    return found


def _broken_outright(case: Case, failure: Failure) -> list[str]:
    """The rules that need no guess: those that a writer's bytes, or an invalid input, break."""
    named: list[str] = [each.rule for each in failure.findings]
    named = named or [case.stored.rejected or ""]
    return [each for each in dict.fromkeys(named) if each in all_rules()]


def _by_place(case: Case, failure: Failure) -> list[str]:
    """A fuzzed case lists no rule. If it differs in a part, suggest the rule named after that."""
    keys = _keys(each.path for each in failure.differences)
    own = (rule for rule in all_rules().values() if rule.page.startswith(case.area))
    return [rule.id for rule in own if rule.part in keys and _is_named_after_part(rule)][:1]


def _ranked(
    rule_ids: Iterable[str],
    failure: Failure,
    tally: Mapping[str, Counter[Status]],
    blamed: Collection[str],
) -> list[str]:
    """Likeliest first. A case lists its most specific rule first, so a tie keeps that order."""
    paths = [each.path for each in failure.differences]
    keys, known = _keys(paths), all_rules()

    def suspicion(rule: Rule) -> tuple[bool, bool, float, bool, int]:
        counts = tally[rule.id]
        failed, passed = counts[Status.FAILED] + counts[Status.KNOWN], counts[Status.PASSED]
        is_about_another_part = bool(keys) and rule.part is not None and rule.part not in keys
        return (
            not is_about_another_part,
            rule.id in blamed,
            # Ochiai's measure, up to a constant: many failed cases, and few passed ones.
            failed / math.sqrt(failed + passed),
            rule.part in keys,
            len(keys.intersection(rule.id.lower().split("-"))),
        )

    ranked = sorted((known[x] for x in rule_ids if x in known), key=suspicion, reverse=True)
    # A report shows the first difference, and its reader will look for the rule about that part.
    # So that rule comes second at the latest, even if it passes in most other cases.
    first_keys = _keys(paths[:1])
    ranked[1:] = sorted(ranked[1:], key=lambda rule: rule.part not in first_keys)
    return [rule.id for rule in ranked]


def _is_alike(case: Case, failure: Failure, small: Case, small_failure: Failure) -> bool:
    """Whether a case shares a symptom with a much smaller one."""
    return (
        (case.stored.format, case.stored.op) == (small.stored.format, small.stored.op)
        and case.size >= _MUCH_LARGER * small.size
        and not _symptoms(failure).isdisjoint(_symptoms(small_failure))
    )


def _symptoms(failure: Failure) -> set[tuple[str, ...]]:
    """The paths that differ, or the adapter's own message, without indices and other numbers."""
    texts = [each.path for each in failure.differences]
    if failure.message and failure.fault in (Fault.ERROR, Fault.REJECTED):
        texts.append(failure.message)
    return {tuple(_WORD.findall(text.lower())) for text in texts}


def _keys(paths: Iterable[str]) -> set[str]:
    return {key for path in paths for key in _WORD.findall(path)}


def _is_named_after_part(rule: Rule) -> bool:
    return rule.id.lower().replace("-", "_").endswith(f"_{rule.part}")
