"""Trees in images, for a reader and for both reports."""

from collections.abc import Iterator

from casegen.ghc.arithmetic import Report
from casegen.ghc.medleys.dice import Dice, as_name, medleys
from casegen.ghc.medleys.layout import Scattered
from casegen.ghc.medleys.trees import IN_IMAGES, Damage, draw_tree, named, with_garbage
from casegen.ghc.packers.pieces import STRINGS, Pieces, tree_pieces
from casegen.ghc.packing import VARIANTS, name_bytes
from casegen.ghc.sweeps.sweep import Probe
from casegen.ghc.sweeps.trees import Tree, lone
from casegen.patches import patched
from profspec.rules import RuleId
from profspec.values.scalars import Json


def _share_strings(dice: Dice, memory: Pieces) -> None:
    """A string may be the end of another, as linkers leave them."""
    strings = {name: memory.packed(name) for name in named(memory, *STRINGS)}
    for name, text in strings.items():
        host = dice.choice([x for x, longer in strings.items() if longer.endswith(text)])
        memory.move(name, memory.number(host) + len(strings[host]) - len(text))


def _probes(dice: Dice, rule: RuleId, tree: Json, answer: Json, defects: int) -> Iterator[Probe]:
    memory = with_garbage(dice, tree)
    layout = Scattered(dice, memory)
    _share_strings(dice, memory)
    yield Probe(rule, "", layout.image(memory), answer)
    for defect in dice.in_turn(IN_IMAGES, defects):
        rule = defect(damage := Damage(dice, memory))
        yield Probe(rule, f"with a wrong {defect.__name__}", layout.image(damage.memory))
    if dice.turn % 3:
        yield from _with_hole(dice, memory, layout)
    else:
        yield _in_wrong_image(dice, memory, layout)


def _in_wrong_image(dice: Dice, memory: Pieces, layout: Scattered) -> Probe:
    data, ranges = layout.image(memory), layout.ranges(memory)
    at = dice.choice([index for index, (_, held) in enumerate(ranges) if held])
    ranges.insert(at + 1, (ranges[at][0], ranges[at][1][:1]))
    wrong = [
        Probe("GHC-IMAGE-HEADER", "with another content", patched(data, 9, b"\3")),
        Probe("GHC-IMAGE-BOUNDS", "with a byte too many", data + dice.garbage(1)),
        Probe("GHC-IMAGE-RANGES", "with a byte in two ranges", memory.image(ranges)),
    ]
    alien = tree_pieces(lone(VARIANTS[-1 - VARIANTS.index(dice.variant)])).image()
    wrong.append(Probe("GHC-IMAGE-HEADER", "replaced by one of another variant", alien))
    return wrong[dice.turn // 3 % len(wrong)]


def _with_hole(dice: Dice, memory: Pieces, layout: Scattered) -> Iterator[Probe]:
    name = dice.choice(named(memory, dice.choice(["stack", "cell", "centre", "CC_LIST", *STRINGS])))
    hole = memory.number(name) + dice.below(memory.size(name))
    if not name.startswith(STRINGS):
        yield Probe("GHC-POINTER", "with a hole in a record", layout.image(memory, hole))
    elif hole not in memory.addresses.values():
        yield Probe("GHC-STRING", "with a hole in a string", layout.image(memory, hole))


def stacks(dice: Dice) -> Iterator[Probe]:
    tree = draw_tree(dice, 8)
    return _probes(dice, "GHC-TREE", tree, tree, 3)


def costs(dice: Dice) -> Iterator[Probe]:
    tree, kind = draw_tree(dice, 14), dice.choice(["p", "p", "p", "pa"])
    for probe in _probes(dice, "GHC-REPORT-INHERIT", tree, Report(tree, kind).text(), 1):
        yield probe._replace(input={"report": kind})


def nodes(dice: Dice) -> Iterator[Probe]:
    tree = draw_tree(dice, 10)
    return _probes(dice, "GHC-JSON-REPORT", tree, Report(tree, "pa").json(), 1)


def labels(dice: Dice) -> Iterator[Probe]:
    """Only their labels sort these stacks, and many of those start alike."""
    tree, starts = Tree(dice.variant), ["", "a", "long" * 17]
    main = tree.leaf(None, "MAIN")
    for _ in range(30):
        label = dice.choice(starts).encode() + name_bytes(dice.name())
        tree.leaf(main, as_name(label), dice.name())
    data, expected = tree_pieces(tree.document()).image(), Report(tree.document(), "pa").json()
    yield Probe("GHC-REPORT-ORDER", "", data, expected)


MEDLEYS = [
    medleys("decode", "ghc-memory", stacks, 4),
    medleys("run-report", "ghc-memory", costs, 7),
    medleys("json-report", "ghc-memory", nodes, 3),
    medleys("json-report", "ghc-memory", labels, 1),
]
