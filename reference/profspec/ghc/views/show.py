"""The short human view of each format's document."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from heapq import nlargest

from msgspec.structs import asdict

from profspec.documents import Document, to_text
from profspec.formats import Options
from profspec.ghc.document import (
    CostCentreRecord,
    Header,
    Ipe,
    LiveCostCentre,
    LiveStack,
    Object,
    ObjectCostCentre,
    Provenance,
    Snapshot,
    notes,
)
from profspec.ghc.variants import target_named
from profspec.values.scalars import Name
from profspec.views.tables import percent, table, top

_ROWS = 40
_MODULES = 10
_DEEPEST_INDENT = 30
_LONGEST_NAME = 500


def show(document: Document, options: Options) -> Iterator[str]:
    match document:
        case Object():
            return _object(document, top(options, _ROWS), top(options, _MODULES))
        case Snapshot():
            return _snapshot(document, top(options, _ROWS))
        case Ipe():
            return _ipe(document, top(options, _ROWS))
        case Header(updatee=updatee):
            return _fields("closure header" if updatee is None else "update frame", document)
        case CostCentreRecord():
            return _fields("CostCentre", document)
    return _fields("CostCentreStack", document)


def _object(document: Object, most: int, most_modules: int) -> Iterator[str]:
    centres = document.cost_centres
    yield (
        f"GHC object, {document.variant or 'empty'}: {len(centres):,} cost centres, "
        f"{len(document.stacks):,} singleton stacks, "
        f"{len(document.static_closures):,} static headers"
    )
    yield from notes(document)
    if nodes := document.provenance_nodes:
        which = f"{len(nodes):,} nodes" if nodes[1:] else f"the node {_short(nodes[0].encode())}"
        yield f"Info-table provenance is in {which}; `profspec ghc provenance` prints it."
    yield ""
    if len(centres) > min(most, _ROWS):
        modules = Counter(each.module for each in centres)
        rows = [(count, _short(name)) for name, count in modules.most_common(most_modules)]
        yield from table(
            "Modules with the most cost centres", ["count", "module"], rows, len(modules)
        )
    listed = [
        ("CAF" if each.is_caf else "", f"{_name(each)}  {_short(each.srcloc)}")
        for each in centres[:most]
    ]
    yield from table("Cost centres", ["kind", "name and place"], listed)
    yield from _more(len(centres) - most)


def _snapshot(document: Snapshot, most: int) -> Iterator[str]:
    """The document is a reader's, so MAIN comes first and each parent before its children."""
    stacks, word = document.stacks, target_named(document.variant).word_size
    costs = _inherited_costs(stacks)
    ticks, alloc, _ = costs[stacks[0].id]
    yield (
        f"GHC memory, {document.variant}: {len(document.cost_centres):,} cost centres, "
        f"{len(stacks):,} stacks, {ticks:,} ticks, {alloc * word:,} bytes allocated"
    )
    yield ""
    # A parent costs at least as much as its child, and a stable sort keeps it first in a tie. So
    # the heaviest stacks include their own parents, and can be shown as a tree.
    busy = [each for each in stacks if any(costs[each.id])]
    children: defaultdict[int | None, list[LiveStack]] = defaultdict(list)
    for stack in nlargest(most, busy, key=lambda each: costs[each.id]):
        children[stack.parent].append(stack)
    centres = {each.id: each for each in document.cost_centres}
    rows, waiting = [], [stacks[0]]
    while waiting:
        stack = waiting.pop()
        shares = percent(costs[stack.id][0], ticks), percent(costs[stack.id][1], alloc)
        name = " " * min(stack.depth or 0, _DEEPEST_INDENT) + _name(centres[stack.cost_centre])
        rows.append((stack.scc_count, stack.time_ticks, stack.mem_alloc * word, *shares, name))
        waiting += reversed(children[stack.id])
    heading = ["entries", "ticks", "bytes", "time", "alloc", "cost centre"]
    yield from table("The heaviest stacks; the shares include callees", heading, rows)
    yield from _more(len(busy) - most)


def _inherited_costs(stacks: list[LiveStack]) -> dict[int, list[int]]:
    """By id, each stack's ticks, words and entries, with those of all the stacks below it."""
    costs: dict[int, list[int]] = {x.id: [x.time_ticks, x.mem_alloc, x.scc_count] for x in stacks}
    for stack in reversed(stacks):
        if stack.parent is not None:
            above, (ticks, alloc, entries) = costs[stack.parent], costs[stack.id]
            above[:] = above[0] + ticks, above[1] + alloc, above[2] + entries
    return costs


def _ipe(document: Ipe, most: int) -> Iterator[str]:
    yield (
        f"GHC IPE node, {document.variant}, layout {document.layout}"
        f"{', compressed' if document.is_compressed else ''}: "
        f"{len(document.entries):,} info tables of {document.module}"
        + (f" in {document.unit}" if document.unit else "")
    )
    yield ""
    rows = [(hex(each.info), each.closure_type, _place(each)) for each in document.entries[:most]]
    yield from table("Info tables", ["info", "type", "name and place"], rows)
    yield from _more(len(document.entries) - most)


def _fields(title: str, document: Document) -> Iterator[str]:
    rows = [
        (key, to_text(value).decode().replace('"', ""))
        for key, value in asdict(document).items()
        if key not in Document.__struct_fields__ and value is not None
    ]
    return table(f"GHC {title}, {document.variant}", ["field", "value"], rows)


def _name(centre: LiveCostCentre | ObjectCostCentre) -> str:
    return f"{_short(centre.module)}.{_short(centre.label)}"


def _place(entry: Provenance) -> str:
    place = ":".join(_short(part) for part in (entry.file, entry.span) if part)
    return f"{_short(entry.table_name)}  {place}".rstrip()


def _short(text: bytes) -> str:
    return str(Name(text[:_LONGEST_NAME])) + ("…" if len(text) > _LONGEST_NAME else "")


def _more(count: int) -> Iterator[str]:
    if count > 0:
        yield f"{count:,} more are left out; `--top 0` shows them all."
