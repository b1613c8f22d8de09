"""Following pointers in an ELF file that is not running.

In such a file a pointer's own bytes are often a placeholder. A *relocation* at that place tells the
linker or the loader what to write there: a symbol's address plus an *addend*. So a pointer is
followed by its relocation if it has one, and by its bytes otherwise. An object has no addresses
yet, so a place is always a section and an offset in it.
"""

from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from profspec.errors import InvalidInputError
from profspec.ghc.codec.elf.file import Elf
from profspec.ghc.codec.limits import LONGEST_STRING, TextBudget, refuse_bytes
from profspec.native.elf import SECTION_TYPES, Symbol
from profspec.rules import RuleId
from profspec.values.scalars import Name

_ABSOLUTE = {"x86_64": 1, "i386": 1, "armhf": 2, "s390x": 22}
"""R_X86_64_64, R_386_32, R_ARM_ABS32 and R_390_64."""
_RELATIVE = {"x86_64": 8, "i386": 8, "armhf": 23, "s390x": 12}
"""Each target's R_…_RELATIVE, whose addend is an address in a position-independent file."""
_REL, _RELA = SECTION_TYPES["SHT_REL"], SECTION_TYPES["SHT_RELA"]
_WHOLE_FILE = 0
"""Stands for the section that a linked file's relocations apply to."""


class Place(NamedTuple):
    section: int
    offset: int

    def plus(self, size: int) -> "Place":
        return Place(self.section, self.offset + size)


class StoredPointer(Struct, frozen=True, gc=False):
    """A pointer as the file holds it, before any relocation."""

    place: Place
    value: int
    name: str
    """For messages."""


class Relocation(Struct, frozen=True, gc=False):
    info: int
    addend: int | None
    """None under REL, where the data holds it."""
    symbol_table: int


