"""The batches of a trace in any form."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from profspec.cachegrind.codec.reading import TraceReader
from profspec.cachegrind.codec.syntax.lines import LineReader
from profspec.cachegrind.fast.batches import EVERY_FETCH, Batch, merged, new_buffer
from profspec.compression import Source

if TYPE_CHECKING:
    from profspec.cachegrind.codec.packed.reader import PackedReader


def batches_of(source: Source, reader: TraceReader, line_size: int) -> Iterator[Batch]:
    """A batch never spans one of the reader's `changes`."""
    if isinstance(reader, LineReader):
        from profspec.cachegrind.fast import text

        return text.parse(source, reader, line_size)
    from profspec.cachegrind.fast import packed

    return packed.unpack(cast("PackedReader", reader).blocks(source), line_size)


def in_order(source: Source, reader: TraceReader) -> Iterator[memoryview]:
    """Each batch as one run, with every record in its place."""
    buffer = new_buffer()
    for batch in batches_of(source, reader, EVERY_FETCH):
        yield merged(batch.fetches, batch.data, buffer)
