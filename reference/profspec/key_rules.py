"""The rule that each key of a document or message belongs to.

A wrong value is blamed on the rule of its place (see values/places.py), and a cover point is listed
under it. Each area gives the table, as `Area.key_rules`.
"""

import re
from functools import cache
from typing import Any

from profspec import registry
from profspec.formats import Format
from profspec.rules import RuleId
from profspec.values.places import wildcard


def rule_at(format: Format[Any], op: str, place: str) -> RuleId:
    """The rule of the first pattern that matches `FORMAT OPERATION PLACE`."""
    for pattern, rule in _patterns(registry.area_of(format).name):
        if pattern.fullmatch(f"{format.name} {op} {place}"):
            return rule
    raise LookupError(f"no rule has the key {place} of {format.name} {op}")


@cache
def _patterns(area: str) -> list[tuple[re.Pattern[str], RuleId]]:
    table = registry.areas()[area].key_rules()
    return [(wildcard(key), rule) for key, rule in table.items()]
