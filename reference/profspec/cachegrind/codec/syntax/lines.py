"""What the trace formats share: lines, their numbers, and the limits of a record."""

from codecs import BOM_UTF8
from collections.abc import Iterator

from profspec.cachegrind.codec.reading import TraceReader
from profspec.cachegrind.document import LARGEST_SIZE, Kind
from profspec.cachegrind.model.simulator import Access
from profspec.compression import Source
from profspec.errors import Finding, InvalidInputError
from profspec.rules import RuleId
from profspec.values.wording import brief

LONGEST_LINE = 2**22
MOST_FINDINGS = 100
"""How many broken lines `check` lists."""


class LineReader(TraceReader):
    """Reads one trace a line at a time. Each format says what a line means."""

    example: str
    """A record, to show in messages."""

    def __init__(self) -> None:
        super().__init__()
        self.num_fetches = 0
        self.is_ordinary_so_far = True
        """True until a record changes how the trace is judged or described.

        Such a record is one that Lackey would not write, or an xdin size of two digits. The fast
        parser leaves the first of them to `read`, and may take the later ones itself.
        """

    def interpret(self, text: bytes, is_ended: bool) -> Access | None:
        """The record in a line, if any. `is_ended` is false if the input stops inside the line."""
        raise NotImplementedError

    def read(self, line: bytes) -> Access | None:
        """The record in the next line, which comes with its line end."""
        self.line += 1
        text = line.rstrip(b"\r\n")
        if len(text) > LONGEST_LINE:
            raise self.refuse("CG-TRACE-LIMIT", f"a line is over {LONGEST_LINE:,} bytes long")
        access = self.interpret(text.removeprefix(BOM_UTF8), len(text) < len(line))
        if access:
            self.num_records += 1
            self.num_fetches += access.kind == "I"
        return access

    def accesses(self, source: Source) -> Iterator[Access]:
        yield from filter(None, map(self.read, each_line(source)))
        self.finish()

    def finish(self) -> None:
        """Call this after the last line. It raises the first of `errors_at_end`."""
        for finding in self.errors_at_end():
            raise InvalidInputError(finding)

    def errors_at_end(self) -> Iterator[Finding]:
        """The errors that show only once every line is read."""
        if not self.num_records:
            hint = "; was Valgrind given --tool=lackey --trace-mem=yes?" if self.command else ""
            reason = f"the input ends with no record, expected lines such as {self.example!r}"
            yield Finding("CG-TRACE-EMPTY", reason + hint, line=self.line or None)

    def checked(self, kind: Kind, address: int, size: int) -> Access:
        """The record, if it is within the limits that all formats share."""
        if not 1 <= size <= LARGEST_SIZE:
            what = "0" if size == 0 else "too large"
            raise self.refuse("CG-TRACE-SIZE", f"the size is {what}, expected 1 to {LARGEST_SIZE}")
        if address + size > 2**64:
            message = f"the {size} bytes at {brief(hex(address))} do not all lie below 2^64"
            raise self.refuse("CG-TRACE-RANGE", message)
        return Access(kind, address, size)

    def refuse(self, rule: RuleId, message: str) -> InvalidInputError:
        return InvalidInputError(Finding(rule, message, line=self.line))


def quote(text: bytes) -> str:
    """A line as a message shows it. A long one loses its middle."""
    shown = text if len(text) <= 70 else text[:30] + "…".encode() + text[-36:]
    return repr(shown.decode(errors="replace"))


def each_line(source: Source) -> Iterator[bytes]:
    """The lines of the input, each with its line end."""
    for text, start, stop in whole_lines(source):
        yield from text[start:stop].splitlines(keepends=True)


def whole_lines(source: Source, at_once: int = 2**18) -> Iterator[tuple[bytes, int, int]]:
    """The input as slices `text[start:stop]` that never end inside a line, or inside a CRLF.

    The last may have no line end: the input stopped there, or the line is past the limit.
    """
    rest = b""
    while chunk := source.read(at_once):
        # Only the line that spans two chunks is copied.
        start = chunk.find(b"\n") + 1
        if start:
            yield rest + chunk[:start], 0, len(rest) + start
        else:
            chunk = rest + chunk
        stop = max(start, chunk.rfind(b"\n") + 1)
        # A CR ends a line too, unless it is the chunk's last byte, where an LF may follow it.
        stop = max(stop, chunk.rfind(b"\r", stop, -1) + 1)
        yield chunk, start, stop
        rest = chunk[stop:]
        if len(rest) > LONGEST_LINE + 1:
            break
    yield rest, 0, len(rest)
