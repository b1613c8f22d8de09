"""`run-report` and `json-report`: each clause on both sides, and each sum where it wraps."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from casegen.ghc.arithmetic import COSTS, HIDDEN, Report
from casegen.ghc.packers.pieces import tree_pieces
from casegen.ghc.packing import word_bits
from casegen.ghc.sweeps import memory, trees
from casegen.ghc.sweeps.sweep import Probe, Sweep, edge
from casegen.ghc.sweeps.trees import Tree
from profspec.rules import RuleId
from profspec.values.scalars import Json

_LABELS: list[Json] = ["b", "ab", "a", "B", "", "é", "𝄞", "\uffee", {"hex": "ff"}, {"hex": "80"}]
_LABELS += ["a10", "a9", "a_", "aZ", "z", "longer-than-8-b", "longer-than-8-a"]


def _hiding(variant: str) -> Json:
    tree = Tree(variant)
    main = tree.leaf(None, "MAIN", "MAIN", "<built-in>", time_ticks=900, mem_alloc=700)
    near = [("PINNED", "SYSTEM", "<built-in>"), ("MAIN", "MAIN", "<built-in>")]
    near += [("OVERHEAD", "PROFILING", "<built-in>"), ("GC", "IDLE", "<built-in>")]
    near += [("gc", "GC", "<built-in>"), ("GCs", "GC", "<built-in>")]
    for label, module, srcloc in HIDDEN:
        near += [(label, "M", srcloc), (label, module, "<built-in> ")]
    for index, names in enumerate([*HIDDEN, *near]):
        costs = {"time_ticks": 500 + index, "mem_alloc": 600 + 3 * index}
        stack = tree.leaf(main, *names, inherited_ticks=7, inherited_alloc=9, **costs)
        if index in (0, len(HIDDEN)):
            # The cost centre 2 is hidden, but a stack this deep is not.
            below = tree.leaf(stack, "below", inherited_ticks=1, inherited_alloc=2, **costs)
            tree.stack(below, 2, **costs)
            tree.leaf(below, "empty")
    tree.stack(main, 2)
    return tree.document()


def _hiding_by_place(variant: str) -> Json:
    """One hidden cost centre at each depth, MAIN's too, and hidden stacks of each other kind."""
    tree = Tree(variant)
    system, plain = tree.centre(*HIDDEN[0]), tree.centre("f")
    unlisted, caf = tree.centre(*HIDDEN[1], is_listed=False), tree.centre(*HIDDEN[4], is_caf=True)

    def stack(parent: int | None, centre: int, is_root: bool = False) -> int:
        cost = 2 ** len(tree.stacks)
        return tree.stack(parent, centre, time_ticks=cost, mem_alloc=3 * cost, is_root=is_root)

    main = stack(None, system)
    stack(stack(main, system), system)
    stack(stack(stack(main, plain, is_root=True), system), plain)
    tree.back_edges(stack(main, unlisted), main)
    stack(tree.stack(main, system), plain)
    stack(main, plain)
    stack(stack(main, caf, is_root=True), plain)
    return tree.document()


def _hundredths(variant: str, key: str, total: int) -> Json:
    """Costs around a hundredth of the total, beside a hidden stack that must not count."""
    tree, share = Tree(variant), total // 100
    main = tree.leaf(None, "MAIN", **{key: total - 4 * share - 1})
    for cost in (share - 1, share + 1, share):
        tree.leaf(main, "f", **{key: cost})
    # Only together do these pass a hundredth.
    centre = tree.centre("shared", **{key: 1})
    tree.stack(tree.stack(main, centre, **{key: share - 1}), centre, **{key: 1})
    tree.stack(main, tree.centre("unlisted", is_listed=False), **{key: 1})
    tree.centre("on no stack", **{key: total})
    tree.leaf(main, *HIDDEN[1], **{key: total})
    return tree.document()


