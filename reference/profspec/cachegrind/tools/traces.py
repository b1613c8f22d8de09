"""Decoding and checking a trace for the commands and the library, with the lenient readers."""

from profspec.cachegrind.codec.trace import check as checking
from profspec.cachegrind.codec.trace import reader as reading
from profspec.cachegrind.document import Trace
from profspec.cachegrind.fast import is_built
from profspec.cachegrind.tools.start import text_reader
from profspec.errors import Finding, InvalidInputError
from profspec.formats import HEAD


def decode(data: bytes, format: str, allows_cut: bool = False) -> Trace:
    reader = text_reader(data[:HEAD], format)
    reader.allows_cut = allows_cut
    if not is_built():
        return reading.decode(data, reader)
    from profspec.cachegrind.fast.records import records

    return reading.decode(data, reader, records)


def check(data: bytes, format: str) -> list[Finding]:
    try:
        reader = text_reader(data[:HEAD], format)
    except InvalidInputError as error:
        return [error.finding]
    if not is_built():
        return checking.check(data, reader)
    from profspec.cachegrind.fast import check as fast

    return fast.check(data, reader)
