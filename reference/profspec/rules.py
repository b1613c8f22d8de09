"""The rules. Each is stated once, in a `{rule}` block of the specification.

Ids and levels are also generated into a table, so that mypy refuses an id that is no rule's, and
so that no command has to read the specification. Only what quotes a rule's text does that.
"""

import re
from functools import cache
from typing import NamedTuple

from profspec.generated.rule_table import SHOULD_RULES
from profspec.generated.rule_table import RuleId as RuleId

_BLOCK = r"(?m)^:::\{rule\} (?P<id>\S+)\n(?P<options>(?::[a-z]+: .+\n)+)\n(?P<text>(?s:.+?))\n:::$"
_OPTION = r"(?m)^:([a-z]+): (.+)$"


class Rule(NamedTuple):
    """One duty of a reader, writer or simulator."""

    id: str
    level: str
    """`MUST` or `SHOULD`."""
    evidence: str
    """Begins with `measured`, `read` or `decided`."""
    markdown: str
    page: str
    """The page of the specification that states it, as in `open64/records`."""
    part: str | None = None
    """The optional part that an implementation must claim for the rule to bind it."""

    @property
    def text(self) -> str:
        """On one line, as a report quotes it."""
        return " ".join(self.markdown.split())


@cache
def all_rules() -> dict[str, Rule]:
    """Every rule by id."""
    from importlib import import_module
    from pathlib import Path

    root = Path(next(iter(import_module("profspec.spec").__path__)))
    rules: dict[str, Rule] = {}
    for source in sorted(root.rglob("*.md")):
        page = source.relative_to(root).with_suffix("").as_posix()
        for block in re.finditer(_BLOCK, source.read_text(encoding="utf-8")):
            rule_id = block["id"]
            if rule_id in rules:
                raise ValueError(f"{rule_id} is stated in {rules[rule_id].page} and in {page}")
            options = dict(re.findall(_OPTION, block["options"]))
            rules[rule_id] = Rule(rule_id, markdown=block["text"], page=page, **options)
    return rules


def is_must(rule: RuleId) -> bool:
    """Whether breaking the rule makes input invalid, and not merely unusual."""
    return rule not in SHOULD_RULES
