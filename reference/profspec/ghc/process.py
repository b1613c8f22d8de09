"""A profiled Haskell program, and its process, running or dumped.

codec/elf/core_dump.py lays a core over its executable. This module adds what is GHC's: the
runtime's symbols, and the checks that the process really holds this program's profile.
"""

from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from profspec.formats import Sliceable
from profspec.ghc.codec.address_space import Pointer
from profspec.ghc.codec.elf.core_dump import LoadedProgram, refuse_foreign
from profspec.ghc.codec.elf.file import Elf
from profspec.ghc.codec.elf.relocations import Place
from profspec.ghc.codec.engine import Engine
from profspec.ghc.codec.limits import TextBudget, refuse_bytes, refuse_unstarted
from profspec.ghc.codec.object.finder import RecordFinder, symbols_of
from profspec.ghc.codec.record_at import read_record
from profspec.ghc.variants import STRINGS, RecordType
from profspec.native.debug_files import DebugFile
from profspec.native.elf import Symbol
from profspec.native.process import ProcessView

_INSTEAD_OF_EXECUTABLE = {
    "ET_CORE": "; the executable comes first, then the core",
    "ET_REL": "; give the program that this object was linked into",
}
_VARIABLES = (
    *(b"CC", b"RtsFlags", b"ccs_mutex", b"n_capabilities", b"prof_arena", b"prog_", b"rts_argv"),
    *(b"itimer_interval", b"ticker_interval"),
)
"""How the names start of all the runtime's variables that are ever read."""


class StaticRecords(NamedTuple):
    stacks: list[int]
    centres: dict[int, dict[str, tuple[int, bytes]]]
    """By each cost centre's address, the address and the text of each of its strings."""


class Executable:
    """A profiled program. Addresses are those that it was linked for.

    `debug` has the symbols of a stripped one. Most of the work is in finding the static records,
    which a running program seldom needs: with `is_lazy`, that waits until they are asked for.
    """

    def __init__(
        self, data: Sliceable, debug: DebugFile[Elf] | None = None, *, is_lazy: bool = False
    ) -> None:
        self.elf = elf = Elf(data)
        self.debug = debug
        if elf.kind not in ("ET_EXEC", "ET_DYN"):
            hint = _INSTEAD_OF_EXECUTABLE.get(elf.kind, "")
            message = f"the file is of type {elf.kind}, expected an executable{hint}"
            raise refuse_bytes("GHC-CORE-KIND", message, 16)
        is_loadable = bool(elf.segments_of("PT_LOAD"))
        source = debug.elf if debug else elf
        tables = source.sections_of("SHT_SYMTAB") if is_lazy else []
        symbols = source.symbols_starting(tables[0], _VARIABLES) if tables else self._all_symbols
        # Of several symbols with one name, a global one comes last, and so it wins.
        ordered = sorted(symbols, key=lambda each: each.is_global)
        self.symbols = {each.name: each for each in ordered if each.section > 0}
        if not is_loadable or not {b"CCS_MAIN", b"CC_LIST"} <= self.symbols.keys():
            message = (
                "the executable does not define CCS_MAIN and CC_LIST: it was built "
                "without -prof, or its runtime is a shared library"
            )
            raise refuse_bytes("GHC-CORE-KIND", message)
        if not is_lazy:
            self.records = self._find_records()

    @cached_property
    def records(self) -> StaticRecords:
        return self._find_records()

    @cached_property
    def _all_symbols(self) -> list[Symbol]:
        return _debug_symbols(self.elf, self.debug) if self.debug else symbols_of(self.elf)

    def _find_records(self) -> StaticRecords:
        finder = RecordFinder(self.elf, TextBudget(len(self.elf.data)), self._all_symbols)

        def address(place: Place) -> int:
            return self.elf.sections[place.section].addr + place.offset

        def string(centre: Place, field: str) -> tuple[int, bytes]:
            pointer = finder.pointer(
                centre, finder.target.cost_centre, field, finder.centres[centre]
            )
            return address(finder.resolver.destination(pointer)), finder.resolver.string(pointer)

        return StaticRecords(
            [address(place) for place in finder.stacks],
            {address(x): {field: string(x, field) for field in STRINGS} for x in finder.centres},
        )


