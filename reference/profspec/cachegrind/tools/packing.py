"""Packing a trace, in constant memory."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

from profspec.cachegrind.codec.packed import MOST_RECORDS, writer
from profspec.cachegrind.codec.reading import TraceReader
from profspec.cachegrind.fast.columns import Columns
from profspec.cachegrind.fast.threads import ahead
from profspec.cachegrind.tools.arrays import parts_of
from profspec.cachegrind.tools.simulation import Engine
from profspec.compression import Source


def pack(source: Source, reader: TraceReader, sink: BinaryIO, engine: Engine | None) -> None:
    """The same trace gives the same file from either engine."""
    chunks = _chunks(parts_of(source, reader, engine), reader)
    first = next(chunks)  # The origin of a trace that is already packed is known only now.
    sink.writelines(writer.file_of(chain([first], chunks), reader.origin))


def _chunks(parts: Iterator[Columns], reader: TraceReader) -> Iterator[writer.Chunk]:
    yield from ahead(_jobs(parts, reader))
    yield from writer.closing_chunks(reader)


def _jobs(parts: Iterator[Columns], reader: TraceReader) -> Iterator[Callable[[], writer.Chunk]]:
    """Each block is as long as it can be, but ends where an object is loaded or unloaded."""
    changes, num_written = reader.changes, 0
    waiting, start = Columns.joined([]), 0
    for part in chain(parts, [None]):
        waiting = Columns.joined([waiting, part]) if part else waiting
        while True:
            due = changes[num_written].position - start if num_written < len(changes) else None
            size = min(MOST_RECORDS, len(waiting.kinds), MOST_RECORDS if due is None else due)
            if due == 0:
                yield partial(writer.change_chunk, changes[num_written])
                num_written += 1
            elif size in (MOST_RECORDS, due) or (size and not part):
                yield partial(writer.block_chunk, *waiting.cut(0, size))
                waiting, start = waiting.cut(size, None), start + size
            else:
                break
