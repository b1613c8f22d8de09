"""The plain check's findings, at the speed of the C parser."""

from collections.abc import Iterator
from io import BytesIO

from profspec.cachegrind.codec.syntax.lines import LineReader
from profspec.cachegrind.codec.trace.check import check_lines
from profspec.cachegrind.fast import text
from profspec.cachegrind.fast.batches import EVERY_FETCH
from profspec.errors import Finding


def check(data: bytes, reader: LineReader) -> list[Finding]:
    return check_lines(_unusual_lines(data, reader), reader)


def _unusual_lines(data: bytes, reader: LineReader) -> Iterator[bytes]:
    """The lines at which the C parser stops. The reader has to take each before the next is due."""
    for parser in text.started(BytesIO(data), reader, EVERY_FETCH):
        for line in parser.unusual_lines():
            if line:
                yield line
            else:
                parser.take_batch()
        parser.take_batch()
