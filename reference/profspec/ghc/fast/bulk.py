"""Many records or strings at once, in loops that run in C."""

import struct
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import BytesIO
from itertools import accumulate, chain, repeat

from profspec.ghc.codec.image import Image
from profspec.ghc.codec.limits import LONGEST_STRING, MOST_TEXT
from profspec.ghc.fast.engine import CODES, compiled
from profspec.ghc.variants import RecordType, Target


class UnusualError(Exception):
    """The input may be wrong, or is too rare to be worth a fast path."""


def record_format(type: RecordType) -> struct.Struct:
    """The format of a record that has no bounds to check. Its order is that of `type.numbers`."""
    format, bounded = compiled(type)
    if bounded:
        raise UnusualError
    return format


def unpack_column(type: RecordType, table: bytes, name: str) -> Iterator[int]:
    """One field of each record in an array. The schema's bounds on it are not checked."""
    field, order = type.fields[name], compiled(type)[0].format[0]
    format = f"{order}{field.offset}x{CODES[field.type]}{type.size - field.offset - field.size}x"
    return chain.from_iterable(struct.iter_unpack(format, table))


def pack_columns(type: RecordType, columns: Mapping[str, Iterable[int]], size: int = 0) -> bytes:
    """An array of records, each padded to `size` if that is more than its own."""
    format = struct.Struct(record_format(type).format + "x" * (size - type.size))
    try:
        return _joined(map(format.pack, *[columns[name] for name in type.numbers]))
    except struct.error:
        raise UnusualError from None


def unpack_words(target: Target, data: bytes) -> Iterator[int]:
    return chain.from_iterable(struct.iter_unpack(_words_format(target, 1), data))


def pack_words(target: Target, words: Sequence[int]) -> bytes:
    try:
        return struct.pack(_words_format(target, len(words)), *words)
    except struct.error:
        raise UnusualError from None


def _words_format(target: Target, count: int) -> str:
    return f"{'>' if target.is_big_endian else '<'}{count}{'Q' if target.word_size == 8 else 'I'}"


def gather(image: Image, addresses: Iterable[int], size: int) -> tuple[bytes, list[int]] | None:
    """The `size` bytes at each address, end to end, and their offsets in the file.

    None unless each piece lies within one of the image's ranges.
    """
    starts, pieces, offsets = [each.start for each in image.extents], bytearray(), []
    start = end = 0
    for address in addresses:
        if not start <= address <= end - size:
            start, end, data, first = image.extents[bisect_right(starts, address) - 1]
            if not start <= address <= end - size:
                return None
        offsets.append(offset := first + address - start)
        pieces += data[offset : offset + size]
    return bytes(pieces), offsets


def string_starts(texts: Iterable[bytes], first: int = 0) -> Iterator[int]:
    """Where each of some C strings starts if they lie end to end, and then where they end."""
    return accumulate((len(text) + 1 for text in texts), initial=first)


def pack_strings(texts: Sequence[bytes], first: int = 0) -> tuple[bytes, list[int]]:
    """The table that `StringTable` makes of the texts, and where each lies if it is at `first`."""
    starts = dict.fromkeys(texts, 0)
    if sum(map(len, texts)) > MOST_TEXT or max(map(len, starts), default=0) > LONGEST_STRING:
        raise UnusualError
    table = _joined(chain.from_iterable(zip(starts, repeat(b"\0"))))
    if table.count(0) != len(starts):
        raise UnusualError
    starts.update(zip(list(starts), string_starts(starts, first), strict=False))
    return table, list(map(starts.__getitem__, texts))


def _joined(parts: Iterable[bytes]) -> bytes:
    """`bytes.join` would hold every part at once, and 80 bytes more for each."""
    buffer = BytesIO()
    buffer.writelines(parts)
    return buffer.getvalue()
