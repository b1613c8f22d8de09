"""A loaded ELF file, read from memory alone, for when the file itself has been replaced.

A process has a library's headers and the symbols that it exports, because the dynamic linker needs
them. It has no sections, and so no other symbols.
"""

from itertools import takewhile

from elftools.elf.constants import SHN_INDICES

from profspec.errors import InvalidInputError
from profspec.native.elf import ElfFile, Symbol
from profspec.native.mapped_files import LoadedElf, MappedFile
from profspec.native.memory import PAGE, Memory

_DT_HASH, _DT_STRTAB, _DT_SYMTAB, _DT_STRSZ, _DT_SYMENT, _DT_GNU_HASH = 4, 5, 6, 10, 11, 0x6FFFFEF5
_LARGEST_TABLE = 2**26
_LONGEST_CHAIN = 2**16


class _MissingError(Exception):
    pass


def load_from_memory(memory: Memory, file: MappedFile) -> LoadedElf | None:
    """None if the memory lacks the headers or the symbols, as most cores do."""
    start = next((each.start for each in file.mappings if each.offset == 0), None)
    try:
        elf = ElfFile(b"" if start is None else memory.peek(start, PAGE))
        elf.sections = []
        if (bias := file.bias_of(elf)) is None:
            return None
        elf.exports = _DynamicSection(memory, file, elf, bias).exports()
    except (InvalidInputError, _MissingError):
        return None
    return LoadedElf(elf, bias)


class _DynamicSection:
    def __init__(self, memory: Memory, file: MappedFile, elf: ElfFile, bias: int) -> None:
        self._memory, self._file, self._elf, self._bias = memory, file, elf, bias
        self._entries: dict[int, int] = {}
        for segment in elf.segments_of("PT_DYNAMIC")[:1]:
            words = elf.machine.words(self._read(segment.vaddr + bias, segment.filesz))
            pairs = zip(words[::2], words[1::2], strict=False)
            self._entries = dict(takewhile(lambda pair: pair[0] != 0, pairs))

    def exports(self) -> dict[bytes, Symbol]:
        names = self._read(self._address(_DT_STRTAB), self._value(_DT_STRSZ))
        table = self._read(self._address(_DT_SYMTAB), self._count() * self._value(_DT_SYMENT))
        found, names_left = {}, _LARGEST_TABLE
        fields = ("name", "value", "size", "shndx", "info")
        for start, value, size, section, info in self._elf.rows("Elf_Sym", fields, table):
            end = names.find(b"\0", start)
            names_left -= end - start
            if end < 0 or names_left < 0:
                raise _MissingError
            if 0 < section < SHN_INDICES.SHN_LORESERVE:
                name = names[start:end]
                found[name] = Symbol(name, value, size, section, info >> 4 != 0, info & 15)
        return found

    def _count(self) -> int:
        """Only a hash table tells how many symbols there are."""
        machine = self._elf.machine
        if _DT_GNU_HASH not in self._entries:
            size = machine.word_size if machine.name == "EM_S390" else 4
            return machine.number(self._read(self._address(_DT_HASH) + size, size))
        # After four numbers come a Bloom filter, the buckets, and a number for each hashed symbol.
        # A bucket gives the first symbol of a chain, and an odd number marks the chain's last.
        table = self._address(_DT_GNU_HASH)
        num_buckets, first, num_filter_words = self._numbers(table, 3)
        buckets = table + 16 + num_filter_words * machine.word_size
        last = max(self._numbers(buckets, num_buckets), default=0)
        if last < first:
            return first
        chain = buckets + 4 * (num_buckets + last - first)
        for step in range(_LONGEST_CHAIN):
            if self._numbers(chain + 4 * step, 1)[0] & 1:
                return last + step + 1
        raise _MissingError

    def _value(self, tag: int) -> int:
        if tag not in self._entries:
            raise _MissingError
        return self._entries[tag]

    def _address(self, tag: int) -> int:
        # glibc adds the bias to these entries in place, and musl does not.
        value = self._value(tag)
        is_relocated = any(each.start <= value < each.end for each in self._file.mappings)
        return value if is_relocated else value + self._bias

    def _numbers(self, address: int, count: int) -> list[int]:
        return self._elf.machine._replace(word_size=4).words(self._read(address, 4 * count))

    def _read(self, address: int, size: int) -> bytes:
        if size > _LARGEST_TABLE or len(data := self._memory.peek(address, size)) < size:
            raise _MissingError
        return data
