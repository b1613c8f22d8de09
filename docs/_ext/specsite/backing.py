"""For each rule, the evidence that does not come from this project's own code."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from profspec_conformance.suite.cases import load_cases
from profspec_conformance.suite.manifest import StoredCase

from .summaries import ROOT, implementations

_REAL_ORIGINS = ("captured", "corrected")


@dataclass(frozen=True)
class Confirmation:
    """A test with the mark `confirms`."""

    file: str
    test: str
    rules: tuple[str, ...]
    is_live: bool


@dataclass(frozen=True)
class Backing:
    """One rule's outside evidence."""

    captured: int
    """Its cases that a real producer or consumer made."""
    adapters: list[str]
    """The titles of the real producers and consumers that pass its cases."""
    tests: list[Confirmation]
    """Those that run a real tool."""
    tests_on_captures: list[Confirmation]

    @property
    def is_captured(self) -> bool:
        return bool(self.captured or self.tests_on_captures)

    @property
    def is_live(self) -> bool:
        return bool(self.adapters or self.tests)


@cache
def cases_by_rule() -> dict[str, list[StoredCase]]:
    cases = defaultdict(list)
    for case in sorted(load_cases(), key=lambda case: case.name):
        for rule_id in case.stored.rules:
            cases[rule_id].append(case.stored)
    return dict(cases)


def backing_of(rule_id: str) -> Backing:
    return Backing(
        sum(case.origin in _REAL_ORIGINS for case in cases_by_rule().get(rule_id, [])),
        [each.title for each in implementations() if each.is_upstream and each.passes(rule_id)],
        [each for each in confirmations() if each.is_live and rule_id in each.rules],
        [each for each in confirmations() if not each.is_live and rule_id in each.rules],
    )


@cache
def confirmations() -> list[Confirmation]:
    found: list[Confirmation] = []
    for path in sorted(ROOT.glob("*/tests/**/test_*.py")):
        found += read_marks(path.read_text(encoding="utf-8"), path.relative_to(ROOT).as_posix())
    return found


def read_marks(source: str, file: str) -> Iterator[Confirmation]:
    """Raises ValueError at a `confirms` that cannot be read without running the module."""
    module = ast.parse(source)
    unread = set(_marks("confirms", [module]))
    shared = [
        each.value
        for each in module.body
        if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) == "pytestmark"
    ]
    for test in module.body:
        if not (isinstance(test, ast.FunctionDef) and test.name.startswith("test_")):
            continue
        is_live = any(_marks("live", [*shared, *test.decorator_list]))
        for call in test.decorator_list:
            if isinstance(call, ast.Call) and call.func in unread:
                rules = [each.value for each in call.args if isinstance(each, ast.Constant)]
                if rules and len(rules) == len(call.args):
                    unread.remove(call.func)
                    yield Confirmation(file, test.name, tuple(map(str, rules)), is_live)
    if unread:
        line = min(mark.lineno for mark in unread)
        raise ValueError(f"{file}:{line}: `confirms` must decorate a test, and spell out its rules")


def _marks(name: str, trees: Iterable[ast.AST]) -> Iterator[ast.expr]:
    for tree in trees:
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and ast.unparse(node) == f"pytest.mark.{name}":
                yield node
