"""What a written document means, and how a mistake in one is named."""

import sys

import pytest

import profspec
from profspec import registry
from profspec.errors import InvalidInputError
from profspec.ghc.variants import NAMES
from profspec.schema import layouts
from profspec.values.seeded import Seeded


@pytest.mark.parametrize("name", ["ghc-memory", "ghc-ipe"])
def test_a_fixture_has_about_the_size_asked_for(name):
    data = registry.find_format(name).fixtures().generate(Seeded(1), None, 300_000, {}).data
    assert 240_000 < len(data) < 360_000


@pytest.mark.parametrize("format", registry.areas()["ghc"].formats, ids=lambda each: each.name)
def test_every_format_has_the_variants_of_the_schemas(format):
    assert format.variants == NAMES == tuple(layouts.load("ghc_stack").variants)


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


def test_a_tree_far_deeper_than_the_recursion_limit_is_written_and_read():
    depth = 5 * sys.getrecursionlimit()
    stacks = ",".join(f'{{"id":{i + 1},"cost_centre":1,"parent":{i}}}' for i in range(depth))
    text = f"""{{"format": "ghc-memory", "cost_centres": [{{"id": 1, "label": "f"}}],
                 "stacks": [{{"id": 0, "cost_centre": 1}}, {stacks}]}}"""
    assert build(text).stacks[-1].depth == depth
