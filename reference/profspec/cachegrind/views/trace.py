"""The short human view of a trace."""

from collections.abc import Iterable, Iterator
from io import BytesIO

from profspec.cachegrind.codec.trace import writer
from profspec.cachegrind.codec.trace.reader import notes
from profspec.cachegrind.document import Trace
from profspec.cachegrind.model.configure import AMD64
from profspec.cachegrind.model.simulator import Counters
from profspec.cachegrind.tools.simulation import run
from profspec.cachegrind.tools.start import choose_reader
from profspec.cachegrind.views.summary import describe_caches, summary
from profspec.compression import Source


def show_trace(opened: Source, format: str) -> Iterator[str]:
    source, reader = choose_reader(opened, format)
    reader.allows_cut = True
    (counters,) = run(source, reader, [AMD64], None)
    yield from _trace_lines(format, counters, reader.notes())


def show_trace_document(trace: Trace) -> Iterator[str]:
    """The notes are the document's own, since its file would hold only the records."""
    source, reader = choose_reader(BytesIO(writer.encode(trace)), trace.format)
    (counters,) = run(source, reader, [AMD64], None)
    return _trace_lines(trace.format, counters, notes(trace))


def _trace_lines(format: str, counters: Counters, remarks: Iterable[str]) -> Iterator[str]:
    records = counters.Ir + counters.Dr + counters.Dw
    yield f"{format} trace of {records:,} records, in the default caches; cachesim takes others"
    yield from (f"note: {note}" for note in remarks)
    yield from describe_caches(AMD64)
    yield ""
    yield from summary(counters)
