"""Which cases the user asked for."""

from collections.abc import Callable, Collection, Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase

from profspec.errors import UsageError
from profspec.values.wording import brief
from profspec_conformance.suite.cases import Case

_FILTERS: dict[str, Callable[[Case], Sequence[str]]] = {
    "area": lambda case: [case.area],
    "rule": lambda case: case.stored.rules,
    "name": lambda case: [case.name],
    "format": lambda case: [case.stored.format],
    "variant": lambda case: [case.stored.variant] if case.stored.variant else [],
    "op": lambda case: [case.stored.op],
    "origin": lambda case: [case.stored.origin],
}


def select(cases: Sequence[Case], **filters: Sequence[str] | None) -> list[Case]:
    """The cases that match one pattern of every filter. A pattern must match some case."""
    chosen = list(cases)
    for key, patterns in filters.items():
        if patterns:
            known = {value for case in cases for value in _FILTERS[key](case)}
            wanted = matching(key, patterns, known)
            chosen = [case for case in chosen if wanted.intersection(_FILTERS[key](case))]
    if not chosen:
        raise UsageError("no case matches all of the options" if cases else "there are no cases")
    return chosen


def matching(key: str, patterns: Sequence[str], known: Collection[str]) -> set[str]:
    """The known values that the patterns of the option `key` stand for."""
    return {value for pattern in patterns for value in _expand(key, pattern, known)}


def with_parents(cases: Sequence[Case]) -> list[Case]:
    """The cases, each one after its parent."""
    ordered: dict[Case, None] = {}
    for case in cases:
        if case.parent and case.parent not in ordered:
            ordered.update(dict.fromkeys(with_parents([case.parent])))
        ordered[case] = None
    return list(ordered)


def shard(
    cases: Sequence[Case], index: int, count: int, is_claimed: Callable[[Case], bool]
) -> list[Case]:
    """Share `index` (from 1) of `count`, each with about as many claimed cases.

    A damaged case needs its parent's result, and no case may be in two shares. So a parent and its
    children are dealt out together, the largest such family first.
    """
    families: dict[Case, list[Case]] = {}
    for case in with_parents(cases):
        families.setdefault(with_parents([case])[0], []).append(case)
    weights = {root: sum(map(is_claimed, family)) for root, family in families.items()}
    loads = [0] * min(count, len(families))
    chosen: set[Case] = set()
    for root in sorted(families, key=lambda each: (-weights[each], each.name)):
        lightest = loads.index(min(loads))
        loads[lightest] += weights[root] or 1
        if lightest == index - 1:
            chosen.update(families[root])
    return [case for case in with_parents(cases) if case in chosen]


def suggestion(word: str, known: Collection[str]) -> str:
    """What to try in place of a word that is not known."""
    if close := get_close_matches(word, known, n=1):
        return f"did you mean {close[0]}?"
    if len(known) > 20:
        return "see `profspec-conformance list`"
    return f"choose from {', '.join(sorted(known))}" if known else "there are none"


def _expand(key: str, pattern: str, known: Collection[str]) -> list[str]:
    if pattern in known:
        return [pattern]
    matches = [value for value in known if fnmatchcase(value.lower(), pattern.lower())]
    if not matches:
        raise UsageError(
            f"--{key} {brief(pattern, 200)} matches no case; {suggestion(pattern, known)}"
        )
    return matches
