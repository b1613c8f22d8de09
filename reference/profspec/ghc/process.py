"""A dead process: its core dump laid over its executable."""

from collections.abc import Iterator

from profspec.errors import InvalidInputError
from profspec.ghc.elf import Elf, Segment, Symbol
from profspec.ghc.faults import TextBudget, refuse_bytes, refuse_unstarted
from profspec.ghc.memory import Buffer, Extent, Link, Memory
from profspec.ghc.objects import ObjectReader, symbols_of
from profspec.ghc.pointers import Place
from profspec.ghc.walker import STRINGS

_AUXV_NOTE, _BUILD_ID_NOTE = (b"CORE", 6), (b"GNU", 3)
_AT_PHDR, _AT_ENTRY = 3, 9
_PAGE = 4096
_MOST_NOTE_SEGMENTS = 16
_INSTEAD_OF_EXECUTABLE = {
    "ET_CORE": "; the executable comes first, then the core",
    "ET_REL": "; give the program that this object was linked into",
}


class Executable:
    """A profiled program. Addresses are those that it was linked for."""

    def __init__(self, data: Buffer) -> None:
        self.elf = elf = Elf(data)
        if elf.kind not in ("ET_EXEC", "ET_DYN"):
            hint = _INSTEAD_OF_EXECUTABLE.get(elf.kind, "")
            message = f"the file is of type {elf.kind}, expected an executable{hint}"
            raise refuse_bytes("GHC-CORE-KIND", message, 16)
        self.loads = elf.segments_of("PT_LOAD")
        self.symbols: dict[bytes, Symbol] = {}
        for symbol in sorted(symbols_of(elf), key=lambda each: each.is_global):
            if symbol.section > 0:
                self.symbols[symbol.name] = symbol
        if not self.loads or not {b"CCS_MAIN", b"CC_LIST"} <= self.symbols.keys():
            message = (
                "the executable does not define CCS_MAIN and CC_LIST: it was built "
                "without -prof, or its runtime is a shared library"
            )
            raise refuse_bytes("GHC-CORE-KIND", message)
        reader = ObjectReader(elf, TextBudget(len(data)))
        self.stacks = [self._address(place) for place in reader.stacks]
        self.centres: dict[int, dict[str, tuple[int, bytes]]] = {}
        """By each cost centre's address, the address and the text of each of its strings."""
        for place, name in reader.centres.items():
            fields = elf.target.cost_centre.fields
            pointers = {key: place.plus(fields[key].offset) for key in STRINGS}
            self.centres[self._address(place)] = {
                key: (
                    self._address(reader.pointers.destination(pointer, name)),
                    reader.pointers.string(pointer, name),
                )
                for key, pointer in pointers.items()
            }

    def address_of_offset(self, offset: int) -> int | None:
        for load in self.loads:
            if 0 <= offset - load.offset < load.filesz:
                return load.vaddr + offset - load.offset
        return None

    def _address(self, place: Place) -> int:
        return self.elf.sections[place.section].addr + place.offset


