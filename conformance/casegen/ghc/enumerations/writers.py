"""Trees for a writer, with defects that a stated table, root or depth would give away."""

from collections.abc import Iterator
from itertools import product

from casegen.ghc.packing import VARIANTS, word_bits
from casegen.ghc.sweeps.sweep import Probe, Sweep
from casegen.ghc.sweeps.trees import Tree, lone
from profspec.values.scalars import Json

_TWINS: list[Json] = ["a", "A", "a ", " a", "a\n", "é", "e\u0301", "\ufffd", "?", "ff", "1", "01"]
_TWINS += [{"hex": "ff"}, {"hex": "fe"}, "ÿ", "ab", "ba", "x" * 256 + "a", "x" * 256 + "b"]
"""Names that are one if they are folded, trimmed, decoded, summed or cut."""


def _refused(what: str, sent: Json) -> Probe:
    return Probe("GHC-WRITE-TREE", what, input={"document": sent})


def _bare(variant: str, stacks: list[tuple[int, int | None]], **last: Json) -> Json:
    """Stacks with only an id and a parent to place them. The last one has further keys."""
    tree = lone(variant)
    main = {k: x for k, x in tree["stacks"][0].items() if k not in ("root", "depth", "index_table")}
    rows = [main | {"id": str(x), "parent": None if y is None else str(y)} for x, y in stacks]
    return tree | {"stacks": [*rows[:-1], rows[-1] | last]}


def bare_trees(variant: str) -> Iterator[Probe]:
    line: list[tuple[int, int | None]] = [(1, None), (2, 1), (3, 2)]
    for number, parent in product((1, 2, 3), (None, 1, 2, 3)):
        sent = _bare(variant, [*line, (number, parent)])
        yield _refused(f"bare stack {number} is there again below {parent}", sent)
    for index, parent in product(range(3), (None, 0, 1, 2, 3)):
        if parent not in ([None] if index == 0 else range(1, index + 1)):
            stacks = [(x, parent if x == index + 1 else 1 if x > 1 else None) for x in (1, 2, 3)]
            yield _refused(f"bare stack {index + 1} is below {parent}", _bare(variant, stacks))
    for depth in range(3):
        wrong: list[tuple[str, Json]] = [("root", "0"), ("cost_centre", "0")]
        wrong += [("depth", x) for x in (0, 1, 2, 3, depth + 256, depth + 2**31) if x != depth]
        for key, value in wrong:
            sent = _bare(variant, line[: depth + 1], **{key: value})
            yield _refused(f"bare stack {depth + 1} has the {key} {value}", sent)
        for is_back_edge in False, True:
            table = [{"stack": "0", "is_back_edge": is_back_edge}]
            what = f"bare stack {depth + 1} has a {'back edge' if is_back_edge else 'cell'} to 0"
            yield _refused(what, _bare(variant, line[: depth + 1], index_table=table))


def spare_centres(variant: str) -> Iterator[Probe]:
    whole = lone(variant)
    (main,) = whole["cost_centres"]
    for first, second, label in product((True, False), (True, False), ("MAIN", "f")):
        centres = [main | {"is_listed": first}, main | {"is_listed": second, "label": label}]
        what = f"MAIN and {label} have one id, and is_listed is {first} and {second}"
        yield _refused(what, whole | {"cost_centres": centres})
    unused = main | {"id": "2"}
    twice = [main, unused, unused]
    yield _refused("an unused centre is there twice", whole | {"cost_centres": twice})
    for key, value in {"is_caf": True, "time_ticks": "1", "mem_alloc": "1", "id": "0"}.items():
        lost = unused | {"is_listed": False, key: value}
        what = f"a lost centre is first, and its {key} is {value}"
        yield _refused(what, whole | {"cost_centres": [lost, main]})


def conversions(variant: str) -> Iterator[Probe]:
    """What fits both variants is kept whole, and some fields have 64 bits in all."""

    def document(each: str, bits: int) -> Json:
        tree = Tree(each)
        words = dict.fromkeys(("selected", "time_ticks", "inherited_ticks"), 2**bits - 2)
        counts = dict.fromkeys(("scc_count", "mem_alloc", "inherited_alloc"), 2**64 - 3)
        least = -(2 ** (bits - 1))
        tree.stack(None, tree.centre("f", id=least, is_caf=True, **words, **counts), least)
        tree.stack(least, least, **words, **counts)
        return tree.document()

    for source in (x for x in VARIANTS if x != variant):
        bits = min(word_bits(source), word_bits(variant))
        given, what = {"document": document(source, bits)}, f"the widest numbers of {source}"
        yield Probe("GHC-WRITE", what, None, document(variant, bits), given)


def twin_names(variant: str) -> Iterator[Probe]:
    for what, names in {"": _TWINS, ", backwards": _TWINS[::-1]}.items():
        tree = Tree(variant)
        tree.leaf(None, "MAIN")
        for name in names:
            tree.centre(name, name, name)
        given = {"document": (whole := tree.document())}
        yield Probe("GHC-WRITE", f"names that are nearly alike{what}", None, whole, given)


SWEEPS = [
    Sweep("encode", "ghc-memory", bare_trees, ["i386"]),
    Sweep("encode", "ghc-memory", spare_centres, ["s390x"]),
    Sweep("encode", "ghc-memory", conversions),
    Sweep("encode", "ghc-memory", twin_names, ["armhf"]),
]
