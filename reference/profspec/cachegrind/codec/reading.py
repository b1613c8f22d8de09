"""What a reader of a trace gives besides its records, whatever form the trace is in."""

from collections.abc import Iterator
from typing import NamedTuple

from profspec.cachegrind.model.simulator import Access
from profspec.compression import Source
from profspec.errors import Finding


class Load(NamedTuple):
    """Valgrind read an object's symbols. `position` is the number of records before that."""

    position: int
    path: bytes
    svma: int
    """The address that the file states for its `.text` section."""
    avma: int
    """The address that the section had in the run."""


class Unload(NamedTuple):
    """Valgrind dropped the symbols of the object whose `.text` was at `avma`."""

    position: int
    path: bytes
    avma: int


class TraceReader:
    """Reads one trace. Its attributes fill as it goes, and are whole after the last record."""

    format: str

    def __init__(self) -> None:
        self.line = 0
        """The number of the line last read. In a packed trace, each record counts as a line."""
        self.command: bytes | None = None
        """The traced program and its arguments, if the trace names them."""
        self.changes: list[Load | Unload] = []
        """The objects that came and went, in order. Only a log made with `-v -v` has any."""
        self.num_records = 0
        self.allows_cut = False
        """Whether a log's last line, if it was cut, is left out with a note and not refused."""

    @property
    def origin(self) -> str:
        """The format of the trace's text, even if it has since been packed."""
        return self.format

    def accesses(self, source: Source) -> Iterator[Access]:
        """Every record of the trace, in constant memory."""
        raise NotImplementedError

    def warnings(self) -> Iterator[Finding]:
        """Why a valid trace, read to its end, may not be the whole of a run."""
        return iter(())

    def remarks(self) -> list[Finding]:
        """What a user must be told beside any result from this trace."""
        return list(self.warnings())

    def notes(self) -> list[str]:
        return [str(finding) for finding in self.remarks()]
