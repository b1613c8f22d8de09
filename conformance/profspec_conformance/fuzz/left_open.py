"""Inputs on which the specification leaves the answer open, though the reference gives one.

Each test names its page, and may take in more than the page does. Elsewhere the reference itself
declines to answer, with a UsageError.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from profspec.documents import from_json
from profspec.errors import InvalidInputError
from profspec.ghc.codec.elf import archive
from profspec.ghc.codec.elf.file import Elf
from profspec.ghc.codec.object.members import elf_members
from profspec.hotspot.model.names import split_method
from profspec.values.places import root_of, values_in
from profspec.values.scalars import Json, Name
from profspec_conformance.fuzz.parents import Draft
from profspec_conformance.fuzz.targets import Target
from profspec_conformance.suite.cases import Case

_SYMBOL = 24
"""Bytes. A shorter table has no symbol but the null one."""
_BLANK_AFTER_A_PLACE = re.compile(rb"f[ln]=[^\r\n]*[ \t\v\f](?![^\r\n])")
_ODD_JAVA_NAME = re.compile(rb"\[++(?!([BCDFIJSZ]|L[^;]+;)\Z)|.*\(.*\+0x", re.DOTALL)


def is_left_open(target: Target, draft: Draft, case: Case) -> bool:
    return any(test(target, draft, case) for test in _TESTS.get(target.title, ()))


def _ends_a_place_with_a_blank(target: Target, draft: Draft, case: Case) -> bool:
    """cachegrind/output.md"""
    return bool(_BLANK_AFTER_A_PLACE.search(draft.data or b""))


def _has_a_frame_of_nothing(target: Target, draft: Draft, case: Case) -> bool:
    """ghc/ipe.md"""
    explain = target.format.views().explain
    if not explain or case.stored.rejected not in ("GHC-IPE-FRAME", "GHC-POINTER"):
        return False
    node = {span.path: span.value for span in explain(draft.data or b"", target.variant, {})}
    sizes = node.get("node.len_entries"), node.get("node.len_strings")
    return node.get("node.compressed") == "1" and "0" in sizes


def _is_near_a_limit(target: Target, draft: Draft, case: Case) -> bool:
    """ghc/index.md: a limit may follow from the size of either file, or of both."""
    return case.stored.rejected == "GHC-LIMIT"


def _is_an_odd_archive(target: Target, draft: Draft, case: Case) -> bool:
    """ghc/objects.md, ghc/index.md: it is empty, lacks its last byte, or has a changed index."""
    data = draft.data or b""
    if not data.startswith(archive.MAGIC):
        return False
    with suppress(InvalidInputError):
        if (first := next(archive.entries(data), None)) is None:
            return target.op == "identify"
        if first.is_table and data[: first.end] != (draft.original or data)[: first.end]:
            return True
        return len(data) % 2 == 1 and [*archive.entries(data)][-1].end == len(data)
    return False


def _is_odd_elf(target: Target, draft: Draft, case: Case) -> bool:
    """ghc/objects.md: odd relocations, or a fault in a part that a reader may not depend on."""
    with suppress(InvalidInputError):
        for elf in (Elf(member.data) for member in elf_members(draft.data or b"", [])):
            tables = elf.sections_of("SHT_SYMTAB") + elf.sections_of("SHT_DYNSYM")
            if _has_odd_relocations(elf) or any(elf.sections[x].size < _SYMBOL for x in tables):
                return True
            if not (case.stored.rejected or _is_sound_throughout(elf, tables)):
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


def _has_a_name_that_releases_encode_apart(target: Target, draft: Draft, case: Case) -> bool:
    """ghc/objects.md"""
    return any(name in ("(##)", "(# #)") for name in draft.given["names"])


def _may_be_refused_as_it_stands(target: Target, draft: Draft, case: Case) -> bool:
    """ghc/writing.md: a header for another variant, whose keys disagree in its own."""
    codec = target.format.codec()
    try:
        codec.encode(from_json(draft.given["document"], codec.document_type), None)
    except InvalidInputError:
        return not case.stored.rejected
    return False


def _has_an_odd_java_name(target: Target, draft: Draft, case: Case) -> bool:
    """hotspot/accessors.md: an array of no type, or a hidden class among a method's parameters."""
    return any(map(_ODD_JAVA_NAME.match, _names_in([draft.given, case.expected()])))


def _searches_made_up_slots(target: Target, draft: Draft, case: Case) -> bool:
    """hotspot/accessors.md: the search for a bci ends at slots that no JVM is known to make."""
    slots = draft.given.get("trap_slots")
    if any(each.input().get("trap_slots") == slots for each in target.suite.of(target.op)):
        return False
    return any(each["exception_seen"] is None for each in (case.expected() or {}).get("by_bci", ()))


def _names_a_method_that_cannot_be_split(target: Target, draft: Draft, case: Case) -> bool:
    """hotspot/writing.md"""
    values = values_in(root_of(target.format.codec().document_type), draft.given["document"])
    pointers = (x for place, _, x in values if place.name.endswith((">.method", ">.methods")))
    names = (name for each in pointers for name in _names_in(each) if not name.startswith(b"0x"))
    return not all(map(split_method, names))


def _names_in(value: Json) -> Iterator[bytes]:
    match value:
        case str() | {"hex": str()}:
            yield bytes(Name.from_json(value))
        case dict() | list():
            for item in value.values() if isinstance(value, dict) else value:
                yield from _names_in(item)


_TESTS: dict[str, list[Callable[[Target, Draft, Case], bool]]] = {
    "cachegrind-out decode": [_ends_a_place_with_a_blank],
    "ghc-header encode": [_may_be_refused_as_it_stands],
    "ghc-ipe decode": [_has_a_frame_of_nothing],
    "ghc-memory recover": [_is_near_a_limit],
    "ghc-object decode": [_is_an_odd_archive, _is_odd_elf],
    "ghc-object identify": [_is_an_odd_archive],
    "ghc-object z-encode": [_has_a_name_that_releases_encode_apart],
    "hotspot-mdo accessors": [_has_an_odd_java_name, _searches_made_up_slots],
    "hotspot-mdo decode": [_has_an_odd_java_name],
    "hotspot-replay decode": [_has_an_odd_java_name],
    "hotspot-replay encode": [_names_a_method_that_cannot_be_split],
}
