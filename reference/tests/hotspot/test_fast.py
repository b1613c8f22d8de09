"""The short cuts give what the long ways give. test_engines.py does the same on the cases."""

import hashlib
from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import profspec
from profspec import registry
from profspec.hotspot import document as doc
from profspec.hotspot.codec.schema import Schema
from profspec.hotspot.model.java_text import two_places
from profspec.hotspot.tools import candidates
from profspec.hotspot.tools.replay_files import open_replay
from profspec.hotspot.variants import VARIANTS
from profspec.hotspot.views import explain
from profspec.values.scalars import UInt64

FORMATS = [registry.find_format(name) for name in ("hotspot-mdo", "hotspot-replay")]
OBJECT = FORMATS[0]
LAYOUTS = [
    {},
    {"type_profile_width": 0, "method_profile_width": 0},
    {"cell_size": 4, "byte_order": "big", "type_profile_width": 5, "method_profile_width": 1},
    {"byte_order": "big", "nonprofiled_cells": 1},
]
each_format = pytest.mark.parametrize("format", FORMATS, ids=lambda format: format.name)


@each_format
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("options", LAYOUTS, ids=range(len(LAYOUTS)))
def test_the_engines_agree_in_every_kind_of_layout(format, variant, options):
    data = profspec.generate(format.name, 1, variant, 4000, **options).data
    plain, fast = format.codec(), format.fast_codec()
    document = plain.decode(data, variant, options)
    assert fast.decode(data, variant, options) == document
    if format is not OBJECT:
        document = replace(document, source=[])  # Or its lines would only be copied.
    assert fast.encode(document, None) == plain.encode(document, None)


@each_format
def test_an_ordinary_file_goes_through_no_generated_record(format, monkeypatch):
    def round_trip():
        fixture = profspec.generate(format.name, 3, "jdk21", 30_000)
        document = profspec.decode(fixture.data, format.name, "jdk21")
        assert document == fixture.expected
        assert profspec.encode(document) == fixture.data

    round_trip()  # The generated reader is watched once, to learn each record's shape.
    open_replay.cache_clear()
    for method in ("_read", "_write__seq"):
        monkeypatch.delattr(Schema.Record, method)
    # Only a wrong guess at a replay file's width meets a fault, which the plain engine words.
    monkeypatch.setattr(candidates, "WIDTHS", [2])
    round_trip()


def test_a_record_too_long_for_a_shape_is_read_among_the_others():
    switch = doc.MultiBranch(bci=2, cases=[doc.Arm(count=UInt64(n)) for n in range(400)])
    records = [doc.Counter(bci=1), switch, doc.Counter(bci=3, count=UInt64(7))]
    data = OBJECT.codec().encode(doc.MethodData(variant="jdk21", records=records), None)
    assert OBJECT.fast_codec().decode(data, "jdk21", {}) == OBJECT.codec().decode(data, "jdk21", {})


@pytest.mark.parametrize("variant", ["jdk8", "jdk25", "jdk17-32bit"])
@pytest.mark.parametrize("options", LAYOUTS[:3], ids=range(3))
def test_copied_spans_are_those_of_the_debug_reader(variant, options, monkeypatch):
    options = options | {"names": {"0x7f3a10000000": "a/B", "0x10000000": "a/C"}}
    data = profspec.generate(OBJECT.name, 5, variant, 5000, **options).data
    copied = list(explain.explain(data, variant, options))
    monkeypatch.setattr(explain, "_Model", lambda *arguments: None)
    assert copied == list(explain.explain(data, variant, options))


@pytest.mark.parametrize(
    ("format", "size", "digest"),
    [
        ("hotspot-mdo", 500_000, "cff25517c69e285ae440bd073eab953e"),
        ("hotspot-replay", 400_000, "1f1d4dba9d2e02aa23e10cdce4b951b7"),
    ],
)
def test_a_seed_keeps_its_fixture_where_numbers_are_drawn_in_batches(format, size, digest):
    """The digests were taken with numbers drawn one by one."""
    assert hashlib.sha256(profspec.generate(format, 2, size=size).data).hexdigest()[:32] == digest


@given(
    st.floats(0, 2)
    | st.builds(lambda n, off: n / 200 + off, st.integers(1, 400), st.floats(-1e-5, 1e-5))
)
def test_rounding_is_half_up_from_the_shortest_form_near_a_tie_and_away_from_one(number):
    assert two_places(number) == str(Decimal(repr(number)).quantize(Decimal("0.01"), ROUND_HALF_UP))
