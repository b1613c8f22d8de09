"""A process's address space, as far as some files hold it.

Files come in layers, and a read takes each byte from the first layer that has its address. An image
is one layer. A core dump is laid over its executable, whose unchanged pages it may leave out.
"""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from profspec.errors import InvalidInputError
from profspec.formats import Sliceable
from profspec.ghc.codec.limits import LONGEST_STRING, TextBudget, refuse_bytes
from profspec.ghc.variants import Target
from profspec.rules import RuleId


class Extent(NamedTuple):
    """Addresses from `start` up to `end`, whose bytes begin at `offset` in `buffer`."""

    start: int
    end: int
    buffer: Sliceable
    offset: int


class Pointer(NamedTuple):
    """An address to follow, with what a message needs to say where it came from."""

    value: int
    name: str
    stored_at: int | None = None


class AddressSpace:
    """`absence` words a wild pointer's message, as in "the image lacks the address 0x8"."""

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

    def read(self, pointer: Pointer, size: int) -> bytes:
        data = self.peek(pointer.value, size) if pointer.value else b""
        if len(data) < size:
            raise self._refuse_wild(pointer, pointer.value + len(data))
        return data

    def word(self, pointer: Pointer) -> int:
        return self.target.number(self.read(pointer, self.target.word_size))

    def string(self, pointer: Pointer) -> bytes:
        """A C string. Its length is not known, so ever larger reads look for its end."""
        self.read(pointer, 1)
        size = 64
        while b"\0" not in (data := self.peek(pointer.value, size)) and size <= LONGEST_STRING:
            if len(data) < size:
                reason = f"the string there has no terminator in the {len(data)} bytes that follow"
                raise self.refuse("GHC-STRING", pointer, reason)
            size *= 4
        text = data.partition(b"\0")[0]
        return self._budget.spend(text, self.locate(pointer.value))

    def locate(self, address: int | None) -> int | None:
        """The offset of an address in the first layer's file, if that holds it."""
        extent = None if address is None else self._extent_of(address, self._layers[:1])
        return None if address is None or not extent else extent.offset + address - extent.start

    def refuse(self, rule: RuleId, pointer: Pointer, reason: str) -> InvalidInputError:
        """The error for a pointer that leads to the wrong thing."""
        where = "" if pointer.stored_at is None else f" at address {pointer.stored_at:#x}"
        message = f"{pointer.name}{where} is {pointer.value:#x}, but {reason}"
        return refuse_bytes(rule, message, self.locate(pointer.stored_at))

    def _refuse_wild(self, pointer: Pointer, missing: int) -> InvalidInputError:
        reason = (
            f"{self._absence} the address {missing:#x}" if pointer.value else "it may not be null"
        )
        return self.refuse("GHC-POINTER", pointer, reason)

    @staticmethod
    def _extent_of(address: int, layers: list[tuple[list[int], list[Extent]]]) -> Extent | None:
        """The extent to read an address from. It is cut where an earlier layer takes over."""
        limit = None
        for starts, extents in layers:
            after = bisect_right(starts, address)
            if after and address < (found := extents[after - 1]).end:
                return found if limit is None else found._replace(end=min(found.end, limit))
            if after < len(starts):
                limit = min(starts[after], limit or starts[after])
        return None
