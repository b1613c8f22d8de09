"""The library's front door: the general commands, as functions on values."""

from collections.abc import Iterator
from typing import Any

from profspec import registry
from profspec.documents import Document, from_json, parse_json, refuse
from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.formats import Format, Identity, Options
from profspec.scalars import Json, brief


def identify(data: bytes) -> Identity:
    """Tell format and variant from the bytes alone."""
    for candidate in registry.formats().values():
        if identity := candidate.identify(data):
            return identity
    found = f"it starts with {data[:8].hex(' ')}" if data else "it is empty"
    message = f"the input is in no known format: {found}; if it has no signature, give --format"
    raise InvalidInputError(Finding("ID-UNKNOWN", message, offset=0))


def decode(
    data: bytes, format: str | None = None, variant: str | None = None, **options: Json
) -> Document:
    """The document that the bytes mean. Format and variant are worked out unless given."""
    document: Document = choose_format(data, format, variant, options).decode(
        data, variant, options
    )
    return document


def check(
    data: bytes, format: str | None = None, variant: str | None = None, **options: Json
) -> Iterator[Finding]:
    """Every finding. The bytes are valid if none is under a MUST rule."""
    try:
        yield from choose_format(data, format, variant, options).check(data, variant, options)
    except InvalidInputError as error:
        yield error.finding


def encode(document: Document, variant: str | None = None) -> bytes:
    """Bytes that mean the document, converted to `variant` if that loses nothing."""
    return registry.find_format(document.format, variant).encode(document, variant)


def read_document(text: bytes) -> Document:
    """Parse the JSON text of a document of any format."""
    value = parse_json(text)
    if not isinstance(value, dict):
        raise refuse("$", f"found {brief(value)}, expected an object with the key `format`")
    name = value.get("format")
    if not isinstance(name, str) or name not in registry.formats():
        found = "nothing" if name is None else brief(name)
        raise refuse("$.format", f"found {found}, expected one of {', '.join(registry.formats())}")
    document: Document = from_json(value, registry.formats()[name].document_type())
    return document


def choose_format(
    data: bytes, name: str | None, variant: str | None, options: Options
) -> Format[Any]:
    """The format named, else the only one with this variant, else the one that the bytes show."""
    if name is None:
        owners = [each.name for each in registry.formats().values() if variant in each.variants]
        name = owners[0] if len(owners) == 1 else identify(data).format
    chosen = registry.find_format(name, variant)
    for stray in options.keys() - {option.name for option in chosen.options}:
        raise UsageError(f"--{stray.replace('_', '-')} does not apply to {chosen.name}")
    return chosen
