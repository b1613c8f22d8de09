"""Checking and reading a large file quickly. `codec/check.py` says what the answers must be."""

from collections.abc import Iterator

from profspec.errors import Finding
from profspec.open64.arrays import FeedbackArrays
from profspec.open64.codec import check as plain
from profspec.open64.codec.check_layout import check_header
from profspec.open64.codec.file import FeedbackFile
from profspec.open64.codec.identify import choose_variant
from profspec.open64.fast.suspects import check_suspects


def check(data: bytes, variant: str | None = None) -> Iterator[Finding]:
    """Every finding, in memory proportional to the file."""
    return plain.check(data, variant, lambda file: check_suspects(FeedbackArrays(file)))


def read_arrays(data: bytes, variant: str | None = None) -> FeedbackArrays:
    """The numpy view of a valid file. Raises InvalidInputError at the first broken MUST."""
    file = FeedbackFile(data, choose_variant(data, variant))
    plain.demand_valid(check_header(file))
    arrays = FeedbackArrays(file)
    plain.demand_valid(check_suspects(arrays))
    return arrays
