"""The site, built once and read in Chromium."""

import json
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest

from profspec.rules import all_rules
from profspec_conformance.suite.cases import load_cases

pytestmark = pytest.mark.live

DOCS = Path(__file__).parents[2] / "docs"
FIRST_RESULTS = """(queries) => queries.map((query) => {
  history.replaceState(null, "", "?q=" + encodeURIComponent(query));
  const [page, , anchor] = Search._performSearch(...Search._parseQuery(query)).at(-1);
  return page + anchor;
})"""
TOO_WIDE = """(selector) => [...document.querySelectorAll(selector)]
  .filter((each) => each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.textContent.slice(0, 80))"""


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "sphinx", "-q", "-W", DOCS, folder], check=True)
    yield folder
    shutil.rmtree(folder)


def read(path):
    return path.read_text(encoding="utf-8")


def test_a_search_for_any_rule_id_finds_that_rule_first(site, chromium):
    tab = chromium.new_page()
    tab.goto(f"{(site / 'search.html').as_uri()}?q=HS-FLAGS")
    assert tab.get_attribute("ul.search li a", "href") == "spec/hotspot/records.html#HS-FLAGS"
    places = [f"spec/{rule.page}#{rule.id}" for rule in all_rules().values()]
    for spell in (str, str.lower, "[{}]".format):
        assert tab.evaluate(FIRST_RESULTS, list(map(spell, all_rules()))) == places


def test_every_rule_is_in_the_inventory_and_the_index(site):
    from sphinx.util.inventory import InventoryFile

    inventory = InventoryFile.loads((site / "objects.inv").read_bytes(), uri="").data["spec:rule"]
    places = {rule.id: f"spec/{rule.page}.html#{rule.id}" for rule in all_rules().values()}
    assert {name: item.uri for name, item in inventory.items()} == places
    assert set(places.values()) <= set(re.findall('href="([^"]+)"', read(site / "genindex.html")))


def test_every_case_is_linked_from_its_rules_and_left_out_of_the_search(site):
    linked = {
        (page.parent / address).resolve()
        for page in (site / "spec").rglob("*.html")
        for address in re.findall(r'href="([./]*cases/[^"]+)"', read(page))
    }
    names = [case.name for case in load_cases()] + [f"points/{rule}" for rule in all_rules()]
    assert linked == {site.resolve() / "cases" / f"{name}.html" for name in names}
    assert all(page.is_file() for page in linked)
    index = json.loads(read(site / "searchindex.js").removeprefix("Search.setIndex(")[:-1])
    assert not [name for name in index["docnames"] if name.startswith("cases/")]


def test_a_case_page_shows_the_change_the_bytes_and_the_answer(site, tab):
    tab.goto((site / "spec/open64/file.html").as_uri())
    tab.click("#O64-VERSION summary:has-text('Cases')")
    tab.click("#O64-VERSION a:text-is('open64/decode/invalid/version-3')")
    tab.wait_for_url("**/version-3.html")
    assert re.search(r"At 0x10,\s+write\s+03", tab.text_content("main"))
    assert tab.text_content("mark").startswith("03 00 00 00")
    assert "Rejected under O64-VERSION" in tab.text_content("main")
    tab.click("p:has-text('Made from') a")
    tab.wait_for_url("**/valid/*.html")
    assert '"format": "open64"' in tab.text_content("main")
    assert tab.evaluate(TOO_WIDE, "html") == []


def test_a_long_case_is_cut_and_says_so(site):
    longest = max(load_cases(), key=lambda case: len(case.data() or b""))
    assert "Cut to " in read(site / "cases" / f"{longest.name}.html")
    pages = [site / "cases" / f"{case.name}.html" for case in load_cases()]
    assert max(page.stat().st_size for page in pages) < 200_000


def test_inline_code_keeps_its_spaces(site, tab):
    for page in (site / "spec").rglob("*.html"):
        assert "\xa0" not in unescape("".join(re.findall("<code.*?</code>", read(page)))), page
    tab.goto((site / "spec/hotspot/replay.html").as_uri())
    code = tab.locator("article p code.literal").first
    code.evaluate("(code) => code.textContent = 'two  spaces'")
    assert code.inner_text() == "two  spaces"


def test_no_diagram_label_or_table_of_offsets_or_rules_is_cut(site, tab):
    pages = [page for page in (site / "spec").rglob("*.html") if 'class="bytes"' in read(page)]
    assert pages
    for page in [*pages, site / "reference/rules.html"]:
        tab.goto(page.as_uri())
        tab.evaluate("document.querySelectorAll('.layout details').forEach((d) => d.open = true)")
        parts = ".bytes, .bytes .field, .table-wrapper.offsets, .table-wrapper.rule-index"
        assert tab.evaluate(TOO_WIDE, parts) == [], page


def test_a_hotspot_record_is_drawn_with_its_header(site):
    records = re.sub("<[^>]+>", "", read(site / "spec/hotspot/records.html"))
    # An 8-byte header, then three cells: taken, displacement and not_taken.
    assert re.search(r"branch_data \(upstream.*\n.*: 32 bytes with the header", records)


def test_evidence_links_inline_and_by_label(monkeypatch):
    monkeypatch.syspath_prepend(DOCS / "_ext")
    from specsite.links import doc_ref, linked_prose

    undefined = []
    text = "[a.c](https://x.org/a_(1).c), [b_c.h], [lost.c], `[code]`, cell[0] and __x__."
    page = "# Page\n\n[b_c.h]: https://x.org/b_c.h#L1\n"
    found = [*linked_prose(text, page, undefined.append), doc_ref("https://x.org/d.h GHC 9, d.h")]
    assert [(each.astext(), each["refuri"]) for each in found if each.tagname == "reference"] == [
        ("a.c", "https://x.org/a_(1).c"),
        ("b_c.h", "https://x.org/b_c.h#L1"),
        ("GHC 9, d.h", "https://x.org/d.h"),
    ]
    assert undefined == ["[lost.c]"]
    assert found[-2].astext() == ", cell[0] and __x__."
