"""The real implementations' results, as conformance/adapters/refresh.py left them."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

ROOT = Path(__file__).parents[3]
_ADAPTERS = ROOT / "conformance" / "adapters"


class Finding(msgspec.Struct, frozen=True):
    """The failures that share a reason."""

    reason: str
    cases: int
    smallest: str


class Tally(msgspec.Struct, frozen=True):
    """How the cases of one rule fared. `findings` are indices."""

    passed: int
    failed: int
    findings: list[int]


class Implementation(msgspec.Struct, frozen=True):
    """An entry of implementations.toml, with its summary.json."""

    name: str
    title: str
    about: str
    version: str
    level: str
    passed: int
    failed: int
    findings: list[Finding]
    rules: dict[str, Tally]
    is_upstream: bool = False

    def passes(self, rule_id: str) -> bool:
        """It was asked about the rule, and failed none of its cases."""
        return rule_id in self.rules and not self.rules[rule_id].failed


@cache
def implementations() -> list[Implementation]:
    entries = tomllib.loads((_ADAPTERS / "implementations.toml").read_text(encoding="utf-8"))
    found = []
    for name, entry in entries.items():
        summary = msgspec.json.decode((_ADAPTERS / name / "summary.json").read_bytes())
        found.append(msgspec.convert({"name": name, **entry, **summary}, Implementation))
    return found
