"""A listed point, from a row of a table."""

from typing import cast

from casegen.cover import Point
from profspec.rules import RuleId, all_rules


def listed(rule: str, name: str) -> Point:
    """Raises KeyError if there is no such rule."""
    return Point(cast(RuleId, all_rules()[rule].id), name)
