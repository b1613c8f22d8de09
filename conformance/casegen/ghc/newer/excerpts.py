"""A real executable and its core, cut down to the profile's records. No address changes.

The rest is megabytes of GHC's libraries, and the paths and environment of the machine.
"""

import re
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from elftools.elf.elffile import ELFFile

from casegen.ghc.packers import elf_files
from casegen.ghc.packers.elf_files import LOAD, NOTES, PROGBITS, Section, Segment, Symbol

Ranges = list[tuple[int, int]]
"""Each a start and a size."""
_RECORD_SYMBOL = re.compile(r"CC_LIST|CCS?_[A-Z_]+|\w+_cc|\w+_cc_ccs")
_WIDEST_GAP = 512
_VARIANT = "x86_64"


def excerpts(executable: bytes, core: bytes, records: Ranges) -> tuple[bytes, bytes]:
    """Besides the records, these keep their symbols, the build id and the auxiliary vector."""
    program: Any = ELFFile(BytesIO(executable))
    dump: Any = ELFFile(BytesIO(core))
    build_id = program.get_section_by_name(".note.gnu.build-id")
    kept = sorted([(build_id["sh_addr"], build_id["sh_size"]), *records])
    loads = list(_loads(program, kept))
    sections = [
        Section(PROGBITS, x.data, elf_files.ALLOC | bool(x.flags & 2), x.address) for x in loads
    ]
    table, names = elf_files.symbol_table(_VARIANT, _symbols(program, sections, kept))
    sections.append(Section(elf_files.SYMTAB, table, link=len(sections) + 2, info=1))
    sections.append(Section(elf_files.STRTAB, names))
    loads.append(Segment(NOTES, build_id["sh_addr"], build_id.data()))
    notes = next(dump.iter_segments("PT_NOTE")).iter_notes()
    (vector,) = (core[x["n_offset"] :][: x["n_size"]] for x in notes if x["n_type"] == "NT_AUXV")
    dumped = [Segment(NOTES, 0, vector), *_loads(dump, kept)]
    return (
        elf_files.elf(_VARIANT, elf_files.EXEC, sections, loads, program["e_entry"]),
        elf_files.elf(_VARIANT, elf_files.CORE, (), dumped),
    )


def _loads(elf: Any, kept: Ranges) -> Iterator[Segment]:
    """What the file has of the ranges. Zeros fill the narrow gaps between them."""
    for load in elf.iter_segments("PT_LOAD"):
        first, data = load["p_vaddr"], load.data()
        runs: list[tuple[int, bytearray]] = []
        for start, size in kept:
            if 0 <= start - first < len(data):
                if not runs or start > runs[-1][0] + len(runs[-1][1]) + _WIDEST_GAP:
                    runs.append((start, bytearray()))
                at, run = start - runs[-1][0], runs[-1][1]
                run += bytes(max(at - len(run), 0))
                run[at : at + size] = data[start - first : start - first + size]
        yield from (Segment(LOAD, start, bytes(run), load["p_flags"]) for start, run in runs)


def _symbols(elf: Any, sections: list[Section], kept: Ranges) -> Iterator[Symbol]:
    """A variable in `.bss` is in none of the sections, and is given the last."""
    starts = {start for start, _ in kept}
    for symbol in elf.get_section_by_name(".symtab").iter_symbols():
        if (at := symbol["st_value"]) in starts and _RECORD_SYMBOL.fullmatch(symbol.name):
            section = sum(each.address <= at for each in sections)
            yield Symbol(symbol.name, section, at, symbol["st_size"])
