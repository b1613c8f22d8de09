"""The profile of a program, out of its executable and a core dump."""

from dataclasses import dataclass

from profspec.ghc.detached import reattach
from profspec.ghc.faults import refuse_bytes, refuse_unstarted
from profspec.ghc.memory import Buffer, Link
from profspec.ghc.process import Executable, Process
from profspec.ghc.run_facts import RunFacts, read_facts
from profspec.ghc.runtime import Tree
from profspec.ghc.variants import Target
from profspec.ghc.walker import Walker


@dataclass(frozen=True)
class Recovered:
    tree: Tree
    target: Target
    facts: RunFacts
    is_cut_short: bool
    """The core is, though it holds the whole tree."""


def recover(executable: Executable, core: Buffer, program: bytes = b"") -> Recovered:
    """`program` is the name to use if the core no longer holds one."""
    process = Process(executable, core)
    process.require_data()
    # This list of stacks that wait for their parent starts with these two only during start-up.
    waiting = process.variable("CCS_LIST")
    if waiting and waiting in (process.address("CCS_MAIN"), process.address("CCS_IDLE")):
        raise refuse_unstarted("it was still registering its stacks")
    walker = Walker(process.memory, is_strict=False)
    main = walker.read(process.link("CCS_MAIN"), process.link("CC_LIST")).main
    process.require_cost_centres()
    facts = read_facts(process, program)
    reattach(process, walker, main, keeps_empty=not facts.prunes)
    # A text report cuts CC_LIST short, and a cost centre need not be on any stack.
    for address in executable.centres:
        link = Link(address + process.bias, "a cost centre's address")
        if process.memory.record(link, process.target.cost_centre)["id"]:
            walker.centre(link)
    stacks = list(main.walk())
    words, ticks = sum(x.mem_alloc for x in stacks), sum(x.time_ticks for x in stacks)
    if max(words * process.target.word_size, ticks) >> 64:
        message = "the bytes or ticks add up to 2^64 or more, so the program wrote over its stacks"
        raise refuse_bytes("GHC-CORE-OVERFLOW", message)
    return Recovered(walker.tree(main), process.target, facts, process.is_cut_short)
