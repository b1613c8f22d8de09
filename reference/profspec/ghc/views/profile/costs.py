"""A profile's costs, summed as a `.prof` sums them: by cost centre, and up the tree.

`show` gives a profile's own counts, and `diff` those of one less those of another. So a count may
be negative.
"""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from profspec.ghc.model.json_report import ReportedCentre
from profspec.ghc.model.profile import Profile
from profspec.ghc.report import is_runtimes_own
from profspec.ghc.runtime import BUILT_IN


class Cost(Struct, gc=False):
    ticks: int = 0
    alloc: int = 0
    entries: int = 0

    def __iadd__(self, other: "Cost") -> Self:
        self.ticks += other.ticks
        self.alloc += other.alloc
        self.entries += other.entries
        return self

    def __bool__(self) -> bool:
        return bool(self.ticks or self.alloc or self.entries)

    def size(self) -> "Cost":
        return Cost(abs(self.ticks), abs(self.alloc), abs(self.entries))


class Stack(Struct, eq=False, gc=False):
    centre: ReportedCentre
    parent: "Stack | None"
    depth: int
    own: Cost
    inherited: Cost
    size: Cost
    """Like `inherited`, but a rise and a fall do not cancel."""


class Costs:
    """`counts` has an item for each of the profile's nodes."""

    def __init__(self, profile: Profile, counts: Iterable[Cost]) -> None:
        centres = {each.id: each for each in profile.cost_centres}
        self.stacks: list[Stack] = []
        """In pre-order."""
        self.left_out: dict[ReportedCentre, Cost] = {}
        """What the runtime spent itself, as on GC. It counts in nothing else."""
        path: list[Stack] = []
        for node, own in zip(profile.nodes, counts, strict=True):
            centre, depth = centres[node.id], node.depth
            if depth == 1 and is_runtimes_own(centre.label, centre.module, centre.src_loc):
                self.left_out[centre], own = own, Cost()
            parent = path[depth - 1] if depth else None
            path[depth:] = [Stack(centre, parent, depth, own, replace(own), own.size())]
            self.stacks.append(path[-1])
        by_id = {id: Cost() for id in centres}
        for stack in reversed(self.stacks):
            by_id[stack.centre.id] += stack.own
            if stack.parent:
                stack.parent.inherited += stack.inherited
                stack.parent.size += stack.size
        self.by_centre = {centres[id]: cost for id, cost in by_id.items() if cost}
        self.total, self.whole = self.stacks[0].inherited, self.stacks[0].size
        """Shares are of `whole`. It is the total, unless some counts are negative."""

    def weight(self, cost: Cost) -> float:
        """The shares of time and of allocation, added. Entries break ties.

        In a run that took no ticks, entries stand in for time.
        """
        whole = self.whole
        entries = abs(cost.entries) / (whole.entries or 1)
        time = abs(cost.ticks) / whole.ticks if whole.ticks else entries
        return time + abs(cost.alloc) / (whole.alloc or 1) + entries * 1e-9


def name_of(centre: ReportedCentre) -> str:
    return str(centre.label) if centre.src_loc == BUILT_IN else f"{centre.module}.{centre.label}"
