"""Writing a packed trace. Blocks are made with numpy, so that no compiler is needed."""

from collections.abc import Iterable, Iterator
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from profspec.cachegrind.codec.packed import LONG_GAP, SIGNATURE, VERSION, WIDTHS
from profspec.cachegrind.codec.packed.reader import CHECKSUM_SIZE, TYPES
from profspec.cachegrind.codec.reading import Load, TraceReader, Unload
from profspec.compression import zstd
from profspec.generated.cachegrind_packed import CachegrindPacked as Packed

Array = NDArray[Any]
Chunk = tuple[str, bytes]
"""The name of a kind, and a body."""
_LEVEL = 9
_LEAST_OF_WIDTH = np.array([256**size for size in WIDTHS[:-1]], np.uint64)
_BYTES_OF_WIDTH = np.arange(8) < np.array(WIDTHS)[:, None]


def file_of(chunks: Iterable[Chunk], origin: str) -> Iterator[bytes]:
    header = _fields("header", SIGNATURE + b"\n", VERSION, Packed.TraceFormat[origin])
    checksum = crc32(header)
    yield header
    for kind, body in chunks:
        stored = _fields("chunk_head", Packed.ChunkKind[kind], len(body)) + body
        checksum = crc32(stored, checksum)
        yield stored + checksum.to_bytes(CHECKSUM_SIZE, "little")


def change_chunk(change: Load | Unload) -> Chunk:
    if isinstance(change, Load):
        return "load", _fields("load", change.svma, change.avma) + change.path
    return "unload", _fields("unload", change.avma) + change.path


def closing_chunks(reader: TraceReader) -> Iterator[Chunk]:
    """What is known only once the whole trace is read."""
    if reader.command is not None:
        yield "command", reader.command
    for note in reader.remarks():
        fixed = _fields("note", note.line or 0, len(note.rule.encode()))
        yield "note", fixed + note.rule.encode() + note.message.encode()
    yield "finish", _fields("finish", reader.num_records)


def block_chunk(kinds: Array, addresses: Array, sizes: Array) -> Chunk:
    """A block of valid records. A kind is an index into `KINDS`."""
    fetches, data = np.flatnonzero(kinds == 0), np.flatnonzero(kinds)
    gaps = np.diff(data, prepend=-1) - 1
    columns = (
        *_fetch_columns(addresses[fetches], sizes[fetches]),
        *_data_columns(gaps, kinds[data], addresses[data], sizes[data]),
    )
    frames = [zstd().compress(column.tobytes(), _LEVEL) for column in columns]
    stored = (_fields("column", len(frame)) + frame for frame in frames)
    return "block", b"".join([_fields("block", len(fetches), len(data)), *stored])


def _fetch_columns(addresses: Array, sizes: Array) -> tuple[Array, Array]:
    bases = np.zeros_like(addresses)
    bases[1:] = (addresses + sizes)[:-1]
    short_sizes = np.where(sizes < 32, sizes, 0).astype(np.uint8)
    # Most fetches have no number at all.
    some = np.flatnonzero((addresses != bases) | (short_sizes == 0))
    widths, steps = _steps(addresses[some], bases[some])
    numbers = _numbers(_if_long(sizes[some], "<u2", short_sizes[some] == 0), steps)
    short_sizes[some] |= widths << 5
    return short_sizes, numbers


def _data_columns(gaps: Array, kinds: Array, addresses: Array, sizes: Array) -> tuple[Array, Array]:
    # A slot for each 64 KiB of memory keeps the steps short, and apart from each other's noise.
    slots = ((addresses >> 16) * np.uint64(0x9E3779B97F4A7C15) >> 56).astype(np.uint8)
    by_slot = np.argsort(slots, kind="stable")
    earlier, later = by_slot[:-1], by_slot[1:]
    bases = np.zeros_like(addresses)
    bases[later] = np.where(slots[earlier] == slots[later], addresses[earlier], 0)
    widths, steps = _steps(addresses, bases)
    heads = np.minimum(gaps, LONG_GAP), slots, np.where(sizes < 256, sizes, 0), widths << 5 | kinds
    long = _if_long(gaps, "<u4", gaps >= LONG_GAP), _if_long(sizes, "<u2", sizes >= 256)
    return np.stack(heads, axis=1, dtype=np.uint8, casting="unsafe"), _numbers(*long, steps)


def _steps(addresses: Array, bases: Array) -> tuple[Array, tuple[Array, Array]]:
    """The width of each step, and the steps as a field for `_numbers`."""
    signed = (addresses - bases).view(np.int64)
    steps = (signed << 1 ^ signed >> 63).view(np.uint64)
    widths = np.searchsorted(_LEAST_OF_WIDTH, steps, side="right").astype(np.uint8)
    return widths, (_bytes_of(steps, "<u8"), _BYTES_OF_WIDTH.take(widths, axis=0))


def _if_long(values: Array, type: str, is_long: Array) -> tuple[Array, Array]:
    stored = _bytes_of(values, type)
    return stored, np.broadcast_to(is_long[:, None], stored.shape)


def _bytes_of(values: Array, type: str) -> Array:
    return values.astype(type)[:, None].view(np.uint8)


def _numbers(*fields: tuple[Array, Array]) -> Array:
    """Each field is a row of bytes for every record, and which of those bytes are stored."""
    *long, steps = fields
    rows, is_stored = zip(*(field for field in long if field[1].any()), steps, strict=True)
    numbers: Array = np.hstack(rows)[np.hstack(is_stored)]
    return numbers


def _fields(type_name: str, *values: int | bytes) -> bytes:
    """The first fields of one of the schema's types."""
    return b"".join(
        value if isinstance(value, bytes) else value.to_bytes(field.size, "little")
        for value, field in zip(values, TYPES[type_name].fields.values(), strict=False)
    )
