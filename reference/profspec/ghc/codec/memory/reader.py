"""Rebuilding the runtime's tree from memory, checking every pointer on the way.

Two variables lead to everything. `CC_LIST` starts a linked list of cost centres. `CCS_MAIN` is the
root of the stacks, and each stack has an *index table*: a linked list of cells. A cell leads to a
child, or is a *back edge*, which leads to an ancestor and is how the runtime records recursion.
"""

from collections.abc import Iterator
from typing import Any

from profspec.formats import Options
from profspec.ghc.codec.address_space import AddressSpace, Pointer
from profspec.ghc.codec.engine import Engine
from profspec.ghc.codec.image import read_image
from profspec.ghc.codec.limits import refuse_bytes, refuse_unstarted
from profspec.ghc.codec.record_at import RecordAt, read_record
from profspec.ghc.document import Snapshot
from profspec.ghc.model.snapshot import to_document
from profspec.ghc.runtime import Cell, CostCentre, Stack, Tree
from profspec.ghc.variants import COUNTERS, STRINGS, RecordType, Target


def decode(data: bytes, variant: str | None, options: Options, engine: Engine) -> Snapshot:
    return to_document(*read_tree(data, variant, engine))


def read_tree(data: bytes, variant: str | None, engine: Engine) -> tuple[Tree, Target]:
    image = read_image(data, "ghc-memory", variant)
    return TreeReader(image.memory, engine).read(image.start, image.cc_list), image.memory.target


