"""Telling an ELF file or an archive, and its target."""

from contextlib import suppress

from profspec.errors import InvalidInputError
from profspec.formats import HEAD, Identity, Sliceable
from profspec.ghc.codec.elf import archive
from profspec.ghc.codec.elf.file import Elf
from profspec.ghc.codec.object.members import elf_members, inside, open_object
from profspec.native.elf import MAGIC
from profspec.near_misses import seems_to_be

_ELF_HEADER = 64
_BEYOND_INDEX = 2**24
"""Room for an archive's long names, and for what else precedes its first ELF member."""


def bytes_to_identify(head: bytes) -> int:
    """0 if the head is enough, as it is once it holds an ELF header.

    In an archive the first such header follows the index of symbols, which may be long.
    """
    end = 0
    with suppress(InvalidInputError):
        for entry in archive.entries(head) if archive.is_archive(head) else ():
            if _holds_elf_header(head, entry):
                return 0
            end = entry.end
    return end and end + _BEYOND_INDEX


def identify_object(data: Sliceable) -> Identity | None:
    """`data` may be only the start of the file. A core dump is left to `near_misses`."""
    if not isinstance(data, bytes):
        # A mapped file may be huge, and searching it would read it all.
        data = data[: max(HEAD, bytes_to_identify(data[:HEAD]))]
    if not archive.is_archive(data):
        if seems_to_be(data[:_ELF_HEADER]):
            return None
        elf = open_object(data, None)
        kind = {"ET_REL": "object", "ET_EXEC": "executable"}.get(elf.kind, "executable or library")
        return _identity(f"an ELF {kind}", elf, data, elf.header.e_shoff < len(data))
    for entry in archive.entries(data):
        if _holds_elf_header(data, entry):
            with inside(member := entry.member(data)):
                elf = open_object(member.data, None)
            return _identity(f"an archive whose first ELF member is {member.name}", elf, data)
        if entry.end > len(data):
            reason = "it is an archive, with no ELF file near its start"
            return Identity("ghc-object", None, (reason,))
    # No member is ELF. Reading them raises the error for that, unless there are none.
    next(elf_members(data, []), None)
    return Identity("ghc-object", None, ("it is an archive with no members",))


def _holds_elf_header(data: bytes, entry: archive.Entry) -> bool:
    is_there = min(entry.end, entry.start + _ELF_HEADER) <= len(data)
    return is_there and not entry.is_table and data.startswith(MAGIC, entry.start, entry.end)


def _identity(what: str, elf: Elf, data: bytes, is_whole: bool = False) -> Identity:
    if b"registerCcList\0" in data or b"CC_LIST\0" in data:
        profiled = "it names the symbols through which GHC registers cost centres"
    elif is_whole:
        profiled = "it names no symbol of GHC's profiler: it is not profiled, or stripped"
    else:
        profiled = "its start does not tell whether it is profiled; `profspec show` does"
    reasons = f"it is {what}", f"the ELF header names the machine {elf.header.e_machine}", profiled
    return Identity("ghc-object", elf.target.name, reasons)
