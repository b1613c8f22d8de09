"""Reading `ghc-memory`: each check, in each kind of record and each place in the tree."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from casegen.ghc.packers.pieces import STRINGS, Pieces, tree_pieces
from casegen.ghc.packing import word_bits
from casegen.ghc.sweeps import containers, trees
from casegen.ghc.sweeps.containers import Fresh, damaged_pieces, wild_pointers
from casegen.ghc.sweeps.sweep import (
    NEAR_CAF_WORDS,
    NESTED_NAMES,
    Probe,
    Sweep,
    caf_words,
    high_bits,
)
from profspec.rules import RuleId
from profspec.values.scalars import Json

Defects = Iterator[tuple[RuleId, str, Pieces]]


def near_cafs(variant: str) -> Iterator[Probe]:
    tree = trees.Tree(variant)
    for _ in NEAR_CAF_WORDS:
        tree.stack(1 if tree.stacks else None, tree.centre("CAF"))
    memory = tree_pieces(tree.document())
    for number, word in enumerate(NEAR_CAF_WORDS, 1):
        memory.set(f"centre {number}", is_caf_word=word)
    yield Probe("GHC-CAF", "CAF words that are nearly 99", memory.image(), tree.document())


def valid(variant: str) -> Iterator[Probe]:
    documents: tuple[tuple[RuleId, str, Json], ...] = (
        ("GHC-STACK", "every field at each edge", trees.at_edges(variant)),
        ("GHC-ID", "ids that are nearly alike", trees.with_alike_ids(variant)),
        ("GHC-NOT-STARTED", "a root and no table", trees.lone(variant)),
        ("GHC-CENTRES", "an empty CC_LIST", trees.lone(variant, is_listed=False)),
        ("GHC-TREE", "a tree at random", trees.at_random(variant, 0)),
    )
    for rule, what, expected in documents:
        yield Probe(rule, what, tree_pieces(expected).image(), expected)
    tree, words = trees.Tree(variant), list(caf_words(variant))
    for _, is_caf, _ in words:
        # Whether a child of MAIN is its own root does not depend on its being a CAF.
        centre = tree.centre("CAF", is_caf=is_caf)
        tree.stack(1 if tree.stacks else None, centre, is_root=centre % 2)
    memory = tree_pieces(tree.document())
    for number, (word, _, _) in enumerate(words, 1):
        memory.set(f"centre {number}", is_caf_word=word)
    yield Probe("GHC-CAF", "each kind of CAF word", memory.image(), tree.document())
    small = trees.small(variant)
    memory, half = tree_pieces(small), word_bits(variant) // 2
    for index, name in enumerate(memory.addresses, 1):
        memory.move(name, (index << half) + 1)
    yield Probe("GHC-CYCLE", "odd addresses with the same low half", memory.image(), small)
    yield from containers.odd_images(partial(tree_pieces, small), small, "stack 7")


def nested_names(variant: str) -> Iterator[Probe]:
    """The pieces lie in falling order of address, against the order of every list."""
    tree = trees.Tree(variant)
    for turn in range(len(NESTED_NAMES)):
        tree.leaf(1 if turn else None, *(NESTED_NAMES * 2)[turn : turn + 3])
    memory = tree_pieces(tree.document())
    for index, name in enumerate(memory.addresses):
        memory.move(name, 0x10000 - 0x100 * index)
    what = "names within names, at falling addresses"
    yield Probe("GHC-TREE", what, memory.image(), tree.document())


def across_bounds(variant: str) -> Iterator[Probe]:
    """Two ranges meet inside each piece, at an address where a narrow or signed sum wraps."""
    small, bits = trees.small(variant), [x for x in (16, 31, 32, 53, 63) if x < word_bits(variant)]
    for kind, second in {"label": 1, "centre": 5, "stack": 9}.items():
        memory = tree_pieces(small)
        for number, bit in enumerate(bits, 1):
            memory.move(f"{kind} {number}", 2**bit - second)
        halves = [
            x
            for at, data in memory.ranges()
            for x in ((at, data[:second]), (at + second, data[second:]))
            if x[1]
        ]
        yield Probe(
            "GHC-IMAGE", f"each {kind} lies across a power of 2", memory.image(halves), small
        )


def deep_and_wide(variant: str) -> Iterator[Probe]:
    tree = trees.deep_and_wide(variant)
    yield Probe("GHC-TREE", "a depth and a table past 2^8", tree_pieces(tree).image(), tree)


def walk_defects(fresh: Fresh) -> Defects:
    """What stops a walk, in an image and in a core."""
    for name in ("stack 4", "cell 1.0", "cell 3.2", "centre 3", "centre 5"):
        for what, memory in damaged_pieces(fresh, name):
            # A null pointer to a cell, or to a listed cost centre, only ends a list.
            if memory.addresses[name] or name in ("stack 4", "centre 5"):
                yield "GHC-POINTER", what, memory
    for key, number in zip(STRINGS * 2, (1, 2, 3, 4, 5, 4), strict=True):
        name = f"{key} {number}"
        for what, memory in damaged_pieces(fresh, name):
            yield "GHC-STRING" if memory.addresses[name] else "GHC-POINTER", what, memory
    pointers = [("centre 2", key) for key in (*STRINGS, "link")] + [("CC_LIST", "first")]
    pointers += [("stack 5", "index_table"), ("cell 1.1", "next"), ("cell 1.2", "stack")]
    for name, key in pointers:
        yield from (("GHC-POINTER", *each) for each in wild_pointers(fresh, name, key))
    # These would be null if they were narrowed, or their sign were masked.
    ends = [("centre 3", "link"), ("stack 7", "index_table"), ("cell 1.2", "next")]
    bit = high_bits(fresh().variant)[0]
    for name, key in ends:
        yield "GHC-POINTER", f"{key} of {name} is 2^{bit}", fresh().set(name, **{key: 1 << bit})
    yield "GHC-CYCLE", "the last link is itself", fresh().set("centre 3", link="centre 3")
    yield "GHC-CYCLE", "the last link is the middle", fresh().set("centre 3", link="centre 2")
    yield "GHC-CYCLE", "two tables share a cell", fresh().set("stack 7", index_table="cell 3.2")
    yield "GHC-CYCLE", "back edges form a ring", fresh().set("cell 3.2", next="cell 3.2")
    twice = fresh().set("cell 3.2", cost_centre="centre 4", stack="stack 4", back_edge=0)
    yield "GHC-CYCLE", "two cells lead to one child", twice
    yield "GHC-CYCLE", "MAIN is a child", fresh().set("cell 3.2", back_edge=0)
    for first, second in (1, 3), (2, 3), (1, 5), (4, 5):
        memory = fresh().set(f"centre {second}", id=first)
        yield "GHC-ID", f"centres {first} and {second} have one id", memory
    yield "GHC-ID", "two centres have the id 0", fresh().set("centre 2", id=0).set("centre 4", id=0)
    yield "GHC-NOT-STARTED", "no root and no table", fresh().set("stack 1", root=0, index_table=0)


def _near_ancestors(fresh: Fresh) -> Defects:
    """Each back edge leads to a whole stack that has the cell's key, so no other rule is broken."""

    def to_copy(cell: str, ancestor: str, address: int) -> Pieces:
        memory = fresh()
        memory.put("copy", memory.codes[ancestor], **memory.values[ancestor])
        return memory.move("copy", address).set(cell, stack="copy")

    # The key reads the same a byte further on, if all its bytes are like the byte after it.
    memory = fresh()
    word = word_bits(memory.variant) // 8
    after_key = memory.packed("stack 2")[2 * word :][:1]
    memory.move("centre 2", int.from_bytes(after_key * word)).flip("cell 3.0", "stack", 0)
    yield "GHC-BACK-EDGE", "bit 0 of a back edge is flipped", memory
    bit = high_bits(memory.variant)[0]
    memory = to_copy("cell 3.0", "stack 2", memory.addresses["stack 2"] ^ 1 << bit)
    yield "GHC-BACK-EDGE", f"bit {bit} of a back edge is flipped", memory
    yield "GHC-BACK-EDGE", "a back edge is null", to_copy("cell 3.2", "stack 1", 0)


