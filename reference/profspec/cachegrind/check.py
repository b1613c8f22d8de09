"""Every broken line of a trace, and not only the first."""

from collections.abc import Iterator
from io import BytesIO

from profspec.cachegrind.lines import whole_lines
from profspec.cachegrind.reader import reader_for
from profspec.cachegrind.simulation import default_engine, simulate
from profspec.errors import Finding, InvalidInputError

MOST_FINDINGS = 100


def check(data: bytes, format: str) -> Iterator[Finding]:
    if default_engine() == "c" and _is_valid(data, format):
        return
    reader, records, findings = reader_for(format), 0, 0
    for text, start, stop in whole_lines(BytesIO(data)):
        for line in text[start:stop].splitlines(keepends=True):
            try:
                records += reader.read(line) is not None
            except InvalidInputError as error:
                yield error.finding
                findings += 1
                if findings == MOST_FINDINGS:
                    return
    if not records and not findings:
        yield reader.no_records().finding


def _is_valid(data: bytes, format: str) -> bool:
    """The fast engine gets through a valid trace far sooner than Python reads its lines."""
    try:
        simulate(data, format=format)
    except InvalidInputError:
        return False
    return True
