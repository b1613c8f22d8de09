"""Rebuilding the runtime's tree from memory, checking every pointer on the way."""

from collections.abc import Iterator
from typing import Any

from profspec.ghc.faults import refuse_bytes, refuse_unstarted
from profspec.ghc.memory import Link, Memory, field_link
from profspec.ghc.runtime import Cell, CostCentre, Stack, Tree

COUNTERS = (
    "scc_count",
    "selected",
    "time_ticks",
    "mem_alloc",
    "inherited_alloc",
    "inherited_ticks",
)
STRINGS = ("label", "module", "srcloc")


class Walker:
    """Keeps what it has read by address, so that it reads nothing twice.

    Unless `is_strict`, it trusts what the runtime's own report does not read, and skips back edges.
    """

    def __init__(self, memory: Memory, is_strict: bool = True) -> None:
        self._is_strict = is_strict
        self.memory, self.target = memory, memory.target
        self.centres: dict[int, CostCentre] = {}
        self.stacks: dict[int, Stack] = {}
        self.cells: dict[int, tuple[Stack, int]] = {}
        """Each cell's owner, and its place in the owner's table."""
        self.addresses: dict[Stack, int] = {}
        self._links: dict[int, Link] = {}
        self._ids: dict[tuple[str, int], int] = {}

    def read(self, main: Link, cc_list: Link) -> Tree:
        """The tree below `CCS_MAIN`. `cc_list` is the address of the variable `CC_LIST`."""
        values = self.memory.record(main, self.target.stack)
        if values["root"] == values["index_table"] == 0:
            raise refuse_unstarted("CCS_MAIN has no root", self.memory.locate(main.value))
        link = Link(self.memory.word(cc_list), "CC_LIST", cc_list.value)
        while link.value:
            if link.value in self.centres:
                raise self.memory.refuse("GHC-CYCLE", link, "CC_LIST has already been there")
            self.centre(link).is_listed = True
            link = self._links[link.value]
        return self.tree(self.subtree(main, None))

    def tree(self, main: Stack) -> Tree:
        """With every cost centre read so far: those of `CC_LIST`, then the rest by falling id."""
        listed = [each for each in self.centres.values() if each.is_listed]
        rest = [each for each in self.centres.values() if not each.is_listed]
        return Tree(listed + sorted(rest, key=lambda each: -each.id), main)

    def centre(self, link: Link) -> CostCentre:
        if link.value not in self.centres:
            codec = self.target.cost_centre
            values = self.memory.record(link, codec)
            label, module, srcloc = (
                self.memory.string(field_link(codec, link.value, values, name)) for name in STRINGS
            )
            self._claim("cost centre", values["id"], link.value)
            self._links[link.value] = field_link(codec, link.value, values, "link")
            self.centres[link.value] = CostCentre(
                label,
                module,
                srcloc,
                is_caf=self.target.is_caf(values["is_caf_word"]),
                id=values["id"],
                mem_alloc=values["mem_alloc"],
                time_ticks=values["time_ticks"],
                is_listed=False,
            )
        return self.centres[link.value]

    def subtree(self, link: Link, parent: Stack | None) -> Stack:
        """A stack and all below it. It is not added to its parent's table."""
        top, cells = self._stack(link, parent)
        path, unread = [top], [cells]
        while path:
            if (cell := next(unread[-1], None)) is None:
                del path[-1], unread[-1]
                continue
            (address, values), owner = cell, path[-1]
            self.cells[address] = owner, len(owner.table)
            leads_to = field_link(self.target.cell, address, values, "stack")
            if values["back_edge"] and not self._is_strict:
                continue
            if values["back_edge"]:
                stack = self._ancestor(leads_to, path)
            else:
                stack, cells = self._stack(leads_to, owner)
                path.append(stack)
                unread.append(cells)
            if self._is_strict and self.centres.get(values["cost_centre"]) is not stack.cost_centre:
                key = field_link(self.target.cell, address, values, "cost_centre")
                raise self.memory.refuse("GHC-CELL-KEY", key, "its stack has another cost centre")
            owner.table.append(Cell(stack, bool(values["back_edge"])))
        return top

    def _stack(
        self, link: Link, parent: Stack | None
    ) -> tuple[Stack, Iterator[tuple[int, dict[str, int]]]]:
        address, codec = link.value, self.target.stack
        if address in self.stacks:
            raise self.memory.refuse("GHC-CYCLE", link, "that stack is already in the tree")
        values = self.memory.record(link, codec)
        centre = self.centre(field_link(codec, address, values, "cost_centre"))
        is_root = parent is None or (parent.depth == 0 and values["root"] == address)
        counters: dict[str, Any] = {name: values[name] for name in COUNTERS}
        stack = Stack(centre, values["id"], parent, is_root, **counters)
        self.stacks[address], self.addresses[stack] = stack, address
        if self._is_strict:
            self._check_place(stack, address, values)
        return stack, self._table(field_link(codec, address, values, "index_table"))

    def _check_place(self, stack: Stack, address: int, values: dict[str, int]) -> None:
        for name, expected in (
            ("parent", self.addresses[stack.parent] if stack.parent else 0),
            ("depth", stack.depth),
            ("root", self.addresses[stack.root]),
        ):
            if values[name] != expected:
                reason = f"the stack's place in the tree calls for {expected:#x}"
                wrong = field_link(self.target.stack, address, values, name)
                raise self.memory.refuse("GHC-PARENT", wrong, reason)
        self._claim("stack", stack.id, address)

    def _table(self, link: Link) -> Iterator[tuple[int, dict[str, int]]]:
        codec = self.target.cell
        while link.value:
            if link.value in self.cells:
                raise self.memory.refuse("GHC-CYCLE", link, "that cell is already in a table")
            values = codec.read(self.memory.read(link, codec.size))
            yield link.value, values
            link = field_link(codec, link.value, values, "next")

    def _ancestor(self, link: Link, path: list[Stack]) -> Stack:
        stack = self.stacks.get(link.value)
        if stack is None or stack.depth >= len(path) - 1 or path[stack.depth] is not stack:
            raise self.memory.refuse("GHC-BACK-EDGE", link, "a back edge must lead to an ancestor")
        return stack

    def _claim(self, kind: str, number: int, address: int) -> None:
        if (first := self._ids.setdefault((kind, number), address)) != address:
            message = f"the {kind}s at {first:#x} and {address:#x} both have the id {number}"
            raise refuse_bytes("GHC-ID", message, self.memory.locate(address))
