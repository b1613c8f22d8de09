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

    def has_report_begun(self) -> bool:
        """Whether it had when the tree was read, or has by now.

        A cost centre's counters are 0 until the report sums the stacks into them, MAIN's first.
        """
        process, target = self._process, self.target
        main = process.record(process.pointer_to("CCS_MAIN"), target.stack)["cost_centre"]
        now = process.record(Pointer(main, "MAIN's cost centre"), target.cost_centre)
        earlier = (each.mem_alloc or each.time_ticks for each in self.centres.values())
        return bool(now["mem_alloc"] or now["time_ticks"] or any(earlier))

    def _stack(self, pointer: Pointer, parent: Stack | None) -> tuple[Stack, Iterator[RecordAt]]:
        stack, cells = super()._stack(pointer, parent)
        is_new = parent is not None and 0 < self._first_new_id <= stack.id < self._next_id()
        return stack, iter(()) if is_new else cells

    def _next_id(self) -> int:
        return self._process.variable("CCS_ID", 4) or 0
