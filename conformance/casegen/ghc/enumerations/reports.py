"""Reports of each kind of stack, in each kind of place, and of each two siblings."""

from collections.abc import Iterator
from itertools import product

from casegen.ghc.arithmetic import HIDDEN, Report
from casegen.ghc.packers.pieces import tree_pieces
from casegen.ghc.sweeps.sweep import Probe, Sweep
from casegen.ghc.sweeps.trees import COUNTERS, Tree
from profspec.rules import RuleId
from profspec.values.scalars import Json


def _places(variant: str) -> Json:
    """Below MAIN, a hidden stack and a CAF, each kind of cost centre has each counter alone."""
    tree = Tree(variant)
    main, hidden = tree.leaf(None, "MAIN"), tree.centre(*HIDDEN[2])
    caf, unlisted = tree.centre("CAF", is_caf=True), tree.centre("f", is_listed=False)
    owners = [main, tree.stack(main, hidden), tree.stack(main, caf, is_root=True)]
    for owner, centre in product(owners, (unlisted, hidden, caf)):
        for key in COUNTERS:
            counters = {"selected": 0, key: len(tree.stacks)}
            tree.stack(owner, centre, is_root=owner == main and centre == caf, **counters)
        # This back edge goes with the child after it, and the next one stays.
        tree.back_edges(owner, *[main] * (owner != main))
        tree.stack(owner, centre)
        tree.back_edges(tree.stack(owner, centre), owner)
    return tree.document()


def _siblings(variant: str) -> Json:
    """Two siblings tie in all that sorts them, and differ either way in one other thing."""
    tree = Tree(variant)
    main = tree.leaf(None, "MAIN", scc_count=1)
    others = [*list(COUNTERS)[1:], "is_caf", "is_listed", "module", "srcloc", "id", "table"]
    for key, order in product(others, ((0, 1), (1, 0))):
        owner = tree.stack(main, 1)
        for value in order:
            names = [str(value * (key == x)) for x in ("module", "srcloc")]
            keys = {key: value} | {"id": 100 + 2 * owner + value * (key == "id")}
            keys["id"] += 1000 * len(tree.stacks) * (key != "id")
            centre = tree.centre("MAIN", *names, **keys)
            stack = tree.stack(owner, centre, scc_count=1, **keys)
            tree.back_edges(stack, *[main] * value * (key == "table"))
            tree.back_edges(owner, *[main] * (key == "table"))
    return tree.document()


def _trees(variant: str) -> Iterator[tuple[RuleId, str, Json]]:
    yield "GHC-REPORT-PRUNE", "each counter alone in each place", _places(variant)
    yield "GHC-REPORT-ORDER", "each tie of two siblings", _siblings(variant)


def text_reports(variant: str) -> Iterator[Probe]:
    for (rule, what, tree), kind in product(_trees(variant), ("p", "pa")):
        data, expected = tree_pieces(tree).image(), Report(tree, kind).text()
        yield Probe(rule, f"{what}, under {kind}", data, expected, {"report": kind})


def json_reports(variant: str) -> Iterator[Probe]:
    for _, what, tree in _trees(variant):
        yield Probe("GHC-JSON-REPORT", what, tree_pieces(tree).image(), Report(tree, "pa").json())


def depths(variant: str) -> Iterator[Probe]:
    """A hidden cost centre at each depth past 2^8, where only the depth 1 hides a stack."""
    for what, names in {"": ["f"], " below a hidden stack": list(HIDDEN[0])}.items():
        tree = Tree(variant)
        stack, hidden = tree.leaf(tree.leaf(None, "MAIN"), *names), tree.centre(*HIDDEN[1])
        for _ in range(257):
            stack = tree.stack(stack, hidden, time_ticks=1, mem_alloc=2)
        data, expected = tree_pieces(tree.document()).image(), Report(tree.document(), "p").text()
        yield Probe("GHC-REPORT-HIDDEN", f"a built-in name at each depth{what}", data, expected)


SWEEPS = [
    Sweep("run-report", "ghc-memory", depths, ["i386"]),
    Sweep("run-report", "ghc-memory", text_reports, ["armhf"]),
    Sweep("json-report", "ghc-memory", json_reports, ["s390x"]),
]
