"""The rules, read from the `{rule}` blocks of the specification, where their text lives."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

_BLOCK = re.compile(
    r"^:::\{rule\} (?P<id>\S+)\n(?P<options>(?::[a-z]+: .+\n)+)\n(?P<text>(?s:.+?))\n:::$",
    re.MULTILINE,
)
_OPTION = re.compile(r"^:([a-z]+): (.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Rule:
    """One duty of a reader, writer or simulator."""

    id: str
    level: str
    """`MUST` or `SHOULD`."""
    evidence: str
    """Begins with `measured`, `read` or `decided`."""
    text: str
    page: str
    """The page of the specification that states it, as in `open64/records`."""
    part: str | None = None
    """The optional part that an implementation must claim for the rule to bind it."""


@cache
def all_rules() -> dict[str, Rule]:
    """Every rule by id."""
    root = Path(str(files("profspec.spec")))
    rules: dict[str, Rule] = {}
    for source in sorted(root.rglob("*.md")):
        page = source.relative_to(root).with_suffix("").as_posix()
        for block in _BLOCK.finditer(source.read_text(encoding="utf-8")):
            rule_id = block["id"]
            if rule_id in rules:
                raise ValueError(f"{rule_id} is stated in {rules[rule_id].page} and in {page}")
            options = dict(_OPTION.findall(block["options"]))
            rules[rule_id] = Rule(
                rule_id, text=" ".join(block["text"].split()), page=page, **options
            )
    return rules


def is_must(rule_id: str) -> bool:
    """Whether breaking the rule makes input invalid, and not merely unusual."""
    return all_rules()[rule_id].level == "MUST"
