"""What was spent between two profiles.

Ids follow the order of linking, and a report's order follows its counts. So a cost centre is known
by its name, and a stack by its path of names.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from profspec.formats import Options
from profspec.ghc.model.json_report import Node, ReportedCentre
from profspec.ghc.model.profile import Profile
from profspec.ghc.views.for_diff import without_unique
from profspec.ghc.views.profile.costs import Cost, Costs
from profspec.ghc.views.profile.tables import centres_table, stacks_table, totals
from profspec.values.scalars import Int64, UInt64
from profspec.views.tables import top

_CENTRES, _STACKS = 15, 20
_ZERO = UInt64(0)


def aligned(left: Profile, right: Profile, options: Options) -> tuple[Profile, Profile]:
    """The two with the same cost centres and stacks. What one lacked has no costs there."""
    centres, (left_ids, right_ids) = _shared_centres(left, right)
    # The stacks of both are numbered from 0, which is MAIN. For each, its children by cost centre.
    children: defaultdict[int, dict[Int64, int]] = defaultdict(dict)
    sides: list[dict[int, Node]] = [{}, {}]
    count = 1
    for profile, ids, nodes in zip((left, right), (left_ids, right_ids), sides, strict=True):
        path = [0]
        for node in profile.nodes:
            if node.depth:
                number = children[path[node.depth - 1]].setdefault(ids[node.id], count)
                count += number == count
                path[node.depth :] = [number]
            twin = nodes.get(path[-1])
            nodes[path[-1]] = _added(node, twin) if twin else node
    order, waiting = [], [(0, right_ids[right.nodes[0].id], 0)]
    while waiting:
        order.append(stack := waiting.pop())
        waiting += [(x, id, stack[2] + 1) for id, x in reversed(children.get(stack[0], {}).items())]

    def filled(profile: Profile, nodes: dict[int, Node]) -> Profile:
        empty = Node(depth=0, id=Int64(0), entries=_ZERO, alloc=_ZERO, ticks=_ZERO)
        whole = [replace(nodes.get(x, empty), id=id, depth=depth) for x, id, depth in order]
        return replace(profile, cost_centres=centres, nodes=whole)

    return filled(left, sides[0]), filled(right, sides[1])


def headline(left: Profile, right: Profile, options: Options) -> Iterator[str]:
    """The profiles are `aligned`."""
    changes = [
        Cost(b.ticks - a.ticks, b.alloc - a.alloc, b.entries - a.entries)
        for a, b in zip(left.nodes, right.nodes, strict=True)
    ]
    costs = Costs(right, changes)
    if all(min(each.ticks, each.alloc, each.entries) >= 0 for each in changes):
        yield "Spent between the two"
    elif all(max(each.ticks, each.alloc, each.entries) <= 0 for each in changes):
        yield "The second less the first. No count rose; if they are of one run, swap them"
    else:
        yield "The second less the first. Some counts fell, so shares are of all rises and falls"
    if not costs.whole:
        yield "  The program's own code did nothing: it is blocked, or in a foreign call."
    intervals = {each.run.tick_interval for each in (left, right)} - {None}
    if len(intervals) > 1:
        yield "  Their ticks are of different lengths, so only bytes and entries compare."
    yield from totals(
        costs, replace(right.run, tick_interval=None) if len(intervals) > 1 else right.run
    )
    yield from centres_table("Cost centres", costs, list(costs.by_centre), top(options, _CENTRES))
    yield from stacks_table(costs, top(options, _STACKS))


def _shared_centres(*profiles: Profile) -> tuple[list[ReportedCentre], list[dict[Int64, Int64]]]:
    """One list of cost centres, and for each profile, the id there of each of its own.

    An edit moves the lines below it, so a place counts only where a name is not enough.
    """
    names = [
        {x: (x.module, without_unique(x.label) if x.is_caf else x.label) for x in each.cost_centres}
        for each in profiles
    ]
    repeated = {name for x in names for name, count in Counter(x.values()).items() if count > 1}
    shared: dict[object, ReportedCentre] = {}
    ids: list[dict[Int64, Int64]] = []
    for side in names:
        ids.append({})
        for centre, name in side.items():
            key = name, centre.src_loc if name in repeated else None
            id = ids[-1][centre.id] = shared[key].id if key in shared else Int64(len(shared))
            shared[key] = replace(centre, id=id)
    return list(shared.values()), ids


def _added(node: Node, twin: Node) -> Node:
    """Two siblings that nothing but their ids tell apart count as one."""
    counts = {x: UInt64(getattr(node, x) + getattr(twin, x)) for x in ("entries", "alloc", "ticks")}
    return replace(node, **counts)
