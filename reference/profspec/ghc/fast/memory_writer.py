"""Writing `ghc-memory` by column, from a document that has every key."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import Any

from profspec.ghc.codec.memory import writer
from profspec.ghc.document import Snapshot
from profspec.ghc.fast.bulk import UnusualError, pack_columns, pack_strings, pack_words
from profspec.ghc.fast.engine import FAST
from profspec.ghc.fast.snapshot import is_complete
from profspec.ghc.variants import COMPILED_CAF, COUNTERS, STRINGS, Target


def encode(document: Snapshot, target: Target) -> bytes:
    if is_complete(document):
        with suppress(UnusualError):
            return _Writer(document, target).image()
    return writer.encode(document, target, FAST)


class _Writer:
    def __init__(self, document: Snapshot, target: Target) -> None:
        self._target, self._centres, self._stacks = target, document.cost_centres, document.stacks
        self._cells = [cell for each in self._stacks for cell in each.index_table or ()]
        self._plan = writer.plan_for(
            target, len(self._centres), len(self._stacks), len(self._cells)
        )
        self._centre_at = dict(zip(_column(self._centres, "id"), self._plan.centres, strict=True))
        self._stack_at = dict(zip(_column(self._stacks, "id"), self._plan.stacks, strict=True))
        self._keys = [self._centre_at[each.cost_centre] for each in self._stacks]
        """The address of each stack's cost centre."""
        sizes = map(len, _column(self._stacks, "index_table"))
        self._tables = list(pairwise(accumulate(sizes, initial=0)))
        """Where each stack's table starts and ends among the cells."""

    def image(self) -> bytes:
        texts = [getattr(each, name) for each in self._centres for name in STRINGS]
        strings, text_at = pack_strings(texts, self._plan.strings)
        parts = self._cc_list_and_centres(text_at), self._stack_array(), self._cell_array(), strings
        return self._plan.image(self._target, b"".join(parts))

    def _cc_list_and_centres(self, text_at: list[int]) -> bytes:
        centres, plan, target = self._centres, self._plan, self._target
        listed = [self._centre_at[each.id] for each in centres if each.is_listed]
        following = dict(pairwise([plan.cc_list, *listed, 0]))
        columns = _columns(centres, "id", "mem_alloc", "time_ticks")
        columns |= {name: text_at[place :: len(STRINGS)] for place, name in enumerate(STRINGS)}
        columns["is_caf_word"] = [COMPILED_CAF if each.is_caf else 0 for each in centres]
        columns["link"] = [following.get(address, 0) for address in plan.centres]
        array = pack_columns(target.cost_centre, columns, plan.centres.step)
        return pack_words(target, [following[plan.cc_list]]) + array

    def _stack_array(self) -> bytes:
        stacks, cell_at = self._stacks, self._plan.cells
        columns = _columns(stacks, "id", "depth", *COUNTERS)
        columns["cost_centre"] = self._keys
        columns["parent"] = [0, *map(self._stack_at.__getitem__, _column(stacks[1:], "parent"))]
        columns["root"] = map(self._stack_at.__getitem__, _column(stacks, "root"))
        columns["index_table"] = [cell_at[at] if at < end else 0 for at, end in self._tables]
        return pack_columns(self._target.stack, columns)

    def _cell_array(self) -> bytes:
        key_of = dict(zip(self._stack_at, self._keys, strict=True))
        following = [*self._plan.cells[1:], 0]
        for start, end in self._tables:
            if start < end:
                following[end - 1] = 0
        columns: dict[str, Iterable[int]] = {
            "cost_centre": map(key_of.__getitem__, _column(self._cells, "stack")),
            "stack": map(self._stack_at.__getitem__, _column(self._cells, "stack")),
            "next": following,
            "back_edge": _column(self._cells, "is_back_edge"),
        }
        return pack_columns(self._target.cell, columns)


def _column(records: Sequence[object], name: str) -> Iterator[Any]:
    return map(attrgetter(name), records)


def _columns(records: Sequence[object], *names: str) -> dict[str, Iterable[int]]:
    return {name: _column(records, name) for name in names}
