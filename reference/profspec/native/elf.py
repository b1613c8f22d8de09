"""ELF headers and tables, for any machine, bounds-checked.

The layouts are pyelftools'. Its parser takes too long over a whole library's symbols and sections,
so tables are unpacked in bulk, with `struct` formats made from those layouts. That reads
pyelftools' internals, which is why pyproject.toml caps its version.
"""

import struct
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import chain, compress, repeat, starmap
from operator import itemgetter
from typing import Any, ClassVar, Literal, NamedTuple

from elftools.elf.constants import P_FLAGS, SH_FLAGS, SHN_INDICES
from elftools.elf.enums import ENUM_P_TYPE_BASE, ENUM_SH_TYPE_BASE
from elftools.elf.structs import ELFStructs
from msgspec import Struct

from profspec.errors import NO_RULE, Finding, InvalidInputError
from profspec.formats import Sliceable
from profspec.near_misses import seems_to_be
from profspec.rules import RuleId

MAGIC = b"\x7fELF"
SECTION_TYPES: dict[str, Any] = dict(ENUM_SH_TYPE_BASE)
SEGMENT_TYPES: dict[str, Any] = dict(ENUM_P_TYPE_BASE)
BUILD_ID_NOTE = b"GNU", 3
"""A note's owner and type."""
_MOST_NOTE_TABLES = 16
_CLASS, _DATA = 4, 5
"""Offsets in `e_ident`."""
_MANY_SEGMENTS = 0xFFFF
"""In `e_phnum`, this means that the first section holds the number of segments."""
_SYMBOL_COST = 64
"""Counted for each symbol beside its name, because many symbol tables can share the same bytes."""
_CODES = {1: "B", 2: "H", 4: "I", 8: "Q"}


class Machine(NamedTuple):
    name: str
    """As in `EM_X86_64`."""
    word_size: int
    byte_order: Literal["little", "big"]

    def number(self, data: bytes) -> int:
        return int.from_bytes(data, self.byte_order)

    def words(self, data: bytes) -> list[int]:
        size = self.word_size
        return [self.number(data[at : at + size]) for at in range(0, len(data), size)]

    def __str__(self) -> str:
        return f"{8 * self.word_size}-bit {self.byte_order}-endian {self.name}"


class Section(Struct, frozen=True, gc=False):
    name: int
    """Where its name starts. `ElfFile.section_name` reads it."""
    type: int
    flags: int
    addr: int
    offset: int
    size: int
    link: int
    info: int

    @property
    def is_loaded(self) -> bool:
        return bool(self.flags & SH_FLAGS.SHF_ALLOC)

    @property
    def is_writable(self) -> bool:
        return bool(self.flags & SH_FLAGS.SHF_WRITE)

    @property
    def has_bytes(self) -> bool:
        return self.type not in (SECTION_TYPES["SHT_NOBITS"], SECTION_TYPES["SHT_NULL"])


class Segment(Struct, frozen=True, gc=False):
    type: int
    flags: int
    offset: int
    vaddr: int
    filesz: int
    memsz: int
    align: int

    @property
    def is_writable(self) -> bool:
        return bool(self.flags & P_FLAGS.PF_W)


class Symbol(Struct, frozen=True, gc=False):
    name: bytes
    value: int
    size: int
    section: int
    """0 if it is undefined, and -1 if it is defined in no section."""
    is_global: bool
    type: int


class Note(NamedTuple):
    owner: bytes
    type: int
    data: bytes


@cache
def _structs(bits: int, is_little_endian: bool) -> Any:
    structs: Any = ELFStructs(is_little_endian, bits)
    structs.create_basic_structs()
    structs.create_advanced_structs()
    return structs


@cache
def _row_format(structs: Any, kind: str, names: tuple[str, ...]) -> tuple[struct.Struct, Any]:
    """The format of a table's row, and what picks the named fields from an unpacked one."""
    fields = [each for each in getattr(structs, kind).subcons if each.sizeof()]
    codes = "".join(_CODES[each.sizeof()] for each in fields)
    places = {each.name.partition("_")[2]: place for place, each in enumerate(fields)}
    order = "<" if structs.little_endian else ">"
    return struct.Struct(order + codes), itemgetter(*(places[name] for name in names))


