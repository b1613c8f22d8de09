"""Checking a whole file. Every reader here starts with this, so no count goes unchecked."""

from collections.abc import Generator, Iterator

from profspec.errors import Finding, InvalidInputError
from profspec.open64.arrays import FeedbackArrays
from profspec.open64.check_layout import check_layout
from profspec.open64.check_records import check_records
from profspec.open64.identify import choose_variant
from profspec.open64.variants import Variant
from profspec.rules import is_must


def check(data: bytes, variant: str | None = None) -> Iterator[Finding]:
    """Every finding, in memory proportional to the file."""
    try:
        yield from _survey(data, variant)
    except InvalidInputError as error:
        yield error.finding


def read_arrays(data: bytes, variant: str | None = None) -> FeedbackArrays:
    """The numpy view of a valid file. Raises InvalidInputError at the first broken MUST."""
    survey = _survey(data, variant)
    try:
        while not is_must((finding := next(survey)).rule):
            pass
    except StopIteration as finished:
        file: FeedbackArrays = finished.value
        return file
    raise InvalidInputError(finding)


def sound_part(data: bytes, variant: Variant) -> FeedbackArrays | None:
    """The regions of any file that can be read safely, or None if not even the header can."""
    checking = check_layout(data, variant)
    try:
        while True:
            next(checking)
    except StopIteration as finished:
        file: FeedbackArrays | None = finished.value
        return file


def _survey(data: bytes, variant: str | None) -> Generator[Finding, None, FeedbackArrays | None]:
    file = yield from check_layout(data, choose_variant(data, variant))
    if file:
        yield from check_records(file)
    return file
