"""What `show` and `explain` say of real files."""

from itertools import pairwise

import pytest

from casegen.open64.upstream import captures
from profspec import registry
from profspec.views.explain import explain

FORMAT = registry.find_format("open64")


def shown(name):
    return [" ".join(line.split()) for line in FORMAT.views().show(captures()[name].data, None, {})]


def test_show_names_call_targets():
    lines = shown("opencc-tour-m64-O0-ph0-n200")
    assert (
        "200 tour.c/apply #0: tour.c/square 96.5%, tour.c/twice 2.5%, tour.c/negate 1.0%" in lines
    )
    assert "200 33.5% tour.c/branches #0" in lines
    assert "1,084 200 5.4 tour.c/loops #0" in lines


@pytest.mark.parametrize("name", [name for name in captures() if not name.endswith("big")])
def test_every_byte_of_a_real_file_is_explained_once(name):
    data = captures()[name].data
    spans, findings = explain(FORMAT, data, None, {})
    assert findings == []
    assert [span for span in spans if span.role == "gap"] == []
    assert all(one.offset + one.size == other.offset for one, other in pairwise(spans))
    assert sum(span.size for span in spans) == len(data)


def test_a_span_knows_its_place_in_the_document():
    capture = captures()["whirl-key-lp64-all"]
    values = {s.meaning: s.value for s in explain(FORMAT, capture.data, None, {}).spans}
    for index, unit in enumerate(capture.document()["units"]):
        for site, switch in enumerate(unit["tables"]["switch"]):
            path = f"$.units[{index}].tables.switch[{site}].targets"
            found = [float(values[f"{path}[{n}]"]) for n in range(len(switch["targets"]))]
            assert found == switch["targets"]
    assert any(meaning and ".switch[" in meaning for meaning in values)


def test_a_cut_file_shows_what_precedes_the_cut():
    capture = captures()["opencc-tour-m64-O0-ph0-n3"]
    cut = capture.answer["header"]["fb_pu_hdr_offset"] + 152 + 8
    spans, findings = explain(FORMAT, capture.data[:cut], None, {})
    assert spans[-1].path == "pus[1].num_nodes"
    assert {finding.rule for finding in findings} == {"O64-PU-BOUNDS", "O64-STRING-BOUNDS"}
