"""The batches of a trace in any form."""

from collections.abc import Iterator

from profspec.cachegrind.codec.reading import TraceReader
from profspec.cachegrind.codec.syntax.lines import LineReader
from profspec.cachegrind.fast import text
from profspec.cachegrind.fast.batches import EVERY_FETCH, Batch, merged, new_buffer
from profspec.compression import Source


def batches_of(source: Source, reader: TraceReader, line_size: int) -> Iterator[Batch]:
    """A batch never spans one of the reader's `changes`."""
    assert isinstance(reader, LineReader)
    return text.parse(source, reader, line_size)


def in_order(source: Source, reader: TraceReader) -> Iterator[memoryview]:
    """Each batch as one run, with every record in its place."""
    buffer = new_buffer()
    for batch in batches_of(source, reader, EVERY_FETCH):
        yield merged(batch.fetches, batch.data, buffer)
