"""The function, file and line that Valgrind gives an address.

Each convention was measured on Valgrind 3.19, and test_live_lines.py asks it about each again.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from profspec.native.elf import Symbol
from profspec.native.line_tables import Row, between

_NAMED_TYPES = 1, 2, 10
"""STT_OBJECT, STT_FUNC and STT_GNU_IFUNC. A plain label names nothing."""
_BELOW_MAIN = re.compile(
    rb"_start|__libc_start_call_main|(?:__libc|generic)_start_main(?:\..*)?", re.DOTALL
)
_LONGEST_ROW = 4095
_LINES = range(2**20)
UNKNOWN = b"???"


class Place(NamedTuple):
    file: bytes = UNKNOWN
    function: bytes = UNKNOWN
    line: int = 0


class Functions:
    """Symbols by address. One ends where the next starts, even if that lies inside it."""

    def __init__(self, symbols: Iterable[Symbol]) -> None:
        self._by_start: dict[int, list[Symbol]] = defaultdict(list)
        for symbol in symbols:
            if symbol.size and symbol.name and symbol.section > 0 and symbol.type in _NAMED_TYPES:
                self._by_start[symbol.value].append(symbol)
        self._starts = sorted(self._by_start)
        self._ranked: dict[int, list[Symbol]] = {}

    def at(self, address: int) -> Symbol | None:
        if not (after := bisect_right(self._starts, address)):
            return None
        start = self._starts[after - 1]
        if start not in self._ranked:
            self._ranked[start] = sorted(self._by_start[start], key=_rank)
        for symbol in self._ranked[start]:
            if address < start + symbol.size:
                return symbol
        return None


def _rank(symbol: Symbol) -> tuple[int, bool, int, bool, bytes]:
    """Of symbols that start together, the smallest wins, and then the shortest name."""
    name, has_version, _ = symbol.name.partition(b"@")
    is_mpi_alias = name.startswith(b"MPI_")  # It gives way to its twin, `PMPI_…`.
    return symbol.size, is_mpi_alias, len(name), not has_version, symbol.name


def function_name(symbol: Symbol | None) -> bytes:
    if symbol is None:
        return UNKNOWN
    return b"(below main)" if _BELOW_MAIN.fullmatch(symbol.name) else symbol.name


def rows_by_address(rows: Iterable[Row], addresses: Sequence[int]) -> dict[int, list[Row]]:
    """An address has several rows if several units describe one inline function or template."""
    found = defaultdict(list)
    for row in _joined(row for row in rows if row.line in _LINES):
        for address in between(addresses, row.start, row.end):
            found[address].append(row)
    return dict(found)


def _joined(rows: Iterable[Row]) -> Iterator[Row]:
    """Neighbours with one line number count as one row, even if they are of different files."""
    last = None
    for row in rows:
        is_more = last and (last.end, last.line) == (row.start, row.line)
        if last and is_more and row.end - last.start <= _LONGEST_ROW:
            last = Row(last.start, row.end, last.file, last.line)
            continue
        if last:
            yield last
        last = row
    if last:
        yield last


def file_and_line(rows: Sequence[Row], address: int) -> tuple[bytes, int]:
    """Of a row that is too long, only the first byte has the line. A path is never tidied."""
    rows = [x for x in rows if x.end - x.start <= _LONGEST_ROW or x.start == address]
    if not rows:
        return UNKNOWN, 0
    row = max(reversed(rows), key=lambda each: each.start)
    parts = row.file[1:] if row.file.folder.startswith(b"/") else row.file
    return b"/".join(filter(None, parts)), row.line
