"""Whether a file still holds the code that ran.

A log has no checksum of an object, but it has the address and size of every instruction that ran.
Once a build has moved any code, many of those no longer fit what the file has in their place.
Each function here yields what does not fit.
"""

from collections.abc import Iterator, Mapping

from profspec.cachegrind.attribution.naming import Functions
from profspec.native.elf import ElfFile
from profspec.native.line_tables import Row

Sizes = Mapping[int, int]
"""Of each instruction that ran, by its address in the file."""
_X86_SIZES = {
    **dict.fromkeys([*range(0x50, 0x60), 0x90, 0x98, 0x99, 0xC3, 0xC9], 1),  # push, pop, ret, …
    **dict.fromkeys([*range(0x70, 0x80), 0xEB], 2),  # short jumps
    **dict.fromkeys([*range(0xB8, 0xC0), 0xE9], 5),  # mov of a constant, jmp
}
_SIZES_BY_FIRST_BYTE = {
    "EM_386": _X86_SIZES,  # Not call, which Valgrind may join with a pop.
    "EM_X86_64": _X86_SIZES | {0xE8: 5},
}


def against_code(elf: ElfFile, sizes: Sizes) -> Iterator[str]:
    """The first byte of many common x86 instructions fixes their size."""
    known = _SIZES_BY_FIRST_BYTE.get(elf.machine.name, {})
    code = [(x.vaddr, x.vaddr + x.filesz, x.offset - x.vaddr) for x in elf.code_segments]
    for address, size in sizes.items():
        for start, end, shift in code:
            if start <= address <= end - size:
                expected = known.get(elf.slice(address + shift, 1, "the code")[0], size)
                if expected != size:
                    yield f"{_ran(address, size)}, where the file has one of size {expected}"
                break
        else:
            yield f"{_ran(address, size)}, where the file has no code"


def against_functions(functions: Functions, sizes: Sizes) -> Iterator[str]:
    for address, size in sizes.items():
        if functions.at(address) is not functions.at(address + size - 1):
            yield f"{_ran(address, size)}, across the edge of a function"


def against_lines(rows: Mapping[int, list[Row]], sizes: Sizes) -> Iterator[str]:
    for address, own in rows.items():
        end = address + sizes[address]
        # In assembly, a prefix may have a line to itself.
        if not any(end <= row.end or row.file.name.endswith((b".s", b".S")) for row in own):
            yield f"{_ran(address, sizes[address])}, across the edge of a line"


def _ran(address: int, size: int) -> str:
    return f"an instruction of size {size} ran at {address:#x}"
