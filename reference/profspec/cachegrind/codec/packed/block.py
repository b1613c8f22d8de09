"""From one block of a packed trace to its records."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import NamedTuple

from profspec.cachegrind.codec.packed import LARGEST_WINDOW_BITS, LONG_GAP, WIDTHS
from profspec.cachegrind.document import KINDS, Kind
from profspec.cachegrind.model.simulator import Access
from profspec.compression import zstd
from profspec.errors import NO_RULE, Finding, InvalidInputError
from profspec.schema.kaitai import Struct

_DATA_HEAD = 4
_MOST_NUMBERS = 4 + 2 + 8
"""The bytes of a gap, a size and a step."""


class Columns(NamedTuple):
    fetch_heads: bytes
    fetch_numbers: bytes
    data_heads: bytes
    data_numbers: bytes


class Block(NamedTuple):
    """A block whose checksum is right. Only a faulty writer can cause one of its errors."""

    offset: int
    stored: Struct

    def columns(self) -> Columns:
        fetches, data = self.stored.num_fetches, self.stored.num_data
        return Columns(
            self._column("fetch_heads", fetches, fetches),
            self._column("fetch_numbers", 0, fetches * _MOST_NUMBERS),
            self._column("data_heads", data * _DATA_HEAD, data * _DATA_HEAD),
            self._column("data_numbers", 0, data * _MOST_NUMBERS),
        )

    def records(self) -> list[Access]:
        columns, records = self.columns(), []
        fetches = iter(list(self._fetches(columns.fetch_heads, BytesIO(columns.fetch_numbers))))
        for gap, access in self._data(columns.data_heads, BytesIO(columns.data_numbers)):
            before = list(islice(fetches, gap))
            if len(before) < gap:
                raise self._refuse(f"gaps of more than its {self.stored.num_fetches:,} fetches")
            records += [*before, access]
        return [*records, *fetches]

    def _fetches(self, heads: bytes, numbers: BytesIO) -> Iterator[Access]:
        base = 0
        for head in heads:
            size = head & 31 or self._number(numbers, 2)
            access = self._access("I", base + self._step(numbers, head >> 5), size)
            base = access.address + size
            yield access
        self._expect_end(numbers)

    def _data(self, heads: bytes, numbers: BytesIO) -> Iterator[tuple[int, Access]]:
        bases = [0] * 256
        for start in range(0, len(heads), _DATA_HEAD):
            gap, slot, size, width_and_kind = heads[start : start + _DATA_HEAD]
            width, kind = divmod(width_and_kind, 32)
            if not 1 <= kind < len(KINDS):
                raise self._refuse(f"a data record of kind {kind}, expected 1, 2 or 3")
            gap = self._number(numbers, 4) if gap == LONG_GAP else gap
            size = size or self._number(numbers, 2)
            access = self._access(KINDS[kind], bases[slot] + self._step(numbers, width), size)
            bases[slot] = access.address
            yield gap, access
        self._expect_end(numbers)

    def _access(self, kind: Kind, address: int, size: int) -> Access:
        address %= 2**64
        if size == 0 or address + size > 2**64:
            raise self._refuse(f"{size} bytes at {address:#x}, expected 1 or more below 2^64")
        return Access(kind, address, size)

    def _step(self, numbers: BytesIO, width: int) -> int:
        half, is_odd = divmod(self._number(numbers, WIDTHS[width]), 2)
        return -half - 1 if is_odd else half

    def _number(self, numbers: BytesIO, size: int) -> int:
        stored = numbers.read(size)
        if len(stored) < size:
            raise self._refuse("fewer numbers than its heads call for")
        return int.from_bytes(stored, "little")

    def _expect_end(self, numbers: BytesIO) -> None:
        if numbers.read(1):
            raise self._refuse("more numbers than its heads call for")

    def _column(self, name: str, least: int, most: int) -> bytes:
        module = zstd()
        window = {module.DecompressionParameter.window_log_max: LARGEST_WINDOW_BITS}
        decompressor = module.ZstdDecompressor(options=window)
        try:
            column: bytes = decompressor.decompress(getattr(self.stored, name).frame, most + 1)
        except module.ZstdError as error:
            raise self._refuse(f"{name} that do not decompress: {error}") from None
        if not decompressor.eof or decompressor.unused_data or not least <= len(column) <= most:
            expected = f"{most:,}" if least else f"at most {most:,}"
            raise self._refuse(f"{name} that are not one frame of {expected} bytes")
        return column

    def _refuse(self, found: str) -> InvalidInputError:
        return InvalidInputError(Finding(NO_RULE, f"the block has {found}", offset=self.offset))
