"""Learning a record's layout by watching the generated reader read a made-up one."""

from collections.abc import Callable
from io import BytesIO
from typing import Any, NamedTuple

from kaitaistruct import KaitaiStream, KaitaiStruct

from profspec.hotspot.codec.mdo.header import len_header
from profspec.hotspot.codec.records.offsets import fixed_size, length_offset
from profspec.hotspot.codec.schema import WITH_LENGTH, Schema, unread
from profspec.hotspot.variants import RecordLayout
from profspec.schema.kaitai import Struct

_CODES = {"u1": "B", "u2": "H", "u4": "I", "u8": "Q", "s4": "i", "s8": "q"}


class Leaf(NamedTuple):
    """A field that is a number or bytes."""

    place: int
    """How many leaves of the record come before it."""
    code: str
    """For `struct`."""


class Tree(NamedTuple):
    """An object of a generated class."""

    cls: Any
    fields: "dict[str, Leaf | Tree | list[Any]]"
    """In the order of their bytes."""

    def split(self) -> tuple[dict[str, Leaf], dict[str, Any]]:
        """The leaves with which it begins, and its other fields."""
        leading: dict[str, Leaf] = {}
        for name, field in self.fields.items():
            if not isinstance(field, Leaf):
                break
            leading[name] = field
        return leading, {name: each for name, each in self.fields.items() if name not in leading}


def trace_record(tag: int, length: int, layout: RecordLayout) -> tuple[Tree, list[str]]:
    """The fields of a record with this in its length cell, and the code of each leaf in order."""
    data = bytearray(fixed_size(tag, layout) + length * layout.len_cell)
    data[0] = tag
    if tag in WITH_LENGTH:
        at = length_offset(tag, layout)
        data[at : at + layout.len_cell] = layout.pack([length])
    return _trace(unread(Schema.Record, b"", layout), bytes(data))


def trace_header(variant: str, layout: RecordLayout) -> tuple[Tree, list[str]]:
    return _trace(unread(Schema.ObjectHeader, b"", layout, variant), bytes(len_header(variant)))


def _trace(stored: Struct, data: bytes) -> tuple[Tree, list[str]]:
    stored._io = stream = _WatchedStream(data)
    stored._read()
    leaves = map(Leaf._make, enumerate(stream.codes))

    def traced(value: Any) -> Any:
        if isinstance(value, KaitaiStruct):
            # The generated reader sets each field as it reads it.
            fields = {name: traced(each) for name, each in vars(value).items() if name[0] != "_"}
            return Tree(type(value), fields)
        return list(map(traced, value)) if isinstance(value, list) else next(leaves)

    return traced(stored), stream.codes


class _WatchedStream:
    """A stream that notes the type of each value that is read from it."""

    def __init__(self, data: bytes) -> None:
        self._stream = KaitaiStream(BytesIO(data))
        self.size, self.pos = self._stream.size, self._stream.pos
        self.codes: list[str] = []

    def read_bytes(self, size: int) -> Any:
        self.codes.append(f"{size}s")
        return self._stream.read_bytes(size)

    def __getattr__(self, name: str) -> Callable[[], Any]:
        """A method such as `read_u4le`."""
        self.codes.append(_CODES[name.removeprefix("read_")[:2]])
        read: Callable[[], Any] = getattr(self._stream, name)
        return read
