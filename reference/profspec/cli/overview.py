"""What `show` prints before several files of one format, if that format can sum them up."""

import gc
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from profspec.cli.reading import content_or_document, document_of, format_of
from profspec.errors import InvalidInputError, UsageError
from profspec.files import STANDARD_STREAM, display_name, open_head
from profspec.formats import Format, Options, Overview
from profspec.recognition import format_of_head
from profspec.views.tables import more

_NOTHING = Overview([], ())
_MOST_NAMED = 5


class _OtherFormatError(Exception):
    """A file is of a format with no overview, or not of the same one as the others."""


def overview(
    files: list[Path], format: str | None, variant: str | None, options: Options, shown: Options
) -> Overview:
    """`shown` is the options with `top`. A file's faults and notes wait for its own turn."""
    left_out: list[str] = []
    formats: list[Format[Any]] = []

    def admit(found: Format[Any]) -> None:
        if not found.views().overview or (formats and found is not formats[0]):
            raise _OtherFormatError
        formats.append(found)

    def documents() -> Iterator[tuple[str, Any]]:
        for file in files:
            name = display_name(file)
            if file == STANDARD_STREAM or file.is_fifo() or file.is_char_device():
                left_out.append(f"{name} is not ranked: a stream can be read only once")
                continue
            try:
                yield name, _read(file, format, variant, options, admit)
            except (InvalidInputError, UsageError):
                left_out.append(f"{name} is not ranked: see its error below")
            gc.collect(0)  # The collector is off, so each file's garbage would pile up.

    try:
        first = next(rest := documents(), None)
        if first is None or not (summarise := formats[0].views().overview):
            return _NOTHING
        lines, idle = summarise(chain([first], rest), shown)
    except _OtherFormatError:
        return _NOTHING
    except UsageError:
        if left_out:  # What was asked for may be in one of those.
            return _NOTHING
        raise
    named = [*left_out[:_MOST_NAMED], *more(len(left_out) - _MOST_NAMED)]
    return Overview([*lines[:1], *named, *lines[1:]], idle)


def _read(
    file: Path,
    format: str | None,
    variant: str | None,
    options: Options,
    admit: Callable[[Format[Any]], None],
) -> Any:
    """The document, with no word to the user. `admit` is told its format once that is known."""
    with open_head(file) as opened:
        if format is None and variant is None and (early := _format_by(opened.head)):
            admit(early)
        with content_or_document(opened, format, variant, options) as content:
            admit(chosen := format_of(content, format, variant, options))
            return document_of(file, content, chosen, variant, options, tell=lambda note: None)


def _format_by(head: bytes) -> Format[Any] | None:
    """So that a long file of another format is not read in vain."""
    try:
        return format_of_head(head)
    except InvalidInputError:
        return None  # It may be a document.
