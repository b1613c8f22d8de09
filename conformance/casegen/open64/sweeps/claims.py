"""Adding a case for a listed point. The point's words, such as `sl loop cut`, name the case."""

from typing import Any

from casegen.builder import Cases
from casegen.open64.rules import reader_rules, writer_rules
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import StoredCase


def _name(rule: str, words: str) -> str:
    return f"{rule.removeprefix('O64-')}/{words}".lower().replace(" ", "-").replace("_", "-")


def answered(
    cases: Cases, op: str, rules: str, words: str, about: str, **fields: Any
) -> StoredCase:
    """Add a valid case. Its point belongs to the first of the rules."""
    rule = rules.split()[0]
    points = [f"{rule} {op} {words}"]
    return cases.add(op, f"valid/{_name(rule, words)}", about, rules, points=points, **fields)


def read(
    cases: Cases, rule: str, words: str, about: str, data: bytes, meaning: Json, is_new: bool = True
) -> StoredCase:
    """Add a valid file. If its document is new, writers are asked for that too."""
    rules = " ".join([rule, *reader_rules(meaning)])
    case = answered(cases, "decode", rules, words, about, data=data, expected=meaning)
    if is_new:
        about = "The document of the decode case with this name."
        cases.also_written(case, writer_rules(meaning), about=about)
    return case


def refused(
    cases: Cases, parent: StoredCase, rule: str, words: str, about: str, **fields: Any
) -> None:
    points = [f"{rule} {parent.op} {words}"]
    cases.damaged(parent, f"invalid/{_name(rule, words)}", about, rule, points=points, **fields)


def valid(cases: Cases, op: str, rule: str, words: str) -> StoredCase:
    """The valid case that was added for a point."""
    return cases[f"{op}/valid/{_name(rule, words)}"]
