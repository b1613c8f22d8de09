"""Every broken line of a trace, and not only the first."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice

from profspec.cachegrind.configure import AMD64
from profspec.cachegrind.lines import MOST_FINDINGS, LineReader, whole_lines
from profspec.cachegrind.simulation import read_and_run
from profspec.cachegrind.sources import choose_reader
from profspec.compression import Source
from profspec.errors import Finding, InvalidInputError


def check(data: bytes, format: str) -> Iterator[Finding]:
    try:
        source, careful_reader = choose_reader(BytesIO(data), format)
    except InvalidInputError as error:
        yield error.finding
        return
    try:
        # The fast engine gets through a valid trace far sooner than Python reads its lines.
        _, reader = read_and_run(data, [AMD64], format)
    except InvalidInputError:
        errors = set(islice(_errors(source, careful_reader), MOST_FINDINGS))
        yield from sorted(errors, key=lambda finding: (finding.line or 0, finding.rule))
    else:
        yield from reader.warnings()


def _errors(source: Source, reader: LineReader) -> Iterator[Finding]:
    is_sound = True
    for text, start, stop in whole_lines(source):
        for line in text[start:stop].splitlines(keepends=True):
            try:
                reader.read(line)
            except InvalidInputError as error:
                is_sound = False
                yield error.finding
    for finding in reader.errors_at_end():
        # If the only records are broken ones, that is said already.
        if is_sound or finding.rule != "CG-TRACE-EMPTY":
            is_sound = False
            yield finding
