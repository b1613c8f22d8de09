"""The short human view of a trace."""

from collections.abc import Iterator

from profspec.cachegrind.model.configure import AMD64
from profspec.cachegrind.tools.simulation import run
from profspec.cachegrind.tools.start import choose_reader
from profspec.cachegrind.views.summary import describe_caches, summary
from profspec.compression import Source


def show_trace(opened: Source, format: str) -> Iterator[str]:
    source, reader = choose_reader(opened, format)
    reader.allows_cut = True
    (counters,) = run(source, reader, [AMD64], None)
    records = counters.Ir + counters.Dr + counters.Dw
    yield f"{format} trace of {records:,} records, in the default caches; cachesim takes others"
    yield from (f"note: {note}" for note in reader.notes())
    yield from describe_caches(AMD64)
    yield ""
    yield from summary(counters)