class Process:
    """Raises InvalidInputError unless the core is one of this executable."""

    def __init__(self, executable: Executable, core: Buffer) -> None:
        self.executable, self._core = executable, Elf(core)
        self.target = executable.elf.target
        if self._core.kind != "ET_CORE":
            message = f"the file is of type {self._core.kind}, expected a core dump"
            raise refuse_bytes("GHC-CORE-KIND", f"{message}, as `gcore PID` writes", 16)
        if self._core.target != self.target:
            raise _refuse_foreign(f"it ran on {self._core.target.name}, not {self.target.name}")
        self._loads = self._core.segments_of("PT_LOAD")
        header = self._core.header
        ends = [each.offset + each.filesz for each in self._core.segments if each.filesz]
        ends.append(header.e_shoff + header.e_shnum * header.e_shentsize)
        self.is_cut_short = max(ends) > len(core)
        dumped = [_extent(each, core, 0) for each in self._loads]
        self._dumped = Memory(self.target, dumped)
        self.bias = self._find_bias()
        """What loading added to the executable's addresses."""
        # Pages that the program never wrote may be left out of a core. Lost ones are in its table
        # of segments, so they stay missing and never read as the executable's initial values.
        unwritten = [_extent(each, executable.elf.data, self.bias) for each in executable.loads]
        absence = "the core, which is cut short, lacks" if self.is_cut_short else "the core lacks"
        self.memory = Memory(self.target, dumped, unwritten, absence=absence)
        self._is_same_build = self._compare_build_ids()

    def address(self, symbol: str) -> int | None:
        found = self.executable.symbols.get(symbol.encode())
        return found.value + self.bias if found else None

    def link(self, symbol: str) -> Link:
        return Link(self.address(symbol) or 0, f"the address of {symbol}")

    def variable(self, symbol: str, size: int | None = None) -> int | None:
        """The value of a variable of a word, or of `size` bytes, if it can be had."""
        address, size = self.address(symbol), size or self.target.word_size
        data = b"" if address is None else self.memory.peek(address, size)
        return self.target.number(data) if len(data) == size else None

    def require_data(self) -> None:
        """Check that the core holds the program's variables, and that they are this program's."""
        main, codec = self.link("CCS_MAIN"), self.target.stack
        if len(self._dumped.peek(main.value, codec.size)) < codec.size:
            if self.is_cut_short:
                self.memory.record(main, codec)
            message = (
                f"the core lacks CCS_MAIN at {main.value:#x}: it is of another program, "
                "or was dumped without the program's private memory"
            )
            raise refuse_bytes("GHC-CORE-PROGRAM", message)
        values, expected = self.memory.record(main, codec), self.address("CC_MAIN")
        if expected is None or values["cost_centre"] == expected:
            return
        is_blank = values["root"] == values["id"] == 0
        if self.bias and is_blank and values["cost_centre"] in (0, expected - self.bias):
            raise refuse_unstarted("the program had not been relocated")
        if not self._is_same_build:
            raise _refuse_foreign("CCS_MAIN is not where the executable has it")

    def require_cost_centres(self) -> None:
        """Failing a build id, check that the static cost centres have the executable's strings."""
        if self._is_same_build:
            return
        codec = self.target.cost_centre
        for address, strings in self.executable.centres.items():
            data = self._dumped.peek(address + self.bias, codec.size)
            if len(data) < codec.size:
                continue
            values = codec.unpack(data)
            for name, (at, text) in strings.items():
                dumped = self._dumped.peek(at + self.bias, len(text) + 1)
                if values[name] != at + self.bias or not (text + b"\0").startswith(dumped):
                    where = f"the {name} of the cost centre at {address + self.bias:#x}"
                    reason = f"{where} is not the executable's (or the program overwrote it)"
                    raise _refuse_foreign(reason, self.memory.locate(address + self.bias))

    def _find_bias(self) -> int:
        elf = self.executable.elf
        auxv = dict(self._auxiliary_vector())
        headers = self.executable.address_of_offset(elf.header.e_phoff)
        if _AT_ENTRY in auxv:
            bias = auxv[_AT_ENTRY] - elf.header.e_entry
            fits = headers is None or auxv.get(_AT_PHDR, headers + bias) == headers + bias
            if fits and (bias % _PAGE == 0 if elf.kind == "ET_DYN" else bias == 0):
                return int(bias)
        # The vector describes the dynamic linker if that was run as the command.
        start = self.executable.address_of_offset(0)
        front = elf.data[: elf.header.e_phoff + elf.header.e_phnum * elf.header.e_phentsize][:_PAGE]
        for load in self._loads:
            if start is not None and self._dumped.peek(load.vaddr, len(front)) == front:
                return load.vaddr - start
        if elf.kind == "ET_EXEC" and _AT_ENTRY not in auxv:
            return 0
        raise _refuse_foreign("it shows no program loaded with this one's entry point and headers")

    def _auxiliary_vector(self) -> Iterator[tuple[int, int]]:
        size = self.target.word_size
        for segment in self._core.segments_of("PT_NOTE")[:_MOST_NOTE_SEGMENTS]:
            for note in self._core.notes(segment):
                if (note.owner, note.type) == _AUXV_NOTE:
                    data = note.data[:_PAGE]
                    words = [
                        self.target.number(data[i : i + size]) for i in range(0, len(data), size)
                    ]
                    yield from zip(words[::2], words[1::2], strict=False)

    def _compare_build_ids(self) -> bool:
        """Whether they are known to be equal. A core may lack their page."""
        elf = self.executable.elf
        for segment in elf.segments_of("PT_NOTE")[:_MOST_NOTE_SEGMENTS]:
            if any((note.owner, note.type) == _BUILD_ID_NOTE for note in elf.notes(segment)):
                own = elf.data[segment.offset : segment.offset + segment.filesz]
                address = segment.vaddr + self.bias
                if not own.startswith(dumped := self._dumped.peek(address, len(own))):
                    raise _refuse_foreign("the build ids differ", self.memory.locate(address))
                return dumped == own
        return False


def _refuse_foreign(reason: str, offset: int | None = None) -> InvalidInputError:
    message = f"the core is of another program, or of another build of this one: {reason}"
    return refuse_bytes("GHC-CORE-PROGRAM", message, offset)


def _extent(segment: Segment, buffer: Buffer, bias: int) -> Extent:
    start = segment.vaddr + bias
    return Extent(start, start + segment.filesz, buffer, segment.offset)
