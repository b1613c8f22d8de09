"""The rules, by the chapter that states them."""

from collections import defaultdict

from profspec.rules import Rule, all_rules

from .summaries import ROOT


def rules_by_area() -> dict[str, list[Rule]]:
    """Each chapter's title and rules, and last those that belong to no chapter."""
    areas = defaultdict(list)
    for rule in sorted(all_rules().values(), key=lambda rule: "/" not in rule.page):
        areas[rule.page.rpartition("/")[0]].append(rule)
    return {_title(area): rules for area, rules in areas.items()}


def _title(area: str) -> str:
    if not area:
        return "All formats"
    lines = (ROOT / "spec" / area / "index.md").read_text(encoding="utf-8").splitlines()
    return next(line for line in lines if line.startswith("# ")).removeprefix("# ")
