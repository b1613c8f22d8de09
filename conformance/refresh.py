"""Rewrite everything that is derived from spec/, the reference and casegen/. See CONTRIBUTING.md.

Arguments go to `lock`: the names that may have changed or gone.
"""

import hashlib
import json
import sys
from pathlib import Path

import lock
import profspec
from casegen.builder import build
from profspec import registry
from profspec.generated import rule_table
from profspec.rules import all_rules
from profspec_conformance.schemas import schema_folder, write_schemas

RULE_TABLE = Path(rule_table.__file__)
FIXTURE_DIGESTS = Path(__file__).parents[1] / "reference" / "tests" / "fixture_digests.json"
_RULE_TABLE = '''"""Generated from spec/ by `tox -e refresh`. Do not edit."""

from typing import Literal

RuleId = Literal[
{ids}]

SHOULD_RULES: frozenset[RuleId] = frozenset([
{shoulds}])
'''


def rule_table_text() -> str:
    lines = {id: f'    "{id}",\n' for id in sorted(all_rules())}
    shoulds = [line for id, line in lines.items() if all_rules()[id].level == "SHOULD"]
    return _RULE_TABLE.format(ids="".join(lines.values()), shoulds="".join(shoulds))


def fixture_digest(format: str, variant: str | None) -> str:
    return hashlib.sha256(profspec.generate(format, 1, variant).data).hexdigest()[:16]


def _pin_new_fixtures() -> None:
    """A digest that is there never changes, since a seed must keep giving the same fixture."""
    digests = json.loads(FIXTURE_DIGESTS.read_bytes())
    for format in registry.formats().values():
        for variant in (format.variants or [None]) if format.writable else []:
            digests.setdefault(f"{format.name} {variant}", fixture_digest(format.name, variant))
    FIXTURE_DIGESTS.write_text(json.dumps(digests, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    RULE_TABLE.write_text(rule_table_text(), encoding="utf-8")
    write_schemas(schema_folder())
    _pin_new_fixtures()
    for area in registry.areas():
        build(area).save()
    lock.update(sys.argv[1:])
