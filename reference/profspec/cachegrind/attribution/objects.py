"""A program or a library: its files, what ran in it, and the place of each instruction."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain
from operator import add
from pathlib import Path
from typing import TypeVar

from profspec.cachegrind.attribution import fit, naming
from profspec.cachegrind.attribution.naming import Functions, Place
from profspec.cachegrind.tools.instructions import Stretch
from profspec.errors import InvalidInputError, UsageError
from profspec.native import line_tables
from profspec.native.debug_files import WrongDebugFileError, find_debug_file
from profspec.native.elf import ElfFile, Symbol
from profspec.native.mapped_files import map_file
from profspec.native.memory import PAGE

Counts = tuple[int, ...]
K = TypeVar("K")


class UnusableError(UsageError):
    """An object's file cannot name its instructions."""


class Object:
    """Addresses are those of the file. Raises UnusableError if that cannot be read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.counts: dict[int, Counts] = {}
        self.notes: list[str] = []
        self._sizes: dict[int, int] = {}
        try:
            data, status = map_file(path)
            self._elf = elf = ElfFile(data)
            code, index = elf.code_segments, elf.section_named(b".text")
        except OSError as error:
            raise UnusableError(f"{path} cannot be read ({error.strerror})") from None
        except InvalidInputError as error:
            raise self._damaged(error) from None
        if not (code and index):
            raise UnusableError(f"{path} is no program or library with a .text section")
        self.modified_at = status.st_mtime
        text = elf.section(index)
        self._text = range(text.addr, text.addr + text.size)
        start, end = min(x.vaddr for x in code), max(x.vaddr + x.memsz for x in code)
        self.span = range(start - start % PAGE, end + -end % PAGE)
        """The pages that hold its code."""

    def check_text_address(self, stated: int) -> None:
        if stated != self._text.start:
            raise self._misfit(f"its .text is at {self._text.start:#x}, and was at {stated:#x}")

    def find_bias(self, stretch: Stretch) -> int:
        """Where a program was loaded: so that its entry point ran, and all of its code fits."""
        entry = int(self._elf.header.e_entry)
        if not entry:
            raise UnusableError(f"{self.path} is a library, which only a `-v -v` log can place")
        biases = [address - entry for address in stretch.sizes if (address - entry) % PAGE == 0]
        misfits = []
        for bias in sorted(x for x in biases if x == 0 or self._elf.kind == "ET_DYN"):
            sizes = {at - bias: n for at, n in stretch.sizes.items() if at - bias in self.span}
            if not (misfit := self._first_misfit(sizes)):
                return bias
            misfits.append(misfit)
        raise self._misfit(misfits[0] if misfits else "its entry point never ran")

    def charge(self, address: int, size: int, counts: Counts) -> None:
        self._sizes[address] = size
        add_to(self.counts, address, counts)

    def places(self) -> dict[int, Place]:
        """Of each instruction that ran. Raises UnusableError if the file does not fit them."""
        if misfit := self._first_misfit(self._sizes):
            raise self._misfit(misfit)
        rows = self._rows()
        for misfit in fit.against_lines(rows, self._sizes):
            raise self._misfit(misfit)
        places = {}
        for address in self.counts:
            file, line = naming.file_and_line(rows.get(address, ()), address)
            places[address] = Place(file, naming.function_name(self._functions.at(address)), line)
        return places

    def _first_misfit(self, sizes: Mapping[int, int]) -> str | None:
        try:
            against_functions = fit.against_functions(self._functions, sizes)
            return next(chain(fit.against_code(self._elf, sizes), against_functions), None)
        except InvalidInputError as error:
            raise self._damaged(error) from None

    @cached_property
    def _files(self) -> list[ElfFile]:
        """Its own, and its separate debug file if it needs one."""
        try:
            is_stripped = not line_tables.has_lines(self._elf)
            if is_stripped and (debug := find_debug_file(self._elf, self.path)):
                return [self._elf, debug.elf]
        except WrongDebugFileError as error:
            self.notes.append(str(error))
        return [self._elf]

    @cached_property
    def _functions(self) -> Functions:
        return Functions(chain.from_iterable(map(_symbols, self._files)))

    def _rows(self) -> dict[int, list[line_tables.Row]]:
        """Valgrind gives lines only to the code in `.text`."""
        elf, addresses = self._files[-1], sorted(x for x in self.counts if x in self._text)
        try:
            rows = line_tables.rows_around(elf, addresses) if line_tables.has_lines(elf) else ()
            return naming.rows_by_address(rows, addresses)
        except InvalidInputError as error:
            self.notes.append(f"{self.path}: {error.finding}, so it has functions but no lines")
            return {}

    def _misfit(self, reason: str) -> UnusableError:
        return UnusableError(f"{self.path} is not the build that was traced ({reason})")

    def _damaged(self, error: InvalidInputError) -> UnusableError:
        return UnusableError(f"{self.path} cannot be read ({error.finding.message})")


def _symbols(elf: ElfFile) -> Iterator[Symbol]:
    for index in elf.sections_of("SHT_SYMTAB") + elf.sections_of("SHT_DYNSYM"):
        yield from elf.symbols(index)


def add_to(totals: dict[K, Counts], key: K, counts: Counts) -> None:
    totals[key] = tuple(map(add, totals[key], counts)) if key in totals else counts
