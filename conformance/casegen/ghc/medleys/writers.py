"""Trees for a writer: in any order that it has to take, and with any defect that it has to find."""

from collections.abc import Callable, Iterator
from copy import deepcopy

from casegen.ghc.medleys.dice import Dice, medleys
from casegen.ghc.medleys.trees import draw_tree
from casegen.ghc.packers.pieces import STRINGS
from casegen.ghc.packing import name_bytes
from casegen.ghc.sweeps.sweep import Probe
from profspec.rules import RuleId
from profspec.values.scalars import Json

_NO_ID = "77"


def _reordered(dice: Dice, tree: Json) -> Json:
    """Parents still come before their children, and listed cost centres keep their order."""
    centres = [x for x in tree["cost_centres"] if x["is_listed"]]
    for unlisted in tree["cost_centres"][len(centres) :]:
        centres.insert(dice.below(len(centres) + 1), unlisted)
    stacks, ready = [], tree["stacks"][:1]
    while ready:
        stacks.append(ready.pop(dice.below(len(ready))))
        ready += [x for x in tree["stacks"] if x["parent"] == stacks[-1]["id"]]
    return tree | {"cost_centres": centres, "stacks": stacks}


def _abridged(dice: Dice, tree: Json) -> Json:
    """Some of the keys that have their default are left out."""

    def without(record: Json, defaults: Json) -> Json:
        return {k: x for k, x in record.items() if defaults.get(k, ...) != x or dice.one_in(3)}

    zeros = dict.fromkeys(("mem_alloc", "time_ticks", "scc_count", "inherited_alloc"), "0")
    usual = zeros | {"module": "", "srcloc": "", "is_caf": False, "is_listed": True}
    cafs = [x["id"] for x in tree["cost_centres"] if x["is_caf"]]
    roots, stacks = {x["id"]: x["root"] for x in tree["stacks"]}, []
    for stack in tree["stacks"]:
        is_root = stack["depth"] == 0 or (stack["depth"] == 1 and stack["cost_centre"] in cafs)
        children = [x["id"] for x in tree["stacks"] if x["parent"] == stack["id"]]
        derived = {"root": stack["id"] if is_root else roots[stack["parent"]], "parent": None}
        derived |= {"index_table": [{"stack": x, "is_back_edge": False} for x in children]}
        stacks.append(without(stack, zeros | derived | {"selected": "1", "depth": stack["depth"]}))
    centres = [without(x, usual) for x in tree["cost_centres"]]
    return tree | {"cost_centres": centres, "stacks": stacks}


