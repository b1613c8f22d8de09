"""A process's address space, as far as some files hold it."""

from bisect import bisect_right
from collections.abc import Iterable
from mmap import mmap
from typing import NamedTuple

from profspec.errors import InvalidInputError
from profspec.ghc.faults import LONGEST_STRING, TextBudget, fault
from profspec.ghc.variants import Codec, Target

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
        self._layers = [
            sorted((each for each in layer if each.end > each.start), key=lambda each: each.start)
            for layer in layers
        ]
        self._starts = [[each.start for each in layer] for layer in self._layers]
        self._absence = absence
        self._budget = TextBudget()

    def peek(self, address: int, size: int) -> bytes:
        """As many of the bytes as are there."""
        pieces = []
        while size > 0 and (extent := self._extent_of(address)):
            offset = extent.offset + address - extent.start
            count = min(size, extent.end - address)
            piece = extent.buffer[offset : offset + count]
            pieces.append(piece)
            if len(piece) < count:
                break
            address, size = address + count, size - count
        return b"".join(pieces)

    def read(self, link: Link, size: int) -> bytes:
        data = self.peek(link.value, size) if link.value else b""
        if len(data) < size:
            raise self._wild(link, link.value + len(data))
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
                problem = f"the string there has no terminator in the {len(data)} bytes that follow"
                raise self.blame("GHC-STRING", link, problem)
            size *= 4
        text = data.partition(b"\0")[0]
        return self._budget.spend(text, self.locate(link.value))

    def locate(self, address: int | None) -> int | None:
        """The offset of an address in the first layer's file, if that holds it."""
        extent = None if address is None else self._extent_of(address, most_layers=1)
        return None if address is None or not extent else extent.offset + address - extent.start

    def blame(self, rule: str, link: Link, problem: str) -> InvalidInputError:
        """The error for a pointer that leads to the wrong thing."""
        where = "" if link.holder is None else f" at address {link.holder:#x}"
        message = f"{link.name}{where} is {link.value:#x}, but {problem}"
        return fault(rule, message, self.locate(link.holder))

    def _wild(self, link: Link, missing: int) -> InvalidInputError:
        problem = (
            f"{self._absence} the address {missing:#x}" if link.value else "it may not be null"
        )
        return self.blame("GHC-POINTER", link, problem)

    def _extent_of(self, address: int, most_layers: int | None = None) -> Extent | None:
        for layer, starts in zip(self._layers[:most_layers], self._starts, strict=False):
            index = bisect_right(starts, address) - 1
            if index >= 0 and address < layer[index].end:
                return layer[index]
        return None


def field_link(codec: Codec, address: int, values: dict[str, int], name: str) -> Link:
    """The pointer in one field of the record at `address`."""
    record = codec.schema_id.removeprefix("ghc_")
    return Link(values[name], f"{record}.{name}", address + codec.fields[name].offset)
