"""The final report's steps, which change the tree: sums, inheritance, pruning and order."""

from typing import Literal, NamedTuple

from profspec.ghc.runtime import BUILT_IN, BUILT_INS, Cell, CostCentre, Stack, Tree
from profspec.ghc.variants import Target

Mode = Literal["p", "pa"]
"""`p` stands for +RTS -p and -P. `pa` stands for -pa and -pj, which hide and prune nothing."""
U64 = 2**64 - 1
_HIDDEN = {names for symbol, names in BUILT_INS.items() if symbol not in ("MAIN", "PINNED")}
"""The labels and modules of the built-in cost centres that `-p` leaves out of the totals."""


class Totals(NamedTuple):
    ticks: int
    alloc: int
    """In words."""


def run_report(tree: Tree, target: Target, mode: Mode) -> Totals:
    """`reportCCSProfiling`, up to the point at which it starts to print."""
    stacks = list(tree.main.walk())
    hidden = {each for each in tree.main.children() if _is_hidden(each.cost_centre, mode)}
    for stack in stacks:
        centre = stack.cost_centre
        centre.time_ticks = (centre.time_ticks + stack.time_ticks) & target.word_mask
        centre.mem_alloc = (centre.mem_alloc + stack.mem_alloc) & U64
    skipped = {below for stack in hidden for below in stack.walk()}
    # Backwards through a pre-order, children come before their parents.
    for stack in reversed(stacks):
        if stack not in skipped:
            _inherit(stack, [each for each in stack.children() if each not in hidden], target)
        if mode == "p":
            stack.table = _pruned(stack.table)
        sort_table(stack, target)
    return totals([stack for stack in stacks if stack not in hidden])


def totals(stacks: list[Stack]) -> Totals:
    ticks, alloc = sum(each.time_ticks for each in stacks), sum(each.mem_alloc for each in stacks)
    return Totals(ticks & U64, alloc & U64)


def summary(tree: Tree, total: Totals, mode: Mode) -> list[CostCentre]:
    """The rows at the top of a text report, once `run_report` has run (GHC-REPORT-SUMMARY)."""
    rows = [
        centre
        for centre in tree.cost_centres
        if centre.is_listed and not _is_hidden(centre, mode)
        if mode == "pa"
        or centre.time_ticks > total.ticks // 100
        or centre.mem_alloc > total.alloc // 100
    ]
    return sorted(rows, key=lambda centre: -centre.time_ticks)


def sort_table(stack: Stack, target: Target) -> None:
    """Most entries first, then by label; ties keep their order (GHC-REPORT-ORDER)."""
    mask = target.word_mask
    stack.table.sort(
        key=lambda cell: (-(cell.stack.scc_count & mask), cell.stack.cost_centre.label)
    )


def is_runtimes_own(label: bytes, module: bytes, srcloc: bytes) -> bool:
    """Whether `-p` hides the cost centre."""
    return srcloc == BUILT_IN and (label, module) in _HIDDEN


def _is_hidden(centre: CostCentre, mode: Mode) -> bool:
    return mode == "p" and is_runtimes_own(centre.label, centre.module, centre.srcloc)


def _inherit(stack: Stack, children: list[Stack], target: Target) -> None:
    ticks = stack.time_ticks + sum(child.inherited_ticks for child in children)
    alloc = stack.mem_alloc + sum(child.inherited_alloc for child in children)
    stack.inherited_ticks = (stack.inherited_ticks + ticks) & target.word_mask
    stack.inherited_alloc = (stack.inherited_alloc + alloc) & U64


def _pruned(table: list[Cell]) -> list[Cell]:
    """The table without the children that have no costs and an empty table.

    The runtime unlinks such a child from the last child that it kept, and so also drops the back
    edges that lie between the two (GHC-REPORT-PRUNE-EDGES).
    """
    kept: list[Cell] = []
    back_edges: list[Cell] = []
    for cell in table:
        child = cell.stack
        if cell.is_back_edge:
            back_edges.append(cell)
            continue
        if child.table or child.scc_count or child.time_ticks or child.mem_alloc:
            kept += [*back_edges, cell]
        back_edges = []
    return kept + back_edges
