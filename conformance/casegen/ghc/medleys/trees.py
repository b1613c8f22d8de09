"""Random trees, and the defects that their pieces can have."""

from collections.abc import Callable
from copy import deepcopy

from casegen.ghc.arithmetic import HIDDEN
from casegen.ghc.medleys.dice import Dice
from casegen.ghc.packers.pieces import Pieces, tree_pieces
from casegen.ghc.sweeps.sweep import caf_words
from casegen.ghc.sweeps.trees import COUNTERS, Tree
from profspec.rules import RuleId
from profspec.values.scalars import Json

_BUILT_IN = [*HIDDEN, ("MAIN", "MAIN", "<built-in>"), ("PINNED", "SYSTEM", "<built-in>")]


def _ids(dice: Dice) -> list[int]:
    top = 2 ** (dice.bits - 1)
    return dice.shuffled(
        [*range(-2, 4), 9, 10, 257, 2**16 + 1, top // 2 + 1, top - 1, -top, 1 - top]
    )


def _names(dice: Dice, usual: list[Json]) -> list[Json]:
    """Those of a built-in cost centre, perhaps with one changed; or ones that others have too."""
    if dice.one_in(2):
        return dice.some(usual, 3, 3)
    names, index = list(dice.choice(_BUILT_IN)), dice.below(3)
    own, other = names[index], dice.choice(_BUILT_IN)[index]
    near = [other, other, own.swapcase(), own[:-1], f"{own}x", f"x{own}", ""]
    names[index] = own if dice.one_in(2) else dice.choice(near)
    return list(names)


def draw_tree(dice: Dice, most: int) -> Json:
    """It has up to `most` stacks. At least one is below a child of MAIN and has a back edge."""
    tree, usual = Tree(dice.variant), [dice.name() for _ in range(4)]
    rarity, is_large = dice.choice([1, 3, 6]), dice.one_in(2)

    def count(code: str) -> int:
        small = dice.choice([1, 1, 2, 3, 100, 199])
        large = dice.number(64 if code == "Q" else dice.bits)
        return dice.one_in(rarity) * (large if is_large and dice.one_in(2) else small)

    for number in _ids(dice)[: dice.between(3, 6)]:
        flags = {"is_caf": dice.one_in(3), "is_listed": not dice.one_in(3) or not tree.centres}
        tree.centre(
            *_names(dice, usual), id=number, time_ticks=count("W"), mem_alloc=count("Q"), **flags
        )
    centres, ancestors = list(tree.centres), dict[int, list[int]]()
    for number in _ids(dice)[: dice.between(4, most)]:
        known = list(ancestors)
        above = known[-1:] if len(known) < 3 else [known[0], known[0], known[-1], *known]
        parent = dice.choice(above) if known else None
        ancestors[number] = [] if parent is None else [*ancestors[parent], parent]
        # Two stacks have cost centres of their own, so that there are always two.
        centre = centres[len(known)] if len(known) < 2 else dice.choice(centres)
        counters = {key: count(code) for key, code in COUNTERS.items()}
        is_root = len(ancestors[number]) == 1 and dice.one_in(2)
        tree.stack(parent, centre, number, is_root=is_root, **counters)
        if len(known) == 2 or (known and dice.one_in(3)):
            tree.back_edges(number, *dice.some(ancestors[number], 1, 3))
    for stack in tree.stacks.values():
        stack["index_table"] = dice.shuffled(stack["index_table"])
    tree.centres = dict(dice.shuffled(tree.centres.items()))
    return tree.document()


def with_garbage(dice: Dice, tree: Json) -> Pieces:
    """The tree's pieces, with any value where a reader may not mind."""
    memory = tree_pieces(tree)
    words = [(0, False, False), *caf_words(dice.variant)]
    for centre in tree["cost_centres"]:
        name = f"centre {centre['id']}"
        fitting = [word for word, is_caf, _ in words if is_caf == centre["is_caf"]]
        memory.set(name, is_caf_word=dice.choice(fitting))
        if not centre["is_listed"]:
            memory.set(name, link=dice.pointer(list(memory.addresses)))
    for name in named(memory, "cell"):
        flag = dice.choice([1, 2, 0x80, 0xFF]) * bool(memory.values[name]["back_edge"])
        memory.set(name, back_edge=flag, garbage=dice.garbage(7))
    return memory


def named(memory: Pieces, *kinds: str) -> list[str]:
    return [name for name in memory.addresses if name.startswith(kinds)]


class Damage:
    """A copy of a tree's pieces. Each method that returns a rule gives it one defect."""

    def __init__(self, dice: Dice, memory: Pieces) -> None:
        self.dice, self.memory = dice, deepcopy(memory)
        self.values = self.memory.values
        self.stacks, self.cells = named(memory, "stack"), named(memory, "cell")
        self.centres = named(memory, "centre")

    def _other(self, names: list[str], *but: object) -> str:
        return self.dice.choice([name for name in names if name not in but])

    def _line(self, stack: object) -> list[str]:
        """The stack and its ancestors."""
        return [str(stack), *self._line(self.values[str(stack)]["parent"])] if stack else []

    def _table(self, cell: str) -> list[str]:
        return named(self.memory, cell.partition(".")[0] + ".")

    def _owner(self, cell: str) -> str:
        return cell.replace("cell", "stack").partition(".")[0]

    def _lead(self, cell: str, stack: str) -> None:
        self.memory.set(cell, stack=stack, cost_centre=self.values[stack]["cost_centre"])

    def _back_edge(self) -> str:
        return self.dice.choice([x for x in self.cells if self.values[x]["back_edge"]])

    def parent(self) -> RuleId:
        stack = self.dice.choice(self.stacks)
        self.memory.set(stack, parent=self._other(self.stacks, self.values[stack]["parent"]))
        return "GHC-PARENT"

    def depth(self) -> RuleId:
        """All below the stack are as far off, so that each agrees with its parent."""
        top, step = self.dice.choice(self.stacks), self.dice.choice([1, 2**8, 2**16, -1])
        for stack in (x for x in self.stacks if top in self._line(x)):
            depth = self.memory.number(self.values[stack]["depth"]) + step
            self.memory.set(stack, depth=depth % 2**self.dice.bits)
        return "GHC-PARENT"

    def root(self) -> RuleId:
        top = self.dice.choice(self.stacks)
        line = self._line(top)
        root = self._other(self.stacks, self.values[top]["root"], *line * (len(line) == 2))
        for stack in (x for x in self.stacks if top in self._line(x)):
            self.memory.set(stack, root=root)
        return "GHC-PARENT"

    def key(self) -> RuleId:
        cell = self.dice.choice(self.cells)
        self.memory.set(
            cell, cost_centre=self._other(self.centres, self.values[cell]["cost_centre"])
        )
        return "GHC-CELL-KEY"

    def back_edge(self) -> RuleId:
        cell = self._back_edge()
        self._lead(cell, self._other(self.stacks, *self._line(self._owner(cell))[1:]))
        return "GHC-BACK-EDGE"

    def stack_id(self) -> RuleId:
        return self._share_id(self.stacks)

    def centre_id(self) -> RuleId:
        return self._share_id(self.centres)

    def _share_id(self, names: list[str]) -> RuleId:
        one, other = self.dice.shuffled(names)[:2]
        number = self.dice.choice([0, -1, self.values[other]["id"]])
        self.memory.set(one, id=number).set(other, id=number)
        return "GHC-ID"

    def list_end(self) -> RuleId:
        listed, link = [], self.values["CC_LIST"]["first"]
        while link:
            listed.append(str(link))
            link = self.values[str(link)]["link"]
        self.memory.set(listed[-1], link=self.dice.choice(listed))
        return "GHC-CYCLE"

    def table_end(self) -> RuleId:
        table = self._table(self.dice.choice(self.cells))
        self.memory.set(table[-1], next=self.dice.choice(table))
        return "GHC-CYCLE"

    def start(self) -> RuleId:
        """Until the runtime starts, `parent` links the stacks that are registered."""
        parent = self.dice.pointer(self.stacks[1:])
        self.memory.set(self.stacks[0], root=0, index_table=0, parent=parent)
        return "GHC-NOT-STARTED"

    def child(self) -> RuleId:
        """A second cell leads to a stack. In an image, that would make its parent wrong too."""
        cell = self._back_edge()
        leaves = [x for x in self.stacks if not self.values[x]["index_table"]]
        self._lead(cell, self.dice.choice(leaves or self.stacks))
        self.memory.set(cell, back_edge=0)
        return "GHC-CYCLE"


Defect = Callable[[Damage], RuleId]
_IN_A_WALK: list[Defect] = [Damage.centre_id, Damage.list_end, Damage.table_end, Damage.start]
IN_CORES: list[Defect] = [*_IN_A_WALK, Damage.child]
IN_IMAGES: list[Defect] = [*_IN_A_WALK, Damage.parent, Damage.depth, Damage.root, Damage.key]
IN_IMAGES += [Damage.back_edge, Damage.stack_id]
