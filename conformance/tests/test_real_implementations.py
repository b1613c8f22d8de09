"""The real implementations in adapters/, and the results that the site shows of them."""

import json
import re

import pytest

from adapters import refresh
from profspec_conformance.judging.known import read_known

AGAIN = "run `python -m conformance.adapters.refresh`"


def check_results(name):
    report = refresh.run(name)
    assert report["is_success"], f"{name} no longer fails just its known failures; {AGAIN}"
    stored = json.loads((refresh.FOLDER / name / "summary.json").read_bytes())
    # An update of the tool that changes no result leaves the summary true.
    fresh = refresh.summarise(name, report) | {"version": stored["version"]}
    assert stored == fresh, f"the summary of {name} is out of date; {AGAIN}"


@pytest.mark.live
@pytest.mark.parametrize("name", [name for name in refresh.IMPLEMENTATIONS if name != "kaitai-js"])
def test_it_gives_its_stored_results(name):
    check_results(name)


@pytest.mark.parametrize("name", refresh.IMPLEMENTATIONS)
def test_every_known_failure_is_traced(name):
    known = read_known(refresh.FOLDER / name / "known-failures.json")
    assert [case for case, entry in known.items() if entry.reason == refresh.UNTRACED] == []


def test_no_adapter_leans_on_the_reference():
    sources = list(refresh.FOLDER.glob("*/__main__.py"))
    assert sources
    for source in [*sources, refresh.FOLDER / "serving.py"]:
        imports = re.findall(r"^\s*(?:from|import) (\S+)", source.read_text(), re.MULTILINE)
        assert not [each for each in imports if "profspec" in each or "casegen" in each], source