def _wrapping(variant: str) -> Json:
    """Sums that pass 2^32, 2^53 and 2^64 and end small, so that little is over a hundredth."""
    tree, top = Tree(variant), 2 ** word_bits(variant)
    main, centre = tree.leaf(None, "MAIN", time_ticks=50, mem_alloc=60), tree.centre("f")
    for ticks, words in (top - 1, 2**64 - 1), (top // 2 + 3, 2**63 + 1), (top // 2 + 2, 2**63 + 2):
        tree.stack(main, centre, time_ticks=ticks, mem_alloc=words)
    tree.leaf(main, "g", time_ticks=1000)
    tree.leaf(main, "h", mem_alloc=2000)
    return tree.document()


def _pruning(variant: str) -> Json:
    """Each table of up to three cells, and longer runs of back edges."""
    tree, bits = Tree(variant), word_bits(variant)
    main = tree.leaf(None, "f", scc_count=1)
    above = tree.stack(main, 1)
    tables = ["".join(x) for size in (1, 2, 3) for x in product("e0k", repeat=size)]
    for table in [*tables, "eee0", "ekee0e", "ee0ee0", "0eeekeee0ee"]:
        owner = tree.stack(above, 1)
        for index, cell in enumerate(table):
            if cell == "e":
                tree.back_edges(owner, (main, above)[index % 2])
            else:
                tree.stack(owner, 1, scc_count=int(cell == "k"))
    for key in COSTS:
        width = bits if key == "time_ticks" else 64
        for cost in 1, 2 ** (width // 2), 2 ** (width - 1):
            tree.stack(main, 1, **{key: cost})
    tree.stack(main, 1, scc_count=2**63, mem_alloc=2**63)
    tree.stack(tree.stack(main, 1, inherited_ticks=3, inherited_alloc=4), 1, selected=0)
    return tree.document()


def _ordering(variant: str) -> Json:
    tree, bits = Tree(variant), word_bits(variant)
    main = tree.leaf(None, "m", scc_count=5)
    counts = [9, 2**53, 10, 2**63 + 1, 2**53 + 1, 2**32 + 1, 2**31, 2**64 - 1, 2**32, 2**63 + 2, 1]
    for index, count in enumerate(counts):
        tree.leaf(main, f"{index:02}", scc_count=count, time_ticks=count % 2**bits // 4)
    by_label = tree.leaf(main, "aa", scc_count=5)
    for index, label in enumerate(_LABELS):
        tree.leaf(by_label, label, scc_count=5)
        if index in (2, 9):
            tree.back_edges(by_label, main)
    # Many sorts keep ties in order only in a short list.
    tied = tree.leaf(main, "tied")
    for index in range(40):
        number = 100 + index * 7 % 40
        centre = tree.centre("same", f"M{-number}", id=number, time_ticks=index * 5 % 3)
        tree.stack(tied, centre, id=300 - number * 3 % 40, scc_count=1 + index * 5 % 3)
    for ticks in 2 ** (bits - 1), 2**bits - 2, 2**bits - 1:
        tree.centre("on no stack", time_ticks=ticks)
    return tree.document()


def lone_edges(variant: str) -> Iterator[tuple[RuleId, str, Json]]:
    """One stack, whose costs put the totals at each edge."""
    for turn in range(5):
        words = edge(variant, "Q", turn + 1) // (word_bits(variant) // 8) | (turn != 4)
        costs = {"time_ticks": edge(variant, "W", turn), "mem_alloc": words}
        tree = trees.lone(variant, scc_count=edge(variant, "Q", turn + 2), **costs)
        yield "GHC-JSON-REPORT", f"totals at edges, turn {turn}", tree


def _both_reports(variant: str) -> Iterator[tuple[RuleId, str, Json]]:
    yield "GHC-REPORT-HIDDEN", "built-in names and near misses", _hiding(variant)
    yield "GHC-REPORT-HIDDEN", "a built-in name in each place", _hiding_by_place(variant)
    yield "GHC-REPORT-ORDER", "counts, labels and 40 ties", _ordering(variant)
    yield "GHC-REPORT-INHERIT", "sums that wrap", _wrapping(variant)
    yield "GHC-REPORT-INHERIT", "every field at each edge", trees.at_edges(variant)
    yield "GHC-REPORT-PRUNE", "a tree at random", trees.at_random(variant, 1)
    yield "GHC-REPORT-PRUNE", "MAIN with no costs", trees.lone(variant)


def _damaged(variant: str, given: Json) -> Iterator[Probe]:
    """A model shares its reader, so the first defect under each rule will do."""
    fresh, seen = partial(tree_pieces, trees.small(variant)), set()
    for rule, what, pieces in (*memory.walk_defects(fresh), *memory.place_defects(fresh)):
        if rule not in seen:
            seen.add(rule)
            yield Probe(rule, what, pieces.image(), input=given)


def text_reports(variant: str) -> Iterator[Probe]:
    def probe(rule: RuleId, what: str, tree: Json, kind: str = "p") -> Probe:
        data, expected = tree_pieces(tree).image(), Report(tree, kind).text()
        return Probe(rule, f"{what}, under {kind}", data, expected, {"report": kind})

    for each, kind in product(_both_reports(variant), ("p", "pa")):
        yield probe(*each, kind)
    for _, what, tree in lone_edges(variant):
        yield probe("GHC-REPORT-HIDDEN", what, tree)
    yield probe("GHC-REPORT-PRUNE-EDGES", "each short table", _pruning(variant))
    tree = trees.lone(variant, time_ticks=2 ** word_bits(variant) - 1, mem_alloc=2**64 - 1)
    tree["cost_centres"][0] |= {"time_ticks": "3", "mem_alloc": "4"}
    yield probe("GHC-REPORT-SUMMARY", "a cost centre's sums wrap", tree, "pa")
    ticks = 2**63 + 2**62 + 99 if word_bits(variant) == 64 else 2**32 - 97
    for key, total in {"time_ticks": ticks, "mem_alloc": 2**63 + 2**62 + 99}.items():
        for size in (1000, 1099, total):
            tree = _hundredths(variant, key, size)
            yield probe("GHC-REPORT-SUMMARY", f"a hundredth of {size} {key}", tree)
    yield probe("GHC-REPORT-PRUNE", "the default kind", trees.small(variant))._replace(input=None)
    yield from _damaged(variant, {"report": "p"})


def near_hidden(variant: str) -> Iterator[Probe]:
    """Each name of each hidden cost centre in turn is another's, or nearly its own."""
    tree, known = Tree(variant), {name for names in HIDDEN for name in names}
    main = tree.leaf(None, "MAIN")
    for names, index in product(HIDDEN, range(3)):
        own = names[index]
        for other in sorted({*known, own.swapcase(), own[:-1], f"{own}x", f"x{own}", ""}):
            tree.leaf(main, *names[:index], other, *names[index + 1 :], time_ticks=1)
    data, expected = tree_pieces(tree.document()).image(), Report(tree.document(), "p").text()
    yield Probe("GHC-REPORT-HIDDEN", "each name of a hidden centre is changed", data, expected)


def small_totals(variant: str) -> Iterator[Probe]:
    """A hundredth of these is 0, so any cost at all is over it."""
    for total in (0, 1, 99):
        tree = Tree(variant)
        tree.leaf(None, "MAIN", time_ticks=total, mem_alloc=total)
        for ticks, words in product((0, 1), repeat=2):
            tree.centre("on no stack", time_ticks=ticks, mem_alloc=words)
        data, expected = tree_pieces(tree.document()).image(), Report(tree.document(), "p").text()
        yield Probe("GHC-REPORT-SUMMARY", f"both totals are {total}", data, expected)


def deep_and_wide(variant: str) -> Iterator[Probe]:
    tree = trees.deep_and_wide(variant)
    what, expected = "a depth and a table past 2^8", Report(tree, "p").text()
    yield Probe("GHC-REPORT-INHERIT", what, tree_pieces(tree).image(), expected)


def json_reports(variant: str) -> Iterator[Probe]:
    for _, what, tree in (
        *_both_reports(variant),
        *lone_edges(variant),
        ("", "ids that are nearly alike", trees.with_alike_ids(variant)),
        ("", "seven stacks", trees.small(variant)),
    ):
        yield Probe("GHC-JSON-REPORT", what, tree_pieces(tree).image(), Report(tree, "pa").json())
    yield from _damaged(variant, None)


SWEEPS = [
    Sweep("run-report", "ghc-memory", text_reports),
    Sweep("json-report", "ghc-memory", json_reports),
    Sweep("run-report", "ghc-memory", near_hidden, ["i386"]),
    Sweep("run-report", "ghc-memory", small_totals, ["x86_64"]),
    Sweep("run-report", "ghc-memory", deep_and_wide, ["i386"]),
]
