"""Curves and outcomes, against the normative model and Cachegrind's captured counts."""

import csv
import json
import re
import shlex
import sys

import numpy as np
import pytest
from msgspec.structs import replace

from profspec import UsageError
from profspec.cachegrind import api
from profspec.cachegrind.document import LEVELS, triple
from profspec.cachegrind.model.geometry import check_geometry
from profspec.cachegrind.tools import curves
from profspec.cachegrind.tools.simulation import opened
from profspec.cachegrind.views.plot import figure
from profspec.cli.main import app
from profspec.files import read_input
from profspec.values.seeded import Seeded
from tests.command_kit import invoke

from .test_cachesim import CAPTURED, CONFORMANCE, TINY, UPSTREAM, cachesim, flags

EVENTS = {"I1": ["I1mr"], "D1": ["D1mr", "D1mw"], "LL": ["ILmr", "DLmr", "DLmw"]}
CACHES = api.configure(["--I1=128,2,32", "--D1=192,3,64", "--LL=1024,2,128"])


def points(curve):
    return {triple(*map(int, row[:3])): row[3] for row in zip(*curve[:4], strict=True)}


def scattered():
    """Some records straddle, some are clipped, and some are in block 0."""
    random = Seeded(1)
    rows = [(random.choice("IILSM"), random.skewed(14), 1 + random.skewed(8)) for _ in range(250)]
    return [*zip(*rows, strict=True)]


@pytest.mark.parametrize("level", LEVELS)
def test_every_point_is_the_models_count(level):
    found = points(api.curve_arrays(*scattered(), level, CACHES))
    assert found == points(api.curve_arrays(*scattered(), level, CACHES, engine="python"))
    assert len(found) >= 100
    hierarchies = [replace(CACHES, **{level: geometry}) for geometry in found]
    expected = api.sweep_arrays(*scattered(), hierarchies, engine="python")
    assert list(found.values()) == [
        sum(getattr(counters, event) for event in EVENTS[level]) for counters in expected
    ]


@pytest.mark.parametrize(
    "given", ["32,2,16", "49152,12,64", "1073741824,16,64", "1073741824,1,536870912"]
)
def test_the_geometries_are_valid_and_reach_past_the_given_one(given):
    caches = api.configure([f"--LL={given}"])
    found = points(api.curve(b"L 40,4\n", "LL", caches))
    assert caches.LL in map(check_geometry, found)
    sizes = [check_geometry(each).size for each in found]
    assert (sizes, sizes[0]) == (sorted(sizes), 2 * caches.LL.line_size)
    assert sizes[-1] >= min(16 * caches.LL.size, 3 * 2**29)


def test_outcomes_and_curves_agree_with_cachegrinds_counts():
    trace = CAPTURED / "straddle.lackey.xz"
    kinds, *others = api.read_arrays(trace)
    run = json.loads((UPSTREAM / "straddle.expected.json").read_text())["cases"][0]
    caches, counters = api.configure(flags(run)), run["counters"]
    missed = api.outcomes(trace, caches)
    assert np.array_equal(missed, api.outcomes_arrays(kinds, *others, caches))
    found = [
        (missed[np.isin(kinds, list(of))] >= n).sum() for of in ("I", "LM", "S") for n in range(3)
    ]
    assert found == [counters[event] for event in api.Counters.__struct_fields__]
    for level, geometry in caches.levels().items():
        misses = points(api.curve(trace, level, caches))[geometry]
        assert misses == sum(counters[event] for event in EVENTS[level])


def test_each_outcome_is_in_its_records_place():
    caches = api.configure(["--D1=128,1,64"])
    trace = b"I 1000,4\nL 2000,4\nL 2000,4\nI 1004,4\nS 2080,4\nL 2000,4\nL 1000,4\n"
    assert api.outcomes(trace, caches).tolist() == [2, 2, 0, 0, 2, 1, 1]


def test_the_table_json_and_csv_hold_the_same_points():
    expected = points(api.curve(TINY, "D1"))
    printed = json.loads(cachesim(TINY, "--curve=d1", "--json"))["curve"]
    rows = list(csv.DictReader(cachesim(TINY, "--curve=D1", "--csv").splitlines()))
    assert list(rows[0]) == ["size", "assoc", "line_size", "misses"]
    assert [{name: int(cell) for name, cell in row.items()} for row in rows] == printed
    assert {triple(*[*row.values()][:3]): row["misses"] for row in printed} == expected
    table = cachesim(TINY, "--curve=D1").splitlines()[-len(expected) :]
    assert [(row.split()[0], row.split()[4]) for row in table] == [
        (str(geometry), f"{misses:,}") for geometry, misses in expected.items()
    ]
    assert [row.split()[0] for row in table if row.endswith("given")] == ["65536,2,64"]


def test_the_plot_has_a_line_for_each_usual_number_of_ways_and_the_given_one():
    with opened(b"L 1000,4\nL 1800,4\nL 1000,4\nL 1000,4\n", None) as (source, reader):
        curve = curves.of_trace(source, reader, "D1", CACHES, None)
    lines = {line.get_label(): line for line in figure(curve, "t").axes[0].lines}
    assert list(lines)[:-1] == ["direct-mapped", "2-way", "3-way", "4-way", "8-way", "16-way"]
    rates = dict(lines["direct-mapped"].get_xydata().tolist())
    assert (rates[2048], rates[4096]) == (75, 50)


@pytest.mark.parametrize(("level", "repeats"), [("I1", 1), ("D1", 1), ("D1", 3)])
def test_a_flat_plot_has_labels_and_all_are_possible_rates(level, repeats):
    with opened(b"L 1000,4\n" * repeats, None) as (source, reader):
        (axes,) = figure(curves.of_trace(source, reader, level, CACHES, None), "t").axes
    low, high = axes.get_ylim()
    labelled = [rate for rate in axes.get_yticks() if low <= rate <= high]
    assert len(labelled) > 2
    assert 0 <= min(labelled) < max(labelled) <= 100


def test_a_name_that_the_font_lacks_gives_no_warning(tmp_path, recwarn):
    (tmp_path / "日本").write_bytes(b"L 1000,4\n")
    cachesim(tmp_path / "日本", "--curve=D1", "--plot", tmp_path / "p.png")
    assert not recwarn.list


def test_a_plot_is_written_or_refused_before_the_trace_is_read(tmp_path, monkeypatch):
    (tmp_path / "$a^").write_bytes(b"L 1000,4\n")
    cachesim(tmp_path / "$a^", "--curve=I1", "--plot", tmp_path / "p.SVG")
    assert b"<svg" in (tmp_path / "p.SVG").read_bytes()
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    for words, reason in [
        (["--plot=p.png"], "add --curve"),
        (["--curve=D1", "--plot=p.txt"], "ends in .png"),
        (["--curve=D1", "--plot=p.png"], "needs matplotlib"),
    ]:
        with pytest.raises(UsageError, match=reason):
            cachesim("missing", *words)


def test_the_guides_examples(tmp_path, monkeypatch):
    guide = (CONFORMANCE.parent / "docs/guides/match-cachegrind.md").read_text()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "prog.lackey").write_bytes(read_input(CAPTURED / "tiny.lackey.xz"))
    api.pack("prog.lackey", "prog.packed")
    for words in re.findall(r"(?m)^profspec cachesim (prog.*)", guide):
        assert invoke(app, ["cachesim", *shlex.split(words)]).exit_code == 0, words
    assert (tmp_path / "d1.png").read_bytes().startswith(b"\x89PNG")
    exec("\n".join(re.findall(r"(?s)```python\n(.*?)```", guide)), {})
