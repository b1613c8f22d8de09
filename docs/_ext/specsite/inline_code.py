"""Inline code that can be copied."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator


class ExactCodeTranslator(HTML5Translator):
    """Sphinx writes a run of spaces in code as U+00A0. Here they stay, and the CSS shows them."""

    def visit_Text(self, node: nodes.Text) -> None:  # noqa: N802
        start = len(self.body)
        super().visit_Text(node)
        if self.protect_literal_text:
            self.body[start:] = [each.replace("&#160;", " ") for each in self.body[start:]]


def keep_spaces(app: Sphinx) -> None:
    app.set_translator("html", ExactCodeTranslator)
