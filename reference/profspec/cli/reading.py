"""Reading the file that a command is given, and naming it when it is of another kind."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from profspec.cli.console import blaming, warn
from profspec.compression import is_packed
from profspec.errors import Finding, InvalidInputError
from profspec.files import display_name, map_input, read_input
from profspec.formats import HEAD, WHOLE_FILE, Identity, Options
from profspec.near_misses import A_DOCUMENT, OTHER_JSON, seems_to_be
from profspec.recognition import bytes_to_identify, choose_format, format_of_head, identity_of

if TYPE_CHECKING:
    from profspec.documents import Document

DOCUMENT = "a document"
"""Stands for the format of a file that is expected to hold JSON."""


def identify_file(file: Path) -> Identity:
    """What the file is, from no more of it than that takes."""
    if file.is_file() and not is_packed(file):
        # A format may need a few bytes from the far end, and none in between.
        with map_input(file) as mapped:
            if HEAD < bytes_to_identify(mapped[:HEAD]) < WHOLE_FILE:
                return identity_of(mapped)
    return identity_of(read_input(file, bytes_to_identify))


def read_file(file: Path, format: str | None, variant: str | None = None) -> bytes:
    """The whole content, unless its head already shows that nothing here reads it."""

    def wanted(head: bytes) -> int:
        if format is None and variant is None:
            format_of_head(head)
        return WHOLE_FILE

    return read_input(file, wanted)


@contextmanager
def content_of(file: Path, format: str | None, variant: str | None = None) -> Iterator[bytes]:
    """The file's content. A rule found broken meanwhile is reported as this file's."""
    with blaming(file):
        data = read_file(file, format, variant)
        try:
            yield data
        except InvalidInputError as error:
            raise InvalidInputError(naming_other_kind(error.finding, data, format)) from None


def decode_file(
    file: Path, format: str | None, variant: str | None, options: Options
) -> "Document":
    """The file's document. What the user must know beside it goes to standard error."""
    with content_of(file, format, variant) as data:
        codec = choose_format(data, format, variant, options).tools_codec()
        document: Document = (codec.decode_cut_file or codec.decode)(data, variant, options)
    for note in codec.notes(document):
        warn(f"{display_name(file)}: note: {note}")
    return document


def naming_other_kind(finding: Finding, data: bytes, expected: str | None) -> Finding:
    """The finding, with what the file is if that is not the format that the user named."""
    if expected is None or (expected == DOCUMENT and finding.path not in (None, "$")):
        return finding
    other = seems_to_be(data)
    with suppress(InvalidInputError):
        found = identity_of(data).format
        other = None if found == expected else f"of format {found}; `profspec dump` reads it"
    is_as_expected = expected == DOCUMENT and other in (A_DOCUMENT, OTHER_JSON)
    # Some readers name the kind themselves, from the same table.
    if other is None or is_as_expected or other in finding.message:
        return finding
    return replace(finding, message=f"{finding.message}; the file seems to be {other}")
