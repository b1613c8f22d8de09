"""The files that a process has mapped, and where an ELF file among them is loaded.

An ELF file's addresses are those that it was linked for. A position-independent one is loaded
elsewhere, and the distance is its *bias*.
"""

import mmap
import os
import stat
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from profspec.formats import Sliceable
from profspec.native.elf import ElfFile, Segment

_DELETED = b" (deleted)"
_MOST_PLACES = 64
"""A real file has a few segments, and is mapped a few times. Matching them is cubic."""
Identity = tuple[int, int] | None
"""A file's device and inode. A core does not give them."""


class Mapping(NamedTuple):
    """Addresses from `start` up to `end`, which show a file from `offset` on."""

    start: int
    end: int
    offset: int


@dataclass(eq=False)
class MappedFile:
    listed_name: bytes
    """As the kernel gives it."""
    identity: Identity = None
    mappings: list[Mapping] = field(default_factory=list)

    @property
    def path(self) -> Path:
        """Where the process found it. Look below the process's root."""
        return Path(os.fsdecode(self.listed_name.removesuffix(_DELETED)))

    @property
    def is_deleted(self) -> bool:
        """Whether it was removed or replaced after it was mapped."""
        return self.listed_name.endswith(_DELETED)

    def bias_of(self, elf: ElfFile) -> int | None:
        """The bias that explains the most mappings. A file may be mapped as plain data too."""
        loads = [each for each in elf.segments_of("PT_LOAD") if each.filesz][:_MOST_PLACES]
        if not loads:
            return None
        first = loads[0]
        places = [x for x in self.mappings if 0 <= first.offset - x.offset < x.end - x.start]
        biases = [x.start - x.offset + first.offset - first.vaddr for x in places[:_MOST_PLACES]]
        return max(biases, key=lambda bias: self._count_explained(loads, bias), default=None)

    def _count_explained(self, loads: list[Segment], bias: int) -> int:
        return sum(
            any(
                start <= load.vaddr + bias < end
                and load.vaddr + bias - start == load.offset - offset
                for load in loads
            )
            for start, end, offset in self.mappings[: _MOST_PLACES**2]
        )


class LoadedElf(NamedTuple):
    elf: ElfFile
    bias: int

    def address(self, name: bytes) -> int | None:
        """Where the process has a symbol that the file exports."""
        symbol = self.elf.exports.get(name)
        return None if symbol is None else symbol.value + self.bias


def group_by_file(rows: Iterable[tuple[bytes, Identity, Mapping]]) -> list[MappedFile]:
    """Each row is a file's listed name, its identity, and one mapping."""
    files: dict[tuple[bytes, Identity], MappedFile] = {}
    for name, identity, mapping in rows:
        files.setdefault((name, identity), MappedFile(name, identity)).mappings.append(mapping)
    return list(files.values())


def below(root: Path, path: Path) -> Path:
    """An absolute path, as a process with that root means it."""
    return root / path.relative_to(path.anchor)


def map_file(path: Path) -> tuple[Sliceable, os.stat_result]:
    """Raises OSError. The name comes from input, so a device or a pipe is never opened."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise OSError(0, "Not a regular file")
    with path.open("rb") as file:
        status = os.fstat(file.fileno())
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if status.st_size else b""
    return data, status
