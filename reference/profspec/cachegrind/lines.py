"""What the trace formats share: lines, their numbers, and the limits of a record."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from typing import Protocol

from profspec.cachegrind.document import LARGEST_SIZE
from profspec.cachegrind.model import Access, Kind
from profspec.errors import Finding, InvalidInputError
from profspec.scalars import brief

LONGEST_LINE = 2**22
_CHUNK = 2**18
_NOT_TEXT = {
    (BOM_UTF16_LE, BOM_UTF16_BE): "it is UTF-16, so save it as UTF-8",
    (b"\x1f\x8b",): "it is gzip data, which is unpacked if the name ends in .gz",
    (b"\xfd7zXZ",): "it is xz data, which is unpacked if the name ends in .xz",
    (b"\x7fELF",): "it is a program, so trace it with valgrind --tool=lackey --trace-mem=yes",
}


class Source(Protocol):
    """A binary file, or anything that reads like one."""

    def read(self, size: int, /) -> bytes: ...


class LineReader:
    """Reads one trace a line at a time. Each format says what a line means."""

    format: str
    example: str
    """A record, to show in messages."""

    def __init__(self) -> None:
        self.line = 0
        """The number of the line last read."""
        self.command: bytes | None = None
        """The traced program and its arguments, if the trace names them."""
        self.shortest_plain_address: int | None = 1
        """A well-formed record with an address this long or longer needs no further thought.

        None while every line does. The fast engine reads such records without asking.
        """
        self._start = b""

    def interpret(self, text: bytes, is_ended: bool) -> Access | None:
        """The record in a line, if any. `is_ended` is false if the input stops inside the line."""
        raise NotImplementedError

    def read(self, line: bytes) -> Access | None:
        """The record in the next line, which comes with its line end."""
        self.line += 1
        text = line.rstrip(b"\r\n")
        if self.line == 1:
            self._start = text[:8]
        if len(text) > LONGEST_LINE:
            raise self.refuse("CG-TRACE-LIMIT", f"a line is over {LONGEST_LINE:,} bytes long")
        return self.interpret(text.removeprefix(BOM_UTF8), len(text) < len(line))

    def accesses(self, source: Source) -> Iterator[Access]:
        """Every record of the trace, in constant memory."""
        is_empty = True
        for text, start, stop in whole_lines(source):
            for line in text[start:stop].splitlines(keepends=True):
                if access := self.read(line):
                    is_empty = False
                    yield access
        if is_empty:
            raise self.no_records()

    def checked(self, kind: Kind, address: int, size: int) -> Access:
        if not 1 <= size <= LARGEST_SIZE:
            what = "0" if size == 0 else "too large"
            raise self.refuse("CG-TRACE-SIZE", f"the size is {what}, expected 1 to {LARGEST_SIZE}")
        if address + size > 2**64:
            message = f"the {size} bytes at {brief(hex(address))} do not all lie below 2^64"
            raise self.refuse("CG-TRACE-RANGE", message)
        return Access(kind, address, size)

    def refuse(self, rule: str, message: str) -> InvalidInputError:
        for signatures, hint in _NOT_TEXT.items():
            if self._start.startswith(signatures):
                message = f"the input is not a text trace: {hint}"
        return InvalidInputError(Finding(rule, message, line=self.line or None))

    def no_records(self) -> InvalidInputError:
        hint = "; was Lackey given --trace-mem=yes?" if self.command else ""
        message = f"the input ends with no record, expected lines such as {self.example!r}{hint}"
        return self.refuse("CG-TRACE-EMPTY", message)


def quote(text: bytes) -> str:
    """The ends of a line, for a message."""
    shown = text if len(text) <= 70 else text[:30] + "…".encode() + text[-36:]
    return repr(shown.decode(errors="replace"))


def whole_lines(source: Source) -> Iterator[tuple[bytes, int, int]]:
    """The input as slices `text[start:stop]` that never end inside a line, or inside a CRLF.

    The last may have no line end: the input stopped there, or the line is past the limit.
    """
    rest = b""
    while chunk := source.read(_CHUNK):
        # Only the line that spans two chunks is copied.
        start = chunk.find(b"\n") + 1
        if start:
            yield rest + chunk[:start], 0, len(rest) + start
        else:
            chunk = rest + chunk
        stop = max(start, chunk.rfind(b"\n") + 1)
        stop = max(stop, chunk.rfind(b"\r", stop, -1) + 1)
        yield chunk, start, stop
        rest = chunk[stop:]
        if len(rest) > LONGEST_LINE + 1:
            break
    yield rest, 0, len(rest)
