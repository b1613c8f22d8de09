"""The HTML report in Chromium, wide and narrow."""

import json
import re
import shlex
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest

from tests.runner_kit import a_rule, adapter, case, cli, damaged, store

pytestmark = [pytest.mark.live, pytest.mark.usefixtures("own_folder")]
# The report is probed from outside, in a frame, so that its own security policy stays in force.
PROBE = """
<iframe src="r.html" width="WIDTH" height="800"></iframe>
<script>
onload = async () => {
  const view = frames[0], page = view.document, all = (s) => [...page.querySelectorAll(s)];
  const pause = () => new Promise((done) => setTimeout(done, 50));
  all("details").forEach((each) => (each.open = true));
  const seen = {}, button = all("button")[0];
  view.navigator.clipboard.writeText = async (text) => (seen.copied = text);
  button.click();
  await pause();
  seen.label = button.checkVisibility() && button.textContent;
  view.navigator.clipboard.writeText = undefined;
  button.click();
  await pause();
  seen.selected = view.getSelection().toString();
  seen.overflow = page.documentElement.scrollWidth - page.documentElement.clientWidth;
  seen.broken = all("a").map((a) => a.hash.slice(1)).filter((id) => !page.getElementById(id));
  seen.groups = all("h3").map((h) => [h.id, parseInt(h.querySelector("small").textContent)]);
  seen.rows = all("tr:has(.failed.number)").map((row) => [
    row.querySelector("th a").hash.slice(1), +row.querySelector("td.failed").textContent]);
  seen.tops = [".cards", "#claims", "#failures"].map((s) => all(s)[0].offsetTop);
  seen.scripts = all("script").length;
  seen.text = page.body.innerText;
  document.body.textContent = "RESULT" + encodeURIComponent(JSON.stringify(seen));
};
</script>
"""


def probe(width):
    Path("probe.html").write_text(PROBE.replace("WIDTH", str(width)))
    flags = ["--no-sandbox", "--headless", "--disable-gpu", "--disable-background-networking"]
    flags += ["--allow-file-access-from-files", "--virtual-time-budget=5000", "--dump-dom"]
    command = ["chromium", *flags, "--user-data-dir=profile", Path("probe.html").resolve().as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
    return json.loads(unquote(re.search(r"RESULT([^<\s]+)", dom)[1]))


@pytest.mark.parametrize("width", [1280, 360])
def test_the_page_works_with_hostile_text(width):
    plain, loop = a_rule().id, a_rule(part="loop").id
    store(
        case("a", "trigger", rules=[plain]),
        case("b", "trigger" * 2, rules=[loop, plain]),
        case("c", "trigger", rules=[loop]),
        damaged("child", "a"),
    )
    command = [*adapter("hostile"), json.dumps([{"format": "open64", "operations": ["decode"]}])]
    cli("run", "--html", "r.html", "--isolate", *command)
    seen = probe(width)
    assert shlex.split(seen["copied"])[-len(command) :] == command
    assert (seen["label"], seen["selected"]) == ("Copied", seen["copied"])
    assert (seen["overflow"], seen["broken"], seen["scripts"]) == (0, [], 1)
    assert seen["rows"] == seen["groups"]
    assert sum(count for _, count in seen["rows"]) == 4
    assert seen["tops"] == sorted(seen["tops"])
    assert "<script>alert(1)</script>" in seen["text"]
