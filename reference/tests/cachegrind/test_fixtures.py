"""Writing: round trips, short documents, and generated and damaged files."""

import hashlib
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import profspec
from profspec.cachegrind.api import simulate
from profspec.cachegrind.area import AREA, PATTERNS
from profspec.cachegrind.testing import patterns
from profspec.cachegrind.tools.identify import guess
from profspec.values.seeded import Seeded

CAPTURED = Path(__file__).parents[3] / "conformance/cases/cachegrind/captured"
FORMATS = {format.name: format for format in AREA.formats}
STARTS_OF_FILES = [
    *(b"\xef\xbb\xbf", b"\n", b"\r", b" ", b"\t", b"#", b"0", b"0X", b"?", b"==7== Lackey, a"),
    *(b"cmd:", b"desc:", b"l\t0x4,4", b"5 a", b"V 0X1 1", b"i 4 4"),
]


@pytest.mark.parametrize("name", FORMATS)
@given(data=st.data())
def test_what_is_written_is_identified_and_keeps_the_writers_rules(name, data):
    written = profspec.encode(data.draw(FORMATS[name].strategy()(None)))
    assert profspec.identify(written).format == name
    assert list(FORMATS[name].codec().check_written(written, None)) == []


@pytest.mark.parametrize("operation", AREA.operations(), ids=lambda operation: operation.name)
@given(data=st.data())
def test_every_drawn_input_is_answered_or_rejected(operation, data):
    request = data.draw(AREA.request_strategies()[operation.name](operation.formats[0], None))
    try:
        answer = operation.perform(request, operation.formats[0], None)
    except profspec.InvalidInputError:
        assert operation.name in ("parse-geometry", "configure")
    else:
        assert isinstance(answer, operation.result_type)


@pytest.mark.parametrize("path", sorted(CAPTURED.glob("*.cgout")), ids=lambda path: path.name)
def test_a_real_profile_is_written_back_byte_for_byte(path):
    assert profspec.encode(profspec.decode(path.read_bytes())) == path.read_bytes()


def test_build_fills_in_a_short_document():
    trace = b'{"format": "lackey", "records": [{"kind": "L", "address": 64}]}'
    assert profspec.encode(profspec.read_document(trace)) == b" L 00000040,4\n"
    profile = (
        b'{"format": "cachegrind-out", "lines": [{"counts": {"Ir": 2}}, {"counts": {"Dr": 1}}]}'
    )
    expected = b"cmd: ???\nevents: Ir Dr\nfl=???\nfn=???\n0 2 1\nsummary: 2 1\n"
    assert profspec.encode(profspec.read_document(profile)) == expected


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("lackey", b"L 40,4\n"),
        ("din", b"0 40\r\n"),
        ("xdin", b"r 40 4\n\n"),
        ("cachegrind-out", b"cmd: a\nevents: Ir\nfl=a\nfn=b\n1 .\nsummary: 0\n"),
        ("cachegrind-out", b"cmd:a\nevents: Ir\nsummary: 0\n"),
    ],
)
def test_a_writer_is_held_to_more_than_a_reader_takes(name, data):
    assert list(profspec.check(data, name)) == []
    (finding,) = FORMATS[name].codec().check_written(data, None)
    assert finding.rule.endswith("-WRITE")


@pytest.mark.parametrize("name", ["lackey", "din", "xdin"])
@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_generated_trace_has_its_size_and_its_counters(name, pattern):
    options = {"pattern": pattern, "D1": "1024,2,32"}
    fixture = FORMATS[name].fixtures().generate(Seeded(3), None, 50_000, options)
    assert 49_800 < len(fixture.data) <= 50_000
    assert str(fixture.expected.caches.D1) == "1024,2,32"
    assert fixture.expected.counters.D1mr > 0
    assert (
        simulate(fixture.data, fixture.expected.caches, format=name, engine="python")
        == fixture.expected.counters
    )


@given(st.lists(st.sampled_from(STARTS_OF_FILES), max_size=8).map(b"".join))
@settings(max_examples=500)
def test_the_cheap_look_at_a_head_turns_away_nothing_that_would_be_identified(head):
    assert FORMATS["lackey"].may_start_with(head) or guess(head) is None


def test_the_help_lists_every_pattern():
    assert tuple(patterns.PATTERNS) == PATTERNS


def test_the_straddling_pattern_straddles():
    data = (
        FORMATS["lackey"].fixtures().generate(Seeded(1), None, None, {"pattern": "straddling"}).data
    )
    records = [each for each in profspec.decode(data).records if each.kind != "I"]
    assert sum(each.address % 64 + each.size > 64 for each in records) > len(records) / 2


def test_a_seed_always_gives_the_same_bytes():
    files = [
        FORMATS["lackey"].fixtures().generate(Seeded(7), None, None, {"pattern": p})
        for p in PATTERNS
    ]
    files.append(FORMATS["cachegrind-out"].fixtures().generate(Seeded(7), None, None, {}))
    digest = hashlib.sha256(b"".join(file.data for file in files)).hexdigest()
    assert digest[:16] == "e4f95bcb2e1c049f"


def test_a_generated_profile_is_its_document():
    fixture = FORMATS["cachegrind-out"].fixtures().generate(Seeded(3), None, 50_000, {})
    assert 50_000 < len(fixture.data) < 52_000
    assert profspec.decode(fixture.data) == fixture.expected


def test_diff_matches_the_lines_of_profiles_by_place(tmp_path):
    for name, first in (("a", ""), ("b", "1 0\n")):
        text = f"cmd: a\nevents: Ir\nfl=a.c\nfn=f\n{first}5 7\n6 8\nsummary: 15\n"
        (tmp_path / name).write_text(text)
    command = [sys.executable, "-m", "profspec", "diff", "a", "b"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    (difference,) = result.stdout.splitlines()
    assert (result.returncode, "counts.Ir" in difference) == (1, False)
