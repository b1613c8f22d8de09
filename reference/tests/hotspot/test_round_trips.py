"""Documents survive their bytes in every layout, and generated files are what they claim."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import profspec
from profspec import api, registry
from profspec.documents import to_json, to_text
from profspec.errors import InvalidInputError, UsageError
from profspec.hotspot.codec.replay import escapes, reader
from profspec.hotspot.model.java_text import two_places
from profspec.hotspot.testing import strategies
from profspec.hotspot.variants import OBJECT_VARIANTS, VARIANTS
from profspec.schema import layouts

FORMATS = [registry.find_format(name) for name in ("hotspot-mdo", "hotspot-replay")]
EACH = [pytest.param(f, v, id=f"{f.name}-{v}") for f in FORMATS for v in f.variants]
ODD = {"cell_size": 4, "byte_order": "big", "type_profile_width": 8, "method_profile_width": 1}


@pytest.mark.slow
@pytest.mark.parametrize("documents", [strategies.objects, strategies.replays])
@settings(max_examples=120)
@given(st.data())
def test_a_document_survives_any_layout(documents, data):
    document = data.draw(documents(None, data.draw(strategies.layouts())))
    written = profspec.encode(profspec.read_document(to_text(document)))
    if document.format == "hotspot-replay":
        assert written.startswith(profspec.encode(replace(document, source=[])))
    options = to_json(document.layout)
    assert list(profspec.check(written, document.format, document.variant, **options)) == []
    assert profspec.decode(written, document.format, document.variant, **options) == document


@settings(max_examples=60)
@given(st.sampled_from(VARIANTS), st.integers(0, 8), st.integers(0, 2**32))
def test_a_replay_files_layout_is_worked_out(variant, width, seed):
    made = api.generate("hotspot-replay", seed, variant, 2000, type_profile_width=width)
    found = profspec.decode(made.data)
    assert (found.layout, found.other_widths) == (made.expected.layout, [])
    assert set(made.expected.candidates) <= set(found.candidates)


@pytest.mark.parametrize(("format", "variant"), EACH)
def test_a_file_generated_in_another_layout_means_its_document(format, variant):
    made = api.generate(format.name, 7, variant, **ODD)
    assert list(format.codec().check(made.data, variant, ODD)) == []
    assert format.codec().decode(made.data, variant, ODD) == made.expected
    assert list(format.views().show(made.data, variant, ODD))


def test_a_generated_replay_file_needs_no_option():
    made = api.generate("hotspot-replay", 1)
    assert profspec.decode(made.data) == made.expected


@pytest.mark.parametrize("format", FORMATS, ids=lambda format: format.name)
def test_a_generated_file_has_about_its_size(format):
    assert 80_000 < len(api.generate(format.name, 3, size=100_000).data) < 125_000


@pytest.mark.parametrize("variant", ["jdk8", "jdk8-graal"])
def test_a_rule_about_other_areas_cannot_be_broken_in_a_line_of_jdk_8(variant):
    with pytest.raises(UsageError, match="does not hold"):
        api.generate("hotspot-replay", 5, variant, 1000, "HS-BLANK")


@pytest.mark.parametrize("options", [{}, ODD], ids=["preset", "adjusted"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_reader_needs_no_guess_if_it_is_told_the_layout(variant, options):
    made = api.generate("hotspot-replay", 7, variant, 2000, **options)
    assert reader.check(made.data, variant, options) == []
    assert reader.decode(made.data, variant, options) == made.expected


def test_the_reader_alone_guesses_nothing():
    wide = api.generate("hotspot-replay", 7, "jdk21", 2000, type_profile_width=4).data
    assert profspec.decode(wide).layout.type_profile_width == 4
    with pytest.raises(InvalidInputError):
        reader.decode(wide, "jdk21", {})
    with pytest.raises(UsageError, match="needs a variant"):
        reader.decode(wide, None, {})


def test_the_formats_have_the_variants_of_the_schema_and_the_document():
    in_schema = tuple(layouts.load("hotspot_method_data").variants)
    assert {format.variants for format in FORMATS} == {VARIANTS, OBJECT_VARIANTS}
    assert in_schema == OBJECT_VARIANTS


@given(st.text(st.characters()), st.booleans())
def test_a_name_survives_its_escapes(text, is_one_word):
    name = text.encode("utf-8", "surrogatepass")
    written = escapes.escape(name, is_one_word)
    assert written.isascii()
    assert escapes.unescape(written).decode("utf-8", "surrogatepass").encode(
        "utf-16", "surrogatepass"
    ) == text.encode("utf-16", "surrogatepass")


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (0.125, "0.13"),
        (0.145, "0.15"),
        (0.995, "1.00"),
        (0.005, "0.01"),
        (1e-10, "0.00"),
        (-1.0, "-1.00"),
    ],
)
def test_rounding_is_javas(number, text):
    assert two_places(number) == text