class ElfFile:
    """One ELF file. A fault in it raises InvalidInputError once the faulty part is read."""

    rule: ClassVar[RuleId] = NO_RULE
    limit_rule: ClassVar[RuleId] = NO_RULE
    """What a malformed file breaks, and one too costly to read. An area's subclass names them."""

    def __init__(self, data: Sliceable, archive_size: int = 0) -> None:
        """For a member of an archive, the limit on names goes by `archive_size`."""
        self.data = data
        if data[: len(MAGIC)] != MAGIC:
            message = f"the file {self.describe(data)}; expected ELF, which starts {MAGIC.hex(' ')}"
            raise self.refuse(message, 0)
        width, order = self.slice(0, _DATA + 1, "the ELF header")[_CLASS:]
        if not {width, order} <= {1, 2}:
            message = f"ELF class and byte order are {width} and {order}, expected 1 or 2 for each"
            raise self.refuse(message, _CLASS)
        self._structs = _structs(32 * width, order == 1)
        layout = self._structs.Elf_Ehdr
        self.header = layout.parse(self.slice(0, layout.sizeof(), "the ELF header"))
        self.kind = str(self.header.e_type)
        self.machine = Machine(
            str(self.header.e_machine), 4 * width, "little" if order == 1 else "big"
        )
        self._tables: dict[int, list[Symbol]] = {}
        # Symbols can share one long name, so that a small file would take gigabytes once read.
        self._names_left = 2**24 + 32 * (archive_size or len(data))

    @staticmethod
    def describe(data: Sliceable) -> str:
        """What a file that is not ELF is, as the end of a sentence about it."""
        head = data[:2048]
        if head.startswith(b"#!"):
            return "is a script; give the program that it starts"
        if what := seems_to_be(head):
            return f"seems to be {what}"
        return f"starts with {head[:4].hex(' ')}" if head else "is empty"

    def refuse(self, message: str, offset: int | None = None) -> InvalidInputError:
        return InvalidInputError(Finding(self.rule, message, offset))

    def slice(self, offset: int, size: int, what: str) -> bytes:
        if offset + size > len(self.data):
            message = f"{what} ends at {offset + size}, but the file ends at {len(self.data)}"
            raise self.refuse(message, min(offset, len(self.data)))
        return self.data[offset : offset + size]

    def section(self, index: int) -> Section:
        if not 0 < index < len(self.sections):
            message = f"something refers to section {index}, but there are {len(self.sections)}"
            raise self.refuse(message, self.header.e_shoff)
        return self.sections[index]

    def rows(self, kind: str, names: tuple[str, ...], data: bytes) -> Iterator[Any]:
        """The named fields of each whole row of a table. `size` stands for `st_size`, say."""
        row, pick = _row_format(self._structs, kind, names)
        return map(pick, row.iter_unpack(data[: len(data) - len(data) % row.size]))

    @cached_property
    def sections(self) -> list[Section]:
        offset, size = self.header.e_shoff, self.header.e_shentsize
        if offset == 0:
            return []
        # From 65,280 sections on, the first one holds their number.
        count = self.header.e_shnum or self._headers("Elf_Shdr", Section, offset, size, 1)[0].size
        return self._headers("Elf_Shdr", Section, offset, size, count)

    @cached_property
    def segments(self) -> list[Segment]:
        header, count = self.header, self.header.e_phnum
        if count == _MANY_SEGMENTS and self.sections:
            count = self.sections[0].info
        return self._headers("Elf_Phdr", Segment, header.e_phoff, header.e_phentsize, count)

    def segments_of(self, kind: str) -> list[Segment]:
        return [each for each in self.segments if each.type == SEGMENT_TYPES[kind]]

    @property
    def code_segments(self) -> list[Segment]:
        return [each for each in self.segments_of("PT_LOAD") if each.flags & P_FLAGS.PF_X]

    def sections_of(self, kind: str) -> list[int]:
        wanted = SECTION_TYPES[kind]
        return [index for index, each in enumerate(self.sections) if index and each.type == wanted]

    def section_name(self, index: int) -> bytes:
        start, names = self.section(index).name, self._section_names
        return names[start : max(start, names.find(b"\0", start))]

    def section_named(self, name: bytes) -> int | None:
        """The index of the first section of that name."""
        names, wanted = self._section_names, name + b"\0"
        sections = enumerate(self.sections)
        return next((i for i, each in sections if i and names.startswith(wanted, each.name)), None)

    def address_of_offset(self, offset: int) -> int | None:
        """The address that a byte of the file was linked for, if it is loaded."""
        for load in self.segments_of("PT_LOAD"):
            if 0 <= offset - load.offset < load.filesz:
                return load.vaddr + offset - load.offset
        return None

    def contents(self, index: int) -> bytes:
        section = self.section(index)
        return self.slice(section.offset, section.size, f"section {index}")

    def symbols(self, index: int) -> list[Symbol]:
        """The symbol table that is section `index`."""
        if index not in self._tables:
            self._tables[index] = list(self._read_symbols(index))
        return self._tables[index]

    def symbols_starting(self, index: int, prefixes: tuple[bytes, ...]) -> list[Symbol]:
        """Those of `symbols` whose names start so. It spends next to no time on the others."""
        return list(self._read_symbols(index, prefixes))

    @cached_property
    def exports(self) -> dict[bytes, Symbol]:
        """By name, what `.dynsym` defines. Stripping leaves these."""
        tables = map(self.symbols, self.sections_of("SHT_DYNSYM")[:1])
        return {each.name: each for table in tables for each in table if each.section > 0}

    @cached_property
    def note_segments(self) -> list[Segment]:
        """The first few. A real file has no more, and they could all share the same bytes."""
        return self.segments_of("PT_NOTE")[:_MOST_NOTE_TABLES]

    @cached_property
    def build_id(self) -> bytes | None:
        # In a separate debug file, only the sections are sure to say where the notes are.
        sections = map(self.section, self.sections_of("SHT_NOTE")[:_MOST_NOTE_TABLES])
        tables = [self._notes(each.offset, each.size, 4) for each in sections]
        notes = chain(*(tables or map(self.notes, self.note_segments)))
        return next((x.data for x in notes if (x.owner, x.type) == BUILD_ID_NOTE), None) or None

    def notes(self, segment: Segment) -> Iterator[Note]:
        """The notes of a segment, as far as the file holds them."""
        return self._notes(segment.offset, segment.filesz, 8 if segment.align == 8 else 4)

    def _notes(self, at: int, length: int, step: int) -> Iterator[Note]:
        end, size = min(at + length, len(self.data)), self._structs.Elf_Nhdr.sizeof()
        while at + size <= end:
            header = self.rows("Elf_Nhdr", ("namesz", "descsz", "type"), self.data[at : at + size])
            len_owner, len_data, kind = next(header)
            start = at + size + len_owner + -(size + len_owner) % step
            # Zeros would be one empty note after another, to the end of a segment of any size.
            if len_owner == len_data == kind == 0 or start + len_data > end:
                return
            owner = self.data[at + size : at + size + len_owner].rstrip(b"\0")
            yield Note(owner, kind, self.data[start : start + len_data])
            at = start + len_data + -len_data % step

    @cached_property
    def _section_names(self) -> bytes:
        index = self.header.e_shstrndx if self.sections else 0
        if index == SHN_INDICES.SHN_XINDEX:
            index = self.sections[0].link
        return self.contents(index) if index else b""

    def _headers(self, kind: str, row: Any, offset: int, size: int, count: int) -> list[Any]:
        what, expected = f"the {row.__name__.lower()} table", getattr(self._structs, kind).sizeof()
        if count and size != expected:
            message = f"{what} has rows of {size} bytes, expected {expected}"
            raise self.refuse(message, 0)
        if offset <= len(self.data) < offset + size * count:
            message = (
                f"the header gives {what} {count} rows, which end at {offset + size * count}, "
                f"but the file ends at {len(self.data)}: it is cut short, or that count is wrong"
            )
            raise self.refuse(message, self._offset_of_count(row))
        table = self.slice(offset, size * count, what)
        return list(starmap(row, self.rows(kind, row.__struct_fields__, table)))

    def _offset_of_count(self, row: Any) -> int:
        """Where `e_phnum` or `e_shnum` lies: 8 or 4 bytes before the header's end."""
        return int(self._structs.Elf_Ehdr.sizeof()) - (8 if row is Segment else 4)

    def _read_symbols(self, index: int, prefixes: tuple[bytes, ...] = ()) -> Iterator[Symbol]:
        table = self.section(index)
        if table.type not in (SECTION_TYPES["SHT_SYMTAB"], SECTION_TYPES["SHT_DYNSYM"]):
            raise self.refuse(
                f"section {index} is used as a symbol table, and is none", table.offset
            )
        names = self.contents(table.link) if self.section(table.link).has_bytes else b""
        # A section index that does not fit a symbol's 16 bits is in a table of its own.
        wide = [i for i in self.sections_of("SHT_SYMTAB_SHNDX") if self.sections[i].link == index]
        wide_indices = self.contents(wide[0]) if wide else b""
        fields = ("name", "value", "size", "shndx", "info")
        data = self.contents(index)
        rows: Iterator[tuple[int, Any]] = enumerate(self.rows("Elf_Sym", fields, data))
        if prefixes:
            row, pick = _row_format(self._structs, "Elf_Sym", fields)
            # A row starts with the 4 bytes that say where its name does.
            column = struct.Struct(f"{row.format[:2]}{row.size - 4}x")
            starts = chain.from_iterable(
                column.iter_unpack(data[: len(data) - len(data) % row.size])
            )
            wanted = compress(range(len(data)), map(names.startswith, repeat(prefixes), starts))
            rows = ((x, pick(row.unpack_from(data, x * row.size))) for x in wanted)
        for number, (start, value, size, section, info) in rows:
            end = names.find(b"\0", start)
            if end < 0:
                message = f"the name of symbol {number} does not end within its string table"
                raise self.refuse(message, table.offset)
            self._names_left -= end - start + _SYMBOL_COST
            if self._names_left < 0:
                message = "the symbols' names are too long in all"
                raise InvalidInputError(Finding(self.limit_rule, message, table.offset))
            if section == SHN_INDICES.SHN_XINDEX:
                if len(wide_indices) < 4 * number + 4:
                    message = f"no SHT_SYMTAB_SHNDX table has the section of symbol {number}"
                    raise self.refuse(message, table.offset)
                section = self.machine.number(wide_indices[4 * number : 4 * number + 4])
            elif section >= SHN_INDICES.SHN_LORESERVE:
                section = -1
            yield Symbol(names[start:end], value, size, section, info >> 4 != 0, info & 15)
