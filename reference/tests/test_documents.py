"""A mistake in a hand-written document names its path and what is allowed."""

import re

import pytest

import profspec
from profspec import documents, registry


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


@pytest.mark.parametrize("part_size", [1, 300, 2**20])
@pytest.mark.parametrize(
    "format", [f for f in registry.formats().values() if f.writable], ids=lambda f: f.name
)
def test_text_in_parts_is_the_same_text(format, part_size, monkeypatch):
    monkeypatch.setattr(documents, "_PART_SIZE", part_size)
    variant = format.variants[0] if format.variants else None
    data = profspec.generate(format.name, 1, variant).data
    document = profspec.decode(data, format.name, variant)
    assert b"".join(documents.to_text_in_parts(document)) == documents.to_text(document, indent=2)
