"""Choosing addresses for a document that gives some classes and methods only by name."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import count

from profspec.hotspot import document as doc
from profspec.values.scalars import Name


class Addresses:
    """The address to write for each pointer of a document."""

    def __init__(self, pointers: Iterable[doc.Pointer], len_cell: int, may_move: bool) -> None:
        """With `may_move`, a named pointer gets a new address if its own is too large for a cell.

        That loses nothing in a replay line, which holds the name too.
        """
        self._limit = 1 << 8 * len_cell if may_move else 1 << 64
        self._pointers = pointers

    def of(self, pointer: doc.Pointer) -> int:
        address = pointer.address
        if pointer.name is None or (address is not None and address < self._limit):
            return address or 0
        chosen, unused = self._survey
        if (address, pointer.name) not in chosen:
            chosen[address, pointer.name] = next(unused)
        return chosen[address, pointer.name]

    @cached_property
    def _survey(self) -> tuple[dict[tuple[int | None, Name | None], int], Iterator[int]]:
        """The address that each name has elsewhere, and unused ones. Few documents need either."""
        chosen: dict[tuple[int | None, Name | None], int] = {}
        taken = set()
        for pointer in self._pointers:
            if pointer.address and pointer.address < self._limit:
                taken.add(pointer.address)
                chosen.setdefault((None, pointer.name), pointer.address)
        return chosen, (address for address in count(0x1000_0000, 0x100) if address not in taken)


def pointers_in(body: doc.Body) -> Iterator[doc.Pointer]:
    for record in body.records:
        if type(record) not in doc.WITH_POINTERS:
            continue
        yield from getattr(record, "receivers", ())
        yield from getattr(record, "methods", ())
        yield from getattr(record, "arguments", ())
        if returned := getattr(record, "returned", None):
            yield returned
    yield from (slot.method for slot in body.traps if isinstance(slot, doc.SpeculativeSlot))
    yield from body.parameters
