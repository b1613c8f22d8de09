"""Generate the reference's table of rule ids and levels from spec/.

Run in conformance/: `python -m rule_table`.
"""

from pathlib import Path

from profspec.generated import rule_table
from profspec.rules import all_rules

TABLE = Path(rule_table.__file__)
_TEMPLATE = '''"""Generated from spec/ by conformance/rule_table.py. Do not edit."""

from typing import Literal

RuleId = Literal[
{ids}]

SHOULD_RULES: frozenset[RuleId] = frozenset([
{shoulds}])
'''


def table_text() -> str:
    lines = {id: f'    "{id}",\n' for id in sorted(all_rules())}
    shoulds = [line for id, line in lines.items() if all_rules()[id].level == "SHOULD"]
    return _TEMPLATE.format(ids="".join(lines.values()), shoulds="".join(shoulds))


if __name__ == "__main__":
    TABLE.write_text(table_text(), encoding="utf-8")
