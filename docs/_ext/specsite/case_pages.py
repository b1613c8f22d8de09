"""A page for each conformance case, and for each rule's cover points, under cases/.

There are thousands, so they bypass Sphinx, which also keeps them out of the search index.
"""

import shutil
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from html import escape
from multiprocessing import get_context
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup
from sphinx.application import Sphinx

from casegen.cover import Point, coverage
from profspec import registry
from profspec.rules import all_rules
from profspec.values.scalars import Json
from profspec_conformance.suite.cases import Case, load_cases
from profspec_conformance.suite.tool_keys import adapters_answer, adapters_input

from . import listings

FOLDER = "cases"
POINTS = "points"


def address_of(case_name: str, from_page: str) -> str:
    return f"{'../' * from_page.count('/')}{FOLDER}/{case_name}.html"


def prose_html(text: str) -> Markup:
    """Text in which only backticks are markup."""
    pieces = enumerate(escape(text).split("`"))
    return Markup("".join(f"<code>{each}</code>" if i % 2 else each for i, each in pieces))


def write_case_pages(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    folder = Path(app.outdir, FOLDER)
    shutil.rmtree(folder, ignore_errors=True)
    points: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
    with ProcessPoolExecutor(mp_context=get_context("fork")) as pool:
        for reached in pool.map(partial(_write_area, folder), registry.areas()):
            for point, cases in reached.items():
                points[point.rule].append((point.name, cases))
    template = _template("points_page.html")
    for rule in all_rules().values():
        page = template.render(root="../../", rule=rule, points=points[rule.id])
        _write(folder / POINTS / f"{rule.id}.html", page)


def _write_area(folder: Path, area: str) -> dict[Point, list[str]]:
    """Write the pages of an area's cases, and return the cases that reach each of its points."""
    template = _template("case_page.html")
    for case in load_cases():
        if case.area == area:
            _write(folder / f"{case.name}.html", template.render(_contents(case)))
    return coverage(area).cases


def _template(name: str) -> Template:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    environment.filters["prose"] = prose_html
    return environment.get_template(name, globals={"rules": all_rules()})


def _write(page: Path, text: str) -> None:
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(text, encoding="utf-8")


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
