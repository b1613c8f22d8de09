"""A packed trace as the general commands see it. Its document is that of its text."""

from collections.abc import Iterator
from io import BytesIO

from profspec.cachegrind.codec.packed import FORMAT
from profspec.cachegrind.codec.packed.reader import PackedReader, read_origin
from profspec.cachegrind.codec.trace import reader as documents
from profspec.cachegrind.document import Trace
from profspec.cachegrind.fast import is_built
from profspec.compression import Source
from profspec.errors import Finding, InvalidInputError
from profspec.formats import HEAD, Identity, Sliceable


def identify(data: Sliceable) -> Identity:
    origin = read_origin(BytesIO(data[:HEAD]))
    reason = f"it has the header of a {origin} trace that `profspec cachesim --pack` wrote"
    extent = "only its start was read; `profspec check` says whether it is whole"
    return Identity(FORMAT, None, (reason, extent))


def decode(data: bytes) -> Trace:
    counter = PackedReader()
    if any(counter.num_records > documents.MOST_RECORDS for _ in counter.blocks(BytesIO(data))):
        raise documents.too_long("records")
    reader = PackedReader()
    if not is_built():
        return documents.document(documents.records(data, reader), reader)
    from profspec.cachegrind.fast.records import records

    return documents.document(records(data, reader), reader)


def check(source: Source) -> Iterator[Finding]:
    """The first fault or, if there is none, the warnings that the text had."""
    reader = PackedReader()
    try:
        for _ in _read(source, reader):
            pass
    except InvalidInputError as error:
        yield error.finding
    else:
        yield from reader.warnings()


def _read(source: Source, reader: PackedReader) -> Iterator[object]:
    if not is_built():
        return reader.accesses(source)
    from profspec.cachegrind.fast import batches, reading

    return reading.batches_of(source, reader, batches.EVERY_FETCH)