def place_defects(fresh: Fresh) -> Defects:
    """What an image may not have, though a core may."""
    bits = [0, *high_bits(fresh().variant)]
    for number, key, bit in product((1, 4, 7), ("parent", "depth", "root"), bits):
        memory = fresh().flip(f"stack {number}", key, bit)
        yield "GHC-PARENT", f"bit {bit} of {key} of stack {number} is flipped", memory
    wrong = {"parent": [(4, 2), (4, 0), (7, 0), (7, 2), (1, 1)]}
    wrong["root"] = [(1, 0), (1, 5), (7, 0), (7, 5), (6, 1), (6, 6), (4, 2), (4, 3), (4, 0)]
    for key, pairs in wrong.items():
        for number, to in pairs:
            memory = fresh().set(f"stack {number}", **{key: f"stack {to}" if to else 0})
            yield "GHC-PARENT", f"{key} of stack {number} is {to or 'null'}", memory
    memory = fresh()
    for name in (f"stack {number}" for number in range(1, 8)):
        memory.set(name, depth=memory.number(memory.values[name]["depth"]) + 1)
    yield "GHC-PARENT", "depths count from 1", memory
    yield "GHC-PARENT", "a depth is its parent's", fresh().set("stack 4", depth=2)

    for cell in ("cell 1.0", "cell 1.1", "cell 3.2"):
        for bit in bits[:2]:
            memory = fresh().flip(cell, "cost_centre", bit)
            yield "GHC-CELL-KEY", f"bit {bit} of the key of {cell} is flipped", memory
        yield "GHC-CELL-KEY", f"the key of {cell} is null", fresh().set(cell, cost_centre=0)
    twin = fresh().set("cell 1.2", cost_centre="centre 2")
    yield "GHC-CELL-KEY", "a key is another centre of the same name", twin

    for cell, to in product(("cell 3.0", "cell 3.2"), (3, 4, 7)):
        memory = fresh()
        memory.set(
            cell, stack=f"stack {to}", cost_centre=memory.values[f"stack {to}"]["cost_centre"]
        )
        yield "GHC-BACK-EDGE", f"the back edge {cell} leads to stack {to}", memory
    for owner in (6, 7):
        memory = fresh().set("stack 3", index_table="cell 3.1").set("cell 3.0", next=0)
        memory.set(f"stack {owner}", index_table="cell 3.0")
        yield "GHC-BACK-EDGE", f"stack {owner} has a back edge to a finished stack", memory
    memory = fresh().set("cell 3.1", next=0).set("cell 1.2", next="cell 3.2")
    yield "GHC-BACK-EDGE", "MAIN has a back edge to itself", memory
    yield from _near_ancestors(fresh)
    for first, second in (1, 7), (2, 7), (3, 4), (4, 6):
        memory = fresh().set(f"stack {second}", id=first)
        yield "GHC-ID", f"stacks {first} and {second} have one id", memory


def damaged(variant: str) -> Iterator[Probe]:
    small = trees.small(variant)
    fresh = partial(tree_pieces, small)
    yield Probe("GHC-TREE", "seven stacks at high addresses", fresh().image(), small)
    yield from containers.damaged_images(fresh())
    for name in ("CC_LIST", "stack 1"):
        for what, memory in damaged_pieces(fresh, name):
            yield Probe("GHC-POINTER", what, memory.image())
    for rule, what, memory in (*walk_defects(fresh), *place_defects(fresh)):
        yield Probe(rule, what, memory.image())


SWEEPS = [
    Sweep("decode", "ghc-memory", valid),
    Sweep("decode", "ghc-memory", nested_names, ["x86_64", "i386"]),
    Sweep("decode", "ghc-memory", damaged, spread=6),
    Sweep("decode", "ghc-memory", deep_and_wide, ["armhf"]),
    Sweep("decode", "ghc-memory", across_bounds, ["i386", "s390x"]),
    Sweep("decode", "ghc-memory", near_cafs, ["s390x"]),
]
