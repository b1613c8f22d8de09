"""Every broken line of a trace, and not only the first."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice

from profspec.cachegrind.codec.syntax.lines import MOST_FINDINGS, LineReader, each_line
from profspec.cachegrind.codec.trace.start import choose_reader
from profspec.compression import Source
from profspec.errors import Finding, InvalidInputError


def check(data: bytes, format: str) -> list[Finding]:
    """The errors in the order of their lines or, if there are none, the warnings."""
    try:
        source, reader = choose_reader(BytesIO(data), format)
    except InvalidInputError as error:
        return [error.finding]
    errors = set(islice(_errors(source, reader), MOST_FINDINGS))
    return sorted(errors, key=lambda each: (each.line or 0, each.rule)) or list(reader.warnings())


def _errors(source: Source, reader: LineReader) -> Iterator[Finding]:
    has_error = False
    for line in each_line(source):
        try:
            reader.read(line)
        except InvalidInputError as error:
            has_error = True
            yield error.finding
    for finding in reader.errors_at_end():
        # A trace whose records are all broken has none, but calling it empty would mislead.
        if not (has_error and finding.rule == "CG-TRACE-EMPTY"):
            has_error = True
            yield finding
