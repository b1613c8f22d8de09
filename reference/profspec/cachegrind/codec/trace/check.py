"""Every broken line of a trace, and not only the first."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import islice

from profspec.cachegrind.codec.syntax.lines import MOST_FINDINGS, LineReader, each_line
from profspec.errors import Finding, InvalidInputError


def check(data: bytes, reader: LineReader) -> list[Finding]:
    return check_lines(each_line(BytesIO(data)), reader)


def check_lines(lines: Iterable[bytes], reader: LineReader) -> list[Finding]:
    """The errors in the order of their lines or, if there are none, the warnings."""
    errors = set(islice(_errors(lines, reader), MOST_FINDINGS))
    return sorted(errors, key=lambda each: (each.line or 0, each.rule)) or list(reader.warnings())


def _errors(lines: Iterable[bytes], reader: LineReader) -> Iterator[Finding]:
    has_error = False
    for line in lines:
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
