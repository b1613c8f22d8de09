"""The runtime's cost-centre stacks: start-up, `pushCostCentre` and `enterFunCCS`.

Records are compared by identity, as the runtime compares them by address. Nothing here recurses.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

BUILT_IN = b"<built-in>"
BUILT_INS = {
    "MAIN": (b"MAIN", b"MAIN"),
    "SYSTEM": (b"SYSTEM", b"SYSTEM"),
    "GC": (b"GC", b"GC"),
    "OVERHEAD": (b"OVERHEAD_of", b"PROFILING"),
    "DONT_CARE": (b"DONT_CARE", b"MAIN"),
    "PINNED": (b"PINNED", b"SYSTEM"),
    "IDLE": (b"IDLE", b"IDLE"),
}
"""Label and module by what follows `CC_` and `CCS_` in the symbols, in order of registration."""


@dataclass(eq=False, slots=True)
class CostCentre:
    label: bytes
    module: bytes
    srcloc: bytes = b""
    is_caf: bool = False
    id: int = 0
    mem_alloc: int = 0
    time_ticks: int = 0
    is_listed: bool = True


class Cell(NamedTuple):
    """An entry of an index table. Its key is the cost centre of its stack."""

    stack: "Stack"
    is_back_edge: bool = False


@dataclass(eq=False, slots=True)
class Stack:
    cost_centre: CostCentre
    id: int
    parent: "Stack | None" = field(default=None, repr=False)
    is_root: bool = False
    """Whether the stack is static, as MAIN's and a CAF's are. Such a stack is its own root."""
    scc_count: int = 0
    selected: int = 1
    time_ticks: int = 0
    mem_alloc: int = 0
    inherited_alloc: int = 0
    inherited_ticks: int = 0
    table: list[Cell] = field(default_factory=list, repr=False)
    root: "Stack" = field(init=False, repr=False)
    depth: int = field(init=False)

    def __post_init__(self) -> None:
        self.root = self if self.is_root or not self.parent else self.parent.root
        self.depth = self.parent.depth + 1 if self.parent else 0

    def children(self) -> list["Stack"]:
        return [cell.stack for cell in self.table if not cell.is_back_edge]

    def chain(self) -> Iterator["Stack"]:
        """This stack, its parent, and so on up to MAIN."""
        stack: Stack | None = self
        while stack:
            yield stack
            stack = stack.parent

    def walk(self) -> Iterator["Stack"]:
        """This stack and all below it, in pre-order."""
        waiting = [self]
        while waiting:
            stack = waiting.pop()
            yield stack
            waiting += reversed(stack.children())


@dataclass
class Tree:
    """All that the runtime holds. `cost_centres` starts with `CC_LIST`."""

    cost_centres: list[CostCentre]
    main: Stack


class Runtime:
    """A runtime that has started with these cost centres, and a singleton stack for each CAF.

    Without `has_built_ins`, only MAIN of the runtime's seven is there, and its stack has the id 0.
    """

    def __init__(self, cost_centres: Iterable[CostCentre], has_built_ins: bool = True) -> None:
        own = list(cost_centres)
        main, *others = (CostCentre(*names, BUILT_IN) for names in BUILT_INS.values())
        others = others if has_built_ins else []
        registered = [*own, main, *others]
        for number, centre in enumerate(registered, 1):
            centre.id = number
        static = [centre for centre in own if centre.is_caf] + others
        self.last_id = len(static) + 1 if has_built_ins else 0
        self.main = Stack(main, self.last_id)
        self.tree = Tree(registered[::-1], self.main)
        # A cost centre that is on no stack yet is in no table either, which saves `push` a search.
        self._on_some_stack = {main}
        self.singletons = {each: self._grow(self.main, each, True) for each in reversed(static)}

    def push(self, stack: Stack, centre: CostCentre) -> Stack:
        """`pushCostCentre` (GHC-PUSH, GHC-PUSH-RECURSION, GHC-PUSH-NEW)."""
        if stack.cost_centre is centre:
            return stack
        if centre in self._on_some_stack:
            for cell in stack.table:
                if cell.stack.cost_centre is centre:
                    return cell.stack
            for ancestor in stack.chain():
                if ancestor.cost_centre is centre:
                    stack.table.insert(0, Cell(ancestor, is_back_edge=True))
                    return ancestor
        return self._grow(stack, centre)

    def enter_function(self, current: Stack, function: Stack) -> Stack:
        """`enterFunCCS`: the current stack once a function born under `function` is entered."""
        if function is current or function.cost_centre.is_caf:
            return current
        is_same_root = function.root is current.root
        shared = set(current.chain()) if is_same_root else {self.main}
        missing = []
        for stack in function.chain():
            if stack in shared or (stack.cost_centre.is_caf and not is_same_root):
                break
            missing.append(stack.cost_centre)
        for centre in reversed(missing):
            current = self.push(current, centre)
        return current

    def _grow(self, parent: Stack, centre: CostCentre, is_root: bool = False) -> Stack:
        self.last_id += 1
        self._on_some_stack.add(centre)
        child = Stack(centre, self.last_id, parent, is_root)
        parent.table.insert(0, Cell(child))
        return child
