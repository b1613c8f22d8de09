"""The profile of a program, out of a core dump or of its running process."""

import os
from contextlib import suppress
from dataclasses import dataclass

from profspec.errors import InvalidInputError, UsageError
from profspec.formats import Sliceable
from profspec.ghc.codec.address_space import Pointer
from profspec.ghc.codec.elf.core_dump import open_core
from profspec.ghc.codec.engine import Engine
from profspec.ghc.codec.limits import refuse_bytes, refuse_unstarted
from profspec.ghc.codec.memory.reader import TreeReader
from profspec.ghc.fast.engine import FAST
from profspec.ghc.process import Executable, Process
from profspec.ghc.runtime import Stack, Tree
from profspec.ghc.tools.detached import reattach
from profspec.ghc.tools.growing import GrowingTreeReader
from profspec.ghc.tools.run_facts import RunFacts, read_facts
from profspec.ghc.variants import Target
from profspec.native.live import LiveProcess

_ATTEMPTS = 3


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
    return _read(process, TreeReader(process.memory, engine, is_strict=False), program)


def recover_running(executable: Executable, pid: int) -> Recovered:
    """The profile so far of a process on this machine. It is not stopped, and not written to.

    Each stack is read once, so the counts are from slightly different moments.
    """
    with LiveProcess(pid, keeps_pages=False) as view:
        program = os.fsencode(view.executable.path.name) if view.executable else b""

        def read() -> tuple[Recovered, bool]:
            process = Process(executable, view, FAST)
            reader = GrowingTreeReader(process)
            return _read(process, reader, program), reader.has_report_begun()

        # A stack can be caught half made, so one fault is not yet damage.
        for _ in range(_ATTEMPTS - 1):
            with suppress(InvalidInputError):
                found, is_reporting = read()
                break
        else:
            found, is_reporting = read()
        # The report moves the tree's cells about, so trust only a tree that holds still.
        if is_reporting and _costs(found) != _costs(read()[0]):
            raise UsageError(f"process {pid} is writing its own report as it exits; use that")
        return found


def _read(process: Process, reader: TreeReader, program: bytes) -> Recovered:
    process.require_data()
    # `CCS_LIST` holds the static stacks that are registered but not yet in the tree. It starts with
    # one of the runtime's own only during start-up, when the tree is still half made.
    waiting = process.variable("CCS_LIST")
    if waiting and waiting in (process.address("CCS_MAIN"), process.address("CCS_IDLE")):
        raise refuse_unstarted("it was still registering its stacks")
    main = reader.read(process.pointer_to("CCS_MAIN"), process.pointer_to("CC_LIST")).main
    process.require_cost_centres()
    facts = read_facts(process, program)
    # In a growing tree, an id that the walk did not meet is of a new stack, not of a detached one.
    if not isinstance(reader, GrowingTreeReader) or reader.has_report_begun():
        _undo_report(process, reader, main, facts)
    stacks = list(main.walk())
    words, ticks = sum(x.mem_alloc for x in stacks), sum(x.time_ticks for x in stacks)
    if max(words * process.target.word_size, ticks) >> 64:
        message = "the bytes or ticks add up to 2^64 or more, so the program wrote over its stacks"
        raise refuse_bytes("GHC-CORE-OVERFLOW", message)
    return Recovered(reader.tree(main), process.target, facts, process.is_cut_short)


def _undo_report(process: Process, reader: TreeReader, main: Stack, facts: RunFacts) -> None:
    """Find the records that the runtime's report has put out of reach."""
    reattach(process, reader, main, keeps_empty=not facts.prunes)
    # A text report cuts `CC_LIST` short, and a cost centre need not be on any stack. So the rest
    # are found by the executable's symbols. One that was never registered has no id.
    for address in process.executable.records.centres:
        pointer = Pointer(address + process.bias, "a cost centre's address")
        if process.record(pointer, process.target.cost_centre)["id"]:
            reader.centre(pointer)


def _costs(found: Recovered) -> dict[int, tuple[int, int, int]]:
    return {x.id: (x.scc_count, x.time_ticks, x.mem_alloc) for x in found.tree.main.walk()}
