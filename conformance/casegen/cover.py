"""Cover points: what the cases have to reach, and which cases reach it.

One case for each rule catches the mistakes of a program that has one check for each rule. Other
people's code has a check in each place, and integers of fixed width. So each rule has *points*, and
a test fails if one has no case. There are two kinds.

- A *derived* point is an edge (`values/edges.py`) of one place (`values/places.py`) in a document
  or message, for one operation and one family of variants. A new field brings its points with it.
  Whether a case reaches one is measured from the case's own values.
- A *listed* point is anything else: a clause of a rule in one kind of record, a side of a bound, a
  sum that overflows, a tie. The area lists it, and a case claims it with `points=[…]`.

An area states its part as `COVER`, in `casegen/AREA/cover.py`.
Run in conformance/, `python -m casegen.cover [AREA...]` prints the points that have no case.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from profspec import protocol, registry
from profspec.formats import Format
from profspec.key_rules import rule_at
from profspec.rules import RuleId
from profspec.values.edges import Edge, edges_of
from profspec.values.places import Place, places_in, root_of, values_in, wildcard
from profspec.values.scalars import Json
from profspec_conformance.suite.cases import Case, load_cases


class Point(NamedTuple):
    rule: RuleId
    name: str
    """A derived one is `FORMAT OPERATION FAMILY: PLACE EDGE`. An input's place begins `input.`."""

    def __str__(self) -> str:
        return f"{self.rule} {self.name}"


@dataclass(frozen=True)
class Cover:
    """One area's part in its cover points."""

    listed: Callable[[], Iterable[Point]] = tuple
    family_of: Callable[[str, str, str | None], str] = lambda format, op, variant: variant or "any"
    """From a format, an operation and a variant to its family: variants that share their code."""
    unreachable: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For each reason, patterns for the derived points that no valid case can reach.

    `*` stands for any text. A pattern that matches no point, or one that is reached, is an error.
    """
    pointless: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Likewise for points that could show no mistake, as of a key that writers ignore."""


@dataclass(frozen=True)
class Coverage:
    cases: dict[Point, list[str]]
    """The names of the cases that reach each point, if it can be reached."""
    complaints: list[str]


@cache
def coverage(area: str) -> Coverage:
    cover: Cover = import_module(f"casegen.{area}.cover").COVER
    reached: dict[Point, list[str]] = {point: [] for point in cover.listed()}
    listed, complaints = {str(point): point for point in reached}, []
    groups = defaultdict(list)
    for case in (each for each in load_cases() if each.area == area):
        stored = case.stored
        for claimed in stored.points:
            if claimed in listed:
                reached[listed[claimed]].append(case.name)
            else:
                complaints.append(f"{case.name} claims a point that is not listed: {claimed}")
        if not stored.rejected:
            family = cover.family_of(stored.format, stored.op, stored.variant)
            groups[stored.format, stored.op, family].append(case)
    derived: dict[Point, list[str]] = {}
    for format, op, family in _questions(area, cover):
        derived |= _derived(format, op, family, groups[format.name, op, family])
    complaints += _drop_excused(derived, cover)
    reached |= derived
    complaints += [f"no case reaches {point}" for point, cases in reached.items() if not cases]
    return Coverage(reached, complaints)


def _questions(area: str, cover: Cover) -> Iterator[tuple[Format[Any], str, str]]:
    for format in registry.areas()[area].formats:
        for op in protocol.operations_of(format):
            families = {cover.family_of(format.name, op, v) for v in format.variants or [None]}
            if op != "identify":
                yield from ((format, op, family) for family in sorted(families))


def _derived(
    format: Format[Any], op: str, family: str, cases: list[Case]
) -> dict[Point, list[str]]:
    found: dict[Point, list[str]] = {}
    for prefix, root, value_of in _sides(format, op):
        points: dict[str, list[tuple[Edge, list[str]]]] = defaultdict(list)
        for place in places_in(root):
            if place.name not in ("format", "variant", "document_version"):
                rule = rule_at(format, op, prefix + place.name)
                for edge in edges_of(place):
                    name = f"{format.name} {op} {family}: {prefix}{place.name} {edge.name}"
                    points[place.name].append((edge, found.setdefault(Point(rule, name), [])))
        for case in cases:
            for place, _, value in values_in(root, value_of(case)):
                for edge, names in points[place.name]:
                    if names[-1:] != [case.name] and edge.is_reached_by(value):
                        names.append(case.name)
    return found


def _sides(format: Format[Any], op: str) -> Iterator[tuple[str, Place, Callable[[Case], Json]]]:
    """The typed values of an operation: how their places begin, their root, and a case's own."""
    if op == "encode":
        yield "", root_of(format.codec().document_type), lambda case: case.input()["document"]
        return
    yield "", root_of(protocol.result_type(op, format)), Case.expected
    if op != "decode":
        yield "input.", root_of(protocol.input_type(op)), Case.input


def _drop_excused(points: dict[Point, list[str]], cover: Cover) -> Iterator[str]:
    unreachable = [each for patterns in cover.unreachable.values() for each in patterns]
    pointless = [each for patterns in cover.pointless.values() for each in patterns]
    everything = dict(points)
    for pattern in pointless + unreachable:
        fits = wildcard(pattern).fullmatch
        matching = [point for point in everything if fits(point.name)]
        if not matching:
            yield f"no point matches `{pattern}`"
        for point in matching:
            if (cases := points.pop(point, None)) and pattern in unreachable:
                yield f"`{pattern}` is said to be unreachable, but {cases[0]} reaches {point.name}"


if __name__ == "__main__":
    results = {area: coverage(area) for area in sys.argv[1:] or registry.areas()}
    for area, result in results.items():
        print(*result.complaints, sep="\n")
        print(f"{area}: {sum(map(bool, result.cases.values()))} of {len(result.cases)} points")
    raise SystemExit(any(result.complaints for result in results.values()))
