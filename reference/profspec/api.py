"""The library's front door: the general commands, as functions on values."""

from collections.abc import Iterator
from typing import Any

from profspec import registry
from profspec.documents import Document, from_json, parse_json, refuse
from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.formats import Fixture, Format, Identity, Options
from profspec.near_misses import describe_unknown
from profspec.scalars import Json, brief
from profspec.seeded import Seeded

LARGEST_FIXTURE = 2**27


def identify(data: bytes) -> Identity:
    """Tell format and variant from the bytes alone."""
    _, verdict = _recognise(data)
    if isinstance(verdict, InvalidInputError):
        raise verdict
    return verdict


def bytes_to_identify(head: bytes) -> int:
    """How much of a file `identify` needs, given its first 64 KiB."""
    return max(each.bytes_to_identify(head) for each in registry.formats().values())


def refuse_unknown(head: bytes) -> None:
    """Raise at once if a file's first 64 KiB show that it is in no known format."""
    if bytes_to_identify(head) <= len(head):
        _recognise(head)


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
    if breaking is None or not chosen.writable:
        return chosen.generate(Seeded(seed), variant, size, options)
    rule = breaking.upper()
    if rule not in chosen.breakable:
        choices = ", ".join(chosen.breakable) or "none"
        raise UsageError(
            f"a file of format {format} cannot break {brief(breaking)}; it can break {choices}"
        )
    data = chosen.damage(rule, Seeded(seed), variant, size, options)
    return Fixture(data, {"document_version": 1, "format": format, "breaks": rule})


def choose_format(
    data: bytes, name: str | None, variant: str | None, options: Options
) -> Format[Any]:
    """The format named, else the only one with this variant, else the one that the bytes show."""
    if name is None:
        name = _guess_format(data, variant).name
    chosen = registry.find_format(name, variant)
    for stray in options.keys() - {option.name for option in chosen.options}:
        raise UsageError(f"--{stray.replace('_', '-')} does not apply to {chosen.name}")
    return chosen


def _guess_format(data: bytes, variant: str | None) -> Format[Any]:
    owners = [each for each in registry.formats().values() if variant in each.variants]
    if len(owners) == 1:
        return owners[0]
    try:
        return _recognise(data)[0]
    except InvalidInputError:
        unsigned = [each for each in owners if not each.has_signature]
        if len(unsigned) != 1:
            raise
        return unsigned[0]


def _recognise(data: bytes) -> tuple[Format[Any], Identity | InvalidInputError]:
    """The format that knows the bytes; failing that, the first that finds them its own, damaged."""
    damaged: list[tuple[Format[Any], InvalidInputError]] = []
    for candidate in registry.formats().values():
        try:
            if identity := candidate.identify(data):
                return candidate, identity
        except InvalidInputError as error:
            damaged.append((candidate, error))
    if damaged:
        return damaged[0]
    message = f"unknown format: {describe_unknown(data)}"
    raise InvalidInputError(Finding("ID-UNKNOWN", message, offset=0))
