"""The rule blocks of the specification are well formed, and its pages cite only real rules."""

import re
from pathlib import Path

import pytest

from profspec import registry
from profspec.rules import all_rules
from refresh import RULE_TABLE, rule_table_text

SPEC = Path(__file__).parents[2] / "spec"
TEXT = "\n".join(page.read_text(encoding="utf-8") for page in SPEC.rglob("*.md"))


def test_every_block_is_parsed():
    assert sorted(re.findall(r"\{rule\} (\S+)", TEXT)) == sorted(all_rules())


def test_every_cited_rule_exists():
    cited = set(re.findall(r"\{rule\}`([^`]+)`", TEXT))
    assert cited
    assert cited <= all_rules().keys()


@pytest.mark.parametrize("rule", all_rules().values(), ids=all_rules())
def test_a_rule_has_its_level_and_evidence_in_plain_text(rule):
    assert set(re.findall(r"\b(MUST|SHOULD)\b", rule.text)) == {rule.level}
    assert re.match(r"(measured|read|decided)\b", rule.evidence)
    assert not re.search(r"\{\w+\}`|\]\(", rule.text), "a terminal cannot show roles or links"
    parts = {part for each in registry.formats().values() for part in each.parts}
    assert rule.part is None or rule.part in parts


def test_the_table_of_rules_is_current():
    assert RULE_TABLE.read_text(encoding="utf-8") == rule_table_text(), "run `tox -e refresh`"
