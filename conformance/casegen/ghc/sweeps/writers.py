"""What a writer has to refuse, in each field; and what it has to convert or fill in."""

from collections.abc import Iterator
from copy import deepcopy
from functools import partial

from casegen.ghc.arithmetic import era_bits
from casegen.ghc.packers.pieces import STRINGS
from casegen.ghc.packing import VARIANTS, document, word_bits
from casegen.ghc.sweeps import provenance, records, trees
from casegen.ghc.sweeps.sweep import NARROW, Probe, Sweep
from profspec.ghc.variants import RecordType, target_named
from profspec.rules import RuleId
from profspec.values.scalars import Json

_WITH_ZERO = ["\0a", "a\0", {"hex": "ff00ff"}]
_TOO_LARGE = {"u4": [2**32, 2**63 + 4], "s4": [2**31, -(2**31) - 1, 2**32 + 4]}
"""By a field's type, numbers that a document can hold and the field cannot."""
_header = partial(document, "ghc-header", info="0x10", ccs="0x20")


def _refused(rule: RuleId, what: str, sent: Json) -> Probe:
    return Probe(rule, what, input={"document": sent})


def _changed(whole: Json, key: str, index: int, **keys: Json) -> Json:
    copy = deepcopy(whole)
    copy[key][index] |= keys
    return copy


def _too_large(record: RecordType) -> Iterator[tuple[str, str]]:
    for key, field in record.numbers.items():
        yield from ((key, str(number)) for number in _TOO_LARGE.get(field.type, []))


def _converted(make: Json, variant: str) -> Iterator[Probe]:
    """`make` gives a document for a variant, with numbers that fit any."""
    for source in VARIANTS[VARIANTS.index(variant) - 1], VARIANTS[VARIANTS.index(variant) - 2]:
        given = {"document": make(source)}
        yield Probe("GHC-WRITE", f"a document of {source}", None, make(variant), given)


def _versioned(whole: Json) -> Probe:
    given = {"document": whole | {"document_version": 1}}
    return Probe("GHC-WRITE", "the document states its version", None, whole, given)


def single_records(kind: str, variant: str) -> Iterator[Probe]:
    format, record = f"ghc-{kind}", getattr(target_named(variant), kind.replace("-", "_"))
    zeros: Json = dict.fromkeys(record.numbers, "0")
    for key, number in _too_large(record):
        sent = document(format, variant, **zeros | {key: number})
        yield _refused("GHC-WRITE-RANGE", f"{key} is {number.replace('-', 'minus ')}", sent)
    views = dict.fromkeys(["is_caf", "runtime_sees_caf"] if kind == "cost-centre" else [])
    nulls = views | {"is_caf_word": None} if views else {}
    given = {"document": document(format, None, **nulls)}
    expected = document(format, variant, **zeros | dict.fromkeys(views, False))
    yield Probe("GHC-WRITE-DEFAULTS", "every key is left out or null", None, expected, given)
    yield _versioned(expected)
    if kind == "stack":
        numbers = {key: str(2**30 + index) for index, key in enumerate(zeros)}
        yield from _converted(partial(document, format, **numbers), variant)


def _converted_headers(variant: str) -> Iterator[Probe]:
    def with_life(is_used: bool, created: int, last_used: int, variant: str) -> Json:
        shift = era_bits(variant)
        word = is_used * 4**shift + created * 2**shift + last_used
        return _header(
            variant, word=hex(word), biography=records.views_of(variant, word)["biography"]
        )

    is_used, most = variant in ("x86_64", "i386"), 2**15 - 1
    options = {"options": {"heap_profile": "biography"}}
    lives = {"": (is_used, most, most - 1), " used in the last era": (not is_used, 0, most)}
    for what, eras in lives.items():
        for probe in _converted(partial(with_life, *eras), variant):
            yield probe._replace(what=probe.what + what, input=probe.input | options)
    for key, eras in {"created": (True, most + 1, 1), "last_used": (True, 1, most + 1)}.items():
        if variant in NARROW:
            yield _refused("GHC-WRITE-RANGE", f"{key} fits only s390x", with_life(*eras, "s390x"))
    for probe in _converted(partial(_header, word="0xc0018006"), variant):
        yield probe._replace(what=f"{probe.what} with no view")


