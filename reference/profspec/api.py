"""The general commands, as functions on values. They use a format's fast engine if it has one."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import msgspec

from profspec import registry
from profspec.documents import Document, from_text, parse_json, refuse
from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.formats import Fixture, Identity, Options
from profspec.recognition import choose_format, identity_of
from profspec.values.collector import without_collecting
from profspec.values.scalars import Json
from profspec.values.seeded import Seeded
from profspec.values.wording import brief

LARGEST_FIXTURE = 2**27


class _Heading(msgspec.Struct):
    format: str


@without_collecting()
def identify(data: bytes) -> Identity:
    """Tell format and variant from the bytes alone."""
    return identity_of(data)


@without_collecting()
def decode(
    data: bytes, format: str | None = None, variant: str | None = None, **options: Json
) -> Document:
    """The document that the bytes mean. Format and variant are worked out unless given."""
    codec = choose_format(data, format, variant, options).tools_codec()
    document: Document = codec.decode(data, variant, options)
    return document


def check(
    data: bytes, format: str | None = None, variant: str | None = None, **options: Json
) -> Iterator[Finding]:
    """Every finding. The bytes are valid if none is under a MUST rule."""
    try:
        codec = choose_format(data, format, variant, options).tools_codec()
        yield from codec.check(data, variant, options)
    except InvalidInputError as error:
        yield error.finding


@without_collecting()
def encode(document: Document, variant: str | None = None) -> bytes:
    """Bytes that mean the document, converted to `variant` if that loses nothing."""
    codec = registry.find_any_format(document.format, variant).tools_codec()
    return codec.encode(document, variant)


@without_collecting()
def read_document(text: bytes) -> Document:
    """Parse the JSON text of a document of any format."""
    codec = registry.find_any_format(_format_named(text)).tools_codec()
    document: Document = from_text(text, codec.document_type)
    return document


def document_in(text: bytes) -> Document | None:
    """None if the text only looks like a document, as the log of a program that prints JSON may."""
    try:
        return read_document(text)
    except InvalidInputError:
        with suppress(InvalidInputError):
            identity_of(text)
            return None
        raise


def listed_documents(text: bytes) -> list[Document]:
    """The documents of a JSON list, such as `ghc provenance` prints."""
    import json

    documents = []
    for index, item in enumerate(parse_json(text)):
        try:
            documents.append(read_document(json.dumps(item).encode()))
        except InvalidInputError as error:
            path = f"$[{index}]{(error.finding.path or '').removeprefix('$')}"
            raise refuse(path, error.finding.message, error.finding.rule) from None
    return documents


def completed(document: Document, variant: str | None, options: Options) -> Document:
    """The document with what it omits filled in. `variant` serves one that names none."""
    variant = document.variant or variant
    format = registry.find_any_format(document.format, variant)
    if complete := format.views().complete:
        document = complete(document, variant, options)
    elif format.writable:
        document = format.tools_codec().decode(encode(document, variant), variant, options)
    return document


def show_document(document: Document, variant: str | None, options: Options) -> Iterable[str]:
    """The short human view. `variant` serves a document that names none."""
    variant = document.variant or variant
    views = registry.find_any_format(document.format, variant).views()
    if views.show_document:
        return views.show_document(completed(document, variant, options), options)
    return views.show(encode(document, variant), variant, options)


def _format_named(text: bytes) -> str:
    known = registry.all_formats()
    with suppress(msgspec.DecodeError, ValueError, RecursionError):
        if (name := msgspec.json.decode(text, type=_Heading).format) in known:
            return name
    value = parse_json(text)
    if not isinstance(value, dict):
        raise refuse("$", f"found {brief(value)}, expected an object with the key `format`")
    named = value.get("format")
    if not isinstance(named, str) or named not in known:
        found = "nothing" if named is None else brief(named)
        raise refuse("$.format", f"found {found}, expected one of {', '.join(known)}")
    return named


@without_collecting()
def generate(
    format: str,
    seed: int,
    variant: str | None = None,
    size: int | None = None,
    breaking: str | None = None,
    **options: Json,
) -> Fixture:
    """A realistic file of about `size` bytes: valid, or `breaking` one rule and no other."""
    chosen = choose_format(b"", format, variant, options)
    if size is not None and not 0 <= size <= LARGEST_FIXTURE:
        raise UsageError(f"--size is {size}; choose from 0 to {LARGEST_FIXTURE}")
    if chosen.fixtures is None:
        raise UsageError(f"{format} is only read, never written")
    fixtures = chosen.fixtures()
    if breaking is None:
        return fixtures.generate(Seeded(seed), variant, size, options)
    rule = next((each for each in fixtures.breakable if each == breaking.upper()), None)
    if rule is None:
        choices = ", ".join(fixtures.breakable) or "none"
        raise UsageError(
            f"a file of format {format} cannot break {brief(breaking)}; it can break {choices}"
        )
    data = fixtures.damage(rule, Seeded(seed), variant, size, options)
    return Fixture(data, {"document_version": 1, "format": format, "breaks": rule})
