"""An ELF file's sections as memory, with each pointer filled in as a linker or loader would.

An object has no addresses yet, so there a byte's offset in the file stands for its address.
"""

from bisect import bisect_right

from profspec.ghc.codec.elf.file import Elf
from profspec.ghc.codec.elf.relocations import Place, PointerResolver, StoredPointer
from profspec.ghc.codec.limits import TextBudget


class RelocatedFile:
    """A read ends where its section does. Pointers are found at whole words from its start."""

    def __init__(self, elf: Elf) -> None:
        self.elf, self.input_size = elf, len(elf.data)
        self.resolver = PointerResolver(elf, TextBudget(self.input_size))
        self._starts = [x.offset if elf.kind == "ET_REL" else x.addr for x in elf.sections]
        self.sections = sorted(
            (i for i, x in enumerate(elf.sections) if i and x.is_loaded and x.has_bytes and x.size),
            key=self._starts.__getitem__,
        )
        """The indices of those that have bytes in memory, by address."""

    def address_of(self, place: Place) -> int:
        self.elf.section(place.section)  # A symbol may name a section that is not there.
        return self._starts[place.section] + place.offset

    def peek(self, address: int, size: int) -> bytes:
        if not (place := self._place_of(address)):
            return b""
        section = self.elf.sections[place.section]
        size = min(size, section.size - place.offset)
        data = self.elf.slice(section.offset + place.offset, size, f"section {place.section}")
        return self._with_pointers(place, data) if section.is_writable else data

    def locate(self, address: int | None) -> int | None:
        place = None if address is None else self._place_of(address)
        return self.resolver.file_offset(place) if place else None

    def _place_of(self, address: int) -> Place | None:
        if not (after := bisect_right(self.sections, address, key=self._starts.__getitem__)):
            return None
        index = self.sections[after - 1]
        offset = address - self._starts[index]
        return Place(index, offset) if offset < self.elf.sections[index].size else None

    def _with_pointers(self, start: Place, data: bytes) -> bytes:
        """A pointer into another file becomes null."""
        target, filled = self.elf.target, bytearray(data)
        for at in self.resolver.relocated_words(start, len(data)):
            word = slice(at, at + target.word_size)
            stored = StoredPointer(start.plus(at), target.number(data[word]), "a pointer")
            found = self.resolver.follow(stored)
            address = self.address_of(found) if isinstance(found, Place) else 0
            filled[word] = target.word(address & target.word_mask)
        return bytes(filled)
