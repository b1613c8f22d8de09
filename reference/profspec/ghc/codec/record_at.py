"""A record that was read from an address space, and still knows where it lay."""

from typing import NamedTuple

from profspec.ghc.codec.address_space import AddressSpace, Pointer
from profspec.ghc.codec.engine import Engine
from profspec.ghc.variants import RecordType


class RecordAt(NamedTuple):
    type: RecordType
    address: int
    values: dict[str, int]

    def field(self, name: str) -> Pointer:
        """A field's value with its name and address, to be followed or to be blamed."""
        stored_at = self.address + self.type.fields[name].offset
        return Pointer(self.values[name], f"{self.type.name}.{name}", stored_at)


def read_record(
    memory: AddressSpace, pointer: Pointer, type: RecordType, engine: Engine
) -> RecordAt:
    return RecordAt(type, pointer.value, engine.read(type, memory.read(pointer, type.size)))
