"""From the text of a trace to batches.

The text is cut into pieces, and other threads run the C parser on each up to its first unusual
line. Most pieces have none. The rest of a piece is read in turn, since what an unusual line means
depends on all that came before it.
"""

import re
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from typing import Self

from profspec.cachegrind.codec.syntax.lines import LineReader, whole_lines
from profspec.cachegrind.document import KINDS
from profspec.cachegrind.fast import _engine, threads
from profspec.cachegrind.fast.batches import RECORD, Batch, first, length, new_buffer
from profspec.cachegrind.model.simulator import Access
from profspec.compression import Source

PIECE = 2**21
"""The bytes that are read at once."""
_FORMATS = ("lackey", "din", "xdin")  # As loops/text.h numbers them.
_LINE = re.compile(rb"[^\r\n]*+(?:\r\n?|\n|)")
Slices = deque[tuple[bytes, int, int]]


def parse(source: Source, reader: LineReader, line_size: int) -> Iterator[Batch]:
    for parser in started(source, reader, line_size):
        for line in parser.unusual_lines():
            num_changes = len(reader.changes)
            if access := line and reader.read(line):
                parser.add(access)
            if parser.is_full or len(reader.changes) > num_changes:
                yield parser.take_batch()
        yield parser.take_batch()
    reader.finish()


def started(source: Source, reader: LineReader, line_size: int) -> Iterator["Parser"]:
    """For each piece in turn, a parser that has made a start on it."""
    parsers = cycle(Parser(reader, line_size) for _ in range(threads.IN_FLIGHT))
    return threads.ahead(partial(next(parsers).start, piece) for piece in _pieces(source))


def _pieces(source: Source) -> Iterator[Slices]:
    """The slices of `whole_lines`, with each short one joined to the next."""
    piece: Slices = deque()
    size = 0
    for text, start, stop in whole_lines(source, PIECE):
        piece.append((text, start, stop))
        size += stop - start
        if 2 * size >= PIECE:
            yield piece
            piece, size = deque(), 0
    yield piece


class Parser:
    """Fills a batch from one piece at a time."""

    def __init__(self, reader: LineReader, line_size: int) -> None:
        self._reader, self._line_size = reader, line_size
        self._fetches, self._data = new_buffer(), new_buffer()
        self._num_fetches = self._num_kept = self._num_data = 0
        self._left: Slices = deque()
        self._unseen = 0, 0, 0
        """The lines, fetches and other records that the reader has not been told of."""

    @property
    def is_full(self) -> bool:
        return self._num_fetches + self._num_data == length(self._data)

    def start(self, piece: Slices) -> Self:
        """Parse as far as is right whatever came before. Any thread may do this."""
        self._left = piece
        self._parse_usual_lines(is_ordinary_so_far=True)
        return self

    def unusual_lines(self) -> Iterator[bytes]:
        """The lines left to the reader. An empty one says that the batch has to be taken."""
        reader = self._reader
        while True:
            lines, fetches, others = self._unseen
            reader.line += lines
            reader.num_fetches += fetches
            reader.num_records += fetches + others
            if not self._left:
                return
            yield b"" if self.is_full else self._take_line()
            self._parse_usual_lines(reader.is_ordinary_so_far)

    def add(self, access: Access) -> None:
        kind, address, size = access
        if kind == "I":
            self._num_fetches += 1
            run, place = self._fetches, self._num_kept
            self._num_kept += 1
        else:
            run, place = self._data, self._num_data
            self._num_data += 1
        fields = address, self._num_fetches, size, KINDS.index(kind)
        RECORD.pack_into(run, place * RECORD.size, *fields)

    def take_batch(self) -> Batch:
        fetches, data = first(self._num_kept, self._fetches), first(self._num_data, self._data)
        batch = Batch(fetches, data, self._num_fetches)
        self._num_fetches = self._num_kept = self._num_data = 0
        return batch

    def _take_line(self) -> bytes:
        text, start, stop = self._left[0]
        line = next(_LINE.finditer(text, start, stop))[0]
        self._left[0] = text, start + len(line), stop
        return line

    def _parse_usual_lines(self, is_ordinary_so_far: bool) -> None:
        syntax = _FORMATS.index(self._reader.format), is_ordinary_so_far
        runs = self._fetches, self._data
        num_lines, fetches_before, data_before = 0, self._num_fetches, self._num_data
        while self._left:
            text, start, stop = self._left.popleft()
            counts = self._num_fetches, self._num_kept, self._num_data
            start, lines, self._num_fetches, self._num_kept, self._num_data = _engine.parse(
                *syntax, text, start, stop, self._line_size, *runs, *counts
            )
            num_lines += lines
            if start < stop:
                self._left.appendleft((text, start, stop))
                break
        self._unseen = num_lines, self._num_fetches - fetches_before, self._num_data - data_before
