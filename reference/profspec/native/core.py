"""A Linux core dump.

A core may leave out pages of mapped files that were never written. They are read from those files,
if a file's build id is the one in the core. A file with no id to compare, such as a data file, must
instead be unchanged since the core file was written.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from profspec.files import STANDARD_STREAM, map_input
from profspec.formats import Sliceable
from profspec.native.elf import ElfFile
from profspec.native.mapped_files import MappedFile, Mapping, below, group_by_file
from profspec.native.memory import PAGE, Extent, Layers, Memory
from profspec.native.process import MissingFileError, ProcessView, parse_vector

_NT_PRPSINFO, _NT_AUXV, _NT_FILE = 3, 6, 0x46494C45
_COMMAND_SIZE = 80
"""On every machine, the command is the last field of NT_PRPSINFO."""


class Core(ProcessView):
    """`written_at` is when the core file was written, in seconds since 1970, if that is known."""

    noun = "core"
    _advice = "read the core where it was made, or with a copy of that very file"

    def __init__(
        self, elf: ElfFile, *, root: Path = Path("/"), written_at: float | None = None
    ) -> None:
        super().__init__()
        if elf.kind != "ET_CORE":
            message = f"the file is of type {elf.kind}, expected a core dump, as `gcore PID` writes"
            raise elf.refuse(message, 16)
        self.elf, self.machine, self.root, self._written_at = elf, elf.machine, root, written_at
        # A page that was lost to a cut is still in the core's table of segments. The first layer
        # thus claims it, and it never reads as a file's initial values.
        self._dumped = _extents(elf, 0)
        self.held = Layers(self._dumped)
        ends = [each.offset + each.filesz for each in elf.segments if each.filesz]
        ends.append(elf.header.e_shoff + elf.header.e_shnum * elf.header.e_shentsize)
        self.is_cut_short = max(ends) > len(elf.data)
        cut = ", which is cut short," if self.is_cut_short else ""
        self.absence = f"the core{cut} lacks"
        self.missing_files: dict[MappedFile, MissingFileError] = {}
        """The files that `peek` has needed and could not use, and why."""

    @classmethod
    @contextmanager
    def open(cls, path: Path, *, root: Path = Path("/")) -> Iterator["Core"]:
        with map_input(path) as data:
            is_file = path != STANDARD_STREAM and path.is_file()
            written_at = path.stat().st_mtime if is_file else None
            yield cls(ElfFile(data), root=root, written_at=written_at)

    @cached_property
    def command(self) -> bytes:
        note = next(self._notes(_NT_PRPSINFO), b"")
        return note[-_COMMAND_SIZE:].partition(b"\0")[0].rstrip(b" ")

    @cached_property
    def auxiliary_vector(self) -> dict[int, int]:
        vector: dict[int, int] = {}
        for note in self._notes(_NT_AUXV):
            vector |= parse_vector(self.machine, note[:PAGE])
        return vector

    @cached_property
    def files(self) -> list[MappedFile]:
        """Raises InvalidInputError if the core does not list them. gcore writes the list last."""
        note = next(self._notes(_NT_FILE), None)
        if note is None:
            raise self.elf.refuse(f"{self.absence} its list of mapped files (NT_FILE)")
        # The note holds a count and a unit of offsets, three words for each mapping, then names.
        size = self.machine.word_size
        count, unit = self.machine.number(note[:size]), self.machine.number(note[size : 2 * size])
        end = (2 + 3 * count) * size
        names = note[end:].split(b"\0")[:-1][:count]
        if end > len(note) or len(names) < count:
            message = f"the list of mapped files (NT_FILE) counts {count}, but names {len(names)}"
            raise self.elf.refuse(message)
        words = self.machine.words(note[2 * size : end])
        rows = zip(names, words[::3], words[1::3], words[2::3], strict=True)
        return group_by_file((name, None, Mapping(a, b, at * unit)) for name, a, b, at in rows)

    @property
    def input_size(self) -> int:
        return len(self.elf.data)

    def peek(self, address: int, size: int) -> bytes:
        data = self.held.peek(address, size)
        return data if len(data) == size else self._with_files.peek(address, size)

    def locate(self, address: int | None) -> int | None:
        return self.held.locate(address)

    def forget(self, address: int | None = None, size: int = 1) -> None:
        """A core never changes."""

    def laid_over(self, elf: ElfFile, bias: int) -> Memory:
        return Layers(self._dumped, _extents(elf, bias))

    def supply(self, file: MappedFile, copy: Path) -> None:
        super().supply(file, copy)
        self.missing_files.pop(file, None)

    @cached_property
    def _with_files(self) -> Layers:
        files = self.files if next(self._notes(_NT_FILE), None) else []
        return Layers(
            self._dumped,
            [
                Extent(start, end, _FileOnDemand(self, file), offset)
                for file in files
                for start, end, offset in file.mappings
            ],
        )

    def _notes(self, type: int) -> Iterator[bytes]:
        for segment in self.elf.note_segments:
            for note in self.elf.notes(segment):
                if (note.owner, note.type) == (b"CORE", type):
                    yield note.data

    def _starts(self) -> Iterable[int]:
        return (load.vaddr for load in self.elf.segments_of("PT_LOAD"))

    def _places(self, file: MappedFile) -> list[Path]:
        return [below(self.root, file.path)]

    def _is_untouched(self, file: MappedFile, place: Path, status: os.stat_result) -> bool:
        # An installer sets a file's time of modification back, but cannot set its time of change.
        written_at = self._written_at
        return written_at is not None and not file.is_deleted and status.st_ctime <= written_at


class _FileOnDemand:
    """A mapped file that is opened only once it is needed, and is empty if it cannot be used."""

    def __init__(self, core: Core, file: MappedFile) -> None:
        self._core, self._file = core, file

    def __getitem__(self, part: slice) -> bytes:
        return self._content()[part]

    def __len__(self) -> int:
        return len(self._content())

    def _content(self) -> Sliceable:
        if self._file not in self._core.missing_files:
            try:
                return self._core.content(self._file)
            except MissingFileError as error:
                self._core.missing_files[self._file] = error
        return b""


def _extents(elf: ElfFile, bias: int) -> list[Extent[Sliceable]]:
    return [
        Extent(load.vaddr + bias, load.vaddr + bias + load.filesz, elf.data, load.offset)
        for load in elf.segments_of("PT_LOAD")
    ]
