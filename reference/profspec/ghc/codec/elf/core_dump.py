"""A core dump, laid over the executable that it is of.

A core holds the process's memory, but no symbols, and it may leave out pages that were never
written. The executable has both. No other file is read, so a result never depends on the machine.
"""

from profspec.errors import InvalidInputError
from profspec.formats import Sliceable
from profspec.ghc.codec.address_space import AddressSpace
from profspec.ghc.codec.elf.file import TARGETS, AnyElf, Elf
from profspec.ghc.codec.limits import refuse_bytes
from profspec.ghc.variants import Target
from profspec.native.core import Core
from profspec.native.process import ProcessView, build_id_segment


def open_core(data: Sliceable, target: Target) -> Core:
    core = AnyElf(data)
    if core.kind != "ET_CORE":
        message = f"the file is of type {core.kind}, expected a core dump"
        raise refuse_bytes("GHC-CORE-KIND", f"{message}, as `gcore PID` writes", 16)
    if (name := TARGETS.get(core.machine)) != target.name:
        raise refuse_foreign(f"it ran on {name or core.machine}, not {target.name}")
    return Core(core)


class LoadedProgram:
    """Raises InvalidInputError if headers or notes show the process to be another program's."""

    def __init__(self, executable: Elf, view: ProcessView) -> None:
        self.target, self.is_cut_short = executable.target, view.is_cut_short
        self.noun, self.dumped = view.noun, view.held
        """`dumped` is only what a core itself holds."""
        # GHC-CORE-BIAS, and failing that, GHC-CORE-SEARCH.
        bias = view.program_bias(executable)
        if bias is None:
            reason = "it shows no program loaded with this one's entry point and headers"
            raise refuse_foreign(reason, noun=view.noun)
        self.bias = bias
        self.memory = AddressSpace(self.target, view.laid_over(executable, bias), view.absence)
        is_same = view.has_build_id_of(executable, bias)
        if is_same is False and (notes := build_id_segment(executable)):
            raise refuse_foreign("the build ids differ", view.locate(notes.vaddr + bias), view.noun)
        self.is_same_build = bool(is_same)
        """Whether the build ids are known to be equal. A file may lack its id."""


def refuse_foreign(reason: str, offset: int | None = None, noun: str = "core") -> InvalidInputError:
    message = f"the {noun} is of another program, or of another build of this one: {reason}"
    return refuse_bytes("GHC-CORE-PROGRAM", message, offset)
