"""Checking a trace with the C parser, which gets through valid lines far sooner than Python."""

from io import BytesIO

from profspec.cachegrind.codec.trace import check as plain
from profspec.cachegrind.codec.trace.start import choose_reader
from profspec.cachegrind.fast.batches import parse
from profspec.errors import Finding, InvalidInputError


def check(data: bytes, format: str) -> list[Finding]:
    try:
        source, reader = choose_reader(BytesIO(data), format)
        for _ in parse(source, reader):
            pass
    except InvalidInputError:
        # Parsing stops at the first error, and the plain check lists them all.
        return plain.check(data, format)
    return list(reader.warnings())
