"""A process's memory and the files that it has mapped, whether it runs or was dumped."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path

from profspec.errors import InvalidInputError, UsageError
from profspec.formats import Sliceable
from profspec.native.elf import BUILD_ID_NOTE, MAGIC, ElfFile, Machine, Segment
from profspec.native.in_memory import load_from_memory
from profspec.native.mapped_files import LoadedElf, MappedFile, map_file
from profspec.native.memory import PAGE, Memory

_AT_NULL, _AT_PHDR, _AT_ENTRY = 0, 3, 9


def parse_vector(machine: Machine, data: bytes) -> dict[int, int]:
    """An auxiliary vector's values by key, up to its end mark."""
    words = machine.words(data)
    pairs = zip(words[::2], words[1::2], strict=False)
    return dict(takewhile(lambda pair: pair[0] != _AT_NULL, pairs))


class MissingFileError(UsageError):
    """A mapped file cannot be read, or what is now in its place may be another build."""


class ProcessView(ABC):
    """It is a `Memory`. Reads never raise for a wild address: they come back short."""

    machine: Machine
    root: Path
    """The folder below which the process's files are."""
    held: Memory
    """Only what comes from the process itself, with nothing filled in from files."""
    noun: str
    """What a message calls it: "core" or "process"."""
    absence: str
    """The start of a message, as in "the core lacks" the address 0x8."""
    is_cut_short = False
    _advice: str
    """What to do about a file that cannot be had."""

    def __init__(self) -> None:
        self._contents: dict[MappedFile, Sliceable] = {}

    @property
    @abstractmethod
    def command(self) -> bytes:
        """The arguments, joined by spaces. A core keeps at most the first 80 bytes."""

    @property
    @abstractmethod
    def auxiliary_vector(self) -> dict[int, int]:
        """What the kernel told the program at its start, such as its entry point, by `AT_` key."""

    @property
    @abstractmethod
    def files(self) -> list[MappedFile]: ...

    @property
    @abstractmethod
    def input_size(self) -> int: ...

    @abstractmethod
    def peek(self, address: int, size: int) -> bytes:
        """The bytes at an address, up to the first that is missing."""

    @abstractmethod
    def locate(self, address: int | None) -> int | None:
        """The offset of an address in the core, if there is one and it holds the address."""

    @abstractmethod
    def forget(self, address: int | None = None, size: int = 1) -> None:
        """Have the next reads of these bytes, or of any, see what is there by then."""

    @abstractmethod
    def laid_over(self, elf: ElfFile, bias: int) -> Memory:
        """What is held, filled in from this file and no other."""

    @abstractmethod
    def _starts(self) -> Iterable[int]:
        """The addresses at which a file's first page might be."""

    @abstractmethod
    def _places(self, file: MappedFile) -> list[Path]:
        """Where to look for a file. The first place is the one that an error speaks of."""

    @abstractmethod
    def _is_untouched(self, file: MappedFile, place: Path, status: os.stat_result) -> bool:
        """Whether the file system shows that this is still the file that was mapped."""

    @property
    def executable(self) -> MappedFile | None:
        """The file with the entry point. It is the dynamic linker, if that was the command."""
        return self.file_at(self.auxiliary_vector.get(_AT_ENTRY, -1))

    def file_at(self, address: int) -> MappedFile | None:
        found = (x for x in self.files if any(m.start <= address < m.end for m in x.mappings))
        return next(found, None)

    def file_named(self, name: str) -> MappedFile | None:
        """The first file whose name, without its folder, is this."""
        return next((each for each in self.files if each.path.name == name), None)

    def load(self, file: MappedFile) -> LoadedElf:
        """A mapped ELF file and its bias. Raises MissingFileError.

        If the file cannot be had, memory may still give its segments, build id and exports.
        """
        try:
            elf = ElfFile(self.content(file))
        except MissingFileError:
            if loaded := load_from_memory(self.held, file):
                return loaded
            raise
        if (bias := file.bias_of(elf)) is None:
            raise MissingFileError(f"{str(file.path)!r} is mapped, but not as a program or library")
        return LoadedElf(elf, bias)

    def content(self, file: MappedFile) -> Sliceable:
        """A mapped file's bytes, never those of another build. Raises MissingFileError."""
        if file not in self._contents:
            reasons = []
            for place in self._places(file):
                if not (reason := self._take(file, place, is_given=False)):
                    break
                reasons.append(reason)
            else:
                raise MissingFileError(f"{str(file.path)!r} {reasons[0]}; {self._advice}")
        return self._contents[file]

    def supply(self, file: MappedFile, copy: Path) -> None:
        """Use the user's copy of a mapped file. Raises MissingFileError if it is seen to differ."""
        if reason := self._take(file, copy, is_given=True):
            raise MissingFileError(f"{copy} {reason}; give a copy of {str(file.path)!r}")

    def program_bias(self, elf: ElfFile) -> int | None:
        """The bias of an executable, or None if the process shows no such program."""
        auxv, header = self.auxiliary_vector, elf.header
        headers = elf.address_of_offset(header.e_phoff)
        if _AT_ENTRY in auxv:
            bias = auxv[_AT_ENTRY] - header.e_entry
            fits = headers is None or auxv.get(_AT_PHDR, headers + bias) == headers + bias
            if fits and _is_usable(bias, elf):
                return int(bias)
        # If the dynamic linker was run as the command, the vector describes it and not the program.
        # Then the program is the mapping that starts with the executable's headers.
        start = elf.address_of_offset(0)
        front = elf.data[: min(header.e_phoff + header.e_phnum * header.e_phentsize, PAGE)]
        for address in self._starts():
            if start is not None and self.held.peek(address, len(front)) == front:
                return address - start if _is_usable(address - start, elf) else None
        return 0 if elf.kind == "ET_EXEC" and _AT_ENTRY not in auxv else None

    def has_build_id_of(self, elf: ElfFile, bias: int) -> bool | None:
        """None if the file has no build id, or the process's is not held."""
        if not (segment := build_id_segment(elf)):
            return None
        own = elf.data[segment.offset : segment.offset + segment.filesz]
        held = self.held.peek(segment.vaddr + bias, len(own))
        return (held == own or None) if own.startswith(held) else False

    def _take(self, file: MappedFile, place: Path, *, is_given: bool) -> str | None:
        """Keep what is at a place as a file's content, or else say why not."""
        try:
            data, status = map_file(place)
        except OSError as error:
            return f"cannot be read ({error.strerror})"
        is_same = self._is_same_build(file, data)
        if is_same is False:
            return "is not the build that the process had mapped"
        if not (is_same or is_given or self._is_untouched(file, place, status)):
            return "may have changed since the process mapped it, and no build id tells"
        self._contents[file] = data
        return None

    def _is_same_build(self, file: MappedFile, data: Sliceable) -> bool | None:
        """What build ids say. Without them, headers can show a difference but not sameness."""
        if data[: len(MAGIC)] != MAGIC:
            starts = (each.start for each in file.mappings if each.offset == 0)
            return False if any(self.held.peek(x, len(MAGIC)) == MAGIC for x in starts) else None
        try:
            elf = ElfFile(data)
            loads, bias = elf.segments_of("PT_LOAD"), file.bias_of(elf)
        except InvalidInputError:
            return False
        if bias is None:
            return None
        if any(each.offset + each.filesz > len(data) for each in loads):
            return False
        if (is_same := self.has_build_id_of(elf, bias)) is not None:
            return is_same
        # Stripping changes what the ELF header says of sections, so start after it.
        start, end = elf.header.e_phoff, min(loads[0].offset + loads[0].filesz, PAGE)
        address = elf.address_of_offset(start)
        if address is None or loads[0].is_writable:
            return None
        held = self.held.peek(address + bias, end - start)
        return None if data[start:end].startswith(held) else False


def build_id_segment(elf: ElfFile) -> Segment | None:
    for segment in elf.note_segments:
        if any((note.owner, note.type) == BUILD_ID_NOTE for note in elf.notes(segment)):
            return segment
    return None


def _is_usable(bias: int, elf: ElfFile) -> bool:
    """A loader moves a file by whole pages, and only if it is position-independent."""
    return bias % PAGE == 0 if elf.kind == "ET_DYN" else bias == 0