def headers(variant: str) -> Iterator[Probe]:
    target, shift = target_named(variant), era_bits(variant)
    for kind, record in {"header": target.header, "frame": target.update_frame}.items():
        for key, number in _too_large(record):
            sent = _header(variant, **dict.fromkeys(record.numbers, "1") | {key: number})
            yield _refused("GHC-WRITE-RANGE", f"{key} of a {kind} is {number}", sent)
    if variant in NARROW:
        for key, view in {"era": str(2**32), "retainer": {"set": hex(2**32)}}.items():
            yield _refused(
                "GHC-WRITE-RANGE", f"{key} needs 33 bits", _header(variant, **{key: view})
            )
    for key in ("created", "last_used"):
        life = {"created": 0, "is_used": False, "last_used": 0} | {key: 2**shift}
        yield _refused("GHC-WRITE-RANGE", f"{key} is 2^{shift}", _header(variant, biography=life))
    yield from _converted_headers(variant)
    yield _versioned(_header(variant, word="0x30"))
    word = 2 ** (word_bits(variant) - 2) + 2**shift + 3
    for view, value in records.views_of(variant, word).items():
        for bit in {"biography": (0, shift, 2 * shift), "retainer": (0, 1), "era": (0,)}[view]:
            sent = _header(variant, word=hex(word ^ 1 << bit), **{view: value})
            yield _refused("GHC-WRITE-AGREE", f"{view} disagrees with bit {bit}", sent)


def nodes(variant: str) -> Iterator[Probe]:
    node = provenance.node(variant)
    for turn, key in enumerate(("unit", "module", *provenance.TEXTS)):
        for name in _WITH_ZERO[turn % 3 - 1], _WITH_ZERO[turn % 3]:
            sent = _changed(node, "entries", turn % 3, **{key: name})
            what = f"zero byte {_WITH_ZERO.index(name)} in the {key}"
            yield _refused("GHC-WRITE-STRING", what, node | {key: name} if key in node else sent)
    for number in _TOO_LARGE["u4"] if variant in NARROW else []:
        yield _refused("GHC-WRITE-RANGE", f"next is {number}", node | {"next": hex(number)})
        for index in range(3):
            sent = _changed(node, "entries", index, info=hex(number))
            yield _refused("GHC-WRITE-RANGE", f"info {index} is {number}", sent)
    yield from _converted(lambda each: provenance.node("i386") | {"variant": each}, variant)
    yield _versioned(node)
    entry: Json = {"info": "0x1", "table_name": "t"}
    given = {"document": document("ghc-ipe", None, module="M", entries=[entry])}
    entry = entry | {"closure_type": 0} | dict.fromkeys(provenance.TEXTS[1:], "")
    expected = node | {"next": "0x0", "unit": "main", "module": "M", "entries": [entry]}
    yield Probe("GHC-WRITE-DEFAULTS", "keys are left out or null", None, expected, given)


def tree_fields(variant: str) -> Iterator[Probe]:
    tree, target = trees.Tree(variant), target_named(variant)
    tree.stack(tree.leaf(None, "MAIN"), tree.centre("f", is_listed=False))
    tree.centre("spare")
    whole = tree.document()
    for turn, key in enumerate(STRINGS):
        for index, name in enumerate(_WITH_ZERO):
            sent = _changed(whole, "cost_centres", (turn + index) % 3, **{key: name})
            yield _refused("GHC-WRITE-STRING", f"zero byte {index} in a {key}", sent)
    for list_key, record in {"cost_centres": target.cost_centre, "stacks": target.stack}.items():
        for turn, (key, number) in enumerate(_too_large(record)):
            if key in ("id", *trees.COUNTERS):
                index = 1 if key == "id" else turn % 2
                sent = _changed(whole, list_key, index, **{key: number})
                if (list_key, key) == ("stacks", "id"):
                    sent["stacks"][0]["index_table"][0]["stack"] = number
                what = f"{key} in {list_key} is {number.replace('-', 'minus ')}"
                yield _refused("GHC-WRITE-RANGE", what, sent)
    yield from _converted(trees.small, variant)
    yield _versioned(whole)
    sent = deepcopy(whole) | {"variant": None}
    for stack in sent["stacks"]:
        stack |= dict.fromkeys(("root", "depth", "index_table"))
    yield Probe("GHC-WRITE-DEFAULTS", "derived keys are null", None, whole, {"document": sent})


def tree_orders(variant: str) -> Iterator[Probe]:
    """A writer may be given the lists in other orders than a reader gives them."""
    whole = trees.small(variant)
    for what, (key, ids) in {
        "unlisted centres lie between listed ones": ("cost_centres", "14253"),
        "unlisted centres come first": ("cost_centres", "45123"),
        "stacks are listed level by level": ("stacks", "1257364"),
        "siblings are not in their table's order": ("stacks", "1576234"),
    }.items():
        by_id = {each["id"]: each for each in whole[key]}
        sent = whole | {key: [by_id[each] for each in ids]}
        yield Probe("GHC-WRITE", what, None, whole, {"document": sent})


def partly_derived(variant: str) -> Iterator[Probe]:
    """A root that is left out follows the parent's stated one, and a table the document's order."""
    tree = trees.Tree(variant)
    main, caf = tree.leaf(None, "MAIN"), tree.centre("CAF", is_caf=True)
    plain = tree.centre("f")
    for number, centre, is_root in (20, caf, False), (30, plain, True), (10, caf, True):
        inner = tree.stack(tree.stack(main, centre, number, is_root=is_root), caf, number + 1)
        tree.back_edges(tree.stack(inner, plain, number + 2), main)
    sent = deepcopy(whole := tree.document())
    for stack in sent["stacks"]:
        left_out = [["index_table"], ["depth"], ["root", "index_table"], ["root"]][stack["depth"]]
        for key in left_out:
            del stack[key]
    what = "each stack leaves out other keys"
    yield Probe("GHC-WRITE-DEFAULTS", what, None, whole, {"document": sent})


