"""Inputs on which the specification leaves the answer open. Each test names its page."""

from contextlib import suppress

from profspec.documents import from_json
from profspec.errors import InvalidInputError
from profspec.formats import Exchange, LeftOpen
from profspec.ghc.codec.elf import archive
from profspec.ghc.codec.elf.file import Elf
from profspec.ghc.codec.object.members import elf_members

_SYMBOL = 24
"""Bytes. A shorter table has no symbol but the null one."""


def _has_a_frame_of_nothing(asked: Exchange) -> bool:
    """ghc/ipe.md"""
    explain = asked.format.views().explain
    if not explain or asked.rejected not in ("GHC-IPE-FRAME", "GHC-POINTER"):
        return False
    node = {span.path: span.value for span in explain(asked.data, asked.variant, {})}
    sizes = node.get("node.len_entries"), node.get("node.len_strings")
    return node.get("node.compressed") == "1" and "0" in sizes


def _is_near_a_limit(asked: Exchange) -> bool:
    """ghc/index.md: a limit may follow from the size of either file, or of both."""
    return asked.rejected == "GHC-LIMIT"


def _is_an_odd_archive(asked: Exchange) -> bool:
    """ghc/objects.md, ghc/index.md: it is empty, lacks its last byte, or has a changed index."""
    data = asked.data
    if not data.startswith(archive.MAGIC):
        return False
    with suppress(InvalidInputError):
        if (first := next(archive.entries(data), None)) is None:
            return asked.op == "identify"
        if first.is_table and data[: first.end] != (asked.original)[: first.end]:
            return True
        return len(data) % 2 == 1 and [*archive.entries(data)][-1].end == len(data)
    return False


def _is_odd_elf(asked: Exchange) -> bool:
    """ghc/objects.md: odd relocations, or a fault in a part that a reader may not depend on."""
    with suppress(InvalidInputError):
        for elf in (Elf(member.data) for member in elf_members(asked.data, [])):
            tables = elf.sections_of("SHT_SYMTAB") + elf.sections_of("SHT_DYNSYM")
            if _has_odd_relocations(elf) or any(elf.sections[x].size < _SYMBOL for x in tables):
                return True
            if not (asked.rejected or _is_sound_throughout(elf, tables)):
                return True
    return False


def _is_sound_throughout(elf: Elf, symbol_tables: list[int]) -> bool:
    try:
        used = [symbol.section for table in symbol_tables for symbol in elf.symbols(table)]
    except InvalidInputError:
        return False
    ends = [section.offset + section.size for section in elf.sections if section.has_bytes]
    return all(x < len(elf.sections) for x in used) and all(x <= len(elf.data) for x in ends)


def _has_odd_relocations(elf: Elf) -> bool:
    """Two at one place, or a table of the wrong type or for no section."""
    own, other = ("Rela", "Rel") if elf.target.word_size == 8 else ("Rel", "Rela")
    places = []
    for table in elf.sections_of(f"SHT_{own.upper()}"):
        section = elf.sections[table].info if elf.kind == "ET_REL" else None
        if section is not None and not 0 < section < len(elf.sections):
            return True
        places += [(section, at) for at in elf.rows(f"Elf_{own}", ("offset",), elf.contents(table))]
    return len(set(places)) < len(places) or bool(elf.sections_of(f"SHT_{other.upper()}"))


def _has_a_name_that_releases_encode_apart(asked: Exchange) -> bool:
    """ghc/objects.md"""
    return any(name in ("(##)", "(# #)") for name in asked.given["names"])


def _may_be_refused_as_it_stands(asked: Exchange) -> bool:
    """ghc/writing.md: a header for another variant, whose keys disagree in its own."""
    codec = asked.format.codec()
    try:
        codec.encode(from_json(asked.given["document"], codec.document_type), None)
    except InvalidInputError:
        return not asked.rejected
    return False


LEFT_OPEN: LeftOpen = {
    "ghc-header encode": [_may_be_refused_as_it_stands],
    "ghc-ipe decode": [_has_a_frame_of_nothing],
    "ghc-memory recover": [_is_near_a_limit],
    "ghc-object decode": [_is_an_odd_archive, _is_odd_elf],
    "ghc-object identify": [_is_an_odd_archive],
    "ghc-object z-encode": [_has_a_name_that_releases_encode_apart],
}
