"""Each field that names a stack is given each kind of relative, for a reader and for a writer.

All stacks have one cost centre, so a check that compares cost centres lets every defect pass.
"""

from collections.abc import Iterator
from copy import deepcopy
from itertools import product

from casegen.ghc.packers.pieces import tree_pieces
from casegen.ghc.sweeps.sweep import Probe, Sweep
from casegen.ghc.sweeps.trees import Tree
from profspec.values.scalars import Json

_PARENTS = {1: None, 2: 1, 3: 2, 4: 3, 5: 3, 6: 2, 7: 6, 8: 1, 9: 8, 10: 1, 11: 10, 12: 11}
"""The ids are in pre-order. Stack 10 is its own root."""


def family(variant: str) -> Tree:
    tree = Tree(variant)
    centre = tree.centre("f", is_caf=True)
    for number, parent in _PARENTS.items():
        tree.stack(parent, centre, is_root=number == 10)
    return tree


def _line(stack: int | None) -> list[int]:
    """The stack and its ancestors."""
    return [stack, *_line(_PARENTS[stack])] if stack else []


def _relatives() -> list[tuple[int, int]]:
    """One pair for each two depths, each depth at which the lines part, and each two roots."""
    pairs: dict[object, list[tuple[int, int]]] = {}
    for one, other in product(_PARENTS, repeat=2):
        own, others = _line(one), _line(other)
        kind = len(own), len(others), len({*own} & {*others}), (10 in own) == (10 in others)
        pairs.setdefault(kind, []).append((one, other))
    # By turns the relative comes later and earlier in the walk.
    return [alike[-(turn % 2)] for turn, alike in enumerate(pairs.values())]


def _with_root(variant: str, top: int, root: int) -> Json:
    """All below the stack get the root too, so that each agrees with its parent."""
    tree = family(variant)
    for number in (x for x in _PARENTS if top in _line(x)):
        tree.stacks[number]["root"] = str(root)
    return tree.document()


def _wrong_roots(variant: str) -> Iterator[tuple[str, Json]]:
    stacks = family(variant).stacks
    # The roots that are allowed are in a stack's own line, so each of that line is tried.
    for one, other in sorted({*_relatives(), *((x, y) for x in _PARENTS for y in _line(x))}):
        allowed = _line(one) if _PARENTS[one] == 1 else [int(stacks[one]["root"])]
        if other not in allowed and len(_line(other)) <= max(2, len(_line(one))):
            yield f"kin {one} has the root {other}", _with_root(variant, one, other)


def _wrong_back_edges(variant: str) -> Iterator[tuple[str, Json]]:
    """The wrong one is by turns first and last in a table that has a right one too."""
    for turn, (one, other) in enumerate(_relatives()):
        if other not in _line(one)[1:]:
            tree = family(variant)
            tree.back_edges(one, *_line(one)[1:2], other)
            table = tree.stacks[one]["index_table"]
            table.insert(len(table) * (turn % 2), table.pop())
            yield f"kin {one} has a back edge to {other}", tree.document()


def read(variant: str) -> Iterator[Probe]:
    whole = family(variant).document()
    yield Probe("GHC-TREE", "kin with one cost centre", tree_pieces(whole).image(), whole)
    for one, other in _relatives():
        if other != _PARENTS[one] and len(_line(other)) <= len(_line(one)):
            memory = tree_pieces(whole).set(f"stack {one}", parent=f"stack {other}")
            yield Probe("GHC-PARENT", f"kin {one} has the parent {other}", memory.image())
        if one > other:
            memory = tree_pieces(whole).set(f"stack {one}", id=other)
            yield Probe("GHC-ID", f"kin {one} has the id {other}", memory.image())
    for what, tree in _wrong_roots(variant):
        yield Probe("GHC-PARENT", what, tree_pieces(tree).image())
    for what, tree in _wrong_back_edges(variant):
        yield Probe("GHC-BACK-EDGE", what, tree_pieces(tree).image())


def _wrong_cells(variant: str) -> Iterator[tuple[str, Json]]:
    whole = family(variant).document()

    def table(tree: Json, owner: int | None) -> Json:
        return next(x["index_table"] for x in tree["stacks"] if x["id"] == str(owner))

    def cell(stack: int) -> Json:
        return {"stack": str(stack), "is_back_edge": False}

    for one, other in _relatives():
        step = len(_line(other)) - len(_line(one))
        if step > 0 and _PARENTS[other] != one:
            table(sent := deepcopy(whole), one).append(cell(other))
            yield f"kin {one} has a cell for {other} too", sent
        if step == 0 and _PARENTS[one] != _PARENTS[other]:
            sent = deepcopy(whole)
            for old, new in (one, other), (other, one):
                cells = table(sent, _PARENTS[old])
                cells[cells.index(cell(old))] = cell(new)
            yield f"kin {one} and {other} have each other's cells", sent
        if one == other != 1:
            table(sent := deepcopy(whole), _PARENTS[one]).remove(cell(one))
            yield f"kin {one} has no cell", sent
            table(sent := deepcopy(whole), _PARENTS[one]).append(cell(one))
            yield f"kin {one} has two cells", sent


def written(variant: str) -> Iterator[Probe]:
    for what, sent in (*_wrong_roots(variant), *_wrong_back_edges(variant), *_wrong_cells(variant)):
        yield Probe("GHC-WRITE-TREE", what, input={"document": sent})


SWEEPS = [
    Sweep("decode", "ghc-memory", read, ["i386"]),
    Sweep("encode", "ghc-memory", written, ["x86_64"]),
]
