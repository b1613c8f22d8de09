"""The tables of outside evidence."""

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from profspec.rules import Rule, all_rules

from .areas import rules_by_area
from .backing import backing_of
from .domain import link_to_rule
from .markup import Cell, counted, section, table
from .rules import evidence_kinds


class EvidenceDirective(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        self.env.note_reread()
        areas = rules_by_area()
        totals = [
            _totals(nodes.reference("", title, refid=nodes.make_id(title)), rules)
            for title, rules in areas.items()
        ]
        totals.append(_totals(nodes.strong(text="Total"), list(all_rules().values())))
        head = ("Rule", "Captured cases", "Live comparison")
        return [
            table(("Area", "Rules", "Captured", "Live", "Neither"), totals, "totals"),
            *(
                section(title, table(head, map(_row, rules), "backing"))
                for title, rules in areas.items()
            ),
        ]


def _totals(title: Cell, rules: list[Rule]) -> list[Cell]:
    backings = [backing_of(rule.id) for rule in rules]
    captured = sum(each.is_captured for each in backings)
    live = sum(each.is_live for each in backings)
    neither = sum(not (each.is_captured or each.is_live) for each in backings)
    return [title, *map(str, (len(rules), captured, live, neither))]


def _row(rule: Rule) -> list[Cell]:
    backing = backing_of(rule.id)
    if not (backing.is_captured or backing.is_live):
        neither = nodes.inline(text=f"neither ({evidence_kinds(rule)})", classes=["neither"])
        return [link_to_rule(rule.id), "", neither]
    tests = [counted(len(backing.tests), "test")] if backing.tests else []
    captured = str(backing.captured or "")
    if backing.tests_on_captures:
        captured = ", ".join(
            filter(None, [captured, counted(len(backing.tests_on_captures), "test")])
        )
    return [link_to_rule(rule.id), captured, ", ".join(backing.adapters + tests)]
