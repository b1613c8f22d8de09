"""An ELF file of any number of sections, and the place of each field of its headers."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import ALLOC, PROGBITS, WRITE, Section, Symbol
from casegen.ghc.packers.module import RELATIVE, WHOLE_POINTER
from casegen.ghc.packing import CENTRE, STACK_SIZES, pack, word_bits
from casegen.patches import patched

TEXT, DATA = 1, 2
"""The sections that every file starts with."""
_HEADER = {"ident": "16s", "type": "H", "machine": "H", "version": "I", "entry": "W", "phoff": "W"}
_HEADER |= {"shoff": "W", "flags": "I"}
_HEADER |= dict.fromkeys(("ehsize", "phentsize", "phnum", "shentsize", "shnum"), "H")
_SECTION = {"name": "I", "type": "I", "flags": "W", "addr": "W", "offset": "W", "size": "W"}
_SECTION |= {"link": "I", "info": "I", "addralign": "W", "entsize": "W"}


class Place(NamedTuple):
    section: int
    offset: int

    def plus(self, size: int) -> "Place":
        return Place(self.section, self.offset + size)


class Link(NamedTuple):
    """A pointer to a place or a symbol. With a `type`, it is relocated in a linked file too."""

    to: Place | str
    addend: int = 0
    type: int | None = None


@dataclass
class Linkable:
    variant: str
    kind: int = elf_files.REL
    sections: list[Section] = field(default_factory=list)
    symbols: list[Symbol] = field(default_factory=list)
    """Each value is an offset in the symbol's section."""
    links: dict[Place, Link] = field(default_factory=dict)
    table_type: int = elf_files.SYMTAB

    def __post_init__(self) -> None:
        self.word = word_bits(self.variant) // 8
        self.section(ALLOC)
        self.section(ALLOC | WRITE)

    def section(self, flags: int = ALLOC | WRITE, type: int = PROGBITS) -> int:
        """Add a section. Addresses fall as numbers rise, and have their top bit set."""
        address = 2 ** (8 * self.word) - 0x10000 * (len(self.sections) + 1)
        self.sections.append(Section(type, b"", flags, address * (self.kind != elf_files.REL)))
        return len(self.sections)

    def change(self, number: int, **keys: Any) -> Self:
        self.sections[number - 1] = self.sections[number - 1]._replace(**keys)
        return self

    def put(self, data: bytes, section: int = DATA, *links: Link | None) -> Place:
        """Append bytes to a section. `links` are for their first words."""
        place = Place(section, len(self.sections[section - 1].data))
        self.change(section, data=self.sections[section - 1].data + data)
        self.links |= {place.plus(i * self.word): x for i, x in enumerate(links) if x}
        return place

    def name(self, name: str, place: Place, size: int = 0, info: int = 0x11) -> Place:
        self.symbols.append(Symbol(name, *place, size, info))
        return place

    def string(self, text: bytes, section: int = TEXT) -> Link:
        return Link(self.put(text + b"\0", section))

    def centre(self, *strings: Link | None, caf: int = 0, section: int = DATA) -> Place:
        data = pack(self.variant, CENTRE, 0, 0, 0, 0, 0, 0, caf, 0)
        return self.put(data, section, None, *strings)

    def stack(self, centre: Link | None, section: int = DATA) -> Place:
        return self.put(bytes(STACK_SIZES[self.variant]), section, None, centre)

    def words(self, *links: Link | None, section: int = DATA) -> Place:
        return self.put(bytes(self.word * len(links)), section, *links)

    def store(self, place: Place, value: int) -> Self:
        word = pack(self.variant, "W", value % 2 ** (8 * self.word))
        data = patched(self.sections[place.section - 1].data, place.offset, word)
        return self.change(place.section, data=data)

    def address(self, place: Place) -> int:
        is_real = 0 < place.section <= len(self.sections)
        return place.offset + (self.sections[place.section - 1].address if is_real else 0)

    def to_bytes(self) -> bytes:
        """After the sections come the symbols, their names, and then the tables of relocations.

        The relocations of a linked file have a symbol table of their own, in another order.
        """
        is_object, count = self.kind == elf_files.REL, len(self.sections)
        own = [x._replace(value=self.address(Place(x.section, x.value))) for x in self.symbols]
        named = {x.to for x in self.links.values() if isinstance(x.to, str)}
        own += [Symbol(x, 0, 0, 0, 0x10) for x in sorted(named - {x.name for x in own})]
        starts = [Symbol("", i, x.address, 0, 3) for i, x in enumerate(self.sections, 1)]
        table = starts + own
        dynamic = table if is_object else table[::-1]
        tables = self._relocations(dynamic)
        sections = [*self.sections, *self._symbol_table(table, self.table_type, count + 1)]
        if tables and not is_object:
            sections += self._symbol_table(dynamic, elf_files.DYNSYM, count + 3)
        kind = elf_files.REL_TABLE if self.word == 4 else elf_files.RELA_TABLE
        flags, link = ALLOC * (not is_object), len(sections) - 1
        sections += [Section(kind, x, flags, 0, link, to * is_object) for (to, _), x in tables]
        return elf_files.elf(self.variant, self.kind, sections)

    def _symbol_table(self, symbols: list[Symbol], kind: int, number: int) -> list[Section]:
        table, names = elf_files.symbol_table(self.variant, symbols)
        return [Section(kind, table, link=number + 1), Section(elf_files.STRTAB, names)]

    def _relocations(self, symbols: list[Symbol]) -> list[tuple[tuple[int, int], bytes]]:
        """Store each pointer, and give two tables for each section, in falling order of place."""
        tables: dict[tuple[int, int], bytes] = {}
        numbers = {x.name or x.section: i for i, x in enumerate(symbols, 1)}
        for turn, (place, (to, addend, kind)) in enumerate(sorted(self.links.items())[::-1]):
            if isinstance(to, str):
                number = numbers[to or 0]
            elif self.kind == elf_files.REL or kind:
                number, addend = numbers[to.section], addend + to.offset
            else:
                number, addend, kind = 0, addend + self.address(to), RELATIVE[self.variant]
            # An executable needs no relocation, and a library has only some.
            is_stored = not number and (self.kind == elf_files.EXEC or turn % 3 == 0)
            self.store(place, addend if is_stored or self.word == 4 else 1)
            if not is_stored:
                kind = WHOLE_POINTER[self.variant] if kind is None else kind
                row = pack(self.variant, "W", self.address(place))
                row += pack(self.variant, "W", number << (32 if self.word == 8 else 8) | kind)
                row += pack(self.variant, "Q", addend % 2**64) * (self.word == 8)
                tables[place.section, turn % 2] = tables.get((place.section, turn % 2), b"") + row
        return list(tables.items())


class Headers(NamedTuple):
    """The fields of a file's header, or with a section's number, of that section's header."""

    variant: str
    data: bytes

    def get(self, key: str, section: int | None = None) -> int:
        at, code = self._find(key, section)
        stored = self.data[at : at + len(pack(self.variant, code, 0))]
        return int.from_bytes(stored, "big" if self.variant == "s390x" else "little")

    def set(self, key: str, value: int, section: int | None = None) -> bytes:
        at, code = self._find(key, section)
        return patched(self.data, at, pack(self.variant, code, value))

    def _find(self, key: str, section: int | None) -> tuple[int, str]:
        layout = _HEADER if section is None else _SECTION
        at = 0 if section is None else self.get("shoff") + section * self.get("shentsize")
        codes = list(layout.values())[: list(layout).index(key)]
        blanks = [b"" if code == "16s" else 0 for code in codes]
        return at + len(pack(self.variant, "".join(codes), *blanks)), layout[key]
