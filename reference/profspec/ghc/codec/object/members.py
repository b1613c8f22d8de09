"""Opening the input of `ghc-object`: one ELF file, or each ELF member of an archive."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from profspec.errors import InvalidInputError
from profspec.formats import HEAD, Sliceable
from profspec.ghc.codec.elf import archive
from profspec.ghc.codec.elf.file import Elf
from profspec.ghc.codec.limits import refuse_bytes
from profspec.native.elf import MAGIC
from profspec.near_misses import seems_to_be

MemberTest = Callable[[archive.Member], bool]
_LLVM_BITCODE = b"BC\xc0\xde"


def is_other_code(member: archive.Member) -> bool:
    return member.data.startswith((_LLVM_BITCODE, archive.MAGIC, archive.THIN_MAGIC))


def elf_members(
    data: bytes, passed_over: list[str], may_hold_records: MemberTest = is_other_code
) -> Iterator[archive.Member]:
    """The ELF members of an archive, or else the file itself as a member with no name.

    Another member is refused if it `may_hold_records`. Otherwise its name joins `passed_over`.
    """
    if not archive.is_archive(data):
        yield archive.Member("", 0, data)
        return
    has_elf, first_other = False, None
    for member in archive.members(data):
        if member.data.startswith(MAGIC):
            has_elf = True
            yield member
        elif may_hold_records(member):
            message = (
                f"the member {member.name} may hold records, but it {Elf.describe(member.data)}; "
                "to read the rest, remove it from a copy with `ar d`"
            )
            raise refuse_bytes("GHC-ARCHIVE", message, member.offset)
        else:
            passed_over.append(member.name)
            first_other = first_other or member
    if first_other and not has_elf:
        what = f"the member {first_other.name} {Elf.describe(first_other.data)}"
        message = f"no member of the archive is an ELF file; {what}"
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


def open_object(data: Sliceable, variant: str | None, archive_size: int = 0) -> Elf:
    elf = Elf(data, archive_size)
    if elf.kind not in ("ET_REL", "ET_EXEC", "ET_DYN"):
        message = f"the file is of type {elf.kind}, expected an object, executable or library"
        hint = f"; it seems to be {what}" if (what := seems_to_be(data[:HEAD])) else ""
        raise refuse_bytes("GHC-ELF-TARGET", message + hint, 16)
    if variant not in (None, elf.target.name):
        message = f"the file is for {elf.target.name}, expected {variant}"
        raise refuse_bytes("GHC-ELF-TARGET", message, 18)
    return elf
