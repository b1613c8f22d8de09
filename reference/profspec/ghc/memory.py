"""A process's address space, as far as some files hold it."""

from bisect import bisect_right
from collections.abc import Iterable
from mmap import mmap
from typing import NamedTuple

from profspec.errors import InvalidInputError
from profspec.ghc.faults import LONGEST_STRING, TextBudget, refuse_bytes
from profspec.ghc.variants import Codec, Target
from profspec.rules import RuleId

Buffer = bytes | mmap


class Extent(NamedTuple):
    """Addresses from `start` up to `end`, whose bytes begin at `offset` in `buffer`."""

    start: int
    end: int
    buffer: Buffer
    offset: int


class Link(NamedTuple):
    """A pointer, and where it came from, for messages."""

    value: int
    name: str
    holder: int | None = None
    """The address at which it is stored."""


class Memory:
    """Reads take the first layer that has the address. `absence` ends a wild pointer's message."""

    def __init__(
        self, target: Target, *layers: Iterable[Extent], absence: str = "the image lacks"
    ) -> None:
        self.target = target
        self._layers = []
        sizes: dict[int, int] = {}
        for layer in layers:
            extents = sorted((x for x in layer if x.end > x.start), key=lambda each: each.start)
            self._layers.append(([each.start for each in extents], extents))
            sizes |= {id(each.buffer): len(each.buffer) for each in extents}
        self.input_size = sum(sizes.values())
        self._absence = absence
        self._budget = TextBudget(self.input_size)

    def peek(self, address: int, size: int) -> bytes:
        """As many of the bytes as are there."""
        pieces = []
        while size > 0 and (extent := self._extent_of(address, self._layers)):
            start, end, buffer, offset = extent
            offset += address - start
            if address + size <= end:
                pieces.append(buffer[offset : offset + size])
                break
            pieces.append(buffer[offset : offset + end - address])
            if len(pieces[-1]) < end - address:
                break
            address, size = end, address + size - end
        return b"".join(pieces)

    def read(self, link: Link, size: int) -> bytes:
        data = self.peek(link.value, size) if link.value else b""
        if len(data) < size:
            raise self._refuse_wild(link, link.value + len(data))
        return data

    def record(self, link: Link, codec: Codec) -> dict[str, int]:
        return codec.unpack(self.read(link, codec.size))

    def word(self, link: Link) -> int:
        return self.target.number(self.read(link, self.target.word_size))

    def string(self, link: Link) -> bytes:
        self.read(link, 1)
        size = 64
        while b"\0" not in (data := self.peek(link.value, size)) and size <= LONGEST_STRING:
            if len(data) < size:
                reason = f"the string there has no terminator in the {len(data)} bytes that follow"
                raise self.refuse("GHC-STRING", link, reason)
            size *= 4
        text = data.partition(b"\0")[0]
        return self._budget.spend(text, self.locate(link.value))

    def locate(self, address: int | None) -> int | None:
        """The offset of an address in the first layer's file, if that holds it."""
        extent = None if address is None else self._extent_of(address, self._layers[:1])
        return None if address is None or not extent else extent.offset + address - extent.start

    def refuse(self, rule: RuleId, link: Link, reason: str) -> InvalidInputError:
        """The error for a pointer that leads to the wrong thing."""
        where = "" if link.holder is None else f" at address {link.holder:#x}"
        message = f"{link.name}{where} is {link.value:#x}, but {reason}"
        return refuse_bytes(rule, message, self.locate(link.holder))

    def _refuse_wild(self, link: Link, missing: int) -> InvalidInputError:
        reason = f"{self._absence} the address {missing:#x}" if link.value else "it may not be null"
        return self.refuse("GHC-POINTER", link, reason)

    @staticmethod
    def _extent_of(address: int, layers: list[tuple[list[int], list[Extent]]]) -> Extent | None:
        """An extent of a later layer ends where an earlier layer takes over."""
        limit = None
        for starts, extents in layers:
            after = bisect_right(starts, address)
            if after and address < (found := extents[after - 1]).end:
                return found if limit is None else found._replace(end=min(found.end, limit))
            if after < len(starts):
                limit = min(starts[after], limit or starts[after])
        return None


def field_link(codec: Codec, address: int, values: dict[str, int], name: str) -> Link:
    """The pointer in one field of the record at `address`."""
    name_in_messages, offset = codec.places[name]
    return Link(values[name], name_in_messages, address + offset)
