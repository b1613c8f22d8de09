"""`explain --pu`."""

import json
import subprocess
import sys

import pytest

import profspec
from profspec import registry
from profspec.views.explain import explain

FORMAT = registry.find_format("open64")


def file_of(*names):
    document = {"format": "open64", "units": [{"name": name} for name in names]}
    return profspec.encode(profspec.read_document(json.dumps(document).encode()))


@pytest.mark.parametrize("family", ["whirl", "cg"])
def test_one_pu_is_its_share_of_the_whole_and_the_rest_is_omitted(family):
    data = profspec.generate("open64", seed=1, size=20_000, family=family).data
    whole = explain(FORMAT, data, None, {}).spans
    own = [span for span in whole if span.path.startswith(("header.", "pus[1]."))]
    name = next(span.value for span in own if span.path == "pus[1].name")
    for choice in ("1", name):
        spans = explain(FORMAT, data, None, {"pu": choice}).spans
        assert [span for span in spans if span.role not in ("omitted", "padding")] == own
        assert sum(span.size for span in spans) == len(data)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ("3", "no PU has the name or index '3'; the file has 3 PUs"),
        ("h", "no PU has the name or index 'h'"),
        ("f", "2 PUs are named 'f'; give an index: 0, 2"),
    ],
)
def test_a_choice_must_be_of_exactly_one_pu(choice, message):
    with pytest.raises(profspec.UsageError, match=message):
        explain(FORMAT, file_of("f", "g", "f"), None, {"pu": choice})


def test_a_page_that_would_be_too_long_is_refused_with_the_way_out():
    with pytest.raises(profspec.UsageError, match="over 10 fields, too many to list; try `--pu`"):
        explain(FORMAT, file_of("f", "g"), None, {}, most=10)


@pytest.mark.parametrize("output", [[], ["--html", "-"]])
def test_a_file_past_the_limit_is_explained_one_pu_at_a_time(tmp_path, output):
    path = tmp_path / "large.fb"
    path.write_bytes(profspec.generate("open64", seed=1, size=12_000_000).data)
    command = [sys.executable, "-m", "profspec", "explain", path, *output]
    refusal = subprocess.run(command, capture_output=True, text=True)
    assert refusal.returncode == 2
    assert "try `--pu`" in refusal.stderr
    shown = subprocess.run([*command, "--pu", "7"], capture_output=True, text=True, check=True)
    assert "pus[7].checksum" in shown.stdout
    assert "pus[6]" not in shown.stdout
