"""Every fast engine gives what its format's plain engine gives: documents, findings and bytes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from profspec import InvalidInputError, UsageError, registry
from profspec.documents import from_json, to_text
from profspec_conformance.suite.cases import load_cases

FAST = [format for format in registry.formats().values() if format.fast_codec]
NAMED_LIKE_OBJECTS = "named-like-objects"
"""The specification passes over such members of an archive, and the tools refuse them."""
each_format = pytest.mark.parametrize("format", FAST, ids=lambda format: format.name)
each_written_format = pytest.mark.parametrize(
    "format", [format for format in FAST if format.writable], ids=lambda format: format.name
)


def outcome(action):
    try:
        return action()
    except (InvalidInputError, UsageError) as error:
        return str(error)


def reading(codec, data, variant, options):
    # As text, since NaN equals nothing.
    document = outcome(lambda: to_text(codec.decode(data, variant, options)))
    return document, outcome(lambda: list(codec.check(data, variant, options)))


def writing(codec, document, variant):
    return outcome(lambda: codec.encode(from_json(document, codec.document_type), variant))


def cases(format, op):
    found = [c for c in load_cases() if (c.stored.format, c.stored.op) == (format.name, op)]
    assert found
    return found


@pytest.mark.slow
@each_format
def test_every_case_is_read_alike(format):
    for case in cases(format, "decode"):
        question = case.data(), case.stored.variant, case.input().get("options", {})
        fast, plain = (reading(load(), *question) for load in (format.fast_codec, format.codec))
        if NAMED_LIKE_OBJECTS in case.name:
            assert "may hold records" in fast[0], case.name
        else:
            assert fast == plain, case.name


@pytest.mark.slow
@each_written_format
def test_every_case_is_written_alike(format):
    for case in cases(format, "encode"):
        question = case.input()["document"], case.stored.variant
        fast, plain = (writing(load(), *question) for load in (format.fast_codec, format.codec))
        assert fast == plain, case.name


@each_written_format
@given(st.data())
def test_any_document_and_any_damage_to_its_bytes_go_alike(format, data):
    fast, plain = format.fast_codec(), format.codec()
    document = data.draw(format.strategy()(None))
    written = plain.encode(document, None)
    assert fast.encode(document, None) == written
    at = data.draw(st.integers(0, len(written) - 1))
    damaged = written[:at] + data.draw(st.binary(min_size=1, max_size=1)) + written[at + 1 :]
    for file in (written, damaged):
        question = file, document.variant, {}
        expected = reading(plain, *question)
        # Where the specification leaves a line open, only the tools have an answer.
        if not str(expected[0]).startswith("the specification leaves"):
            assert reading(fast, *question) == expected
