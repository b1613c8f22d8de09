"""Source lines by address, from DWARF.

pyelftools is slow, so only the compilation units that hold a wanted address are read.
"""

import copy
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import pairwise
from typing import Any, NamedTuple

from elftools.dwarf.ranges import BaseAddressEntry
from elftools.elf.elffile import ELFFile

from profspec.native.elf import ElfFile


class SourceFile(NamedTuple):
    """The parts of a path, as DWARF gives them. Each may be relative to those before it."""

    compiled_in: bytes
    folder: bytes
    name: bytes


class Row(NamedTuple):
    """The code from `start` up to `end` comes from one line."""

    start: int
    end: int
    file: SourceFile
    line: int


def has_lines(elf: ElfFile) -> bool:
    return any(map(elf.section_named, (b".debug_line", b".zdebug_line")))


def rows_around(elf: ElfFile, addresses: Sequence[int]) -> Iterator[Row]:
    """The rows of each unit that holds one of the sorted addresses, in the file's order.

    A unit whose code runs straight into such a one's is read too. Raises InvalidInputError.
    """
    stream: Any = BytesIO(elf.data) if isinstance(elf.data, bytes) else elf.data
    try:
        dwarf = ELFFile(stream).get_dwarf_info(relocate_dwarf_sections=False, follow_links=False)
        for unit in _units_around(dwarf, addresses):
            yield from _rows(dwarf, unit)
    except Exception as error:  # On damaged input, pyelftools raises errors of every kind.
        raise elf.refuse(f"its DWARF cannot be read ({type(error).__name__})") from error


def between(addresses: Sequence[int], start: int, end: int) -> Sequence[int]:
    return addresses[bisect_left(addresses, start) : bisect_left(addresses, end)]


def _units_around(dwarf: Any, addresses: Sequence[int]) -> Iterator[Any]:
    """`.debug_aranges` is the quick way to a unit's code, but Clang lists no unit there."""
    listed = defaultdict(list)
    for entry in index.entries if (index := dwarf.get_aranges()) else ():
        listed[entry.info_offset].append((entry.begin_addr, entry.begin_addr + entry.length))
    passed_over: dict[int, Any] = {}  # The unit before, by where its code ends.
    for unit in dwarf.iter_CUs():
        ranges = listed.get(unit.cu_offset) or list(_code_of(dwarf, unit))
        if starts := [start for start, end in ranges if between(addresses, start, end)]:
            yield from [passed_over[start] for start in starts if start in passed_over][:1]
            yield unit
            passed_over = {}
        elif ranges:
            passed_over = {end: unit for _, end in ranges}


def _code_of(dwarf: Any, unit: Any) -> Iterator[tuple[int, int]]:
    attributes = unit.get_top_DIE().attributes
    base = attributes["DW_AT_low_pc"].value if "DW_AT_low_pc" in attributes else 0
    if high := attributes.get("DW_AT_high_pc"):
        yield base, high.value if high.form.startswith("DW_FORM_addr") else base + high.value
    elif ranges := attributes.get("DW_AT_ranges"):
        for entry in dwarf.range_lists().get_range_list_at_offset(ranges.value, cu=unit):
            if isinstance(entry, BaseAddressEntry):
                base = entry.base_address
            else:
                origin = 0 if entry.is_absolute else base
                yield origin + entry.begin_offset, origin + entry.end_offset


def _rows(dwarf: Any, unit: Any) -> Iterator[Row]:
    if (program := dwarf.line_program_for_CU(unit)) is None:
        return
    # pyelftools keeps each program, and a program keeps its entries, so those of a copy are read.
    states = [entry.state for entry in copy.copy(program).get_entries() if entry.state]
    files = _files(program, unit)
    is_discarded = False
    for state, following in pairwise(states):
        # A linker moves the code that it discards to address 0, where it may overlap real code.
        is_discarded = not state.end_sequence and (is_discarded or state.address == 0)
        has_code = not (is_discarded or state.end_sequence) and state.address < following.address
        if has_code and state.file in files:
            yield Row(state.address, following.address, files[state.file], state.line)


def _files(program: Any, unit: Any) -> dict[int, SourceFile]:
    """By number. Before DWARF 5, files count from 1, and folder 0 is left unsaid."""
    stated = unit.get_top_DIE().attributes.get("DW_AT_comp_dir")
    compiled_in = stated.value if stated and isinstance(stated.value, bytes) else b""
    first = int(program["version"] < 5)
    folders = [b""] * first + list(program["include_directory"] or ())
    return {
        number: SourceFile(compiled_in, bytes(folders[entry.dir_index or 0]), bytes(entry.name))
        for number, entry in enumerate(program["file_entry"] or (), first)
    }
