"""The plain check's findings, at the speed of the C parser."""

from collections.abc import Iterator
from io import BytesIO

from profspec.cachegrind.codec.syntax.lines import LineReader, whole_lines
from profspec.cachegrind.codec.trace.check import check_lines
from profspec.cachegrind.fast import batches
from profspec.errors import Finding


def check(data: bytes, reader: LineReader) -> list[Finding]:
    return check_lines(_unusual_lines(data, reader), reader)


def _unusual_lines(data: bytes, reader: LineReader) -> Iterator[bytes]:
    """The lines at which the C parser stops. The reader has to take each before the next is due."""
    fetches, others = batches.new_buffer(), batches.new_buffer()
    for text, start, stop in whole_lines(BytesIO(data)):
        while start < stop:
            start, num_fetches, num_others = batches.parse_usual_lines(
                reader, text, start, stop, fetches, 0, others, 0
            )
            if start < stop and num_fetches + num_others < batches.BATCH:
                line = batches.line_at(text, start, stop)
                start += len(line)
                yield line
