"""Decoding and checking a trace for the commands and the library, with the lenient readers."""

from io import BytesIO

from profspec.cachegrind.codec.syntax.lines import LineReader
from profspec.cachegrind.codec.trace import check as checking
from profspec.cachegrind.codec.trace import reader as reading
from profspec.cachegrind.document import Trace
from profspec.cachegrind.fast import is_built
from profspec.cachegrind.tools.start import choose_reader, lenient_reader_for
from profspec.errors import Finding, InvalidInputError


def decode(data: bytes, format: str, allows_cut: bool = False) -> Trace:
    _, reader = choose_reader(BytesIO(data), format)
    reader.allows_cut = allows_cut
    return reading.decode(data, reader)


def check(data: bytes, format: str) -> list[Finding]:
    try:
        _, reader = choose_reader(BytesIO(data), format)
    except InvalidInputError as error:
        return [error.finding]
    if is_built() and _is_valid(data, reader):
        return list(reader.warnings())
    return checking.check(data, lenient_reader_for(format))


def _is_valid(data: bytes, reader: LineReader) -> bool:
    """The C parser gets through valid lines far sooner than Python, but stops at any error."""
    from profspec.cachegrind.fast.batches import parse

    try:
        for _ in parse(BytesIO(data), reader):
            pass
    except InvalidInputError:
        return False
    return True