def _debug_symbols(elf: Elf, debug: DebugFile[Elf]) -> list[Symbol]:
    """The debug file's symbols, in the executable's sections, which may be numbered otherwise."""
    tables = debug.elf.sections_of("SHT_SYMTAB")
    if not tables:
        message = f"the debug file {str(debug.path)!r} has no symbol table either"
        raise refuse_bytes("GHC-STRIPPED", message)
    ours = {(x.addr, x.size): index for index, x in enumerate(elf.sections) if x.is_loaded}
    moved = {
        index: ours[each.addr, each.size]
        for index, each in enumerate(debug.elf.sections)
        if each.is_loaded and (each.addr, each.size) in ours
    }
    symbols = debug.elf.symbols(tables[0])
    return [replace(each, section=moved[each.section]) for each in symbols if each.section in moved]


class Process(LoadedProgram):
    """A process whose variables are found by the executable's symbols."""

    def __init__(self, executable: Executable, view: ProcessView, engine: Engine) -> None:
        super().__init__(executable.elf, view)
        self.executable, self.engine = executable, engine

    def address(self, symbol: str) -> int | None:
        found = self.executable.symbols.get(symbol.encode())
        return found.value + self.bias if found else None

    def pointer_to(self, symbol: str) -> Pointer:
        return Pointer(self.address(symbol) or 0, f"the address of {symbol}")

    def variable(self, symbol: str, size: int | None = None) -> int | None:
        """The value of a variable of a word, or of `size` bytes, if it can be had."""
        address, size = self.address(symbol), size or self.target.word_size
        data = b"" if address is None else self.memory.peek(address, size)
        return self.target.number(data) if len(data) == size else None

    def record(self, pointer: Pointer, type: RecordType) -> dict[str, int]:
        return read_record(self.memory, pointer, type, self.engine).values

    def require_data(self) -> None:
        """Check that the program's variables are there, and that they are this program's."""
        main, type = self.pointer_to("CCS_MAIN"), self.target.stack
        if len(self.dumped.peek(main.value, type.size)) < type.size:
            if self.is_cut_short:
                # If the cut took the record, reading it gives the error that says so.
                self.record(main, type)
            message = f"the {self.noun} lacks CCS_MAIN at {main.value:#x}: it is of another program"
            if self.noun == "core":
                message += ", or was dumped without the program's private memory"
            raise refuse_bytes("GHC-CORE-PROGRAM", message)
        values, expected = self.record(main, type), self.address("CC_MAIN")
        if expected is None or values["cost_centre"] == expected:
            return
        is_blank = values["root"] == values["id"] == 0
        if self.bias and is_blank and values["cost_centre"] in (0, expected - self.bias):
            raise refuse_unstarted("the program had not been relocated")
        if not self.is_same_build:
            raise refuse_foreign("CCS_MAIN is not where the executable has it", noun=self.noun)

    def require_cost_centres(self) -> None:
        """Failing a build id, check that the static cost centres have the executable's strings."""
        if self.is_same_build:
            return
        type = self.target.cost_centre
        for address, strings in self.executable.records.centres.items():
            data = self.dumped.peek(address + self.bias, type.size)
            if len(data) < type.size:
                continue
            values = self.engine.read(type, data)
            for name, (at, text) in strings.items():
                dumped = self.dumped.peek(at + self.bias, len(text) + 1)
                if values[name] != at + self.bias or not (text + b"\0").startswith(dumped):
                    where = f"the {name} of the cost centre at {address + self.bias:#x}"
                    reason = f"{where} is not the executable's (or the program overwrote it)"
                    raise refuse_foreign(reason, self.memory.locate(address + self.bias), self.noun)
