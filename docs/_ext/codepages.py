"""Reference pages that come from the code.

`{commands} MODULE`
    Every command of the `app` in a module, with its arguments and options.
`{downloads} PATTERN`
    A link to each file of the repository that matches, folder by folder.
"""

from importlib import import_module
from itertools import groupby
from pathlib import Path

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from profspec.cli.parameters import Command, parameters_of
from profspec.cli.program import Group, help_of

ROOT = Path(__file__).parents[2]


class Commands(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        found = import_module(self.arguments[0]).app.walk()
        return [self._section(name, each) for name, each in found if not isinstance(each, Group)]

    def _section(self, name: str, command: Command) -> nodes.section:
        section = nodes.section("", nodes.title(text=name), ids=[nodes.make_id(name)])
        about, _, example = help_of(command).partition("Example:")
        section += [nodes.paragraph(text=text) for text in about.strip().split("\n\n")]
        section += nodes.literal_block(text=example.strip(), language="sh")
        terms = nodes.definition_list(classes=["simple"])
        for parameter in parameters_of(command):
            if parameter.help:
                spelling = f"{', '.join(parameter.flags)} {parameter.metavar}".strip()
                term = nodes.term("", "", nodes.literal(text=spelling))
                meaning = nodes.definition("", nodes.paragraph(text=parameter.help))
                terms += nodes.definition_list_item("", term, meaning)
        section += terms if terms.children else []
        return section


class Downloads(SphinxDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        paths = sorted(ROOT.glob(self.arguments[0]))
        if not paths:
            raise self.error(f"no file matches {self.arguments[0]}")
        folders = nodes.definition_list(classes=["simple"])
        for folder, files in groupby(paths, key=lambda path: path.parent):
            links = nodes.paragraph()
            for path in files:
                # To Sphinx, a path that starts with a slash counts from docs/.
                link = addnodes.download_reference(reftarget=f"/../{path.relative_to(ROOT)}")
                link += nodes.literal(text=path.name)
                links += [link, nodes.Text(" ")]
            term = nodes.term(text=f"{folder.relative_to(ROOT)}/")
            folders += nodes.definition_list_item("", term, nodes.definition("", links))
        return [folders]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("commands", Commands)
    app.add_directive("downloads", Downloads)
    return {"parallel_read_safe": True}
