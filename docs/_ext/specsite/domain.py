"""The Sphinx domain whose objects are the rules, for links, search and objects.inv."""

from collections.abc import Iterable, Iterator, Set
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.builders import Builder
from sphinx.domains import Domain, ObjType
from sphinx.environment import BuildEnvironment
from sphinx.roles import XRefRole
from sphinx.util.nodes import make_refnode

from .markup import paragraph

_IMPORTANT = 0
"""The search priority of an object that ranks above the pages that mention it."""


class SpecDomain(Domain):
    name = "spec"
    label = "Specification"
    object_types = {"rule": ObjType("rule", "rule")}  # noqa: RUF012
    roles = {"rule": XRefRole(innernodeclass=nodes.inline, warn_dangling=True)}  # noqa: RUF012
    initial_data = {"pages": {}}  # noqa: RUF012

    @property
    def pages(self) -> dict[str, str]:
        """The document that states each rule."""
        return self.data["pages"]  # type: ignore[no-any-return]

    def clear_doc(self, docname: str) -> None:
        self.data["pages"] = {rule: page for rule, page in self.pages.items() if page != docname}

    def merge_domaindata(self, docnames: Set[str], otherdata: dict[str, Any]) -> None:
        self.pages.update(each for each in otherdata["pages"].items() if each[1] in docnames)

    def get_objects(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        for rule_id, page in self.pages.items():
            yield rule_id, rule_id, "rule", page, rule_id, _IMPORTANT

    def resolve_xref(
        self,
        env: BuildEnvironment,
        fromdocname: str,
        builder: Builder,
        typ: str,
        target: str,
        node: addnodes.pending_xref,
        contnode: nodes.Element,
    ) -> nodes.reference | None:
        if target not in self.pages:
            return None
        return make_refnode(builder, fromdocname, self.pages[target], target, contnode)

    def resolve_any_xref(self, *_: Any, **__: Any) -> list[tuple[str, nodes.reference]]:
        """A Markdown link never means a rule: only the role does."""
        return []


def link_to_rule(rule_id: str) -> nodes.Node:
    text = nodes.inline(text=rule_id, classes=["spec-rule"])
    return addnodes.pending_xref(
        "", text, refdomain="spec", reftype="rule", reftarget=rule_id, refwarn=True
    )


def links_to_rules(rule_ids: Iterable[str]) -> nodes.paragraph:
    pieces = [piece for each in rule_ids for piece in (nodes.Text(", "), link_to_rule(each))]
    return paragraph(*pieces[1:], css="aside")
