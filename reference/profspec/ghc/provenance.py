"""The info-table provenance of a real object, archive, executable or library."""

from collections.abc import Iterator

from msgspec.structs import asdict

from profspec.errors import NO_RULE, UsageError
from profspec.formats import Sliceable
from profspec.ghc.codec.elf import archive
from profspec.ghc.codec.elf.file import Elf
from profspec.ghc.codec.ipe_reader import NodeReader
from profspec.ghc.codec.limits import growth_limit, refuse_bytes
from profspec.ghc.codec.object.finder import require_data, symbol_text
from profspec.ghc.codec.object.members import elf_members, inside, open_object
from profspec.ghc.document import Ipe, Provenance
from profspec.ghc.fast.bulk import unpack_words
from profspec.ghc.tools.ipe_nodes import COVERED, NodeFinder
from profspec.ghc.tools.object_names import seems_other_code
from profspec.ghc.variants import Target
from profspec.values.scalars import Name

_NONE = f"the file has no provenance: compile with -finfo-table-map ({COVERED})"


class Found(Provenance, frozen=True, kw_only=True):
    """An entry, with what its node says of all its entries."""

    module: Name
    unit: Name


def modules(data: Sliceable) -> list[Ipe]:
    """A document for each module, in the file's order. A file with none is refused."""
    budget = _Budget(len(data))
    if archive.is_archive(data[: len(archive.MAGIC)]):
        documents = []
        for member in elf_members(data[:], [], seems_other_code):
            with inside(member):
                elf = open_object(member.data, None, len(data))
                documents += [node.read() for node in budget.nodes(elf)]
    else:
        documents = [node.read() for node in budget.nodes(_opened(data))]
    if not documents:
        raise refuse_bytes(NO_RULE, _NONE)
    return documents


def entry_at(data: Sliceable, address: int) -> Found | None:
    """The entry of the info table that a closure points at, or that a heap profile names."""
    if archive.is_archive(data[: len(archive.MAGIC)]) or (elf := _opened(data)).kind == "ET_REL":
        raise UsageError("an object or archive has no addresses yet; give the executable")
    if elf.kind == "ET_DYN" and all(address >= x.addr + x.size for x in elf.sections):
        raise UsageError(
            f"{address:#x} is past the end of a position-independent file; "
            "subtract the address at which it was loaded, or give the library that lay there"
        )
    wanted, has_nodes = _info_pointers(address, elf.target), False
    for node in _Budget(len(data)).nodes(elf):
        has_nodes = True
        if not wanted.isdisjoint(unpack_words(elf.target, node.tables[0])):
            document = node.read()
            entry = next(each for each in document.entries if each.info in wanted)
            return Found(**asdict(entry), module=document.module, unit=document.unit)
    if not has_nodes:
        raise refuse_bytes(NO_RULE, _NONE)
    return None


def symbol_at(data: Sliceable, address: int) -> str | None:
    """The symbol of an info table, which is all that there is of one with no entry."""
    elf = _opened(data)
    wanted = _info_pointers(address, elf.target)
    names = (
        symbol_text(symbol.name)
        for table in elf.sections_of("SHT_SYMTAB")[:1]
        for symbol in elf.symbols(table)
        if symbol.value in wanted and symbol.section > 0 and symbol.name.endswith(b"_info")
    )
    return next(names, None)


def _info_pointers(address: int, target: Target) -> set[int]:
    """What `info` may be for an address.

    A table lies right before its code. `info` points at the code, but a heap profile names the
    table's start: 2 words earlier, or 4 with `-prof`. The next table's code is further off than
    that. On s390x tables lie apart from the code, and the two addresses are the same.
    """
    distances = (0,) if target.name == "s390x" else (0, 2, 4)
    return {address + words * target.word_size for words in distances}


def _opened(data: Sliceable) -> Elf:
    elf = open_object(data, None)
    require_data(elf)
    return elf


class _Budget:
    """Nodes could share their tables, so that a small file would take gigabytes once read."""

    def __init__(self, input_size: int) -> None:
        self._left = growth_limit(input_size)

    def nodes(self, elf: Elf) -> Iterator[NodeReader]:
        for node in NodeFinder(elf).nodes():
            self._left -= sum(map(len, node.tables))
            if self._left < 0:
                raise refuse_bytes("GHC-LIMIT", "the nodes' tables are far larger than the file")
            yield node
