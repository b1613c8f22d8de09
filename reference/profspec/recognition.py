"""Telling which format some bytes are in, by asking every format of the registry."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from profspec import registry
from profspec.errors import Finding, InvalidInputError
from profspec.formats import HEAD, Format, Identifier, Identity, Options, Sliceable
from profspec.near_misses import describe_unknown


def recognise(
    data: Sliceable, among: Iterable[Format[Any]] | None = None
) -> tuple[Format[Any], Identity | InvalidInputError]:
    """The first format that identifies the bytes, and their identity. By default, all are asked.

    A format may find that the bytes are its own but damaged. If no other identifies them, the
    answer is that format and its error.
    """
    damaged: list[tuple[Format[Any], InvalidInputError]] = []
    for candidate, identifier in _candidates(data[:HEAD], among):
        try:
            if identity := identifier.identify(data):
                return candidate, identity
        except InvalidInputError as error:
            damaged.append((candidate, error))
    if damaged:
        return damaged[0]
    message = f"unknown format: {describe_unknown(data[:HEAD])}"
    raise InvalidInputError(Finding("ID-UNKNOWN", message, offset=0))


def identity_of(data: Sliceable, among: Iterable[Format[Any]] | None = None) -> Identity:
    _, verdict = recognise(data, among)
    if isinstance(verdict, InvalidInputError):
        raise verdict
    return verdict


def bytes_to_identify(head: bytes) -> int:
    """How much of a file `recognise` needs, given its head."""
    return max((identifier.bytes_needed(head) for _, identifier in _candidates(head)), default=0)


@lru_cache(maxsize=1)  # A command asks before it reads a file, and again when it chooses a format.
def format_of_head(head: bytes) -> Format[Any] | None:
    """The format, if a file's head is enough to tell. Raises if it shows that none is known."""
    return recognise(head)[0] if bytes_to_identify(head) <= len(head) else None


def choose_format(
    data: bytes, name: str | None, variant: str | None, options: Options
) -> Format[Any]:
    """The format named, else the only one with this variant, else the one that the bytes show."""
    if name is None:
        name = _guess_format(data, variant).name
    chosen = registry.find_any_format(name, variant)
    chosen.refuse_other_options(options)
    return chosen


def _candidates(
    head: bytes, among: Iterable[Format[Any]] | None = None
) -> Iterator[tuple[Format[Any], Identifier]]:
    for format in among or registry.all_formats().values():
        if format.identifier and format.may_start_with(head):
            yield format, format.identifier()


def _guess_format(data: bytes, variant: str | None) -> Format[Any]:
    owners = [each for each in registry.all_formats().values() if variant in each.variants]
    if len(owners) == 1:
        return owners[0]
    try:
        return format_of_head(bytes(data[:HEAD])) or recognise(data)[0]
    except InvalidInputError:
        unsigned = [each for each in owners if not each.has_signature]
        if len(unsigned) != 1:
            raise
        return unsigned[0]
