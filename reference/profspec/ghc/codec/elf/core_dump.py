"""A Linux core dump, laid over the executable that it is of. The program may be in any language.

A core holds the process's memory, but no symbols, and it may leave out pages that were never
written. The executable has both, at the addresses that it was linked for. A position-independent
one is loaded elsewhere, and the distance is its *bias*.
"""

from collections.abc import Iterator

from profspec.errors import InvalidInputError
from profspec.formats import Sliceable
from profspec.ghc.codec.address_space import AddressSpace, Extent
from profspec.ghc.codec.elf.file import Elf
from profspec.ghc.codec.limits import refuse_bytes

_AUXV_NOTE, _BUILD_ID_NOTE = (b"CORE", 6), (b"GNU", 3)
"""Notes, each by its owner and type."""
_AT_PHDR, _AT_ENTRY = 3, 9
_PAGE = 4096
_MOST_NOTE_SEGMENTS = 16


class CoreDump:
    """Raises InvalidInputError if the core's headers or notes show it to be another program's."""

    def __init__(self, executable: Elf, core: Sliceable) -> None:
        self._executable, self._core, self.target = executable, Elf(core), executable.target
        if self._core.kind != "ET_CORE":
            message = f"the file is of type {self._core.kind}, expected a core dump"
            raise refuse_bytes("GHC-CORE-KIND", f"{message}, as `gcore PID` writes", 16)
        if self._core.target != self.target:
            raise refuse_foreign(f"it ran on {self._core.target.name}, not {self.target.name}")
        dumped = _extents(self._core, 0)
        header = self._core.header
        ends = [each.offset + each.filesz for each in self._core.segments if each.filesz]
        ends.append(header.e_shoff + header.e_shnum * header.e_shentsize)
        self.is_cut_short = max(ends) > len(core)
        self.dumped = AddressSpace(self.target, dumped)
        """Only what the core itself holds."""
        self.bias = self._find_bias()
        # A page that was lost to a cut is still in the core's table of segments. The first layer
        # thus claims it, and it never reads as the executable's initial values.
        unwritten = _extents(executable, self.bias)
        absence = "the core, which is cut short, lacks" if self.is_cut_short else "the core lacks"
        self.memory = AddressSpace(self.target, dumped, unwritten, absence=absence)
        self.is_same_build = self._compare_build_ids()
        """Whether the build ids are known to be equal. A file may lack its id."""

    def _find_bias(self) -> int:
        """GHC-CORE-BIAS, and failing that, GHC-CORE-SEARCH."""
        elf = self._executable
        auxv = dict(self._auxiliary_vector())
        headers = _address_of_offset(elf, elf.header.e_phoff)
        if _AT_ENTRY in auxv:
            bias = auxv[_AT_ENTRY] - elf.header.e_entry
            fits = headers is None or auxv.get(_AT_PHDR, headers + bias) == headers + bias
            if fits and (bias % _PAGE == 0 if elf.kind == "ET_DYN" else bias == 0):
                return int(bias)
        # If the dynamic linker was run as the command, the vector describes it and not the program.
        # Then the program is the segment that starts with the executable's headers.
        start = _address_of_offset(elf, 0)
        front = elf.data[: elf.header.e_phoff + elf.header.e_phnum * elf.header.e_phentsize][:_PAGE]
        for load in self._core.segments_of("PT_LOAD"):
            if start is not None and self.dumped.peek(load.vaddr, len(front)) == front:
                return load.vaddr - start
        if elf.kind == "ET_EXEC" and _AT_ENTRY not in auxv:
            return 0
        raise refuse_foreign("it shows no program loaded with this one's entry point and headers")

    def _auxiliary_vector(self) -> Iterator[tuple[int, int]]:
        """What the kernel told the program at its start, such as its entry point, by `AT_` key."""
        size, number = self.target.word_size, self.target.number
        for segment in self._core.segments_of("PT_NOTE")[:_MOST_NOTE_SEGMENTS]:
            for note in self._core.notes(segment):
                if (note.owner, note.type) == _AUXV_NOTE:
                    data = note.data[:_PAGE]
                    words = [number(data[i : i + size]) for i in range(0, len(data), size)]
                    yield from zip(words[::2], words[1::2], strict=False)

    def _compare_build_ids(self) -> bool:
        elf = self._executable
        for segment in elf.segments_of("PT_NOTE")[:_MOST_NOTE_SEGMENTS]:
            if any((note.owner, note.type) == _BUILD_ID_NOTE for note in elf.notes(segment)):
                own = elf.data[segment.offset : segment.offset + segment.filesz]
                address = segment.vaddr + self.bias
                if not own.startswith(dumped := self.dumped.peek(address, len(own))):
                    raise refuse_foreign("the build ids differ", self.memory.locate(address))
                return dumped == own
        return False


def refuse_foreign(reason: str, offset: int | None = None) -> InvalidInputError:
    message = f"the core is of another program, or of another build of this one: {reason}"
    return refuse_bytes("GHC-CORE-PROGRAM", message, offset)


def _extents(elf: Elf, bias: int) -> list[Extent]:
    return [
        Extent(load.vaddr + bias, load.vaddr + bias + load.filesz, elf.data, load.offset)
        for load in elf.segments_of("PT_LOAD")
    ]


def _address_of_offset(elf: Elf, offset: int) -> int | None:
    for load in elf.segments_of("PT_LOAD"):
        if 0 <= offset - load.offset < load.filesz:
            return load.vaddr + offset - load.offset
    return None
