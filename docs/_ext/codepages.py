"""Reference pages that come from the code.

`{commands} MODULE PROGRAM`
    Every command of the typer `app` in a module, with its arguments and options.
`{downloads} PATTERN`
    A link to each file of the repository that matches, folder by folder.
"""

import inspect
from collections.abc import Iterator
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import Any

import typer
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

ROOT = Path(__file__).parents[2]


class Commands(SphinxDirective):
    required_arguments = 2

    def run(self) -> list[nodes.Node]:
        module, program = self.arguments
        top = typer.main.get_command(import_module(module).app)
        return [self._section(name, command) for name, command in _leaves(program, top)]

    def _section(self, name: str, command: Any) -> nodes.section:
        section = nodes.section("", nodes.title(text=name), ids=[nodes.make_id(name)])
        about, _, example = inspect.cleandoc(command.help).partition("Example:")
        section += [nodes.paragraph(text=text) for text in about.strip().split("\n\n")]
        section += nodes.literal_block(text=inspect.cleandoc(example), language="sh")
        terms = nodes.definition_list(classes=["simple"])
        for parameter in command.params:
            if not getattr(parameter, "hidden", False):
                term = nodes.term("", "", nodes.literal(text=_spelling(parameter)))
                meaning = nodes.definition("", nodes.paragraph(text=_meaning(parameter)))
                terms += nodes.definition_list_item("", term, meaning)
        section += terms if terms.children else []
        return section


def _leaves(name: str, command: Any) -> Iterator[tuple[str, Any]]:
    if not hasattr(command, "commands"):
        yield name, command
    for word, inner in getattr(command, "commands", {}).items():
        yield from _leaves(f"{name} {word}", inner)


def _spelling(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        return str(parameter.metavar or parameter.name.upper())
    value = "" if parameter.is_flag else parameter.metavar or parameter.name.upper()
    return f"{', '.join(parameter.opts)} {value}".strip()


def _meaning(parameter: Any) -> str:
    has_default = type(parameter.default) in (int, float, str) and parameter.default != ""
    return (parameter.help or "") + (f" By default {parameter.default}." if has_default else "")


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
