"""From the text of a trace to its records and its document."""

from io import BytesIO

from profspec.cachegrind.dinero import DinReader, XdinReader
from profspec.cachegrind.document import TRACE_TYPES, Trace, TraceRecord
from profspec.cachegrind.lackey import LackeyReader
from profspec.cachegrind.lines import LineReader
from profspec.errors import UsageError
from profspec.scalars import Address, brief

READERS: dict[str, type[LineReader]] = {
    "lackey": LackeyReader,
    "din": DinReader,
    "xdin": XdinReader,
}
MOST_RECORDS = 2**24
"""In a document, which is held in memory. Simulating and checking have no limit."""


def reader_for(format: str) -> LineReader:
    if format not in READERS:
        raise UsageError(f"{brief(format)} is no trace format; choose from {', '.join(READERS)}")
    return READERS[format]()


def decode(data: bytes, format: str) -> Trace:
    if max(data.count(b"\n"), data.count(b"\r")) > MOST_RECORDS:
        raise UsageError(f"a trace of over {MOST_RECORDS:,} lines has no document; try cachesim")
    records = [
        TraceRecord(kind=kind, address=Address(address), size=size)
        for kind, address, size in reader_for(format).accesses(BytesIO(data))
    ]
    return TRACE_TYPES[format](format=format, records=records)
