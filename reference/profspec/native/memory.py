"""Bytes by address, and memory that is made of pieces of files.

Files come in layers, and a read takes each byte from the first layer that has its address. So a
core dump is laid over the files whose unchanged pages it leaves out.
"""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Generic, NamedTuple, Protocol, TypeVar

PAGE = 4096
"""The smallest page of any machine."""


class Memory(Protocol):
    @property
    def input_size(self) -> int:
        """About how many bytes there are, for limits that grow with the input."""

    def peek(self, address: int, size: int) -> bytes:
        """The bytes at an address, up to the first that is missing."""

    def locate(self, address: int | None) -> int | None:
        """The offset of an address in the file that an error would name, if that holds it."""


class Buffer(Protocol):
    def __getitem__(self, part: slice, /) -> bytes: ...
    def __len__(self) -> int: ...


B = TypeVar("B", bound=Buffer, covariant=True)


class Extent(NamedTuple, Generic[B]):
    """Addresses from `start` up to `end`, whose bytes begin at `offset` in `buffer`."""

    start: int
    end: int
    buffer: B
    offset: int


class Layers:
    """An extent claims its addresses even if its buffer ends early: no later layer fills in."""

    def __init__(self, *layers: Iterable[Extent[Buffer]]) -> None:
        self._layers = []
        for layer in layers:
            extents = sorted((x for x in layer if x.end > x.start), key=lambda each: each.start)
            self._layers.append(([each.start for each in extents], extents))

    @property
    def input_size(self) -> int:
        buffers = {id(x.buffer): x.buffer for _, extents in self._layers for x in extents}
        return sum(map(len, buffers.values()))

    def peek(self, address: int, size: int) -> bytes:
        """The bytes at an address, up to the first that no layer has."""
        parts = []
        while size > 0 and (extent := self._extent_of(address, self._layers)):
            start, end, buffer, offset = extent
            offset += address - start
            if address + size <= end:
                parts.append(buffer[offset : offset + size])
                break
            parts.append(buffer[offset : offset + end - address])
            if len(parts[-1]) < end - address:
                break
            address, size = end, address + size - end
        return b"".join(parts)

    def locate(self, address: int | None) -> int | None:
        """The offset of an address in the first layer's file, if that holds it."""
        extent = None if address is None else self._extent_of(address, self._layers[:1])
        return None if address is None or not extent else extent.offset + address - extent.start

    @staticmethod
    def _extent_of(
        address: int, layers: list[tuple[list[int], list[Extent[Buffer]]]]
    ) -> Extent[Buffer] | None:
        """The extent to read an address from. It is cut where an earlier layer takes over."""
        limit = None
        for starts, extents in layers:
            after = bisect_right(starts, address)
            if after and address < (found := extents[after - 1]).end:
                return found if limit is None else found._replace(end=min(found.end, limit))
            if after < len(starts):
                limit = min(starts[after], limit or starts[after])
        return None
