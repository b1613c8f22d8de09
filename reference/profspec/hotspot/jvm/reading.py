"""Numbers and strings in a JVM's memory, and reading again what did not hold together."""

from collections.abc import Callable
from typing import Any, TypeVar

from profspec.native.process import ProcessView

T = TypeVar("T")
ATTEMPTS = 4
_LONGEST_STRING = 1024


class UnsoundError(Exception):
    """Memory is missing, or does not hold the object that it should."""


def require(condition: object) -> None:
    if not condition:
        raise UnsoundError


class Reader:
    """Each read gives all that is asked for, or raises UnsoundError."""

    def __init__(self, view: ProcessView) -> None:
        self.view, self.word_size = view, view.machine.word_size
        self.byte_order = view.machine.byte_order
        self._peek = view.peek
        self._caches: list[dict[int, Any]] = []

    def data(self, address: int, size: int) -> bytes:
        data = self._peek(address, size)
        if len(data) != size:
            raise UnsoundError
        return data

    def number(self, address: int, size: int, signed: bool = False) -> int:
        return int.from_bytes(self.data(address, size), self.byte_order, signed=signed)

    def word(self, address: int) -> int:
        return int.from_bytes(self.data(address, self.word_size), self.byte_order)

    def string(self, address: int) -> bytes:
        text, end, _ = self._peek(address, _LONGEST_STRING).partition(b"\0")
        require(end)
        return text

    def new_cache(self) -> dict[int, Any]:
        """A place for what was found at each address, which lasts until `forget`."""
        self._caches.append({})
        return self._caches[-1]

    def forget(self) -> None:
        """Have the next reads see what is there by then."""
        self.view.forget()
        for cache in self._caches:
            cache.clear()

    def insisting(self, read: Callable[[], T]) -> T:
        """What `read` gives, from fresh memory each time that it fails. The last failure stands."""
        for _ in range(ATTEMPTS - 1):
            try:
                return read()
            except UnsoundError:
                self.forget()
        return read()
