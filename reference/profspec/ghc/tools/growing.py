"""Reading a tree while the runtime adds to it.

The runtime fills in a new stack and its cell, and only then puts the cell at the front of a table.
Until the report it removes nothing. So a record is whole if it is read after the pointer to it, and
a table that has been entered has an end.
"""

from collections.abc import Iterator

from profspec.ghc.codec.address_space import Pointer
from profspec.ghc.codec.memory.reader import TreeReader
from profspec.ghc.codec.record_at import RecordAt
from profspec.ghc.process import Process
from profspec.ghc.runtime import Stack


class GrowingTreeReader(TreeReader):
    """It does not go below a stack that is newer than itself, or it might never catch up."""

    def __init__(self, process: Process) -> None:
        super().__init__(process.memory, process.engine, is_strict=False)
        self._process = process
        self._first_new_id = self._next_id()

    def _stack(self, pointer: Pointer, parent: Stack | None) -> tuple[Stack, Iterator[RecordAt]]:
        stack, cells = super()._stack(pointer, parent)
        is_new = parent is not None and 0 < self._first_new_id <= stack.id < self._next_id()
        return stack, iter(()) if is_new else cells

    def _next_id(self) -> int:
        return self._process.variable("CCS_ID", 4) or 0


def has_report_begun(process: Process) -> bool:
    """A cost centre's counters are 0 until the report sums the stacks into them, MAIN's first."""
    stack = process.record(process.pointer_to("CCS_MAIN"), process.target.stack)
    pointer = Pointer(stack["cost_centre"], "the cost centre of CCS_MAIN")
    centre = process.record(pointer, process.target.cost_centre)
    return bool(centre["mem_alloc"] or centre["time_ticks"])
