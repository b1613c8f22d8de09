"""A page for each conformance case, under cases/.

There are thousands, so they bypass Sphinx, which also keeps them out of the search index.
"""

import shutil
from html import escape
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from sphinx.application import Sphinx

from profspec.rules import all_rules
from profspec.values.scalars import Json
from profspec_conformance.suite.cases import Case, load_cases
from profspec_conformance.suite.tool_keys import adapters_answer, adapters_input

from . import listings

FOLDER = "cases"


def address_of(case_name: str, from_page: str) -> str:
    return f"{'../' * from_page.count('/')}{FOLDER}/{case_name}.html"


def prose_html(text: str) -> Markup:
    """Text in which only backticks are markup."""
    pieces = enumerate(escape(text).split("`"))
    return Markup("".join(f"<code>{each}</code>" if i % 2 else each for i, each in pieces))


def write_case_pages(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.filters["prose"] = prose_html
    template = environment.get_template("case_page.html", globals={"rules": all_rules()})
    shutil.rmtree(app.outdir / FOLDER, ignore_errors=True)
    for case in load_cases():
        page = app.outdir / FOLDER / f"{case.name}.html"
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(template.render(_contents(case)), encoding="utf-8")


def _given(case: Case) -> dict[str, Json]:
    """The request's input, apart from its bytes."""
    return adapters_input(case.stored, case.resolve(case.stored.input))


def _contents(case: Case) -> dict[str, object]:
    stored, data = case.stored, case.data()
    parent = case.parent.data() if case.parent else None
    given, parents_given = _given(case), case.parent and _given(case.parent)
    expected = None if stored.expected is None else adapters_answer(stored, case.expected())
    upstream = case.resolve(stored.upstream)
    return {
        "root": "../" * (case.name.count("/") + 1),
        "case": stored,
        "size": len(data or b""),
        "data": None if data is None else listings.of_bytes(data, parent),
        "given": listings.of_json(given, parents_given) if given else None,
        "expected": None if expected is None else listings.of_json(expected),
        "upstream": None if upstream is None else listings.of_json(upstream),
    }
