"""How examples are shown. reference/tests/test_spec_examples.py runs them."""

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.docutils import SphinxDirective

from .domain import link_to_rule
from .markup import paragraph, prose


class ExampleDirective(SphinxDirective):
    required_arguments = 1
    optional_arguments = 2
    has_content = True
    option_spec = {  # noqa: RUF012
        "rejected": directives.unchanged_required,
        "capture": directives.unchanged_required,
    }

    def run(self) -> list[nodes.Node]:
        title = "Example: " + " ".join(f"`{word}`" for word in self.arguments)
        if "capture" in self.options:
            title += f", on the capture `{self.options['capture']}`"
        heading = paragraph(*prose(title), css="example-heading")
        block = nodes.container("", heading, classes=["example"])
        content = self.parse_content_to_nodes()
        listings = [node for node in content if isinstance(node, nodes.literal_block)]
        for listing in listings:
            if listing.get("language") == "hex":
                # `OFFSET: BYTES  # comment` happens to be YAML, whose colours suit it.
                listing["language"] = "yaml"
        for node in content:
            if node in listings:
                label = self._label(node is listings[-1])
                block += paragraph(nodes.Text(label), css="example-label")
            block += node
        if "rejected" in self.options:
            link = link_to_rule(self.options["rejected"])
            block += paragraph(nodes.Text("Rejected under "), link, nodes.Text("."))
        return [block]

    def _label(self, is_last: bool) -> str:
        if not is_last or "rejected" in self.options:
            return "Input"
        return "The written bytes mean" if self.arguments[0] == "encode" else "Answer"
