"""Static records with pointers between them, as an object or as a linked file."""

from dataclasses import dataclass, field
from typing import NamedTuple

from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import Section, Segment, Symbol
from casegen.ghc.packing import STACK_SIZES, pack, word_bits

RODATA, DATA, SYMBOLS = 1, 2, 3
"""Section numbers."""
HEADERS_AT, NOTE_AT, ENTRY, RODATA_AT, DATA_AT = 0x400000, 0x400200, 0x400300, 0x401000, 0x8000000
WHOLE_POINTER = {"x86_64": 1, "i386": 1, "armhf": 2, "s390x": 22}
RELATIVE = {"x86_64": 8, "i386": 8, "armhf": 23, "s390x": 12}


class Pointer(NamedTuple):
    """To a symbol, or to `.rodata` or `.data`, and so many bytes on."""

    to: str
    addend: int = 0
    type: int | None = None


@dataclass
class Module:
    variant: str
    build_id: bytes = b"an-id-of-twenty-byte"
    note_type: int = 3
    """That of a build id."""
    rodata: bytearray = field(default_factory=lambda: bytearray(b"\xee" * 3))
    data: bytearray = field(default_factory=lambda: bytearray(b"\xee" * 8))
    symbols: dict[str, Symbol] = field(default_factory=dict)
    pointers: dict[int, Pointer] = field(default_factory=dict)
    """By offset in `.data`."""
    namesakes: list[Symbol] = field(default_factory=list)
    """Further symbols, which a linked file lists both before and after the others."""
    other_notes: list[Segment] = field(default_factory=list)
    """Segments that a linked file lists both before and after that of its build id."""
    loads_note: bool = False
    """Whether a loaded segment holds the build id too, as in real executables."""

    @property
    def word(self) -> int:
        return word_bits(self.variant) // 8

    def string(self, text: bytes) -> Pointer:
        self.rodata += text + b"\0"
        return Pointer(".rodata", len(self.rodata) - len(text) - 1)

    def define(
        self,
        name: str,
        data: bytes,
        *pointers: Pointer | None,
        is_sized: bool = True,
        is_local: bool = False,
    ) -> None:
        """Add a symbol and its bytes. `pointers` are for its first words."""
        info = elf_files.LOCAL_OBJECT if is_local else elf_files.GLOBAL_OBJECT
        self.symbols[name] = Symbol(name, DATA, len(self.data), len(data) * is_sized, info)
        self.pointers |= {len(self.data) + i * self.word: x for i, x in enumerate(pointers) if x}
        self.data += data

    def cost_centre(self, name: str, *texts: bytes, caf: int = 0, is_sized: bool = True) -> None:
        data = pack(self.variant, "WWWWQWWW", 0, 0, 0, 0, 0, 0, caf, 0)
        self.define(name, data, None, *map(self.string, texts), is_sized=is_sized)

    def stack(self, name: str, centre: str, is_sized: bool = True) -> None:
        size = STACK_SIZES[self.variant]
        self.define(name, bytes(size), None, Pointer(centre), is_sized=is_sized)

    def array(self, name: str, *items: str) -> None:
        self.define(name, bytes(self.word * (len(items) + 1)), *map(Pointer, items), is_local=True)

    def address(self, pointer: Pointer) -> int:
        bases = {".rodata": RODATA_AT, ".data": DATA_AT}
        if symbol := self.symbols.get(pointer.to):
            return (
                (DATA_AT if symbol.section == DATA else RODATA_AT) + symbol.value + pointer.addend
            )
        return bases[pointer.to] + pointer.addend

    def loaded_data(self, bias: int = 0) -> bytearray:
        return self._with({at: self.address(x) + bias for at, x in self.pointers.items()})

    def object(self, is_extended: bool = False) -> bytes:
        """Symbols are listed backwards, so that the table's order is not the file's."""
        own = [Symbol("", index, 0, 0, elf_files.SECTION_SYMBOL) for index in (RODATA, DATA)]
        names = [".rodata", ".data", *reversed(self.symbols)]
        outside = sorted({x.to for x in self.pointers.values()} - set(names))
        symbols = [*own, *reversed(self.symbols.values())]
        symbols += [Symbol(name, 0, 0, 0, elf_files.UNDEFINED) for name in outside]
        numbers = {name: number for number, name in enumerate(names + outside, 1)}
        rows = [
            (at, numbers[x.to], x.type or WHOLE_POINTER[self.variant], x.addend)
            for at, x in self.pointers.items()
        ]
        # Under RELA the stored word is not used, so it holds a value that would mislead.
        data = self._with(
            {at: x.addend if self.word == 4 else 1 for at, x in self.pointers.items()}
        )
        wide = []
        if is_extended:
            indices = pack(self.variant, f"{len(symbols) + 1}I", 0, *(x.section for x in symbols))
            wide = [Section(elf_files.WIDE_INDICES, indices, link=SYMBOLS)]
            symbols = [x._replace(section=0xFFFF * bool(x.section)) for x in symbols]
        sections = self._sections(data, symbols, 0, 0)
        sections += [self._relocations(rows, 0, DATA), *wide]
        return elf_files.elf(self.variant, elf_files.REL, sections, is_extended=is_extended)

    def linked(
        self,
        is_pie: bool = False,
        table_type: int = elf_files.SYMTAB,
        data_type: int = elf_files.PROGBITS,
    ) -> bytes:
        symbols = [x._replace(value=self.address(Pointer(x.name))) for x in self.symbols.values()]
        symbols = [*self.namesakes, *symbols, *self.namesakes]
        symbols.append(Symbol("from_a_library", 0, 0, 0, elf_files.UNDEFINED))
        data, rows = self.loaded_data(), []
        if is_pie:
            rows = [
                (DATA_AT + at, 0, RELATIVE[self.variant], self.address(x))
                for at, x in self.pointers.items()
            ]
            data = data if self.word == 4 else self.data
        sections = self._sections(data, symbols, RODATA_AT, DATA_AT)
        sections[SYMBOLS - 1] = sections[SYMBOLS - 1]._replace(type=table_type)
        sections[DATA - 1] = sections[DATA - 1]._replace(type=data_type)
        if is_pie:
            sections.append(self._relocations(rows, elf_files.ALLOC, 0))
        # What `--emit-relocs` keeps: applied already, and not loaded.
        sections.append(
            self._relocations([(DATA_AT + at, 0, 99, 0) for at in self.pointers], 0, DATA)
        )
        segments = [
            *self.other_notes,
            Segment(elf_files.NOTES, NOTE_AT, self.note()),
            *self.other_notes,
            *[Segment(elf_files.LOAD, NOTE_AT, self.note())] * self.loads_note,
            Segment(elf_files.LOAD, RODATA_AT, bytes(self.rodata)),
            Segment(elf_files.LOAD, DATA_AT, bytes(data), 6),
            Segment(elf_files.LOAD, HEADERS_AT, b"", is_headers=True),
        ]
        return elf_files.elf(
            self.variant, elf_files.DYN if is_pie else elf_files.EXEC, sections, segments, ENTRY
        )

    def note(self) -> bytes:
        return elf_files.note(self.variant, b"GNU", self.note_type, self.build_id)

    def _with(self, words: dict[int, int]) -> bytearray:
        data = self.data.copy()
        for at, value in words.items():
            data[at : at + self.word] = pack(self.variant, "W", value % 2 ** (8 * self.word))
        return data

    def _sections(
        self, data: bytearray, symbols: list[Symbol], rodata_at: int, data_at: int
    ) -> list[Section]:
        table, names = elf_files.symbol_table(self.variant, symbols)
        return [
            Section(elf_files.PROGBITS, bytes(self.rodata), elf_files.ALLOC, rodata_at),
            Section(elf_files.PROGBITS, bytes(data), elf_files.ALLOC | elf_files.WRITE, data_at),
            Section(elf_files.SYMTAB, table, link=SYMBOLS + 1),
            Section(elf_files.STRTAB, names),
        ]

    def _relocations(self, rows: list[tuple[int, int, int, int]], flags: int, info: int) -> Section:
        if self.word == 4:
            table = b"".join(pack(self.variant, "II", at, n << 8 | kind) for at, n, kind, _ in rows)
        else:
            table = b"".join(
                pack(self.variant, "QQq", at, n << 32 | kind, x) for at, n, kind, x in rows
            )
        kind = elf_files.REL_TABLE if self.word == 4 else elf_files.RELA_TABLE
        return Section(kind, table, flags, link=SYMBOLS, info=info)
