"""The page that `explain --html` writes."""

import json
import re
import subprocess
from urllib.parse import unquote

import pytest

import profspec
from profspec import registry
from profspec.views.explain import explain
from profspec.views.explain_page import page

HOSTILE = "<img src=x onerror=\"document.title='ran'\"></div>$title"
# Point at a byte, then at a field, and report what is lit each time.
PROBE = """<script>
const point = (selector) => {
  document.querySelector(selector).dispatchEvent(new PointerEvent("pointerover", {bubbles: true}));
  return [...document.querySelectorAll(".lit")].map((element) => element.textContent);
};
const seen = [point('#bytes [data-f="2"]'), point("#f9"), document.images.length, document.title];
document.body.textContent = "RESULT" + encodeURIComponent(JSON.stringify(seen));
</script>"""


def rendered(phase=3):
    document = {"format": "open64", "units": [{"name": HOSTILE}]}
    data = bytearray(profspec.encode(profspec.read_document(json.dumps(document).encode())))
    data[44] = phase
    return page(
        HOSTILE, bytes(data), explain(registry.find_format("open64"), bytes(data), None, {})
    )


def test_the_page_is_self_contained_and_text_stays_text():
    html = rendered()
    assert "<img" not in html
    assert html.count("&lt;img src=x") == 3
    assert not re.search(r"<[^>]* (src|href)=|url\(|@import", html)


def test_a_fault_is_marked_in_both_panes():
    html = rendered(phase=9)
    assert re.search(r'class="field fault[^>]*>09 00 00 00<', html)
    assert re.search(r'class="finding">offset 0x2c: .*O64-PHASE', html)


@pytest.mark.live
def test_pointing_lights_the_other_pane(tmp_path):
    source = tmp_path / "page.html"
    source.write_text(rendered() + PROBE)
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
    command = ["chromium", *flags, f"--user-data-dir={tmp_path}", "--dump-dom", source.as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    assert json.loads(unquote(re.search(r"RESULT([^<\s]+)", dom)[1])) == [
        ["02 00 00 00", "00000010header.version = 2"],
        ["03 00 00 00", "0000002cheader.phase = before_cg (3)"],
        0,
        HOSTILE,
    ]