class TreeReader:
    """Keeps what it has read by address, so that it reads nothing twice and notices a cycle.

    A crashed program may have spoilt fields that the runtime's own report never reads: a stack's
    id, parent, root and depth, a cell's key, and back edges. Unless `is_strict`, none of those is
    checked, and back edges are left out (GHC-CORE-WALK).
    """

    def __init__(self, memory: AddressSpace, engine: Engine, is_strict: bool = True) -> None:
        self.memory, self.target = memory, memory.target
        self._engine, self._is_strict = engine, is_strict
        self.centres: dict[int, CostCentre] = {}
        self.stacks: dict[int, Stack] = {}
        self.cells: dict[int, tuple[Stack, int]] = {}
        """Each cell's owner, and its place in the owner's table."""
        self.addresses: dict[Stack, int] = {}
        self._next_centre: dict[int, Pointer] = {}
        self._address_by_id: dict[tuple[str, int], int] = {}

    def read(self, main: Pointer, cc_list: Pointer) -> Tree:
        """`main` points at `CCS_MAIN`, and `cc_list` at the variable `CC_LIST`."""
        values = self._record(main, self.target.stack).values
        if values["root"] == values["index_table"] == 0:
            raise refuse_unstarted("CCS_MAIN has no root", self.memory.locate(main.value))
        pointer = Pointer(self.memory.word(cc_list), "CC_LIST", cc_list.value)
        while pointer.value:
            if pointer.value in self.centres:
                raise self.memory.refuse("GHC-CYCLE", pointer, "CC_LIST has already been there")
            self.centre(pointer).is_listed = True
            pointer = self._next_centre[pointer.value]
        return self.tree(self.subtree(main, None))

    def tree(self, main: Stack) -> Tree:
        """A tree with every cost centre read so far: `CC_LIST`'s, then the rest by falling id."""
        listed = [each for each in self.centres.values() if each.is_listed]
        rest = [each for each in self.centres.values() if not each.is_listed]
        return Tree(listed + sorted(rest, key=lambda each: -each.id), main)

    def centre(self, pointer: Pointer) -> CostCentre:
        if pointer.value not in self.centres:
            record = self._record(pointer, self.target.cost_centre)
            label, module, srcloc = (self.memory.string(record.field(name)) for name in STRINGS)
            self._require_new_id("cost centre", record)
            self._next_centre[record.address] = record.field("link")
            self.centres[record.address] = CostCentre(
                label,
                module,
                srcloc,
                is_caf=self.target.is_caf(record.values["is_caf_word"]),
                id=record.values["id"],
                mem_alloc=record.values["mem_alloc"],
                time_ticks=record.values["time_ticks"],
                is_listed=False,
            )
        return self.centres[pointer.value]

    def subtree(self, pointer: Pointer, parent: Stack | None) -> Stack:
        """A stack and all below it. It is not added to its parent's table.

        A tree can be too deep for recursion, so `path` holds the stacks that are being read, and
        `unread` the cells that each has left.
        """
        top, cells = self._stack(pointer, parent)
        path, unread = [top], [cells]
        while path:
            if (cell := next(unread[-1], None)) is None:
                del path[-1], unread[-1]
                continue
            owner, is_back_edge = path[-1], bool(cell.values["back_edge"])
            self.cells[cell.address] = owner, len(owner.table)
            if is_back_edge and not self._is_strict:
                continue
            if is_back_edge:
                stack = self._ancestor(cell.field("stack"), path)
            else:
                stack, cells = self._stack(cell.field("stack"), owner)
                path.append(stack)
                unread.append(cells)
            if self._is_strict:
                self._check_key(cell, stack)
            owner.table.append(Cell(stack, is_back_edge))
        return top

    def _stack(self, pointer: Pointer, parent: Stack | None) -> tuple[Stack, Iterator[RecordAt]]:
        """A stack with an empty table, and the cells that are to fill it."""
        if pointer.value in self.stacks:
            raise self.memory.refuse("GHC-CYCLE", pointer, "that stack is already in the tree")
        _, address, values = record = self._record(pointer, self.target.stack)
        centre = self.centre(record.field("cost_centre"))
        is_root = parent is None or (parent.depth == 0 and values["root"] == address)
        counters: dict[str, Any] = {name: values[name] for name in COUNTERS}
        stack = Stack(centre, values["id"], parent, is_root, **counters)
        self.stacks[address], self.addresses[stack] = stack, address
        if self._is_strict:
            self._check_place(record, stack)
            self._require_new_id("stack", record)
        return stack, self._cells(record.field("index_table"))

    def _cells(self, pointer: Pointer) -> Iterator[RecordAt]:
        while pointer.value:
            if pointer.value in self.cells:
                raise self.memory.refuse("GHC-CYCLE", pointer, "that cell is already in a table")
            cell = self._record(pointer, self.target.cell)
            yield cell
            pointer = cell.field("next")

    def _ancestor(self, pointer: Pointer, path: list[Stack]) -> Stack:
        stack = self.stacks.get(pointer.value)
        if stack is None or stack.depth >= len(path) - 1 or path[stack.depth] is not stack:
            reason = "a back edge must lead to an ancestor"
            raise self.memory.refuse("GHC-BACK-EDGE", pointer, reason)
        return stack

    def _check_place(self, record: RecordAt, stack: Stack) -> None:
        for name, expected in (
            ("parent", self.addresses[stack.parent] if stack.parent else 0),
            ("depth", stack.depth),
            ("root", self.addresses[stack.root]),
        ):
            if record.values[name] != expected:
                reason = f"the stack's place in the tree calls for {expected:#x}"
                raise self.memory.refuse("GHC-PARENT", record.field(name), reason)

    def _check_key(self, cell: RecordAt, stack: Stack) -> None:
        if self.centres.get(cell.values["cost_centre"]) is not stack.cost_centre:
            reason = "its stack has another cost centre"
            raise self.memory.refuse("GHC-CELL-KEY", cell.field("cost_centre"), reason)

    def _require_new_id(self, kind: str, record: RecordAt) -> None:
        number, address = record.values["id"], record.address
        if (first := self._address_by_id.setdefault((kind, number), address)) != address:
            message = f"the {kind}s at {first:#x} and {address:#x} both have the id {number}"
            raise refuse_bytes("GHC-ID", message, self.memory.locate(address))

    def _record(self, pointer: Pointer, type: RecordType) -> RecordAt:
        return read_record(self.memory, pointer, type, self._engine)