def tree_shapes(variant: str) -> Iterator[Probe]:
    """The stacks of `trees.small` have their ids in order, so stack n has the index n - 1."""
    whole = trees.small(variant)
    centres, stacks = whole["cost_centres"], whole["stacks"]

    def stack(number: int, **keys: Json) -> Json:
        return _changed(whole, "stacks", number - 1, **keys)

    def table(owner: int, *cells: int) -> Json:
        """A negative number is a back edge. All centres are listed, so none is lost with a cell."""
        rows = [{"stack": str(abs(x)), "is_back_edge": x < 0} for x in cells]
        listed = [each | {"is_listed": True} for each in centres]
        return stack(owner, index_table=rows) | {"cost_centres": listed}

    far = 2 ** (word_bits(variant) // 2)
    spare = centres[0] | {"id": "9", "is_listed": False}
    for what, sent in {
        "a listed centre is there twice": whole | {"cost_centres": [*centres[:3], *centres]},
        "an unlisted centre is there twice": whole | {"cost_centres": [*centres, centres[-1]]},
        "a centre is neither listed nor used": whole | {"cost_centres": [*centres, spare]},
        "there is no centre": whole | {"cost_centres": []},
        "there is no stack": whole | {"cost_centres": centres[:3], "stacks": []},
        "a middle stack is there again": whole | {"stacks": [*stacks, stacks[3]]},
        "a child precedes its parent": whole | {"stacks": [*stacks[:4], *stacks[:3:-1]]},
        "MAIN has no such centre": stack(1, cost_centre="9"),
        "a centre's id is far off": stack(6, cost_centre=str(far + 2)),
        "MAIN is its own parent": stack(1, parent="1"),
        "MAIN has the parent 0": stack(1, parent="0"),
        "a child has no parent": stack(7, parent=None),
        "a parent's id is far off": stack(7, parent=str(far + 1)),
        "a parent is not the table's owner": stack(6, parent="2", root="1"),
        "MAIN has the depth 1": stack(1, depth=1),
        "a child of MAIN has the depth 0": stack(7, depth=0),
        "a depth is 1 too few": stack(4, depth=2),
        "a depth is 2^16 too many": stack(4, depth=2**16 + 3),
        "MAIN has another root": stack(1, root="5"),
        "a root is a sibling": stack(7, root="5"),
        "a root is far off": stack(7, root=str(far + 1)),
        "a deep stack is its own root": stack(6, root="6"),
        "a root is MAIN below a CAF": stack(6, root="1"),
        "a root is the parent": stack(4, root="3"),
        "the first child has no cell": table(1, 5, 7),
        "the last child has no cell": table(1, 2, 5),
        "a back edge takes a child's place": table(3, -2),
        "back edges outnumber a missing child": table(3, -2, -1),
        "a child has two cells around a back edge": table(3, 4, -2, 4),
        "the middle child has no cell": table(1, 2, 7),
        "a child has two cells": table(1, 2, 5, 7, 2),
        "a child has another's cell": table(1, 2, 5, 2),
        "a grandchild has a cell": table(1, 2, 5, 7, 6),
        "a grandchild has a child's cell": table(1, 2, 5, 6),
        "a cell leads to nothing": table(7, 9),
        "a cell leads to an ancestor": table(3, -2, 4, 1),
        "a child has only a back edge": table(5, -6),
        "a back edge leads to nothing": table(3, -2, 4, -9),
        "a back edge is far off": table(3, -far - 2, 4, -1),
        "a back edge leads to its owner": table(3, -2, -3, 4, -1),
        "a back edge leads to a child": table(3, -2, 4, -4),
        "a back edge leads to an earlier sibling": table(7, -2),
        "a back edge leads to an earlier uncle": table(6, -1, -2),
        "a back edge leads to a later uncle": table(4, -5, -1),
        "MAIN has a back edge": table(1, 2, 5, 7, -1),
    }.items():
        yield _refused("GHC-WRITE-TREE", what, sent)


SWEEPS = [
    Sweep("encode", "ghc-cost-centre", partial(single_records, "cost-centre")),
    Sweep("encode", "ghc-stack", partial(single_records, "stack")),
    Sweep("encode", "ghc-header", headers),
    Sweep("encode", "ghc-ipe", nodes),
    Sweep("encode", "ghc-memory", tree_fields),
    Sweep("encode", "ghc-memory", tree_orders, ["x86_64", "armhf"]),
    Sweep("encode", "ghc-memory", partly_derived, ["x86_64", "i386"]),
    # A tree's shape is checked before any byte is written.
    Sweep("encode", "ghc-memory", tree_shapes, spread=12),
]
