"""A unit as an ELF file: sections in any order, and each pointer in any form that can say it."""

from collections.abc import Iterable

from casegen.ghc.medleys.layout import elf_file, landmarks
from casegen.ghc.medleys.units import Pointer, Unit
from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import ABSOLUTE, ALLOC, REL, SECTION_SYMBOL, Section, Symbol
from casegen.ghc.packers.linkable import Place
from casegen.ghc.packers.module import RELATIVE, WHOLE_POINTER
from casegen.ghc.packing import pack
from casegen.ghc.sweeps.symbols import GLOBAL, OBJECT, WEAK
from casegen.patches import patched
from profspec.values.scalars import Json

FLAWS = ["no extended section numbers", "wrong extended section numbers"]
_TABLES = ["symbols", "their names", "their sections"]
_DYNAMIC_TABLES = [f"dynamic: {name}" for name in _TABLES]
_UNUSED, _FILE_SYMBOL = 0, 4


def _locals_first(symbols: Iterable[Symbol]) -> list[Symbol]:
    return sorted(symbols, key=lambda x: x.info >= GLOBAL)


def _name(symbol: Symbol) -> bytes:
    return symbol.name.encode(errors="surrogateescape") + b"\0"


class File:
    """A unit's sections are known by their numbers in the unit, and tables by name."""

    def __init__(self, unit: Unit, flaw: str = "") -> None:
        self.unit, self.dice, self.flaw = unit, unit.dice, flaw
        self.is_linked = unit.kind != REL
        self.sections = dict[int | str, Section](enumerate(unit.sections, 1))
        if self.is_linked:
            self._choose_addresses()
        defined = [x for x in unit.symbols if x.section in self.sections]
        self.named = [x for x in defined if x.name.isidentifier()]
        # Dynamic symbols will do, if one is a cost centre's.
        self.is_stripped = self.dice.one_in(3) and any(x.name == "M_cc" for x in defined)
        self.has_two_tables = self.is_linked and not self.is_stripped
        self.symbols = self.relocations_symbols = self._all_symbols()
        if self.has_two_tables:
            renamed = (x._replace(name="D_cc") if x.section else x for x in self.symbols)
            self.relocations_symbols = _locals_first(self.dice.shuffled(renamed))
        self.rows: dict[tuple[int, int], bytes] = {}
        """Tables of relocations, by the section that they are for and a serial number."""
        for place, pointer in self.dice.shuffled(unit.pointers.items()):
            self._add_pointer(place, pointer)
        tables = [*_TABLES, *_DYNAMIC_TABLES * self.has_two_tables, *map(str, self.rows)]
        keys = self.dice.shuffled([*self.sections, *tables])
        self.numbers = {key: number for number, key in enumerate(keys, 1)}

    def document(self) -> Json:
        return self.unit.document({x: y for x, y in self.numbers.items() if isinstance(x, int)})

    def to_bytes(self) -> bytes:
        kind = elf_files.DYNSYM if self.is_stripped else elf_files.SYMTAB
        link = self._add_table(_TABLES, kind, self.symbols)
        if self.has_two_tables:
            link = self._add_table(_DYNAMIC_TABLES, elf_files.DYNSYM, self.relocations_symbols)
        kind = elf_files.REL_TABLE if self.dice.bits == 32 else elf_files.RELA_TABLE
        for index, (key, rows) in enumerate(self.rows.items()):
            address, info = 2**24 + 2**12 * index, self.numbers.get(key[0], 0)
            self.sections[str(key)] = Section(
                kind, rows, ALLOC * self.is_linked, address, link, info
            )
        sections = [self.sections[key] for key in self.numbers]
        if not self.is_linked:
            sections = [x._replace(address=self.dice.choice([0, 0, 8])) for x in sections]
        return elf_file(self.dice, self.unit.kind, sections)

    def _choose_addresses(self) -> None:
        dice = self.dice
        sizes = {key: len(x.data) + dice.choice([0, 0, 1, 64]) for key, x in self.sections.items()}
        address = min(max(landmarks(dice)[0] - 200, 9), 2**dice.bits - sum(sizes.values()))
        for key in dice.shuffled(sizes):
            self.sections[key] = self.sections[key]._replace(address=address % 2**dice.bits)
            address += sizes[key]

    def _value(self, symbol: Symbol) -> int:
        section = self.sections.get(symbol.section)
        return symbol.value + (section.address if section else 0)

    def _address(self, place: Place) -> int:
        return self.sections[place.section].address + place.offset

    def _all_symbols(self) -> list[Symbol]:
        """Even a symbol that lies in no section may have the value of one that does."""
        dice, unit, lure = self.dice, self.unit, self._value(self.dice.choice(self.named))
        symbols = [Symbol("M.hs", ABSOLUTE, 0, 0, _FILE_SYMBOL), Symbol("fixed", ABSOLUTE, lure)]
        symbols += [Symbol("", x + 1, 0, 0, SECTION_SYMBOL) for x in range(len(unit.sections))]
        symbols += unit.symbols
        # A linker's own symbols may lie outside their section.
        symbols += [Symbol(".below", 1, -8)] * self.is_linked
        symbols += [Symbol("__gnu_lto_slim", ABSOLUTE, 0)] * self.is_stripped
        for name in sorted({x.to for x in unit.pointers.values() if isinstance(x.to, str)}):
            info = dice.choice([GLOBAL, GLOBAL | OBJECT, WEAK])
            symbols.append(Symbol(name, 0, lure * dice.below(2), 0, info))
        return _locals_first(symbols)

    def _add_pointer(self, place: Place, pointer: Pointer) -> None:
        dice, to, kind = self.dice, pointer.to, WHOLE_POINTER[self.dice.variant]
        number, addend = self._symbol_and_addend(to)
        if pointer.flaw == "type":
            kind = dice.choice([0, 3, 21, 128 + kind])
        elif pointer.flaw == "symbol":
            number = len(self.symbols) + dice.choice([1, 2**16])
        elif pointer.flaw == "zero" and isinstance(to, Place):
            number, addend = 0, self._address(to)
        elif isinstance(to, Place) and self.is_linked and not dice.one_in(3):
            number, addend, kind = 0, self._address(to), RELATIVE[dice.variant]
            if dice.one_in(2):
                self._store(place, addend)
                return
        is_rela, start = dice.bits == 64, self._address(Place(1, 0))
        self._store(place, dice.choice([0, 0, 1, start]) if is_rela else addend)
        info = number << (32 if is_rela else 8) | kind
        row = pack(dice.variant, "WWQ", self._address(place), info, addend % 2**64)
        key = place.section * (not self.is_linked or dice.one_in(4)), dice.below(4) // 3
        self.rows[key] = self.rows.get(key, b"") + row[: 24 if is_rela else 8]

    def _symbol_and_addend(self, to: Place | str | None) -> tuple[int, int]:
        dice, symbols = self.dice, list(enumerate(self.relocations_symbols, 1))
        if isinstance(to, Place):
            # Any symbol of the section will do, even one that lies past the place.
            number, symbol = dice.choice([x for x in symbols if x[1].section == to.section])
            return number, to.offset - symbol.value
        if to:
            return next(number for number, x in symbols if (x.name, x.section) == (to, 0)), 0
        # The pointer leads nowhere, though the sum is often the address of something named.
        absolute = [x for x in symbols if x[1].section == ABSOLUTE]
        number, symbol = dice.choice(dice.choice([symbols, absolute, [(0, Symbol("", 0, 0))]]))
        others = [x for x in self.named if x.section != symbol.section]
        if symbol.section in self.sections and not (self.is_linked and others):
            return number, len(self.sections[symbol.section].data) + 1 - symbol.value
        addend = self._value(dice.choice(others)) - self._value(symbol)
        return number, addend or 8 * (symbol.section != ABSOLUTE)

    def _store(self, place: Place, value: int) -> None:
        section = self.sections[place.section]
        word = pack(self.dice.variant, "W", value % 2**self.dice.bits)
        self.sections[place.section] = section._replace(
            data=patched(section.data, place.offset, word)
        )

    def _add_table(self, keys: list[str], kind: int, symbols: list[Symbol]) -> int:
        """Names share their ends, and a symbol may have its section's number in a third table."""
        dice, variant = self.dice, self.dice.variant
        names = b"\0" + b"".join(dice.shuffled(dict.fromkeys(map(_name, symbols))))
        is_extended = bool(self.flaw) or dice.one_in(3)
        table, numbers = bytes(8 + dice.bits // 4), [0]
        for x in symbols:
            number = self.numbers.get(x.section, x.section)
            is_far = is_extended and x.section in self.sections and (self.flaw or dice.one_in(2))
            place = pack(variant, "WW", self._value(x), x.size)
            rest = pack(variant, "BBH", x.info, dice.below(4), 0xFFFF if is_far else number)
            table += pack(variant, "I", names.index(_name(x)))
            table += rest + place if dice.bits == 64 else place + rest
            numbers.append(number + 2**16 * (self.flaw == FLAWS[1]) if is_far else 0)
        numbers = numbers[:1] if self.flaw == FLAWS[0] else numbers
        own, strings, _ = (self.numbers[key] for key in keys)
        extension = Section(
            elf_files.WIDE_INDICES, pack(variant, f"{len(numbers)}I", *numbers), link=own
        )
        first_global = 1 + sum(x.info < GLOBAL for x in symbols)
        self.sections[keys[0]] = Section(kind, table, link=strings, info=first_global)
        self.sections[keys[1]] = Section(elf_files.STRTAB, names)
        self.sections[keys[2]] = extension if is_extended else Section(_UNUSED, b"")
        return own
