"""The short human view of each format's document."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import asdict

from profspec.documents import Document, to_text
from profspec.ghc.document import Header, Ipe, Object, ObjectCostCentre, Provenance, Snapshot
from profspec.ghc.runtime import CostCentre, Stack
from profspec.ghc.snapshot import to_tree
from profspec.ghc.variants import target_named
from profspec.values.scalars import Name
from profspec.values.wording import counted
from profspec.views.tables import percent, table

_ROWS = 40
_DEEPEST_INDENT = 30
_LONGEST_NAME = 500


def objects(document: Object) -> Iterator[str]:
    centres = document.cost_centres
    yield (
        f"GHC object, {document.variant or 'empty'}: {len(centres):,} cost centres, "
        f"{len(document.stacks):,} singleton stacks, "
        f"{len(document.static_closures):,} static headers"
    )
    yield from passed_over(document)
    yield ""
    if len(centres) > _ROWS:
        modules = Counter(each.module for each in centres)
        rows = [(count, _short(name)) for name, count in modules.most_common(_ROWS // 4)]
        yield from table("Modules with the most cost centres", ["count", "module"], rows)
    listed = [
        ("CAF" if each.is_caf else "", f"{_name(each)}  {_short(each.srcloc)}")
        for each in centres[:_ROWS]
    ]
    yield from table("Cost centres", ["kind", "name and place"], listed)
    yield from _more(len(centres) - _ROWS)


def passed_over(document: Object) -> Iterator[str]:
    if names := document.passed_over:
        some = ", ".join(names[:5]) + ", …" * (len(names) > 5)
        yield f"passed over {counted(len(names), 'member')} with no code: {some}"


def snapshots(document: Snapshot) -> Iterator[str]:
    tree, ordered = to_tree(document)
    word = target_named(document.variant).word_size
    costs = {each: [each.time_ticks, each.mem_alloc, each.scc_count] for each in ordered}
    for stack in reversed(ordered):
        if stack.parent:
            costs[stack.parent] = [
                a + b for a, b in zip(costs[stack.parent], costs[stack], strict=True)
            ]
    ticks, alloc, _ = costs[tree.main]
    yield (
        f"GHC memory, {document.variant}: {len(tree.cost_centres):,} cost centres, "
        f"{len(ordered):,} stacks, {ticks:,} ticks, {alloc * word:,} bytes allocated"
    )
    yield ""
    # No stack costs less than its child, and the sort is stable, so the heaviest form a tree.
    busy = sorted(
        (each for each in ordered if any(costs[each])), key=costs.__getitem__, reverse=True
    )
    rank = {stack: place for place, stack in enumerate(busy[:_ROWS])}
    rows = []
    waiting: list[Stack] = [tree.main]
    while waiting:
        stack = waiting.pop()
        shares = percent(costs[stack][0], ticks), percent(costs[stack][1], alloc)
        name = " " * min(stack.depth, _DEEPEST_INDENT) + _name(stack.cost_centre)
        rows.append((stack.scc_count, stack.time_ticks, stack.mem_alloc * word, *shares, name))
        waiting += sorted(rank.keys() & stack.children(), key=rank.__getitem__, reverse=True)
    heading = ["entries", "ticks", "bytes", "time", "alloc", "cost centre"]
    yield from table("The heaviest stacks; the shares include callees", heading, rows)
    yield from _more(len(busy) - _ROWS)


def ipe_nodes(document: Ipe) -> Iterator[str]:
    yield (
        f"GHC IPE node, {document.variant}, layout {document.layout}"
        f"{', compressed' * document.is_compressed}: "
        f"{len(document.entries):,} info tables of {document.module} in {document.unit}"
    )
    yield ""
    rows = [(hex(each.info), each.closure_type, _place(each)) for each in document.entries[:_ROWS]]
    yield from table("Info tables", ["info", "type", "name and place"], rows)
    yield from _more(len(document.entries) - _ROWS)


def cost_centres(document: Document) -> Iterator[str]:
    return _fields("CostCentre", document)


def stacks(document: Document) -> Iterator[str]:
    return _fields("CostCentreStack", document)


def headers(document: Header) -> Iterator[str]:
    return _fields("closure header" if document.updatee is None else "update frame", document)


def _fields(title: str, document: Document) -> Iterator[str]:
    rows = [
        (key, to_text(value).decode().replace('"', ""))
        for key, value in asdict(document).items()
        if key not in Document.__struct_fields__ and value is not None
    ]
    return table(f"GHC {title}, {document.variant}", ["field", "value"], rows)


def _name(centre: CostCentre | ObjectCostCentre) -> str:
    return f"{_short(centre.module)}.{_short(centre.label)}"


def _place(entry: Provenance) -> str:
    return f"{_short(entry.table_name)}  {_short(entry.file)}:{_short(entry.span)}"


def _short(text: bytes) -> str:
    return str(Name(text[:_LONGEST_NAME])) + "…" * (len(text) > _LONGEST_NAME)


def _more(count: int) -> Iterator[str]:
    if count > 0:
        yield f"{count:,} more are left out; `profspec dump` lists them all."