class PointerResolver:
    def __init__(self, elf: Elf, budget: TextBudget) -> None:
        self.elf, self.target, self._budget = elf, elf.target, budget
        self._is_linked = elf.kind != "ET_REL"
        self._relocations: dict[int, dict[int, Relocation]] = {}

    def place_of(self, symbol: Symbol) -> Place:
        base = self.elf.section(symbol.section).addr if self._is_linked else 0
        return Place(symbol.section, symbol.value - base)

    def file_offset(self, place: Place) -> int:
        offset = self.elf.section(place.section).offset + max(place.offset, 0)
        return min(offset, len(self.elf.data))

    def holds(self, place: Place, size: int) -> bool:
        section = self.elf.section(place.section)
        return section.has_bytes and 0 <= place.offset <= section.size - size

    def read(self, place: Place, size: int, what: str) -> bytes:
        if not self.holds(place, size):
            reason = f"needs {size} bytes at {place.offset}, which section {place.section} lacks"
            raise self.refuse("GHC-POINTER", place, f"{what} {reason}")
        return self.elf.slice(self.elf.sections[place.section].offset + place.offset, size, what)

    def pointer_at(self, place: Place, name: str) -> StoredPointer:
        stored = self.read(place, self.target.word_size, name)
        return StoredPointer(place, self.target.number(stored), name)

    def follow(self, pointer: StoredPointer) -> Place | bytes | None:
        """The place that a pointer leads to, or the name of the undefined symbol that it is set to.

        None if it is null, or leads to neither. An undefined symbol plus an addend is neither
        (GHC-UNDEFINED-ADDEND).
        """
        place, stored, what = pointer.place, pointer.value, pointer.name
        relocation = self._relocation_at(place)
        if relocation is None:
            return self._at_address(stored)
        number, kind = divmod(relocation.info, 2**32 if self.target.word_size == 8 else 2**8)
        addend = stored if relocation.addend is None else relocation.addend
        if self._is_linked and kind == _RELATIVE[self.target.name]:
            return self._at_address(addend)
        if kind != _ABSOLUTE[self.target.name]:
            message = f"{what} has a relocation of type {kind}, expected that of a whole pointer"
            raise self.refuse("GHC-RELOCATION-TYPE", place, message)
        symbols = self.elf.symbols(relocation.symbol_table)
        if number >= len(symbols):
            message = f"{what} is relocated by symbol {number}, but there are {len(symbols)}"
            raise self.refuse("GHC-ELF", place, message)
        symbol = symbols[number]
        if symbol.section <= 0:
            return symbol.name if symbol.section == addend == 0 and symbol.name else None
        section, offset = self.place_of(symbol)
        return Place(section, (offset + addend) & self.target.word_mask)

    def destination(self, pointer: StoredPointer) -> Place:
        """Like `follow`, for a pointer that has to lead into this file."""
        found = self.follow(pointer)
        if not isinstance(found, Place) or not self.holds(found, 1):
            message = f"{pointer.name} is null, or leads out of the file"
            raise self.refuse("GHC-POINTER", pointer.place, message)
        return found

    def is_null(self, pointer: StoredPointer) -> bool:
        return pointer.value == 0 and self._relocation_at(pointer.place) is None

    def relocated_words(self, place: Place, size: int) -> list[int]:
        """Among the whole words in `size` bytes, the offsets of those that have a relocation."""
        (relocations, first), word = self._relocations_near(place), self.target.word_size
        keys = range(first, first + size - word + 1, word)
        return [key - first for key in filter(relocations.__contains__, keys)]

    def string(self, pointer: StoredPointer) -> Name:
        place, what = self.destination(pointer), pointer.name
        self.read(place, 1, what)
        section, start = self.elf.sections[place.section], self.file_offset(place)
        end = self.elf.data.find(b"\0", start, section.offset + section.size)
        if end < 0:
            message = f"{what} has no terminator before the end of section {place.section}"
            raise refuse_bytes("GHC-STRING", message, start)
        text = self.elf.data[start : min(end, start + LONGEST_STRING + 1)]
        return self._budget.spend(text, start)

    def refuse(self, rule: RuleId, place: Place, message: str) -> InvalidInputError:
        return refuse_bytes(rule, message, self.file_offset(place))

    def _at_address(self, address: int) -> Place | None:
        index = bisect_right(self._loaded, (address, len(self.elf.sections))) - 1
        if not self._is_linked or address == 0 or index < 0:
            return None
        start, section = self._loaded[index]
        is_inside = address < start + self.elf.sections[section].size
        return Place(section, address - start) if is_inside else None

    @cached_property
    def _loaded(self) -> list[tuple[int, int]]:
        """The address and index of each section that has bytes in memory, in order."""
        return sorted(
            (section.addr, index)
            for index, section in enumerate(self.elf.sections)
            if index and section.is_loaded and section.has_bytes and section.size
        )

    def _relocation_at(self, place: Place) -> Relocation | None:
        relocations, key = self._relocations_near(place)
        return relocations.get(key)

    def _relocations_near(self, place: Place) -> tuple[dict[int, Relocation], int]:
        """The relocations that a place may be among, and the key that it would have."""
        section, offset = place
        if self._is_linked:
            section, offset = _WHOLE_FILE, self.elf.sections[section].addr + offset
        if section not in self._relocations:
            self._relocations[section] = self._read_relocations(section)
        return self._relocations[section], offset

    def _read_relocations(self, section: int) -> dict[int, Relocation]:
        found = {}
        for index in self._tables.get(section, ()):
            table, data = self.elf.sections[index], self.elf.contents(index)
            if table.type == _RELA:
                rows = self.elf.rows("Elf_Rela", ("offset", "info", "addend"), data)
                for at, info, addend in rows:
                    found[at] = Relocation(info, addend, table.link)
            else:
                for at, info in self.elf.rows("Elf_Rel", ("offset", "info"), data):
                    found[at] = Relocation(info, None, table.link)
        return found

    @cached_property
    def _tables(self) -> dict[int, list[int]]:
        """The relocation tables by the section that they apply to."""
        tables: dict[int, list[int]] = {}
        total = 0
        for index, section in enumerate(self.elf.sections):
            # A linked file may keep the linker's tables too. They are not loaded, and are spent.
            if section.type in (_REL, _RELA) and (section.is_loaded or not self._is_linked):
                applies_to = _WHOLE_FILE if self._is_linked else section.info
                tables.setdefault(applies_to, []).append(index)
                total += section.size
        if total > len(self.elf.data):
            message = f"the relocation tables take {total} bytes, more than the whole file"
            raise refuse_bytes("GHC-ELF", message, self.elf.header.e_shoff)
        return tables
