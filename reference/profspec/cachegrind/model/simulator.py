"""The normative simulator (spec/cachegrind/model.md), written to be read and ported.

The engine in fast/ gives the same counters much sooner, and is tested against this.
"""

from collections.abc import Iterable
from typing import NamedTuple

from profspec.cachegrind.document import Caches, Geometry, Kind
from profspec.documents import Record

# The counters of accesses, first-level misses and last-level misses (CG-COUNTERS).
COUNTED_AS = {
    "I": ("Ir", "I1mr", "ILmr"),
    "L": ("Dr", "D1mr", "DLmr"),
    "M": ("Dr", "D1mr", "DLmr"),  # One read and no write (CG-MODIFY-ONCE, CG-MODIFY-READ).
    "S": ("Dw", "D1mw", "DLmw"),
}


class Access(NamedTuple):
    """One record of a trace."""

    kind: Kind
    address: int
    size: int


class Counters(Record, frozen=True, kw_only=True):
    """Accesses, first-level misses and last-level misses, of fetches, reads and writes."""

    Ir: int
    I1mr: int
    ILmr: int
    Dr: int
    D1mr: int
    DLmr: int
    Dw: int
    D1mw: int
    DLmw: int


EVENTS: tuple[str, ...] = Counters.__struct_fields__


class Touch(NamedTuple):
    """What happened to one block in one cache."""

    cache: str
    block: int
    set: int
    is_hit: bool
    evicted: int | None


class Cache:
    """Sets of block numbers, each with its most recently used block first."""

    def __init__(self, name: str, geometry: Geometry) -> None:
        self.name = name
        self.ways, self.line_size = geometry.assoc, geometry.line_size
        self.num_sets = geometry.sets
        # A set that is not here is empty. Block 0 is present from the start (CG-COLD).
        self.sets: dict[int, list[int]] = {0: [0]}

    def touch(self, block: int) -> Touch:
        """Make the block the most recent of its set, for a read and a write alike (CG-LRU)."""
        index = block % self.num_sets
        blocks = self.sets.setdefault(index, [])
        is_hit = block in blocks
        if is_hit:
            blocks.remove(block)
        blocks.insert(0, block)
        evicted = blocks.pop() if len(blocks) > self.ways else None
        return Touch(self.name, block, index, is_hit, evicted)

    def reference(self, address: int, size: int) -> list[Touch]:
        """Touch every block that holds one of the bytes, lowest first (CG-STRADDLE-BOTH)."""
        first, last = address // self.line_size, (address + size - 1) // self.line_size
        return [self.touch(block) for block in range(first, last + 1)]


class Simulator:
    """Three cold caches, and the counters of the accesses made so far."""

    def __init__(self, caches: Caches) -> None:
        self.caches: dict[str, Cache] = {
            name: Cache(name, geometry) for name, geometry in caches.levels().items()
        }
        self.smallest_line = caches.smallest_line
        self.counts = dict.fromkeys(EVENTS, 0)

    def access(self, kind: Kind, address: int, size: int) -> list[Touch]:
        """Simulate one record, and return all that it touched, in order."""
        accesses, first_level_misses, last_level_misses = COUNTED_AS[kind]
        if kind != "I":
            size = min(size, self.smallest_line)  # CG-CLIP, CG-CLIP-SMALLEST

        self.counts[accesses] += 1
        first_level = self.caches["I1" if kind == "I" else "D1"].reference(address, size)
        if not is_miss(first_level):
            return first_level  # LL never learns of it (CG-HIT-STOPS).

        self.counts[first_level_misses] += 1
        # The same bytes again, whichever of them missed (CG-FORWARD-WHOLE, CG-FORWARD-SIZE).
        last_level = self.caches["LL"].reference(address, size)
        if is_miss(last_level):
            self.counts[last_level_misses] += 1
        return first_level + last_level

    def counters(self) -> Counters:
        return Counters(**self.counts)


def is_miss(touches: Iterable[Touch]) -> bool:
    """A reference is one miss, however many of its blocks missed (CG-STRADDLE-ONCE)."""
    return not all(touch.is_hit for touch in touches)
