"""Documents survive being written and read, and fixtures are what they say they are."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import profspec
from profspec import registry
from profspec.errors import InvalidInputError
from profspec.ghc.variants import NAMES, target_named
from profspec.values.seeded import Seeded

WRITTEN = [each for each in registry.areas()["ghc"].formats if each.writable]
each_format = pytest.mark.parametrize("format", WRITTEN, ids=lambda each: each.name)


@each_format
@given(data=st.data())
def test_a_document_is_read_back(format, data):
    document = data.draw(format.strategy()(None))
    assert format.codec().decode(profspec.encode(document), document.variant, {}) == document


@pytest.mark.parametrize("variant", NAMES)
@pytest.mark.parametrize("record", ["cost_centre", "stack", "cell", "header", "ipe_entry"])
def test_the_bulk_path_equals_the_generated_code(variant, record):
    codec = getattr(target_named(variant), record)
    data = bytes(range(128, 128 + codec.size))
    values = codec.unpack(data)
    assert values == codec.read(data)
    assert codec.pack(values) == codec.write(values)


@each_format
@pytest.mark.parametrize("variant", NAMES)
def test_a_fixture_means_its_document_and_every_byte_is_explained(format, variant):
    fixture = format.fixtures().generate(Seeded(7), variant, None, {})
    assert format.codec().decode(fixture.data, variant, {}) == fixture.expected
    assert list(format.views().show(fixture.data, variant, {}))
    spans = format.views().explain(fixture.data, variant, {})
    covered = sorted(at for span in spans for at in range(span.offset, span.offset + span.size))
    assert covered == list(range(len(fixture.data)))


@each_format
@pytest.mark.parametrize("variant", NAMES)
def test_damage_breaks_the_rule_asked_for(format, variant):
    for seed, rule in enumerate(format.fixtures().breakable):
        data = format.fixtures().damage(rule, Seeded(seed), variant, None, {})
        assert [finding.rule for finding in format.codec().check(data, variant, {})] == [rule]
        assert list(format.views().explain(data, variant, {}))


@pytest.mark.parametrize("name", ["ghc-memory", "ghc-ipe"])
def test_a_fixture_has_about_the_size_asked_for(name):
    data = registry.find_format(name).fixtures().generate(Seeded(1), None, 300_000, {}).data
    assert 240_000 < len(data) < 360_000


def build(text, variant=None, **options):
    document = profspec.api.read_document(text.encode())
    data = profspec.encode(document, variant)
    return profspec.decode(data, document.format, variant or document.variant, **options)


def test_converting_keeps_the_eras_and_the_caf():
    text = """{"format": "ghc-header", "variant": "x86_64", "word": "0x10000000c0000006",
               "biography": {"created": 3, "is_used": true, "last_used": 6}}"""
    assert build(text, "i386").word == 0x40018006
    text = '{"format": "ghc-cost-centre", "variant": "i386", "runtime_sees_caf": true}'
    converted = build(text, "s390x")
    assert (converted.is_caf_word, converted.is_caf, converted.runtime_sees_caf) == (
        99,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("keys", "path", "rule"),
    [
        ('"ghc-cost-centre", "is_caf_word": 0, "is_caf": true', "$.is_caf", "AGREE"),
        ('"ghc-header", "word": 1, "era": 2', "$.era", "AGREE"),
        ('"ghc-header", "word": 1, "updatee": 2', "$.word", "AGREE"),
        ('"ghc-header", "retainer": {"set": 3}', "$.retainer", "AGREE"),
        ('"ghc-header", "biography": {"created": 32768}', "$.biography", "RANGE"),
        ('"ghc-stack", "parent": "0x100000000"', "$.parent", "RANGE"),
        ('"ghc-memory", "cost_centres": [], "stacks": []', "$.stacks", "TREE"),
    ],
)
def test_a_mistake_is_named_by_its_path(keys, path, rule):
    with pytest.raises(InvalidInputError) as caught:
        build(f'{{"variant": "i386", "format": {keys}}}')
    assert (caught.value.finding.path, caught.value.finding.rule) == (path, f"GHC-WRITE-{rule}")


@pytest.mark.slow
def test_a_tree_100_000_deep_needs_no_recursion():
    stacks = ",".join(f'{{"id":{i + 1},"cost_centre":1,"parent":{i}}}' for i in range(100_000))
    text = f"""{{"format": "ghc-memory", "cost_centres": [{{"id": 1, "label": "f"}}],
                 "stacks": [{{"id": 0, "cost_centre": 1}}, {stacks}]}}"""
    assert build(text).stacks[-1].depth == 100_000
