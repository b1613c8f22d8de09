"""Finding the separate debug file of a stripped ELF file, in the places where gdb looks."""

import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from profspec.errors import InvalidInputError, UsageError
from profspec.native.elf import ElfFile
from profspec.native.mapped_files import below, map_file

DEBUG_FOLDER = Path("/usr/lib/debug")
E = TypeVar("E", bound=ElfFile)


class WrongDebugFileError(UsageError):
    """A debug file cannot be read, or cannot be shown to belong to the file."""


class DebugFile(NamedTuple, Generic[E]):
    """It has symbols and DWARF at the stripped file's addresses, but seldom its code and data."""

    path: Path
    elf: E


class _Link(NamedTuple):
    name: str
    crc: int


def find_debug_file(
    elf: E, path: Path, *, given: Path | None = None, root: Path = Path("/")
) -> DebugFile[E] | None:
    """The debug file of `elf`, which is at `path` below `root`; or None if there is none.

    Raises WrongDebugFileError if the given file does not match, or if only wrong ones are found.
    """
    if given is not None:
        return _open(elf, path, given, is_linked=False)
    errors = []
    for place, is_linked in _candidates(elf, path, root):
        try:
            return _open(elf, path, place, is_linked=is_linked)
        except WrongDebugFileError as error:
            errors.append(error)
    if errors:
        raise errors[0]
    return None


def _candidates(elf: ElfFile, path: Path, root: Path) -> Iterator[tuple[Path, bool]]:
    """Each file that might be it, and whether the debug link leads there."""
    # A container seldom has debug files, so those of this machine are tried too.
    stores = list(dict.fromkeys([below(root, DEBUG_FOLDER), DEBUG_FOLDER]))
    if root == Path("/"):
        path = Path(os.path.realpath(path))
    places = []
    if elf.build_id:
        digits = elf.build_id.hex()
        places += [(x / ".build-id" / digits[:2] / f"{digits[2:]}.debug", False) for x in stores]
    if link := _link(elf):
        beside = below(root, path.parent)
        folders = beside, beside / ".debug", *(below(x, path.parent) for x in stores)
        places += [(folder / link.name, True) for folder in folders]
    for place, is_linked in places:
        # A link may give the file's own name. Unlike Path's, this test never raises.
        if place != below(root, path) and os.path.isfile(place):  # noqa: PTH113
            yield place, is_linked


def _link(elf: ElfFile) -> _Link | None:
    """The section holds a file's name, padded with zeros, and then its CRC-32."""
    index = elf.section_named(b".gnu_debuglink")
    content = elf.contents(index) if index else b""
    name = Path(os.fsdecode(content[:-4].partition(b"\0")[0])).name
    return _Link(name, elf.machine.number(content[-4:])) if name else None


def _open(elf: E, path: Path, place: Path, *, is_linked: bool) -> DebugFile[E]:
    link = _link(elf)
    try:
        debug = type(elf)(map_file(place)[0])
        reason = _mismatch(elf, debug, link, is_linked=is_linked)
    except OSError as error:
        reason = f"it cannot be read ({error.strerror})"
    except InvalidInputError as error:
        reason = error.finding.message
    if reason:
        raise WrongDebugFileError(
            f"{str(place)!r} is not the debug file of {str(path)!r}: {reason}; "
            "give the one from the same build"
        )
    return DebugFile(place, debug)


def _mismatch(elf: ElfFile, debug: ElfFile, link: _Link | None, *, is_linked: bool) -> str | None:
    if debug.machine != elf.machine:
        return f"it is for {debug.machine}, expected {elf.machine}"
    if elf.build_id and debug.build_id:
        if debug.build_id != elf.build_id:
            found, expected = debug.build_id[:32].hex(), elf.build_id[:32].hex()
            return f"its build id is {found}, expected {expected}"
        if not is_linked:
            return None
    if link and (crc := zlib.crc32(debug.data)) == link.crc:
        return None
    if not is_linked and _has_same_content(elf, debug):
        return None
    if link:
        return f"its CRC is {crc:#010x}, but the debug link has {link.crc:#010x}"
    return "no build id or debug link ties them, and it is not an unstripped copy"


def _has_same_content(elf: ElfFile, other: ElfFile) -> bool:
    """Whether they load the same bytes, as a file does before and after it is stripped."""
    ours, theirs = (
        [(i, x.addr, x.size) for i, x in enumerate(each.sections) if x.is_loaded and x.has_bytes]
        for each in (elf, other)
    )
    if not ours or [x[1:] for x in ours] != [x[1:] for x in theirs]:
        return False
    # Real sections do not overlap, so they add up to less than the file.
    return sum(size for _, _, size in ours) <= len(elf.data) and all(
        elf.contents(a[0]) == other.contents(b[0]) for a, b in zip(ours, theirs, strict=True)
    )
