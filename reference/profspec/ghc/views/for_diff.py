"""Documents as `diff` compares them: without the numbers that a build or a run hands out."""

import re
from collections import Counter
from functools import cache
from hashlib import blake2s
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from profspec.documents import Document
from profspec.ghc.document import Ipe, LiveCostCentre, LiveStack, Object, Snapshot
from profspec.ghc.fast.snapshot import is_complete
from profspec.ghc.model.snapshot import to_document, to_tree
from profspec.ghc.variants import DEFAULT, target_named
from profspec.values.scalars import Address, Name, UInt64

# GHC ends a local name in a *unique*: a letter and a number in base 62, as in `lvl_r1Hu`.
_CAF_LABEL = re.compile(rb"(?s)^(CAF:.+)_[a-z][0-9A-Za-z]{1,11}$")
_UNLIKE_A_WORD = rb"[crs](?=[a-z]{0,2}[0-9A-Z])[0-9A-Za-z]{2,5}"
"""A user's own name can end like a unique, as `add_row` does. This matches only an ending with a
digit or a capital near its start, for names of which nothing else tells."""
_LIVE_LABEL = re.compile(rb"_%b$" % _UNLIKE_A_WORD)
_TABLE_NAME = re.compile(rb"_(?:%b|(?:(?<=^sat_)|(?<=^block_))\w+)(?=_info$)" % _UNLIKE_A_WORD)
_SHOWN_NAMES, _SHOWN_BYTES = 4, 60


class NamedCentre(Struct, gc=False):
    """A cost centre, known by its name and not by its id."""

    name: str
    label: Name
    module: Name
    srcloc: Name
    is_caf: bool
    is_listed: bool
    mem_alloc: UInt64
    time_ticks: UInt64


class NamedStack(Struct, gc=False):
    """A stack, known by its path of names. As a `str`, a path takes up to three times the room."""

    name: Name
    is_root: bool
    back_edges: tuple[str, ...]
    scc_count: UInt64
    selected: UInt64
    time_ticks: UInt64
    mem_alloc: UInt64
    inherited_alloc: UInt64
    inherited_ticks: UInt64


def for_diff(document: Document) -> object:
    match document:
        case Object():
            return _object(document)
        case Snapshot():
            return _snapshot(document)
        case Ipe():
            return _ipe(document)
    return document


def without_unique(label: bytes) -> Name:
    """A CAF's label from a run, without the ending that changes with each build."""
    return Name(_LIVE_LABEL.sub(b"", label))


def _object(document: Object) -> Object:
    """Take the uniques out of CAFs' labels and symbols.

    An exported CAF has no unique, whatever its name ends in. It is known by its global closure.
    """
    stacks = {each.ccs for each in document.static_closures}
    exported = {each.cost_centre for each in document.stacks if each.symbol in stacks}
    renamed: dict[str | None, str] = {}
    label, centres = cache(lambda text: Name(_CAF_LABEL.sub(rb"\1", text))), []
    for centre in document.cost_centres:
        symbol = centre.symbol or ""
        if centre.is_caf and symbol not in exported and _CAF_LABEL.fullmatch(centre.label):
            unique = centre.label.rpartition(b"_")[2].decode().replace("z", "zz").replace("Z", "ZZ")
            renamed[symbol] = symbol.replace(f"zu{unique}_CAF_cc", "_CAF_cc")
            centre = replace(centre, symbol=renamed[symbol], label=label(centre.label))
        centres.append(centre)
    singletons = [
        replace(each, symbol=f"{name}_ccs", cost_centre=name)
        if (name := renamed.get(each.cost_centre)) and each.symbol == f"{each.cost_centre}_ccs"
        else each
        for each in document.stacks
    ]
    return replace(document, cost_centres=centres, stacks=singletons)


def _ipe(document: Ipe) -> Ipe:
    with_uniques = filter(_TABLE_NAME.search, {each.table_name for each in document.entries})
    plain, null = {name: Name(_TABLE_NAME.sub(b"", name)) for name in with_uniques}, Address(0)
    entries = [
        replace(each, info=null, table_name=plain.get(each.table_name, each.table_name))
        for each in document.entries
    ]
    return replace(document, next=null, entries=entries)


def _snapshot(document: Snapshot) -> dict[str, Any]:
    """Know a cost centre by its name, and a stack by its path of names.

    Ids and the order of index tables follow the order of linking and of first use, so they differ
    between two runs that mean the same.
    """
    whole = document
    if not is_complete(document):
        whole = to_document(to_tree(document)[0], target_named(DEFAULT))
    centres = _named_centres(whole.cost_centres)
    stacks = _named_stacks(whole.stacks, centres)
    return asdict(document) | {"cost_centres": list(centres.values()), "stacks": stacks}


def _named_centres(centres: list[LiveCostCentre]) -> dict[int, NamedCentre]:
    plain, short = cache(without_unique), cache(_short)
    named: dict[int, NamedCentre] = {}
    seen: Counter[str] = Counter()
    for each in sorted(centres, key=lambda centre: (centre.srcloc, centre.id)):
        label = plain(each.label) if each.is_caf else each.label
        name = f"{short(each.module)}.{short(label)}"
        seen[name] += 1
        named[each.id] = NamedCentre(
            name=name if seen[name] == 1 else f"{name}#{seen[name]}",
            label=label,
            module=each.module,
            srcloc=each.srcloc,
            is_caf=each.is_caf,
            is_listed=each.is_listed,
            mem_alloc=each.mem_alloc,
            time_ticks=each.time_ticks,
        )
    return named


def _named_stacks(stacks: list[LiveStack], centres: dict[int, NamedCentre]) -> list[NamedStack]:
    """The stacks are in pre-order, so only the path down to the one in hand need be kept."""
    names: dict[int, str] = {each.id: centres[each.cost_centre].name for each in stacks}
    starts: list[list[str]] = [[]]  # By depth, what a path has before its last name.
    named = []
    for stack in stacks:
        depth, back_edges = stack.depth or 0, []
        path = [*starts[depth], names[stack.id]]
        if stack.index_table:
            starts[depth + 1 :] = [_shortened(path)]
            back_edges = [names[cell.stack] for cell in stack.index_table if cell.is_back_edge]
        named.append(
            NamedStack(
                Name(" > ".join(path).encode()),
                stack.root == stack.id,
                tuple(sorted(back_edges)),
                stack.scc_count,
                stack.selected,
                stack.time_ticks,
                stack.mem_alloc,
                stack.inherited_alloc,
                stack.inherited_ticks,
            )
        )
    return named


def _shortened(path: list[str]) -> list[str]:
    """The path with room for one more name. A digest replaces a long path's start."""
    if len(path) < _SHOWN_NAMES:
        return path
    return [_digest("\0".join(path[:2]).encode()), *path[2:]]


def _short(text: bytes) -> str:
    return str(Name(text[:_SHOWN_BYTES])) + (_digest(text) if len(text) > _SHOWN_BYTES else "")


def _digest(text: bytes) -> str:
    return f"…{blake2s(text, digest_size=8).hexdigest()}"
