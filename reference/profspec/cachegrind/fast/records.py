"""The records of a trace's document, at the speed of the C parser."""

from functools import lru_cache
from io import BytesIO
from itertools import starmap

from profspec.cachegrind.codec.reading import TraceReader
from profspec.cachegrind.codec.trace.reader import MOST_SHARED
from profspec.cachegrind.document import KINDS, TraceRecord
from profspec.cachegrind.fast.batches import WITHOUT_ORDER
from profspec.cachegrind.fast.reading import in_order
from profspec.values.scalars import Address


def records(data: bytes, reader: TraceReader) -> list[TraceRecord]:
    found: list[TraceRecord] = []
    record = lru_cache(MOST_SHARED)(_record)
    for run in in_order(BytesIO(data), reader):
        found += starmap(record, WITHOUT_ORDER.iter_unpack(run))
    return found


def _record(address: int, size: int, kind: int) -> TraceRecord:
    return TraceRecord(kind=KINDS[kind], address=Address(address), size=size)
