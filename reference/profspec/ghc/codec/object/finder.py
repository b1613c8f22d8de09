"""Telling which symbols of an ELF file are cost centres and stacks (GHC-OBJECT-FIND).

No section is set aside for these records, so there are two ways to know one. Its symbol may be
spelt as GHC spells them. Or it may be listed in a *registration array*, which a module hands to the
runtime at start-up: `local_cc_…` for its cost centres, and `singleton_cc_…` for its static stacks.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from profspec.ghc.codec.elf.file import Elf
from profspec.ghc.codec.elf.relocations import Place, PointerResolver, StoredPointer
from profspec.ghc.codec.limits import TextBudget, refuse_bytes
from profspec.ghc.model.symbols import CENTRE_SYMBOL, IDENTIFIER, NODE_SUFFIX, STACK_SYMBOL
from profspec.ghc.variants import RecordType
from profspec.native.elf import Symbol

_NO_TYPE, _OBJECT, _FUNCTION = 0, 1, 2
"""ELF's types of symbol."""


def require_data(elf: Elf) -> None:
    if elf.kind != "ET_REL" and {x.has_bytes for x in elf.sections if x.is_writable} == {False}:
        message = "the file holds only debug information, and no data; use the whole program"
        raise refuse_bytes("GHC-STRIPPED", message)


def symbols_of(elf: Elf) -> list[Symbol]:
    """The symbol table. Failing that, the dynamic one if it shows that the file is profiled."""
    require_data(elf)
    for index in elf.sections_of("SHT_SYMTAB")[:1]:
        if any(each.name == b"__gnu_lto_slim" for each in elf.symbols(index)):
            message = "the object holds only GCC's -flto code; build it with -ffat-lto-objects"
            raise refuse_bytes("GHC-STRIPPED", message)
        return elf.symbols(index)
    for index in elf.sections_of("SHT_DYNSYM")[:1]:
        symbols = elf.symbols(index)
        if any(each.section > 0 and CENTRE_SYMBOL.fullmatch(each.name) for each in symbols):
            return symbols
    if elf.kind == "ET_REL" and not any(each.is_writable and each.size for each in elf.sections):
        return []
    message = "the file is stripped: it has no symbol table; use the file from before `strip`"
    raise refuse_bytes("GHC-STRIPPED", message)


class RecordFinder:
    """Where the records of one ELF file are, each with its symbol, in file order."""

    def __init__(self, elf: Elf, budget: TextBudget, symbols: list[Symbol] | None = None) -> None:
        self.target, self.resolver = elf.target, PointerResolver(elf, budget)
        self.symbols, self.budget = symbols or symbols_of(elf), budget
        self._data = [
            each for each in self.symbols if each.section > 0 and each.type in (_NO_TYPE, _OBJECT)
        ]
        self._array_words_left = len(elf.data) // self.target.word_size

    @cached_property
    def centres(self) -> dict[Place, str]:
        # Most symbols are something else, and this test is far quicker than the pattern.
        named = [x for x in self._data if x.name.endswith(b"_cc") or x.name[:3] == b"CC_"]
        fitting = [each for each in named if each.size in (0, *self.target.cost_centre_sizes)]
        found = self._by_name(fitting, CENTRE_SYMBOL, self.target.cost_centre, "label")
        return self._with_registered(found, b"local_cc_")

    @cached_property
    def stacks(self) -> dict[Place, str]:
        named = [x for x in self._data if x.name.endswith(b"_ccs") or x.name[:4] == b"CCS_"]
        fitting = [each for each in named if each.size in (0, self.target.stack.size)]
        found = self._by_name(fitting, STACK_SYMBOL, self.target.stack, "cost_centre")
        return self._with_registered(found, b"singleton_cc_")

    def closures(self) -> Iterator[tuple[Place, bytes]]:
        """The global closures that have room for a profiling header. They may still have none."""
        named = [each for each in self._data if each.is_global and each.name.endswith(b"_closure")]
        places = sorted((self.resolver.place_of(each), each.name) for each in named)
        return (each for each in places if self.resolver.holds(each[0], self.target.header.size))

    def provenance_nodes(self) -> list[str]:
        return [self.budget.symbol(x.name) for x in self._data if x.name.endswith(NODE_SUFFIX)]

    def pointer(self, record: Place, type: RecordType, field: str, name: str) -> StoredPointer:
        """One pointer of a record, for a look at it that does not need the rest."""
        return self.resolver.pointer_at(record.plus(type.fields[field].offset), name)

    @cached_property
    def names(self) -> dict[Place, bytes]:
        """The symbol at each place: a global one if there is any, and then the first by name."""
        usable = [
            each
            for each in self.symbols
            if each.section > 0 and each.type <= _FUNCTION and IDENTIFIER.fullmatch(each.name)
        ]
        names: dict[Place, bytes] = {}
        for each in sorted(usable, key=lambda each: (not each.is_global, each.name)):
            names.setdefault(self.resolver.place_of(each), each.name)
        return names

    def _by_name(
        self, symbols: list[Symbol], pattern: re.Pattern[bytes], type: RecordType, field: str
    ) -> dict[Place, bytes]:
        """A name can match by chance, so the record's pointer `field` must be set as well."""
        found: dict[Place, bytes] = {}
        for symbol in symbols:
            place = self.resolver.place_of(symbol)
            if pattern.fullmatch(symbol.name) and self.resolver.holds(place, type.size):
                pointer = self.pointer(place, type, field, symbol_text(symbol.name))
                if not self.resolver.is_null(pointer):
                    found.setdefault(place, symbol.name)
        return found

    def _with_registered(self, found: dict[Place, bytes], prefix: bytes) -> dict[Place, str]:
        """Add the records that are listed in the arrays whose names start with `prefix`."""
        for array in [x for x in self._data if x.name.startswith(prefix) and not x.is_global]:
            for slot, place in self._listed_in(array):
                if place not in found and place not in self.names:
                    message = f"{slot.name} lists a record that has no symbol"
                    raise self.resolver.refuse("GHC-POINTER", slot.place, message)
                found[place] = found.get(place) or self.names[place]
        return {place: self.budget.symbol(found[place]) for place in sorted(found)}

    def _listed_in(self, array: Symbol) -> Iterator[tuple[StoredPointer, Place]]:
        """Each slot of a registration array, and the record of this file that it lists."""
        resolver = self.resolver
        if not resolver.elf.section(array.section).has_bytes:
            # An empty array is all zeros, so the C compiler puts it in `.bss`.
            return
        slot = resolver.pointer_at(resolver.place_of(array), symbol_text(array.name))
        while not resolver.is_null(slot):
            self._array_words_left -= 1
            if self._array_words_left < 0:
                raise resolver.refuse("GHC-ELF", slot.place, "the registration arrays overlap")
            if not isinstance(resolver.follow(slot), bytes):
                yield slot, resolver.destination(slot)
            slot = resolver.pointer_at(slot.place.plus(self.target.word_size), slot.name)


def symbol_text(symbol: bytes) -> str:
    return symbol.decode(errors="backslashreplace")
