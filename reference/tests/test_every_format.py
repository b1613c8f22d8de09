"""What must hold for every format in the registry."""

import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import profspec
from profspec import protocol, registry, strategies
from profspec.diff import diff
from profspec.documents import to_json, to_text
from profspec.values.compare import differences
from profspec.values.seeded import Seeded
from profspec.views.explain import explain
from refresh import FIXTURE_DIGESTS, fixture_digest

WRITABLE = [format for format in registry.formats().values() if format.writable]
PAIRS = [(format, variant) for format in WRITABLE for variant in format.variants or [None]]
DIGESTS = json.loads(FIXTURE_DIGESTS.read_text())


def each(pairs):
    ids = [f"{format.name}-{other}" for format, other in pairs]
    return pytest.mark.parametrize(("format", "variant"), pairs, ids=ids)


def test_the_generator_is_splitmix64():
    # The first outputs of Vigna's splitmix64.c for this seed.
    known = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    random = Seeded(1234567)
    assert [random.word(), *random.words(1).tolist(), random.word()] == known


@each(PAIRS)
def test_a_seed_always_gives_the_same_bytes(format, variant):
    data = profspec.generate(format.name, 1, variant).data
    assert fixture_digest(format.name, variant) == DIGESTS[f"{format.name} {variant}"]
    assert profspec.generate(format.name, 2, variant).data != data


@each(PAIRS)
def test_a_fixture_is_valid_and_means_what_lies_beside_it(format, variant):
    for seed in range(3):
        fixture = profspec.generate(format.name, seed, variant)
        assert list(profspec.check(fixture.data, format.name, variant)) == []
        assert list(format.views().show(fixture.data, variant, {}))
        expected = to_json(fixture.expected)
        if "simulate" in protocol.operations_of(format):
            continue  # A trace's answer is its counters, which its own area's tests check.
        decoded = to_json(profspec.decode(fixture.data, format.name, variant))
        assert list(differences(expected, decoded, format.codec().document_type, variant)) == []


@pytest.mark.parametrize(
    ("format", "rule"),
    [(format, rule) for format in WRITABLE for rule in format.fixtures().breakable],
    ids=lambda value: getattr(value, "name", value),
)
def test_break_breaks_that_rule_and_no_other(format, rule):
    broken = 0
    for seed, variant in enumerate([*(format.variants or [None])] * 2):
        try:
            data = profspec.generate(format.name, seed, variant, breaking=rule).data
        except profspec.UsageError:
            continue  # This variant has no field to break the rule with.
        assert {finding.rule for finding in profspec.check(data, format.name, variant)} == {rule}
        if format.views().explain and not broken:
            assert rule in {each.rule for each in explain(format, data, variant, {}).findings}
        broken += 1
    assert broken


@each([(format, variant) for format, variant in PAIRS if format.views().explain])
def test_explain_covers_a_valid_file_with_fields(format, variant):
    data = profspec.generate(format.name, 1, variant).data
    spans, findings = explain(format, data, variant, {})
    assert findings == []
    assert [span for span in spans if span.role == "gap"] == []
    assert all(one.offset + one.size == other.offset for one, other in pairwise(spans))
    assert sum(span.size for span in spans) == len(data)


@each([(format, None) for format in WRITABLE])
def test_diff_tells_two_fixtures_apart(format, variant):
    variant = format.variants[0] if format.variants else None
    one, same, other = (
        profspec.decode(profspec.generate(format.name, seed, variant).data, format.name, variant)
        for seed in (1, 1, 2)
    )
    assert list(diff(one, same)) == []
    assert list(diff(one, other))


@each([(format, None) for format in WRITABLE])
@settings(max_examples=settings().max_examples // 4)
@given(st.data())
def test_a_public_strategy_gives_files_that_mean_their_documents(format, variant, data):
    written, document = data.draw(strategies.files(format.name))
    assert profspec.encode(profspec.read_document(to_text(document))) == written
    codec, variant = format.codec(), document["variant"]
    decoded = to_json(codec.decode(written, variant, {}))
    assert list(differences(document, decoded, codec.document_type, variant)) == []
