"""The costs in the report of `+RTS -pj`, as a flat value."""

from profspec.documents import Record, UInt32
from profspec.ghc.model.snapshot import as_name
from profspec.ghc.report import U64, sort_table, totals
from profspec.ghc.runtime import Tree
from profspec.ghc.variants import Target
from profspec.values.scalars import Int64, Name, UInt64


class ReportedCentre(Record, frozen=True, kw_only=True):
    """An item of `cost_centres`."""

    id: Int64
    label: Name
    module: Name
    src_loc: Name
    is_caf: bool


class Node(Record, frozen=True, kw_only=True):
    """A node of `profile`. `id` is that of its cost centre, and `alloc` is in bytes."""

    depth: UInt32
    id: Int64
    entries: UInt64
    alloc: UInt64
    ticks: UInt64


class JsonReport(Record, frozen=True, kw_only=True):
    """The costs in a -pj report, with its tree as a list in pre-order."""

    total_ticks: UInt64
    total_alloc: UInt64
    cost_centres: list[ReportedCentre]
    nodes: list[Node]


def json_report(tree: Tree, target: Target) -> JsonReport:
    """The report of a tree, whose tables it sorts in place.

    A core may be taken halfway through the runtime's own report, when the inherited costs and those
    of the cost centres are half summed. So only each stack's own costs are used.
    """
    stacks = list(tree.main.walk())
    for stack in stacks:
        sort_table(stack, target)
    total = totals(stacks)
    centres = [
        ReportedCentre(
            id=Int64(centre.id),
            label=as_name(centre.label),
            module=as_name(centre.module),
            src_loc=as_name(centre.srcloc),
            is_caf=centre.is_caf,
        )
        for centre in sorted(tree.cost_centres, key=lambda centre: -centre.id)
    ]
    nodes = [
        Node(
            depth=stack.depth,
            id=Int64(stack.cost_centre.id),
            entries=UInt64(stack.scc_count),
            alloc=UInt64(stack.mem_alloc * target.word_size & U64),
            ticks=UInt64(stack.time_ticks),
        )
        for stack in tree.main.walk()
    ]
    return JsonReport(
        total_ticks=UInt64(total.ticks & U64),
        total_alloc=UInt64(total.alloc * target.word_size & U64),
        cost_centres=centres,
        nodes=nodes,
    )
