"""Whether a file is valid: the checks of `check_layout.py` and `check_records.py`, in order.

Each step reads only what the steps before it found to be safe. A fault does not end the checking
unless it leaves nothing safe to read, so one run finds every fault that it can.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from profspec.errors import Finding, InvalidInputError
from profspec.open64.codec.check_layout import check_header, check_names, check_tables
from profspec.open64.codec.check_records import check_records
from profspec.open64.codec.file import FeedbackFile
from profspec.open64.codec.identify import choose_variant
from profspec.rules import is_must


def _check_every_unit(file: FeedbackFile) -> Iterator[Finding]:
    units = range(file.num_units)
    yield from check_names(file, units)
    yield from check_tables(file, units)
    for table in file.kinds.values():
        yield from check_records(file, table, partial(file.locations, table.name))


def check(
    data: bytes,
    variant: str | None = None,
    check_units: Callable[[FeedbackFile], Iterable[Finding]] = _check_every_unit,
) -> Iterator[Finding]:
    """Every finding. The fast engine gives a `check_units` that passes over the sound PUs."""
    try:
        file = FeedbackFile(data, choose_variant(data, variant))
    except InvalidInputError as error:
        yield error.finding
        return
    yield from check_header(file)
    if file.regions:
        yield from check_units(file)


def read_file(data: bytes, variant: str | None = None) -> FeedbackFile:
    """A valid file, with all its regions. Raises InvalidInputError at the first broken MUST."""
    file = FeedbackFile(data, choose_variant(data, variant))
    demand_valid(check_header(file))
    demand_valid(_check_every_unit(file))
    return file


def find_regions(data: bytes, variant: str | None = None) -> FeedbackFile:
    """`read_file` for bytes that are known to be valid: it passes over their names and records."""
    file = FeedbackFile(data, choose_variant(data, variant))
    demand_valid(check_header(file))
    demand_valid(check_tables(file, range(file.num_units)))
    return file


def demand_valid(findings: Iterable[Finding]) -> None:
    for finding in findings:
        if is_must(finding.rule):
            raise InvalidInputError(finding)
