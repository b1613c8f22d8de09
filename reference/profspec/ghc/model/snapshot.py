"""`ghc-memory` documents, to and from the runtime's tree.

In the tree, records hold each other. In a document they refer to each other by id, and whatever
follows from the parents may be left out. `to_tree` fills that in, and checks it where it is given.
"""

from functools import cache
from typing import TypeVar

from profspec.documents import refuse
from profspec.ghc.document import IndexCell, LiveCostCentre, LiveStack, Snapshot
from profspec.ghc.runtime import Cell, CostCentre, Stack, Tree
from profspec.ghc.variants import COUNTERS, Target
from profspec.rules import RuleId
from profspec.values.scalars import Int64, Name, UInt64

T = TypeVar("T")
_RULE: RuleId = "GHC-WRITE-TREE"


def to_document(tree: Tree, target: Target) -> Snapshot:
    centres = [centre_record(each) for each in tree.cost_centres]
    return Snapshot(variant=target.name, cost_centres=centres, stacks=stack_records(tree.main))


def as_name(text: bytes) -> Name:
    """The text as a Name. One that is a Name already is not copied: many records may share it."""
    return text if isinstance(text, Name) else Name(text)


def centre_record(centre: CostCentre) -> LiveCostCentre:
    return LiveCostCentre(
        id=Int64(centre.id),
        label=as_name(centre.label),
        module=as_name(centre.module),
        srcloc=as_name(centre.srcloc),
        is_caf=centre.is_caf,
        is_listed=centre.is_listed,
        mem_alloc=UInt64(centre.mem_alloc),
        time_ticks=UInt64(centre.time_ticks),
    )


def stack_records(main: Stack) -> list[LiveStack]:
    # Each id stands in several records, and most counts are small, so equal ones are shared.
    as_id, as_count = cache(Int64), cache(UInt64)
    return [
        LiveStack(
            id=as_id(stack.id),
            cost_centre=as_id(stack.cost_centre.id),
            parent=as_id(stack.parent.id) if stack.parent else None,
            root=as_id(stack.root.id),
            depth=stack.depth,
            index_table=[
                IndexCell(stack=as_id(cell.stack.id), is_back_edge=cell.is_back_edge)
                for cell in stack.table
            ],
            **{name: as_count(getattr(stack, name)) for name in COUNTERS},
        )
        for stack in main.walk()
    ]


def to_tree(document: Snapshot) -> tuple[Tree, list[Stack]]:
    """The tree, and its stacks in the document's order. A parent must precede its children."""
    centres: dict[int, CostCentre] = {}
    for index, each in enumerate(document.cost_centres):
        _require_new(each.id, centres, f"$.cost_centres[{index}].id")
        centres[each.id] = CostCentre(
            each.label,
            each.module,
            each.srcloc,
            each.is_caf,
            each.id,
            each.mem_alloc,
            each.time_ticks,
            each.is_listed,
        )
    stacks: dict[int, Stack] = {}
    for index, record in enumerate(document.stacks):
        stacks[record.id] = _stack(record, centres, stacks, f"$.stacks[{index}]")
    if not stacks:
        raise refuse("$.stacks", "found none, expected at least the stack of MAIN", _RULE)
    ordered = list(stacks.values())
    _fill_tables(document.stacks, stacks)
    used = {stack.cost_centre for stack in ordered}
    for index, centre in enumerate(centres.values()):
        if not centre.is_listed and centre not in used:
            message = "it is neither listed nor on a stack, so no reader would find it"
            raise refuse(f"$.cost_centres[{index}]", message, _RULE)
    return Tree(list(centres.values()), ordered[0]), ordered


def _stack(
    record: LiveStack, centres: dict[int, CostCentre], stacks: dict[int, Stack], path: str
) -> Stack:
    _require_new(record.id, stacks, f"{path}.id")
    centre = _find(record.cost_centre, centres, f"{path}.cost_centre", "a cost centre")
    parent = None
    if stacks or record.parent is not None:
        parent = _find(record.parent, stacks, f"{path}.parent", "an earlier stack")
    is_static = centre.is_caf if record.root is None else record.root == record.id
    is_root = parent is None or (parent.depth == 0 and is_static)
    stack = Stack(
        centre, record.id, parent, is_root, **{key: getattr(record, key) for key in COUNTERS}
    )
    for name, expected in ("root", stack.root.id), ("depth", stack.depth):
        if (found := getattr(record, name)) not in (None, expected):
            raise refuse(f"{path}.{name}", f"found {int(found)}, expected {int(expected)}", _RULE)
    return stack


def _fill_tables(records: list[LiveStack], stacks: dict[int, Stack]) -> None:
    """Give each stack its record's index table, or else a cell for each child."""
    ordered = list(stacks.values())
    for stack in ordered:
        if stack.parent:
            stack.parent.table.append(Cell(stack))
    # A back edge must lead to an ancestor. To test that at once, number the stacks in pre-order:
    # those below a stack then have the numbers after its own, `first`, and up to `last`.
    first = {stack: place for place, stack in enumerate(ordered[0].walk())}
    last = dict(first)
    for stack in reversed(ordered):
        if stack.parent:
            last[stack.parent] = max(last[stack.parent], last[stack])
    for index, (record, stack) in enumerate(zip(records, ordered, strict=True)):
        if record.index_table is None:
            continue
        path, children = f"$.stacks[{index}].index_table", sorted(x.id for x in stack.children())
        stack.table = [
            Cell(_find(cell.stack, stacks, path, "a stack"), cell.is_back_edge)
            for cell in record.index_table
        ]
        if sorted(child.id for child in stack.children()) != children:
            raise refuse(path, "expected one cell for each stack that has this parent", _RULE)
        for cell in stack.table:
            if cell.is_back_edge and not first[cell.stack] < first[stack] <= last[cell.stack]:
                message = f"a back edge leads to {int(cell.stack.id)}, which is no ancestor"
                raise refuse(path, message, _RULE)


def _require_new(number: int, known: dict[int, T], path: str) -> None:
    if number in known:
        raise refuse(path, f"the id {int(number)} is taken", _RULE)


def _find(number: int | None, known: dict[int, T], path: str, what: str) -> T:
    if number is None or number not in known:
        found = "null" if number is None else int(number)
        raise refuse(path, f"found {found}, expected the id of {what}", _RULE)
    return known[number]