class _Damage:
    """A copy of a document. Each method that returns a rule gives it one defect."""

    def __init__(self, dice: Dice, tree: Json) -> None:
        self.dice, self.tree = dice, deepcopy(tree)
        self.stacks, self.centres = self.tree["stacks"], self.tree["cost_centres"]
        self.by_id = {x["id"]: x for x in self.stacks}

    def _line(self, number: str | None) -> list[str]:
        """The stack and its ancestors."""
        return [] if number is None else [number, *self._line(self.by_id[number]["parent"])]

    def _other(self, *but: str) -> str:
        return self.dice.choice([x for x in (*self.by_id, _NO_ID) if x not in but])

    def _insert(self, items: list[Json], item: Json, first: int = 0) -> RuleId:
        items.insert(self.dice.between(first, len(items)), item)
        return "GHC-WRITE-TREE"

    def _child_cell(self) -> tuple[list[Json], Json]:
        child = self.dice.choice(self.stacks[1:])
        table = self.by_id[child["parent"]]["index_table"]
        return table, {"stack": child["id"], "is_back_edge": False}

    def a_zero_byte(self) -> RuleId:
        centre, key = self.dice.choice(self.centres), self.dice.choice(STRINGS)
        centre[key] = self.dice.choice(["\0", {"hex": f"ff{name_bytes(centre[key]).hex()}00"}])
        return "GHC-WRITE-STRING"

    def a_centre_twice(self) -> RuleId:
        twin = self.dice.choice(self.centres) | {"label": "twin", "is_listed": True}
        return self._insert(self.centres, twin)

    def a_lost_centre(self) -> RuleId:
        """Its id is no other cost centre's, but may be a stack's."""
        lost = {"id": self._other(*(x["id"] for x in self.centres)), "is_listed": False}
        return self._insert(self.centres, self.centres[0] | lost)

    def no_such_centre(self) -> RuleId:
        for centre in self.centres:
            centre["is_listed"] = True
        self.dice.choice(self.stacks)["cost_centre"] = self._other(*(x["id"] for x in self.centres))
        return "GHC-WRITE-TREE"

    def a_child_too_early(self) -> RuleId:
        child = self.stacks.pop(self.dice.between(1, len(self.stacks) - 1))
        self.stacks.insert(self.stacks.index(self.by_id[child["parent"]]), child)
        return "GHC-WRITE-TREE"

    def a_wrong_depth(self) -> RuleId:
        top, step = self.dice.choice(self.stacks)["id"], self.dice.choice([1, 2**8])
        for stack in self.stacks:
            stack["depth"] += step * (top in self._line(stack["id"]))
        return "GHC-WRITE-TREE"

    def a_wrong_root(self) -> RuleId:
        top = self.dice.choice(self.stacks)
        root = self._other(top["root"], *self._line(top["id"]) * (top["depth"] == 1))
        for stack in (x for x in self.stacks if top["id"] in self._line(x["id"])):
            stack["root"] = root
        return "GHC-WRITE-TREE"

    def a_cell_too_few(self) -> RuleId:
        table, cell = self._child_cell()
        table.remove(cell)
        return "GHC-WRITE-TREE"

    def a_cell_twice(self) -> RuleId:
        return self._insert(*self._child_cell())

    def a_strange_cell(self) -> RuleId:
        owner = self.dice.choice(self.stacks)
        children = [x["id"] for x in self.stacks if x["parent"] == owner["id"]]
        cell = {"stack": self._other(*children), "is_back_edge": False}
        return self._insert(owner["index_table"], cell)

    def a_wrong_back_edge(self) -> RuleId:
        owner = self.dice.choice(self.stacks)
        cell = {"stack": self._other(*self._line(owner["parent"])), "is_back_edge": True}
        return self._insert(owner["index_table"], cell)


_DEFECTS: list[Callable[[_Damage], RuleId]] = [
    method for name, method in vars(_Damage).items() if not name.startswith("_")
]


def _too_wide(dice: Dice, tree: Json) -> Iterator[Probe]:
    """Numbers that fit only a wider variant, each in any record."""
    words = [("cost_centres", "time_ticks"), ("cost_centres", "id"), ("stacks", "id")]
    words += [("stacks", key) for key in ("selected", "time_ticks", "inherited_ticks")]
    for kind, key in dice.shuffled(words)[:4]:
        sent = deepcopy(tree) | {"variant": dice.choice([dice.variant, "s390x"])}
        record = dice.choice(sent[kind])
        number = str(dice.choice([2**31, -(2**31) - 1] if key == "id" else [2**32, 2**63 + 1]))
        # What refers to an id changes with it.
        referring = {"cost_centres": ["cost_centre"], "stacks": ["parent", "root", "stack"]}[kind]
        for stack in sent["stacks"] if key == "id" else []:
            for each in (stack, *stack["index_table"]):
                each |= {x: number for x in referring if each.get(x) == record["id"]}
        record[key] = number
        yield Probe("GHC-WRITE-RANGE", f"with too wide {key} in {kind}", input={"document": sent})


def documents(dice: Dice) -> Iterator[Probe]:
    tree = draw_tree(dice, 7)
    sent = _reordered(dice, tree)
    yield Probe("GHC-WRITE", "", None, tree, {"document": sent})
    if dice.turn % 3 == 0:
        given = {"document": _abridged(dice, sent)}
        yield Probe("GHC-WRITE-DEFAULTS", "with keys left out", None, tree, given)
    for defect in dice.in_turn(_DEFECTS, 3):
        rule = defect(damage := _Damage(dice, sent))
        yield Probe(rule, f"with {defect.__name__}", input={"document": damage.tree})
    if dice.bits == 32:
        yield from _too_wide(dice, sent)


MEDLEYS = [medleys("encode", "ghc-memory", documents, 3)]
