"""The records of a trace's document, at the speed of the C parser."""

from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from itertools import starmap

from profspec.cachegrind.codec.syntax.lines import LineReader
from profspec.cachegrind.codec.trace.reader import MOST_SHARED
from profspec.cachegrind.document import KINDS, TraceRecord
from profspec.cachegrind.fast import _engine, batches
from profspec.values.scalars import Address


def records(data: bytes, reader: LineReader) -> list[TraceRecord]:
    found: list[TraceRecord] = []
    record = lru_cache(MOST_SHARED)(_record)
    for run in _in_order(data, reader):
        found += starmap(record, batches.WITHOUT_ORDER.iter_unpack(run))
    return found


def _in_order(data: bytes, reader: LineReader) -> Iterator[memoryview]:
    merged = batches.new_buffer()
    for batch in batches.parse(BytesIO(data), reader):
        yield batches.first(_engine.merge(batch.fetches, batch.data, merged), merged)


def _record(address: int, size: int, kind: int) -> TraceRecord:
    return TraceRecord(kind=KINDS[kind], address=Address(address), size=size)
