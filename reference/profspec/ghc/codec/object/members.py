"""Opening the input of `ghc-object`: one ELF file, or each ELF member of an archive."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from profspec.errors import InvalidInputError
from profspec.ghc.codec.elf import archive
from profspec.ghc.codec.elf.file import MAGIC, Elf, describe_other
from profspec.ghc.codec.limits import refuse_bytes
from profspec.near_misses import seems_to_be

_OTHER_CODE = (b"BC\xc0\xde", archive.MAGIC, archive.THIN_MAGIC)
"""How LLVM bitcode and a nested archive start."""
_OBJECT_NAME = re.compile(r"[._]o$|\.obj$")


def elf_members(data: bytes, passed_over: list[str]) -> Iterator[archive.Member]:
    """The ELF members of an archive, or else the file itself as a member with no name.

    The names of members that hold no code are added to `passed_over`.
    """
    if not archive.is_archive(data):
        yield archive.Member("", 0, data)
        return
    has_elf = False
    for member in archive.members(data):
        if member.data.startswith(MAGIC):
            has_elf = True
            yield member
        elif member.data.startswith(_OTHER_CODE) or _OBJECT_NAME.search(member.name):
            message = (
                f"the member {member.name} may hold records, but it {describe_other(member.data)}; "
                "to read the rest, remove it from a copy with `ar d`"
            )
            raise refuse_bytes("GHC-ARCHIVE", message, member.offset)
        else:
            passed_over.append(member.name)
    if passed_over and not has_elf:
        message = f"no member of the archive is an ELF file; the first is {passed_over[0]}"
        raise refuse_bytes("GHC-ARCHIVE", message, len(archive.MAGIC))


@contextmanager
def inside(member: archive.Member) -> Iterator[None]:
    """Give a fault in a member its name, and its offset in the archive."""
    try:
        yield
    except InvalidInputError as error:
        if not member.offset:
            raise
        finding = error.finding
        message, offset = f"in {member.name}: {finding.message}", finding.offset or 0
        moved = replace(finding, message=message, offset=member.offset + offset)
        raise InvalidInputError(moved) from None


def open_object(data: bytes, variant: str | None) -> Elf:
    elf = Elf(data)
    if elf.kind not in ("ET_REL", "ET_EXEC", "ET_DYN"):
        message = f"the file is of type {elf.kind}, expected an object, executable or library"
        hint = f"; it seems to be {what}" if (what := seems_to_be(data)) else ""
        raise refuse_bytes("GHC-ELF-TARGET", message + hint, 16)
    if variant not in (None, elf.target.name):
        message = f"the file is for {elf.target.name}, expected {variant}"
        raise refuse_bytes("GHC-ELF-TARGET", message, 18)
    return elf
