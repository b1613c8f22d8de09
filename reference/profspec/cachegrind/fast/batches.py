"""Records packed into batches, from the text of a trace or from arrays."""

import mmap
import re
import struct
from collections.abc import Iterator
from itertools import cycle
from typing import TYPE_CHECKING, NamedTuple

from profspec.cachegrind.codec.syntax.lines import LineReader, whole_lines
from profspec.cachegrind.document import KINDS
from profspec.cachegrind.fast import _engine
from profspec.compression import Source

if TYPE_CHECKING:
    from profspec.cachegrind.fast.columns import Columns

BATCH = 2**17
"""The most records in a batch."""
# These four mirror `Record` and the enum of formats in _engine.c.
RECORD = struct.Struct("=QIHH")
WITHOUT_ORDER = struct.Struct("=Q4xHH")
_RECORD_FIELDS = [("address", "u8"), ("order", "u4"), ("size", "u2"), ("kind", "u2")]
_FORMATS = ("lackey", "din", "xdin")
_LINE = re.compile(rb"[^\r\n]*+(?:\r\n?|\n|)")


class Batch(NamedTuple):
    """Packed records, in two runs. Each holds its place in the batch, so the runs can be merged."""

    fetches: memoryview
    data: memoryview


def parse(source: Source, reader: LineReader) -> Iterator[Batch]:
    """The records of a trace.

    Two buffers take turns, so that one batch can be simulated while the next is parsed. A batch is
    therefore overwritten when the one after the next is asked for.
    """
    spares = cycle([Batch(new_buffer(), new_buffer()) for _ in range(2)])
    (fetches, data), num_fetches, num_data = next(spares), 0, 0
    for text, start, stop in whole_lines(source):
        while start < stop:
            start, num_fetches, num_data = parse_usual_lines(
                reader, text, start, stop, fetches, num_fetches, data, num_data
            )
            if start < stop and num_fetches + num_data < BATCH:
                # The C parser stopped at an unusual line, so the plain reader takes that one.
                line = line_at(text, start, stop)
                start += len(line)
                if access := reader.read(line):
                    kind, address, size = access
                    record = address, num_fetches + num_data, size, KINDS.index(kind)
                    if kind == "I":
                        RECORD.pack_into(fetches, num_fetches * RECORD.size, *record)
                        num_fetches += 1
                    else:
                        RECORD.pack_into(data, num_data * RECORD.size, *record)
                        num_data += 1
            if num_fetches + num_data == BATCH:
                yield Batch(first(num_fetches, fetches), first(num_data, data))
                (fetches, data), num_fetches, num_data = next(spares), 0, 0
    reader.finish()
    yield Batch(first(num_fetches, fetches), first(num_data, data))


def parse_usual_lines(
    reader: LineReader,
    text: bytes,
    start: int,
    stop: int,
    fetches: memoryview,
    num_fetches: int,
    data: memoryview,
    num_data: int,
) -> tuple[int, int, int]:
    """`_engine.parse`, with the reader told of the lines and records that it did not see."""
    format, is_ordinary = _FORMATS.index(reader.format), reader.is_ordinary_so_far
    start, lines, all_fetches, all_data = _engine.parse(
        format, is_ordinary, text, start, stop, fetches, num_fetches, data, num_data
    )
    reader.line += lines
    reader.num_fetches += all_fetches - num_fetches
    reader.num_records += all_fetches - num_fetches + all_data - num_data
    return start, all_fetches, all_data


def line_at(text: bytes, start: int, stop: int) -> bytes:
    return next(_LINE.finditer(text, start, stop))[0]


def pack(accesses: "Columns") -> Iterator[Batch]:
    """The records of checked arrays."""
    import numpy as np

    for start in range(0, len(accesses.kinds), BATCH):
        kinds, addresses, sizes = (column[start : start + BATCH] for column in accesses)
        records = np.empty(len(kinds), _RECORD_FIELDS)
        records["address"], records["size"], records["kind"] = addresses, sizes, kinds
        records["order"] = np.arange(len(kinds))
        is_fetch = kinds == KINDS.index("I")
        yield Batch(records[is_fetch].view(np.uint8).data, records[~is_fetch].view(np.uint8).data)


def zeros(size: int) -> memoryview:
    # Mapped memory costs nothing until it is touched, and most of a large cache never is.
    return memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY))


def new_buffer() -> memoryview:
    """Room for a batch's worth of records."""
    return zeros(BATCH * RECORD.size)


def first(count: int, records: memoryview) -> memoryview:
    """The part of a buffer that `_engine` says it filled."""
    return records[: count * RECORD.size]
