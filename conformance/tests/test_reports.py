"""The reports: what they say, that they stay short, and that an adapter's text stays text."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

from profspec.rules import all_rules
from profspec_conformance.suite.cases import load_cases, suite_version
from tests.runner_kit import (
    a_rule,
    adapter,
    case,
    claim,
    cli,
    command_line,
    damaged,
    list_as_known,
    store,
)

pytestmark = pytest.mark.usefixtures("own_folder")
FORMS = ["--json", "r.json", "--junit", "r.xml", "--markdown", "r.md", "--html", "r.html"]


def read(name):
    return Path(name).read_text("utf-8")


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(attrs)

    def handle_data(self, data):
        self.text += data + " "


@pytest.fixture
def mixed_run():
    cases = store(
        *(case(f"good-{n}") for n in range(4)),
        *(case(f"wrong-{n}", "trigger") for n in range(3)),
        *(case(f"other-{n}", variant="sl") for n in range(2)),
        case("known", "trigger"),
    )
    list_as_known({"open64/known": "not yet"})
    cli("run", *FORMS, "--known-failures", "known.json", *adapter("lie", claim(variants=["key"])))
    return suite_version(cases)


def test_every_form_states_the_suite_the_claims_and_the_counts_by_rule(mixed_run):
    rule, page = a_rule().id, " ".join(Page(read("r.html")).text.split())
    for text in (read("r.xml"), read("r.md"), page):
        assert f"profspec {mixed_run.version} ({mixed_run.digest[:19]})" in text
        assert "open64: decode; variants key" in text
        assert "4 passed, 3 failed, 2 unclaimed, 1 known to fail" in text
        assert "not yet" in text
    assert f"{rule} 4 3 0 1 2 0" in page
    assert f"| {rule} | MUST | 4 | 3 | 0 | 1 | 2 | 0 |" in read("r.md")
    assert f'name="rule.{rule}" value="4 passed, 3 failed, 2 unclaimed, 1 known' in read("r.xml")
    report = json.loads(read("r.json"))
    counts = {"passed": 4, "failed": 3, "known": 1, "unclaimed": 2, "not_run": 0}
    assert report["counts"] == report["rules"][rule]["counts"] == counts
    assert report["suite"] == {"version": mixed_run.version, "digest": mixed_run.digest}
    assert report["adapter"]["claims"] == [claim(variants=["key"])]


def test_junit_counts_nothing_unasked_as_passed(mixed_run):
    suite = ElementTree.parse("r.xml").find("testsuite[@name='open64']")
    assert [suite.get(key) for key in ("tests", "failures", "skipped")] == ["10", "3", "3"]
    passed = [test.get("name") for test in suite if len(test) == 0]
    assert passed == [f"open64/good-{n}" for n in range(4)]


def test_junit_fails_when_nothing_was_checked():
    store(case("one"))
    cli("run", "--junit", "r.xml", *adapter("honest", claim(variants=["sl"])))
    assert "nothing was checked" in ElementTree.parse("r.xml").find(".//failure").get("message")


@pytest.fixture
def hostile_run():
    store(case("a", "trigger"), case("b", "trigger", rules=[a_rule(part="loop").id]))
    return cli("run", *FORMS, "--isolate", *adapter("hostile"))


def test_an_adapters_text_stays_text(hostile_run):
    for text in (hostile_run.stdout, read("r.json"), read("r.xml"), read("r.md"), read("r.html")):
        assert "[2J" in text
        assert text.replace("\n", "").isprintable()
        assert "PASSED" not in text.splitlines()
    assert "<script>alert(1)</script>" in ElementTree.parse("r.xml").find(".//failure").text
    page = Page(read("r.html"))
    assert "<script>alert(1)</script>" in page.text
    assert read("r.html").count("<script") == 1
    assert json.loads(read("r.json"))["is_success"] is False


def test_an_adapters_text_is_only_ever_code_in_markdown(hostile_run):
    from markdown_it import MarkdownIt

    blocks = MarkdownIt("commonmark").enable("table").parse(read("r.md"))
    tokens = [token for block in blocks for token in block.children or [block]]
    kinds = {token.type for token in tokens if re.search("script|@all", token.content)}
    assert kinds == {"code_inline", "code_block"}


def test_the_page_needs_no_other_file(mixed_run):
    page = Page(read("r.html"))
    assert not page.tags & {"link", "img"}
    assert {value[0] for key, value in page.attributes if key in ("href", "src")} == {"#"}


def test_the_table_counts_failures_as_the_groups_do():
    plain, branch = a_rule().id, a_rule(part="branch").id
    store(
        case("good", rules=[plain]),
        *(case(f"wrong-{n}", "trigger", rules=[branch, plain]) for n in range(3)),
        damaged("child", "wrong-0", rejected="O64-MAGIC", rules=["O64-MAGIC"]),
    )
    done = cli("run", *FORMS, *adapter("lie"))
    for text in (done.stdout, read("r.md").replace("`", "")):
        assert f"{branch}: 3 cases" in text
        assert "parent failed: 1 case" in text
        assert "0 passed, 1 blamed for a failure, 2 with a case that failed under another" in text
    assert f"| {branch} | MUST | 0 | 3 | 0 |" in read("r.md")
    assert f"| {plain} | MUST | 1 | 0 | 3 |" in read("r.md")
    assert "| parent failed |  | 0 | 1 | 0 |" in read("r.md")
    assert f'<a href="#{branch}">{plain}</a>' in read("r.html")


def test_failures_are_grouped_by_rule_with_the_smallest_first():
    loop, call = a_rule(part="loop").id, a_rule(part="call").id
    sizes = [("a", 3, loop), ("b", 1, call), ("c", 1, loop), ("d", 2, loop)]
    store(*(case(name, "trigger" * size, rules=[rule]) for name, size, rule in sizes))
    output = cli("run", *adapter("exit")).stdout
    order = re.findall(r"^(?:== |FAILED open64/)([^:]+):", output, re.MULTILINE)
    assert order == [loop, "c", "d", "a", call, "b"]
    assert "stderr    last words" in output


def test_hundreds_of_failures_fit_a_few_screens():
    rules = [rule.id for rule in all_rules().values() if rule.level == "MUST"][:40]
    wrong = [case(n, "trigger", rules=[rules[n % 40]]) for n in range(400)]
    store(*wrong, *(damaged(f"child-{n}", n) for n in range(200)))

    lines = cli("run", *adapter("error")).stdout.splitlines()
    assert len(lines) < 160
    assert any(line.startswith("== Other failures") for line in lines)


def marked(output):
    return [line.partition("> ")[2] for line in output.splitlines() if re.match(r".{12}> ", line)]


def test_the_bytes_of_the_field_at_fault_are_shown():
    name = "open64/decode/valid/extreme-whirl-loongson"
    (found,) = [each for each in load_cases() if each.name == name]
    store(
        case(
            "it",
            data={"hex": found.data().hex()},
            expected=found.expected() | {"phase": 3},
            variant="loongson",
        )
    )
    (line,) = marked(cli("run").stdout)
    assert re.fullmatch(r"0000002c  00 00 00 00 +header\.phase = .*", line)


def test_the_bytes_of_a_damaged_cases_change_are_shown():
    (found,) = [c for c in load_cases() if c.name == "open64/decode/valid/distinct-whirl-key"]
    changes = {"version": {"patches": [{"at": 16, "hex": "03"}]}, "cut": {"cut_at": 20}}
    store(
        case("parent", data={"hex": found.data().hex()}),
        *(damaged(name, "parent", data=None, change=each) for name, each in changes.items()),
    )
    cut, version = marked(cli("run", "--verbose", *adapter("honest")).stdout)[-2:]
    assert cut == "the file ends at 0x14"
    assert re.fullmatch(r"00000010  03 00 00 00 +header\.version = 3", version)


def test_the_page_marks_the_bytes_at_fault_and_no_line_that_only_looks_so():
    store(case("parent", "fine\nfine"), damaged("child", "parent", "fine\nfind"))
    script = "printf 'log\\n> quoted\\n' >&2; exit 1"
    cli("run", "--html", "r.html", "--one-shot", "open64", "sh", "-c", script)
    (line,) = re.findall("<mark>(.*)</mark>", read("r.html"))
    assert "quoted" not in line
    assert "&gt; quoted" in read("r.html")


def test_two_reports_are_compared():
    store(case("same"), case("mended", "trigger"), case("broken"), case("dropped", variant="sl"))
    cli("run", "--json", "old.json", *adapter("lie"))
    store(case("same"), case("mended"), case("broken", "trigger"), case("dropped", variant="sl"))
    cli("run", "--json", "new.json", *adapter("error", claim(variants=["key"])))
    done = command_line("compare", "old.json", "new.json")
    assert done.returncode == 1
    assert done.words.startswith(
        "== Newly failing: 1 case open64/broken: passed -> failed (error) "
        "== No longer checked: 1 case open64/dropped: passed -> unclaimed "
        "== Newly passing: 1 case open64/mended: failed (wrong answer) -> passed "
    )
    assert len(set(re.findall(r"sha256:\w+", done.stdout))) == 2
    assert command_line("compare", "new.json", "new.json").returncode == 0
