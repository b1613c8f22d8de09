"""`ghc-memory` documents for readers, writers and reports."""

from random import Random

from casegen.ghc.arithmetic import HIDDEN
from casegen.ghc.packing import STACK, STACK_KEYS, document, word_bits
from casegen.ghc.sweeps.sweep import NAMES, edge, signed
from profspec.values.scalars import Json

COUNTERS = dict(zip(STACK_KEYS.split()[6:], STACK[6:], strict=True))
"""A stack's counters, with their codes for `pack`."""


class Tree:
    """A document in the making. Records are given and returned by id."""

    def __init__(self, variant: str) -> None:
        self.variant = variant
        self.centres: dict[int, Json] = {}
        self.stacks: dict[int, Json] = {}

    def centre(self, *names: Json, id: int | None = None, **keys: int) -> int:
        """`names` are the label, and perhaps the module and the srcloc."""
        number = len(self.centres) + 1 if id is None else id
        texts = [*names, *["", "M", "x"][len(names) :]]
        self.centres[number] = {
            "id": str(number),
            **dict(zip(("label", "module", "srcloc"), texts, strict=True)),
            "is_caf": bool(keys.get("is_caf")),
            "is_listed": bool(keys.get("is_listed", True)),
            **{key: str(keys.get(key, 0)) for key in ("mem_alloc", "time_ticks")},
        }
        return number

    def stack(self, parent: int | None, centre: int, id: int | None = None, **keys: int) -> int:
        """Add a stack at the end of its parent's table. `is_root` makes it its own root."""
        number = len(self.stacks) + 1 if id is None else id
        place: Json = {"parent": None, "root": str(number), "depth": 0}
        if parent is not None:
            above = self.stacks[parent]
            above["index_table"].append({"stack": str(number), "is_back_edge": False})
            place |= {"parent": str(parent), "depth": above["depth"] + 1}
            place |= {} if keys.get("is_root") else {"root": above["root"]}
        counters = {key: str(keys.get(key, int(key == "selected"))) for key in COUNTERS}
        ids = {"id": str(number), "cost_centre": str(centre)}
        self.stacks[number] = ids | place | counters | {"index_table": []}
        return number

    def leaf(self, parent: int | None, *names: Json, **keys: int) -> int:
        """A stack with a cost centre of its own."""
        return self.stack(parent, self.centre(*names), **keys)

    def back_edges(self, owner: int, *ancestors: int) -> None:
        cells = [{"stack": str(each), "is_back_edge": True} for each in ancestors]
        self.stacks[owner]["index_table"] += cells

    def document(self) -> Json:
        stacks, waiting = [], [next(iter(self.stacks))]
        while waiting:
            stacks.append(self.stacks[waiting.pop()])
            table = reversed(stacks[-1]["index_table"])
            waiting += [int(cell["stack"]) for cell in table if not cell["is_back_edge"]]
        used = {x["cost_centre"] for x in stacks}
        listed = [x for x in self.centres.values() if x["is_listed"]]
        rest = [x for x in self.centres.values() if not x["is_listed"] and x["id"] in used]
        rest.sort(key=lambda x: -int(x["id"]))
        return document("ghc-memory", self.variant, cost_centres=listed + rest, stacks=stacks)


def small(variant: str) -> Json:
    """The parent of damaged trees. Cost centres 1 to 3 are listed, and 4 and 5 are not.

    Stack 1 has the children 2, 5 and 7, and 5 is its own root. Below 2 are 3 and then 4, and
    below 5 is 6. The table of 3 has a back edge to 2, the child 4, and a back edge to 1.
    """
    tree = Tree(variant)
    for number, label in enumerate("Mabca", 1):
        tree.centre(label, is_caf=number == 3, is_listed=number <= 3)
    tree.stack(None, 1)
    tree.stack(tree.stack(1, 2), 3)
    tree.back_edges(3, 2)
    tree.stack(3, 4, time_ticks=1)
    tree.back_edges(3, 1)
    tree.stack(tree.stack(1, 3, is_root=True), 2)
    tree.stack(1, 5)
    return tree.document()


def lone(variant: str, **keys: int) -> Json:
    tree = Tree(variant)
    tree.stack(None, tree.centre("MAIN", is_listed=keys.get("is_listed", True)), **keys)
    return tree.document()


def at_edges(variant: str, has_costs: bool = True) -> Json:
    """Every id, name and counter at each of its edges, before the report and after it."""
    tree = Tree(variant)
    main = tree.stack(None, tree.centre("MAIN", id=100, is_listed=False), id=100)
    for turn, number in enumerate(signed(word_bits(variant))):
        names = [NAMES[(turn + i) % len(NAMES)] for i in range(3)]
        pairs = enumerate(COUNTERS.items())
        counters = {key: edge(variant, code, turn + i) * has_costs for i, (key, code) in pairs}
        costs = {key: counters[key] for key in ("mem_alloc", "time_ticks")}
        centre = tree.centre(*names, id=number, is_caf=turn % 2, **costs)
        inner = tree.stack(main, centre, id=number, is_root=True, **counters)
        # A leaf starts with nothing inherited, so the report leaves its own costs there.
        leaf = tree.stack(inner, tree.centre("leaf", id=10 + turn), id=10 + turn, **costs)
        tree.back_edges(leaf, inner, main, inner, main)
    return tree.document()


def with_alike_ids(variant: str) -> Json:
    """Ids that are one if they are narrowed or made doubles. No cost centre is listed."""
    bits, tree = word_bits(variant), Tree(variant)
    top, half = 2 ** (bits - 2), 2 ** (bits // 2)
    ids = [9, top + 1, -top, 10, half + 9, -1, top, -top - 1, top + 2, 9 - 2 * top, 100]
    for number in ids:
        centre = tree.centre("same", id=number, is_listed=False)
        tree.stack(ids[0] if tree.stacks else None, centre, id=number)
    return tree.document()


def chain(variant: str, depth: int) -> Json:
    tree = Tree(variant)
    stack = tree.leaf(None, "f")
    for _ in range(depth):
        stack = tree.stack(stack, 1)
    return tree.document()


def deep_and_wide(variant: str) -> Json:
    """The deepest stack has a back edge to each of its 259 ancestors, and the only cost."""
    tree = Tree(variant)
    stack = tree.leaf(None, "f")
    for depth in range(1, 260):
        stack = tree.stack(stack, 1, time_ticks=int(depth == 259))
    tree.back_edges(stack, *range(1, stack))
    return tree.document()


def at_random(variant: str, seed: int) -> Json:
    """Many stacks with no costs, many ties and back edges, and sums that wrap."""
    random, tree = Random(f"{variant} {seed}"), Tree(variant)
    for names in [("MAIN",), *HIDDEN[:2], *("aab"), *("Bb")]:
        tree.centre(*names, is_listed=random.random() < 0.8, time_ticks=random.randrange(2))
    paths = {tree.stack(None, 1): [1]}
    for _ in range(50):
        owner = random.choice(list(paths))
        if random.random() < 0.4 and (ancestors := paths[owner][:-1]):
            tree.back_edges(owner, *random.choices(ancestors, k=random.randrange(1, 4)))
            continue
        counters = {
            key: random.choice([1, 2, edge(variant, code, random.randrange(5))])
            for key, code in COUNTERS.items()
            if random.random() < 0.2
        }
        stack = tree.stack(owner, random.choice(list(tree.centres)), **counters)
        paths[stack] = [*paths[owner], stack]
    return tree.document()
