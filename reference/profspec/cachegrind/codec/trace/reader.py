"""From the text of a trace to its records and its document."""

from collections.abc import Callable
from functools import lru_cache
from io import BytesIO

from profspec.cachegrind.codec.reading import TraceReader
from profspec.cachegrind.codec.syntax.dinero import HEXADECIMAL_SIZES, DinReader, XdinReader
from profspec.cachegrind.codec.syntax.lackey import LackeyReader
from profspec.cachegrind.codec.syntax.lines import LineReader
from profspec.cachegrind.document import TRACE_TYPES, LackeyTrace, Trace, TraceRecord
from profspec.cachegrind.model.simulator import Access
from profspec.errors import UsageError
from profspec.values.scalars import Address

MOST_RECORDS = 2**24
"""A document is held in memory, so it has this limit. Simulating and checking have none."""
MOST_SHARED = 2**16
"""Programs loop, so most records can be the same object as one of this many recent ones."""
_READERS = {reader.format: reader for reader in (LackeyReader, DinReader, XdinReader)}


def reader_for(format: str) -> LineReader:
    return _READERS[format]()


def records(data: bytes, reader: TraceReader) -> list[TraceRecord]:
    return list(map(lru_cache(MOST_SHARED)(_record), reader.accesses(BytesIO(data))))


def decode(
    data: bytes,
    reader: LineReader,
    records_of: Callable[[bytes, LineReader], list[TraceRecord]] = records,
) -> Trace:
    """The fast engine gives a `records_of` that shows the reader only the unusual lines."""
    if data.count(b"\n") > MOST_RECORDS or data.count(b"\r") > MOST_RECORDS:
        raise too_long("lines")
    return document(records_of(data, reader), reader)


def too_long(units: str) -> UsageError:
    return UsageError(f"a trace of over {MOST_RECORDS:,} {units} has no document; try cachesim")


def document(records: list[TraceRecord], reader: TraceReader) -> Trace:
    if reader.origin == "lackey" and (notes := reader.notes()):
        return LackeyTrace(format="lackey", records=records, notes=notes)
    return TRACE_TYPES[reader.origin](format=reader.origin, records=records)


def notes(trace: Trace) -> list[str]:
    """What the trace's reader had to say, given only the document."""
    if trace.format == "xdin" and any(record.size > 0xF for record in trace.records):
        return [HEXADECIMAL_SIZES]
    return trace.notes if isinstance(trace, LackeyTrace) and trace.notes else []


def _record(access: Access) -> TraceRecord:
    return TraceRecord(kind=access.kind, address=Address(access.address), size=access.size)
