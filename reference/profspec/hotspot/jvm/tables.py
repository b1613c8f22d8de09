"""The tables in which a JVM describes its own C++ types, and its table of flags.

They are there for debuggers, and are exported, so a stripped libjvm has them too. Further exports
give the layout of the tables themselves.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import TypeVar

from profspec.errors import UsageError
from profspec.hotspot.jvm.reading import Reader, UnsoundError, require
from profspec.native.mapped_files import LoadedElf
from profspec.values.scalars import Name

_MOST_ROWS = 20_000
"""A real table has about a thousand."""
T = TypeVar("T")


class Listed(dict[str, int]):
    """Numbers by name. A name that is missing shows a JVM of an unknown kind."""

    def __missing__(self, name: str) -> int:
        raise UsageError(f"this JVM does not describe its {name}, as those of JDK 8 to 27 do")

    def first(self, *names: str) -> int:
        """For something that was renamed."""
        return self[next((name for name in names if name in self), names[0])]


class Tables:
    def __init__(self, reader: Reader, library: LoadedElf) -> None:
        self._reader, self._library = reader, library
        self.offsets, self.statics, self.sizes = Listed(), Listed(), Listed()
        """By `Type::field`, a field's offset or a static field's address; by `Type`, its size."""
        owner, name, is_static, offset, address = self._columns(
            "Struct", "TypeName", "FieldName", "IsStatic", "Offset", "Address"
        )
        for row in self._rows("Struct", owner):
            field = f"{self._text(row + owner)}::{self._text(row + name)}"
            if reader.number(row + is_static, 4):
                self.statics[field] = reader.word(row + address)
            else:
                self.offsets[field] = reader.number(row + offset, 8)
        name, size = self._columns("Type", "TypeName", "Size")
        for row in self._rows("Type", name):
            self.sizes[self._text(row + name)] = reader.number(row + size, 8)

    @cached_property
    def constants(self) -> Listed:
        name, value = self._columns("IntConstant", "Name", "Value")
        return Listed(
            (self._text(row + name), self._reader.number(row + value, 4, signed=True))
            for row in self._rows("IntConstant", name)
        )

    def has_flag(self, name: str) -> bool:
        return name in self._flags

    def is_on(self, name: str) -> bool:
        """A flag such as -XX:+TieredCompilation."""
        return self.has_flag(name) and self._reader.number(self._flags[name], 1) != 0

    def flag(self, name: str, absent: T) -> int | T:
        """A flag such as -XX:TypeProfileWidth=2. Each that is asked for is an `intx`, or less."""
        size = 4 if self._reader.byte_order == "little" else self._reader.word_size
        return self._reader.number(self._flags[name], size) if self.has_flag(name) else absent

    @cached_property
    def _flags(self) -> dict[str, int]:
        """The address of each one's value."""
        kind, word = "JVMFlag" if "JVMFlag" in self.sizes else "Flag", self._reader.word
        start, count = word(self.statics[f"{kind}::flags"]), word(self.statics[f"{kind}::numFlags"])
        require(count < _MOST_ROWS)
        name, value = self.offsets[f"{kind}::_name"], self.offsets[f"{kind}::_addr"]
        rows = (start + index * self.sizes[kind] for index in range(count))
        return {self._text(row + name): word(row + value) for row in rows if word(row + value)}

    def _columns(self, table: str, *names: str) -> list[int]:
        return [self._reader.number(self._export(f"{table}Entry{x}Offset"), 8) for x in names]

    def _rows(self, table: str, name_column: int) -> Iterator[int]:
        """The address of each row. One with no name ends the table."""
        row = self._reader.word(self._export(f"{table}s"))
        stride = self._reader.number(self._export(f"{table}EntryArrayStride"), 8)
        for _ in range(_MOST_ROWS):
            if not self._reader.word(row + name_column):
                return
            yield row
            row += stride
        raise UnsoundError

    def _export(self, name: str) -> int:
        address = self._library.address(f"gHotSpotVM{name}".encode())
        if address is None:
            raise UsageError(f"this JVM is not HotSpot: its libjvm.so has no gHotSpotVM{name}")
        return address

    def _text(self, pointer: int) -> str:
        return str(Name(self._reader.string(self._reader.word(pointer))))
