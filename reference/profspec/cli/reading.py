"""Reading the files that a command is given, and naming one that is of another kind."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from profspec.cli.console import blaming, warn
from profspec.compression import is_packed
from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.files import Opened, display_name, map_input, open_head, read_input
from profspec.formats import HEAD, WHOLE_FILE, Format, Identity, Options, Streams
from profspec.near_misses import (
    A_DOCUMENT,
    OTHER_JSON,
    looks_like_document,
    seems_to_be,
    starts_like_json_object,
)
from profspec.recognition import bytes_to_identify, choose_format, format_of_head, identity_of
from profspec.registry import all_formats, find_any_format

if TYPE_CHECKING:
    from profspec.documents import Document

DOCUMENT = "a document"
"""Stands for the format of a file that is expected to hold JSON."""


def for_each(files: list[Path], work: Callable[[Path], None]) -> None:
    """Go on after a file that is bad or missing, and exit with the worst status."""
    if len(files) == 1:
        return work(files[0])
    worst = 0
    for number, file in enumerate(files):
        try:
            work(file)
        except SystemExit as exit:
            worst = max(worst, int(exit.code or 0))
        except UsageError as error:
            name, worst = display_name(file), 2
            sys.stdout.flush()
            warn(f"profspec: {name}: {str(error).removeprefix(f'{name}: ')}")
        # The collector is off, so each file's garbage would pile up. What the first file
        # leaves is mostly modules, which are not worth searching again and again.
        (gc.collect if number else gc.freeze)()
    raise SystemExit(worst)


def with_neighbours(
    file: Path,
    data: bytes,
    format: Format[Any],
    variant: str | None,
    options: Options,
    tell: Callable[[str], None] = warn,
) -> Options:
    """The options, and those that a file beside this one supplies. A note says which file."""
    if format.look_beside and (found := format.look_beside()(file, data, variant, options)):
        tell(f"{display_name(file)}: note: {found.note}")
        return {**(found.options or {}), **options}
    return options


def identify_file(file: Path) -> Identity:
    """What the file is, by its bytes and by any file beside it."""
    identity = _identity_by_bytes(file)
    look = find_any_format(identity.format).look_beside
    if look and file.is_file() and (found := look()(file, read_input(file), None, {})):
        identity = found.identity or identity
        return replace(identity, reasons=(*identity.reasons, found.note))
    return identity


def _identity_by_bytes(file: Path) -> Identity:
    """From no more of the file than that takes."""
    if file.is_file() and not is_packed(file):
        # A format may need a few bytes from the far end, and none in between.
        with map_input(file) as mapped:
            if HEAD < bytes_to_identify(mapped[:HEAD]) < WHOLE_FILE:
                return identity_of(mapped)
    return identity_of(read_input(file, bytes_to_identify))


def read_file(
    opened: Opened, format: str | None, variant: str | None = None, may_be_document: bool = False
) -> bytes:
    """The whole content, unless its head already shows that nothing here reads it."""
    is_json = may_be_document and starts_like_json_object(opened.head)
    if format is None and variant is None and not is_json:
        format_of_head(opened.head)
    return opened.read()


def streams_for(
    opened: Opened, format: str | None, variant: str | None, options: Options
) -> Streams | None:
    """How to take the file in constant memory, if its format has a way."""
    for each in all_formats().values():
        if each.streams and format in (None, each.name) and each.may_start_with(opened.head):
            choose_format(opened.head, each.name, variant, options)
            return each.streams()
    return None


@contextmanager
def content_of(file: Path, format: str | None, variant: str | None = None) -> Iterator[bytes]:
    """The file's content. A rule found broken meanwhile is reported as this file's."""
    with blaming(file), open_head(file) as opened:
        data = read_file(opened, format, variant)
        with _expecting(format, data):
            yield data


@contextmanager
def content_or_document(
    opened: Opened,
    format: str | None,
    variant: str | None,
    options: Options,
    may_be_document: bool = True,
) -> "Iterator[bytes | Document]":
    """The file's content or, if it holds a document, that."""
    data = read_file(opened, format, variant, may_be_document)
    if may_be_document and looks_like_document(data):
        from profspec.api import document_in

        if (document := document_in(data)) is not None:
            del data  # It is the largest thing in memory.
            if format not in (None, document.format):
                found = f"{display_name(opened.path)}: a document of format {document.format}"
                raise UsageError(f"{found}, but --format is {format}")
            find_any_format(document.format).refuse_other_options(options)
            yield document
            return
    with _expecting(format, data):
        yield data


def decode_file(
    file: Path,
    format: str | None,
    variant: str | None,
    options: Options,
    may_be_document: bool = False,
    is_for_diff: bool = False,
) -> "Document":
    """The file's document. What the user must know beside it goes to standard error."""
    with (
        blaming(file),
        open_head(file) as opened,
        content_or_document(opened, format, variant, options, may_be_document) as content,
    ):
        chosen = format_of(content, format, variant, options)
        document = document_of(file, content, chosen, variant, options)
    notes = chosen.views().diff_notes if is_for_diff else None
    for note in (notes or chosen.tools_codec().notes)(document):
        warn(f"{display_name(file)}: note: {note}")
    return document


def format_of(
    content: "bytes | Document", name: str | None, variant: str | None, options: Options
) -> Format[Any]:
    if isinstance(content, bytes):
        return choose_format(content, name, variant, options)
    return find_any_format(content.format)


def document_of(
    file: Path,
    content: "bytes | Document",
    format: Format[Any],
    variant: str | None,
    options: Options,
    tell: Callable[[str], None] = warn,
) -> "Document":
    """A file's bytes decoded, or a document with what it omits filled in."""
    if not isinstance(content, bytes):
        from profspec.api import completed

        return completed(content, variant, options)
    codec = format.tools_codec()
    options = with_neighbours(file, content, format, variant, options, tell)
    document: Document = (codec.decode_cut_file or codec.decode)(content, variant, options)
    return document


@contextmanager
def _expecting(format: str | None, data: bytes) -> Iterator[None]:
    try:
        yield
    except InvalidInputError as error:
        raise InvalidInputError(naming_other_kind(error.finding, data, format)) from None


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
