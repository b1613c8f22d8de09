"""Starting to read a trace: its first lines choose the reader, or show that it is no trace."""

from profspec.cachegrind.codec import packed
from profspec.cachegrind.codec.reading import TraceReader
from profspec.cachegrind.codec.syntax.lines import LineReader, quote
from profspec.cachegrind.tools.identify import (
    dinero_candidates,
    guess,
    has_further_number,
    significant_lines,
)
from profspec.cachegrind.tools.lenient import (
    LenientDinReader,
    LenientLackeyReader,
    LenientXdinReader,
)
from profspec.compression import Rewound, Source, read_up_to
from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.files import HEAD
from profspec.near_misses import seems_to_be
from profspec.values.wording import brief

READERS = {each.format: each for each in (LenientLackeyReader, LenientDinReader, LenientXdinReader)}


def lenient_reader_for(format: str) -> LineReader:
    if format not in READERS:
        choices = ", ".join([*READERS, packed.FORMAT])
        raise UsageError(f"{brief(format)} is no trace format; choose from {choices}")
    return READERS[format]()


def choose_reader(source: Source, format: str | None) -> tuple[Source, TraceReader]:
    """The reader of the format named, or else of the one that the first lines show.

    Those lines are taken from `source`, so read on from the source that is returned.
    """
    head, source = peek(source)
    if format == packed.FORMAT or (format is None and head.startswith(packed.SIGNATURE)):
        from profspec.cachegrind.codec.packed.reader import PackedReader

        return source, PackedReader()
    return source, text_reader(head, format)


def text_reader(head: bytes, format: str | None) -> LineReader:
    if head.startswith(packed.SIGNATURE):
        raise no_trace(f"a packed one and not {format}; leave out --format")
    identity = guess(head)
    if identity and identity.format not in READERS:
        raise no_trace("a cachegrind.out file; `profspec show` reads it")
    if not identity and head.startswith(b"\x7fELF"):
        raise no_trace("a program; trace it with valgrind --tool=lackey --trace-mem=yes")
    if not identity and (other := seems_to_be(head)):
        raise no_trace(other)
    if not identity and not format:
        _refuse_further_numbers(head)
    # A head with no record in it may still be a Lackey log that starts with the program's output.
    return lenient_reader_for(format or (identity.format if identity else "lackey"))


def peek(source: Source) -> tuple[bytes, Source]:
    """The bytes that tell a format, and a source that begins with them again."""
    head = read_up_to(source, HEAD)
    return head, Rewound(head, source)


def no_trace(what: str) -> InvalidInputError:
    message = f"expected a trace, but it seems to be {what}"
    return InvalidInputError(Finding("CG-TRACE-EMPTY", message, line=1))


def _refuse_further_numbers(head: bytes) -> None:
    for reader, records in dinero_candidates(significant_lines(head)):
        for number, line in records:
            if has_further_number(reader, line):
                reason = f"{quote(line)} has more numbers than {reader.format}'s {reader.example!r}"
                hint = f"if the address is the second field, give --format {reader.format}"
                message = f"{reason}; {hint}, which ignores the extra ones"
                raise InvalidInputError(Finding("CG-IDENTIFY", message, line=number))
