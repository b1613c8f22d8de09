"""Rules: their blocks and their index."""

import re
from collections import Counter
from html import escape
from itertools import groupby
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from profspec.rules import Rule, all_rules
from profspec_conformance.suite.manifest import StoredCase

from .backing import Backing, backing_of, cases_by_rule
from .case_pages import POINTS, address_of, prose_html
from .domain import link_to_rule
from .links import linked_prose
from .markup import Cell, counted, folded, html, paragraph, prose, table
from .mount import FOLDER

_EVIDENCE_KIND = re.compile(r"(?:^|(?<=\. ))(measured|read|decided)\b")


def evidence_kinds(rule: Rule) -> str:
    return ", ".join(dict.fromkeys(_EVIDENCE_KIND.findall(rule.evidence)))


class RuleDirective(SphinxDirective):
    # No option_spec: `profspec.rules` reads the options, so the site shows what the tools quote.
    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        rule = all_rules().get(self.arguments[0])
        if rule is None:
            raise self.error(f"{self.arguments[0]} is not in the form that profspec.rules parses")
        # The cases and the other pages can change while this page does not.
        self.env.note_reread()
        block = nodes.container(ids=[rule.id], classes=["rule", f"rule-{rule.level.lower()}"])
        self.env.domaindata["spec"]["pages"][rule.id] = self.env.docname
        block += _heading(rule)
        block += self.parse_text_to_nodes(rule.markdown)
        block += self._evidence(rule)
        block += _backing(backing_of(rule.id))
        block += _case_list(cases_by_rule().get(rule.id, []), self.env.docname)
        points = nodes.reference("", "Cover points", internal=True)
        points["refuri"] = address_of(f"{POINTS}/{rule.id}", self.env.docname)
        block += paragraph(points, css="rule-evidence")
        return [addnodes.index(entries=[("single", rule.id, rule.id, "", None)]), block]

    def _evidence(self, rule: Rule) -> nodes.paragraph:
        def warn(label: str) -> None:
            message = f"the evidence of {rule.id} cites {label}, but the page has no `{label}: URL`"
            logging.getLogger(__name__).warning(message, location=self.get_location())

        page = Path(self.env.doc2path(self.env.docname)).read_text(encoding="utf-8")
        evidence = paragraph(css="rule-evidence")
        _, *pieces = _EVIDENCE_KIND.split(rule.evidence)
        for kind, text in zip(pieces[::2], pieces[1::2], strict=True):
            evidence += [nodes.strong(text=kind.capitalize()), *linked_prose(text, page, warn)]
        return evidence


def _heading(rule: Rule) -> nodes.paragraph:
    anchor = nodes.reference("", rule.id, refid=rule.id, classes=["rule-id"])
    heading = paragraph(anchor, css="rule-heading")
    for tag in (rule.level, *([f"part {rule.part}"] if rule.part else [])):
        heading += [nodes.Text(" "), nodes.inline(text=tag, classes=["rule-tag"])]
    return heading


def _backing(backing: Backing) -> list[nodes.Node]:
    sources = [counted(backing.captured, "captured case")] if backing.captured else []
    if backing.tests_on_captures:
        sources.append(f"{counted(len(backing.tests_on_captures), 'test')} on the captures")
    sources += [f"a live run of {title}" for title in backing.adapters]
    if backing.tests:
        sources.append(counted(len(backing.tests), "live test"))
    summary = f"Outside evidence: {', '.join(sources) or 'no captured case or live comparison'}"
    if not (tests := backing.tests_on_captures + backing.tests):
        return [paragraph(nodes.Text(summary), css="rule-evidence")]
    items = nodes.bullet_list()
    for each in tests:
        items += nodes.list_item("", paragraph(*prose(f"`{each.file}::{each.test}`")))
    return folded(summary, items)


def _case_list(cases: list[StoredCase], page: str) -> list[nodes.Node]:
    if not cases:
        return [paragraph(nodes.Text("No cases."), css="rule-evidence")]
    origins = Counter(case.origin for case in cases).most_common()
    counts = ", ".join(f"{count} {origin}" for origin, count in origins)
    # As HTML, because Sphinx would visit the nodes of thousands of items many times over.
    items = "".join(
        f'<li><a href="{escape(address_of(case.name, page))}">{escape(case.name)}</a>'
        f" ({case.origin}): {prose_html(case.about)}</li>"
        for case in cases
    )
    listed = nodes.container("", html(f"<ul>{items}</ul>"), classes=["cases", "no-search"])
    return folded(f"Cases: {counts}", listed)


class RuleIndexDirective(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        self.env.note_reread()
        result: list[nodes.Node] = []
        for page, rules in groupby(all_rules().values(), key=lambda rule: rule.page):
            title = addnodes.pending_xref(
                "", nodes.Text(page), refdomain="std", reftype="doc", reftarget=f"/{FOLDER}/{page}",
                refexplicit=False, refwarn=True,
            )  # fmt: skip
            area = page.rpartition("/")[0]
            result.append(nodes.rubric("", f"{area}: " if area else "", title))
            head = ("Rule", "Level", "Duty", "Evidence", "Cases")
            result.append(table(head, map(_index_row, rules), "rule-index"))
        return result


def _index_row(rule: Rule) -> list[Cell]:
    cases = cases_by_rule().get(rule.id, [])
    return [link_to_rule(rule.id), rule.level, rule.text, evidence_kinds(rule), str(len(cases))]
