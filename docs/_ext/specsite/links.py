"""Links to upstream's source, in a rule's evidence and in a schema's `doc-ref`."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from docutils import nodes
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

# Evidence is full of names such as `__profile_*`, so only code and links are markup in it.
_LINKS_AND_CODE = MarkdownIt("zero").enable(["backticks", "link"])
_LABEL = re.compile(r"(?<!\w)\[[^\[\]]+\]")


def linked_prose(text: str, page: str, on_undefined: Callable[[str], None]) -> list[nodes.Node]:
    """Text with code and Markdown links. `page` is the Markdown that defines each `[label]`."""

    def convert(piece: SyntaxTreeNode) -> nodes.Node:
        if piece.type == "link":
            return nodes.reference(
                "", "", *map(convert, piece.children), refuri=piece.attrs["href"]
            )
        if piece.type == "code_inline":
            return nodes.literal(text=piece.content)
        for label in _LABEL.findall(piece.content):
            on_undefined(label)
        return nodes.Text(piece.content)

    (line,) = SyntaxTreeNode(_LINKS_AND_CODE.parseInline(text, _definitions(page))).children
    return [convert(piece) for piece in line.children]


@cache
def _definitions(page: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    MarkdownIt().disable("inline").parse(page, found)
    return found


def doc_ref(text: str) -> nodes.Node:
    """Kaitai's forms: `URL text`, a URL alone, or text alone."""
    url, _, title = " ".join(text.split()).partition(" ")
    if not url.startswith(("https://", "http://")):
        return nodes.Text(text)
    return nodes.reference("", title or url, refuri=url)
