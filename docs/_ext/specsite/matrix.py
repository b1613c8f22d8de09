"""The real implementations: their totals, their findings, and the matrix against the rules."""

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from profspec.rules import Rule

from .areas import rules_by_area
from .domain import link_to_rule, links_to_rules
from .markup import Cell, counted, folded, paragraph, prose, section, table
from .summaries import Implementation, implementations


class ImplementationsDirective(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()
        head = ("Implementation", "Cases passed", "Cases failed", "Rules passed")
        findings = [section(each.title, *_findings(each)) for each in implementations()]
        areas = [section(title, *_matrix(rules)) for title, rules in rules_by_area().items()]
        return [
            table(head, map(_totals, implementations()), "totals"),
            section("Findings", *findings),
            section("Rule by rule", *self.parse_content_to_nodes(), *areas),
        ]


def _totals(each: Implementation) -> list[Cell]:
    link = nodes.reference("", each.title, refid=nodes.make_id(each.title))
    rules = f"{sum(map(each.passes, each.rules))} of {len(each.rules)}"
    return [[link, nodes.Text(f" {each.version}")], str(each.passed), str(each.failed), rules]


def _anchor(each: Implementation, index: int) -> str:
    return f"{each.name}-finding-{index + 1}"


def _findings(each: Implementation) -> list[nodes.Node]:
    verdict = "" if each.findings else " It fails no case."
    about = paragraph(*prose(f"{each.about} Run at the {each.level} level.{verdict}"))
    items = nodes.enumerated_list(enumtype="arabic", classes=["findings"])
    for index, finding in enumerate(each.findings):
        extent = f"{finding.cases} cases, such as" if finding.cases > 1 else "1 case:"
        items += nodes.list_item(
            "",
            paragraph(*prose(finding.reason)),
            paragraph(*prose(f"{extent} `{finding.smallest}`"), css="aside"),
            ids=[_anchor(each, index)],
        )
    return [about, items] if each.findings else [about]


def _matrix(rules: list[Rule]) -> list[nodes.Node]:
    """Only rows and columns with a result, so that the table fits a narrow screen."""
    columns = [each for each in implementations() if any(rule.id in each.rules for rule in rules)]
    asked = [rule.id for rule in rules if any(rule.id in each.rules for each in columns)]
    result: list[nodes.Node] = []
    if asked:
        rows = ([link_to_rule(rule), *(_cell(each, rule) for each in columns)] for rule in asked)
        result.append(table(("Rule", *(each.title for each in columns)), rows, "matrix"))
    if others := [rule.id for rule in rules if rule.id not in asked]:
        summary = f"{counted(len(others), 'rule')} with no result from any of them"
        result += folded(summary, links_to_rules(others))
    return result


def _cell(each: Implementation, rule_id: str) -> Cell:
    tally = each.rules.get(rule_id)
    if tally is None:
        return ""
    if not tally.failed:
        return nodes.inline(text=f"✓ {tally.passed}", classes=["passes"])
    notes = nodes.superscript()
    for index in tally.findings:
        notes += [nodes.Text(" "), nodes.reference("", str(index + 1), refid=_anchor(each, index))]
    text = f"✗ {tally.passed}/{tally.passed + tally.failed}"
    return [nodes.inline(text=text, classes=["fails"]), notes]
