"""The page that `explain --html` writes."""

import json
import re

import pytest

import profspec
from profspec import registry
from profspec.documents import to_text
from profspec.schema.spans import Span
from profspec.views.explain import explain
from profspec.views.explain_page import page
from profspec.views.outline import outline

HOSTILE = "<img src=x onerror=\"document.title='ran'\"></div></script>$title"
PHASE, VERSION = 0x2C, 0x10


def rendered(phase=3):
    branches = [{"taken": taken, "not_taken": 1} for taken in range(5000, 5300)]
    units = [{"name": name, "tables": {"branch": branches}} for name in (HOSTILE, "sieve")]
    document = {"format": "open64", "units": units}
    data = bytearray(profspec.encode(profspec.read_document(json.dumps(document).encode())))
    data[PHASE] = phase
    return page(
        HOSTILE, bytes(data), explain(registry.find_format("open64"), bytes(data), None, {})
    )


def test_the_page_is_self_contained_and_text_stays_text():
    html = rendered(phase=9)
    assert "<img" not in html
    assert "&lt;img src=x" in html
    assert html.count("</script>") == 1
    assert not re.search(r'<\w+ (src=|href="[^#])|<link|url\(|@import', html)


def test_a_fault_is_marked_in_both_panes():
    html = rendered(phase=9)
    assert re.search(r'class="field fault[^>]*>09 00 00 00<', html)
    assert re.search(r'class="finding">offset 0x2c: .*O64-PHASE', html)


def test_the_outline_gathers_an_items_spans_wherever_they_lie():
    spans = [
        Span(0, 1, "pus[10].loops[0].zero"),
        Span(1, 1, "alignment"),
        Span(2, 1, "pus[9].size"),
        Span(3, 1, "pus[10].loops[1].zero"),
        Span(4, 1, "pus[10].name", label="main"),
    ]
    assert [(i.path, i.first, i.label, i.lists) for i in outline(spans).values()] == [
        ("pus[9]", 2, "", {}),
        ("pus[10]", 0, "main", {"loops": 0}),
    ]


@pytest.mark.parametrize(
    ("format", "variant", "key", "path", "label"),
    [
        ("open64", "key", "units", "pus", "{name}"),
        ("hotspot-mdo", "jdk17", "records", "records", "at bci {bci}"),
        ("ghc-memory", "x86_64", "cost_centres", "cost_centres", "{module}.{label}"),
    ],
)
def test_the_outline_names_items_as_the_document_does(format, variant, key, path, label):
    fixture = profspec.generate(format, variant=variant, seed=1)
    items = outline(explain(registry.find_format(format), fixture.data, variant, {}).spans)
    expected = [label.format(**each) for each in json.loads(to_text(fixture.expected))[key]]
    assert expected
    for index, name in enumerate(expected):
        assert items[f"{path}[{index}]"].label.endswith(name)


@pytest.fixture
def shown(tab, tmp_path):
    source = tmp_path / "page.html"
    source.write_text(rendered(phase=9), encoding="utf-8")
    tab.goto(source.as_uri())
    return tab


def pinned(tab):
    """The pinned field's line, once it and its bytes are in view."""
    from playwright.sync_api import expect

    expect(tab.locator("#fields .pinned")).to_be_in_viewport()
    expect(tab.locator("#bytes .pinned").first).to_be_in_viewport()
    return tab.text_content("#pinned")


@pytest.mark.live
def test_the_page_opens_at_the_first_finding_and_fits_the_window(shown):
    assert pinned(shown).startswith("0000002cheader.phase")
    assert shown.title() == HOSTILE
    assert shown.locator("img").count() == 0
    assert shown.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.live
def test_a_click_pins_a_field_and_pointing_only_lights_another(shown):
    shown.click('#bytes [data-f="2"]')
    shown.hover('#bytes [data-f="3"]')
    assert pinned(shown) == "00000010header.version = 2"
    assert shown.get_attribute("#fields .lit", "id") == "f3"
    shown.reload()
    assert pinned(shown) == "00000010header.version = 2"
    shown.click("#findings a")
    assert "header.phase" in pinned(shown)


@pytest.mark.live
def test_search_finds_words_names_and_offsets(shown):
    shown.keyboard.press("/")
    shown.keyboard.type("SIEVE branches[299] .value")
    assert "pus[1].branches[299].taken.value = 5299.0" in pinned(shown)
    shown.keyboard.press("Enter")
    assert "not_taken.value" in pinned(shown)
    assert shown.text_content("output") == "2 of 2"
    shown.keyboard.press("Shift+Enter")
    assert shown.text_content("output") == "1 of 2"
    shown.fill("input", hex(VERSION + 1))
    assert "header.version" in pinned(shown)
    shown.fill("input", "0xffffffff0")
    assert shown.text_content("output") == "No match"


@pytest.mark.live
def test_the_keyboard_reaches_the_outline_the_fields_and_the_findings(shown):
    def press(*keys):
        for key in keys:
            shown.keyboard.press(key)
        return pinned(shown)

    assert press("o", "End", "Enter").endswith("pus[1].branches[0].taken.type = exact (1) sieve")
    assert "pus[1].branches[0].taken.value" in press("ArrowDown")
    assert "header.phase" in press("n")
    assert "header.ident" in press("Home")
    assert "pus[1].name = sieve" in press("End")
    shown.keyboard.press("Escape")
    assert shown.locator(".pinned").count() == 0
