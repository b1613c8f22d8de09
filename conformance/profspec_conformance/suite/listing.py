"""The suite's contents, as lines for a terminal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from profspec.rules import all_rules
from profspec_conformance.suite.cases import Case


def case_lines(cases: Sequence[Case]) -> Iterator[str]:
    """One line for each case: name, origin, variant and what it shows."""
    width = max(len(case.name) for case in cases)
    for case in cases:
        stored = case.stored
        yield f"{case.name:{width}}  {stored.origin:11}  {stored.variant or '-':11}  {stored.about}"


def rule_lines(cases: Sequence[Case], shown: Sequence[str]) -> Iterator[str]:
    """Each of the rules `shown` with its text, then its cases."""
    names = defaultdict(list)
    for case in cases:
        for rule_id in case.stored.rules:
            names[rule_id].append(case.name)
    for rule_id in shown:
        rule = all_rules()[rule_id]
        yield f"{rule.id} ({rule.level}): {rule.text}"
        yield from (f"  {name}" for name in names[rule_id] or ["(no case)"])
