"""A mistake in a hand-written document names its path and what is allowed."""

import re

import pytest

import profspec
from profspec import documents, registry
from profspec.values import repeated_keys
from profspec.values.scalars import Address, Int64, UInt64


@pytest.mark.parametrize(
    ("members", "message"),
    [
        (
            '"units": [{"name": "f", "tables": {"brunch": []}}]',
            r"\$\.units\[0\]\.tables: .*did you mean `branch`.*allowed: invoke, branch, switch",
        ),
        ('"Phase": 1', r"\$: .*did you mean `phase`"),
        (
            '"family": "WHIRL"',
            r"\$\.family: .*did you mean `whirl`.*allowed: (cg, whirl|whirl, cg)",
        ),
        ('"phase": 5', r"\$\.phase: Expected `int` <= 4"),
        ('"units": [{}]', r"\$\.units\[0\]: .*missing required field `name`"),
        ('"document_version": 2', r"\$\.document_version: .*allowed: 1 "),
        ('"phase": 1, "phase": 2', "the key 'phase' twice"),
    ],
)
def test_a_mistake(members, message):
    with pytest.raises(profspec.InvalidInputError) as caught:
        profspec.read_document(f'{{"format": "open64", {members}}}'.encode())
    assert re.search(message, str(caught.value.finding))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_an_editor_saves_it(encoding):
    text = '\r\n{"format": "open64",\r\n\r\n"units": [{"name": "déjà"}]}\r\n'
    assert profspec.read_document(text.encode(encoding)) == profspec.read_document(text.encode())


@pytest.mark.parametrize("at_once", [1, 3, 1000])
@pytest.mark.parametrize(
    "format", [f for f in registry.formats().values() if f.writable], ids=lambda f: f.name
)
def test_text_in_parts_is_the_same_text(format, at_once, monkeypatch):
    monkeypatch.setattr(documents, "_ITEMS_AT_ONCE", at_once)
    variant = format.variants[0] if format.variants else None
    data = profspec.generate(format.name, 1, variant).data
    document = profspec.decode(data, format.name, variant)
    assert b"".join(documents.to_text_in_parts(document)) == documents.to_text(document, indent=2)


@pytest.mark.parametrize("part_size", [0, 40, 2**18])
def test_a_key_twice_is_seen_in_every_object(part_size, monkeypatch):
    monkeypatch.setattr(repeated_keys, "_PART_SIZE", part_size)
    monkeypatch.setattr(repeated_keys, "_ITEMS_AT_ONCE", 2)
    unit = {"name": "a::b", "tables": {"branch": [{"taken": {"type": "unknown"}}] * 3}}
    text = documents.to_text({"format": "open64", "units": [unit] * 3})
    assert repeated_keys.surely_unique(text)
    for opening in re.finditer(rb'{("\w+":)', text):
        twice = text[: opening.end()] + b"0," + opening[1] + text[opening.end() :]
        for spelt in (twice, twice.replace(b"a::b", rb"a:\u003ab", 1)):
            with pytest.raises(profspec.InvalidInputError, match="twice"):
                profspec.read_document(spelt)


@pytest.mark.parametrize("kind", [UInt64, Int64, Address])
@pytest.mark.parametrize("text", ["1_0", " 1", "+1", "0b1", "0o7", "-0x1", "\u0661", str(2**64)])
def test_spellings_that_only_python_reads_are_refused(kind, text):
    with pytest.raises(ValueError, match="Expected an integer"):
        kind.from_json(text)
