"""The profile of a program, out of its executable and a core dump."""

from dataclasses import dataclass

from profspec.formats import Sliceable
from profspec.ghc.codec.address_space import Pointer
from profspec.ghc.codec.elf.core_dump import open_core
from profspec.ghc.codec.engine import Engine
from profspec.ghc.codec.limits import refuse_bytes, refuse_unstarted
from profspec.ghc.codec.memory.reader import TreeReader
from profspec.ghc.fast.engine import FAST
from profspec.ghc.process import Executable, Process
from profspec.ghc.runtime import Tree
from profspec.ghc.tools.detached import reattach
from profspec.ghc.tools.run_facts import RunFacts, read_facts
from profspec.ghc.variants import Target


@dataclass(frozen=True)
class Recovered:
    tree: Tree
    target: Target
    facts: RunFacts
    is_cut_short: bool
    """Whether the core file ends early. It still holds the whole tree."""


def recover(
    executable: Executable, core: Sliceable, program: bytes = b"", *, engine: Engine = FAST
) -> Recovered:
    """`program` is the name to use if the core no longer holds one."""
    process = Process(executable, open_core(core, executable.elf.target), engine)
    process.require_data()
    # `CCS_LIST` holds the static stacks that are registered but not yet in the tree. It starts with
    # one of the runtime's own only during start-up, when the tree is still half made.
    waiting = process.variable("CCS_LIST")
    if waiting and waiting in (process.address("CCS_MAIN"), process.address("CCS_IDLE")):
        raise refuse_unstarted("it was still registering its stacks")
    reader = TreeReader(process.memory, engine, is_strict=False)
    main = reader.read(process.pointer_to("CCS_MAIN"), process.pointer_to("CC_LIST")).main
    process.require_cost_centres()
    facts = read_facts(process, program)
    reattach(process, reader, main, keeps_empty=not facts.prunes)
    # A text report cuts `CC_LIST` short, and a cost centre need not be on any stack. So the rest
    # are found by the executable's symbols. One that was never registered has no id.
    for address in executable.centres:
        pointer = Pointer(address + process.bias, "a cost centre's address")
        if process.record(pointer, process.target.cost_centre)["id"]:
            reader.centre(pointer)
    stacks = list(main.walk())
    words, ticks = sum(x.mem_alloc for x in stacks), sum(x.time_ticks for x in stacks)
    if max(words * process.target.word_size, ticks) >> 64:
        message = "the bytes or ticks add up to 2^64 or more, so the program wrote over its stacks"
        raise refuse_bytes("GHC-CORE-OVERFLOW", message)
    return Recovered(reader.tree(main), process.target, facts, process.is_cut_short)
