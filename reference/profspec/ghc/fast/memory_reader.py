"""Reading `ghc-memory` straight into a document, without the runtime's tree in between."""

from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from operator import itemgetter

from profspec.errors import InvalidInputError
from profspec.formats import Options
from profspec.ghc.codec.address_space import Pointer
from profspec.ghc.codec.image import Image, read_image
from profspec.ghc.codec.limits import TextBudget
from profspec.ghc.codec.memory import reader
from profspec.ghc.document import IndexCell, LiveCostCentre, LiveStack, Snapshot
from profspec.ghc.fast.bulk import UnusualError, record_format
from profspec.ghc.fast.engine import FAST
from profspec.ghc.variants import COUNTERS, STRINGS, RecordType
from profspec.values.scalars import Int64, Name, UInt64

Row = tuple[int, ...]
_PLACE = ("id", "cost_centre", "parent", "root", "depth", "index_table")
"""The fields of a stack that are not counters."""
_SHARED_COUNTS = 2**12


def decode(data: bytes, variant: str | None, options: Options) -> Snapshot:
    with suppress(UnusualError, InvalidInputError):
        return SnapshotReader(read_image(data, "ghc-memory", variant)).read()
    return reader.decode(data, variant, options, FAST)


class SnapshotReader:
    """Keeps the address of each record that it reads."""

    def __init__(self, image: Image) -> None:
        self._image, self._target = image, image.memory.target
        self._starts = [each.start for each in image.extents]
        self._budget = TextBudget(image.memory.input_size)
        self._count = lru_cache(_SHARED_COUNTS)(UInt64)
        self._read_centre = self._reader(
            self._target.cost_centre,
            "link",
            "id",
            "is_caf_word",
            "mem_alloc",
            "time_ticks",
            *STRINGS,
        )
        self._read_stack = self._reader(self._target.stack, *_PLACE, *COUNTERS)
        self._read_cell = self._reader(
            self._target.cell, "cost_centre", "stack", "back_edge", "next"
        )
        self.centres: dict[int, LiveCostCentre] = {}
        self.stacks: dict[int, LiveStack] = {}
        """In the document's order, as are the cells."""
        self.cells: dict[int, None] = {}

    def read(self) -> Snapshot:
        address = self._image.memory.word(self._image.cc_list)
        while address:
            if address in self.centres:
                raise UnusualError
            address = self._add_centre(address, is_listed=True)
        listed = len(self.centres)
        self._add_stacks(self._image.start.value)
        centres, stacks = list(self.centres.values()), list(self.stacks.values())
        centres[listed:] = sorted(centres[listed:], key=lambda each: -each.id)
        if any(len({each.id for each in kind}) < len(kind) for kind in (centres, stacks)):
            raise UnusualError
        return Snapshot(variant=self._target.name, cost_centres=centres, stacks=stacks)

    def _add_centre(self, address: int, is_listed: bool) -> int:
        """Returns the address of the next in `CC_LIST`."""
        link, id, caf_word, alloc, ticks, label, module, srcloc = self._read_centre(address)
        self.centres[address] = LiveCostCentre(
            id=Int64(id),
            label=self._string(label),
            module=self._string(module),
            srcloc=self._string(srcloc),
            is_caf=caf_word != 0 and self._target.is_caf(caf_word),
            is_listed=is_listed,
            mem_alloc=self._count(alloc),
            time_ticks=self._count(ticks),
        )
        return link

    def _add_stacks(self, main: int) -> None:
        """Walk the tree in pre-order. A child is read with its parent's table, which has its id."""
        centres, stacks, cells, count = self.centres, self.stacks, self.cells, self._count
        read_stack, read_cell = self._read_stack, self._read_cell
        row = read_stack(main)
        # Each stack that waits has its address, row and id, then the parent, root and depth that
        # its place calls for. `path` has the addresses from MAIN down to the stack in hand.
        waiting = [(main, row, Int64(row[0]), (0, main, 0))]
        path: list[int] = []
        while waiting:
            address, row, id, place = waiting.pop()
            _, centre, parent, root, depth, cell = row[:6]
            # Only a child of MAIN may be a root itself.
            is_static = root == address and depth == 1
            if (parent, main if is_static else root, depth) != place or address in stacks:
                raise UnusualError
            path[depth:] = [address]
            if centre not in centres:
                self._add_centre(centre, is_listed=False)
            table, bottom = [], len(waiting)
            while cell:
                if cell in cells:
                    raise UnusualError
                cells[cell] = None
                key, to, is_back_edge, cell = read_cell(cell)
                other = read_stack(to)
                other_id, other_centre, _, _, other_depth = other[:5]
                if key != other_centre:
                    raise UnusualError
                if not is_back_edge:
                    table.append(IndexCell(stack=(child := Int64(other_id))))
                    waiting.append((to, other, child, (address, root, depth + 1)))
                elif other_depth < depth and path[other_depth] == to:
                    table.append(IndexCell(stack=stacks[to].id, is_back_edge=True))
                else:
                    raise UnusualError
            if len(table) > 1:
                waiting[bottom:] = waiting[bottom:][::-1]
            entries, selected, ticks, alloc, inherited_alloc, inherited_ticks = map(count, row[6:])
            stacks[address] = LiveStack(
                id=id,
                cost_centre=centres[centre].id,
                parent=stacks[parent].id if parent else None,
                root=id if root == address else stacks[root].id,
                depth=depth,
                scc_count=entries,
                selected=selected,
                time_ticks=ticks,
                mem_alloc=alloc,
                inherited_alloc=inherited_alloc,
                inherited_ticks=inherited_ticks,
                index_table=table,
            )

    def _reader(self, type: RecordType, *names: str) -> Callable[[int], Row]:
        """From an address to these fields of the record there."""
        memory, extents = self._image.memory, self._image.extents
        starts, size = self._starts, type.size
        unpack = record_format(type).unpack_from
        pick: Callable[[Row], Row] = itemgetter(*map(list(type.numbers).index, names))

        def read(address: int) -> Row:
            start, end, data, offset = extents[bisect_right(starts, address) - 1]
            if address and start <= address <= end - size:
                return pick(unpack(data, offset + address - start))
            # The record may run on into the next range.
            return pick(unpack(memory.read(Pointer(address, ""), size)))

        return read

    def _string(self, address: int) -> Name:
        start, end, data, offset = self._image.extents[bisect_right(self._starts, address) - 1]
        first = offset + address - start
        if address and start <= address < end:
            stop = data.find(b"\0", first, offset + end - start)
            if stop >= 0:
                return self._budget.spend(data[first:stop], None)
        # The string may run on into the next range.
        return self._budget.spend(self._image.memory.string(Pointer(address, "")), None)
