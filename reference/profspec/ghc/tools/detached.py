"""Finding the stacks that the report has taken out of their parent's table.

While the report sorts a table, most of its cells hang from local variables only. Stacks have
consecutive ids, so the gaps tell which are missing. Each is static, or lies in the runtime's arena,
and still points at its parent.
"""

from collections.abc import Iterator
from itertools import islice

from profspec.ghc.codec.address_space import Pointer
from profspec.ghc.codec.limits import refuse_bytes
from profspec.ghc.codec.memory.reader import TreeReader
from profspec.ghc.process import Process
from profspec.ghc.runtime import Cell, Stack

_BLOCK = 4096
_BLOCK_START, _BLOCK_LINK = 0, 2
"""Words of the runtime's block descriptor. An arena's first word points at its newest one."""
_ALIGNMENT = 8
_MOST_NEWER = 4096
"""How far past the newest known id to search, if the runtime's counter of ids cannot be read."""


def reattach(process: Process, reader: TreeReader, main: Stack, keeps_empty: bool) -> None:
    """Put detached stacks back; those without any cost only if `keeps_empty`."""
    known = {stack.id for stack in reader.stacks.values()}
    newest = max(known)
    # A cost centre's own counters are 0 until the report sums its stacks into them.
    has_report_begun = any(x.mem_alloc or x.time_ticks for x in reader.centres.values())
    if (next_id := process.variable("CCS_ID", 4)) is not None:
        # `CCS_ID` is the next id to give out. Before the report, the last id that was given may
        # belong to a push that is under way, whose stack is still garbage, so it is not sought.
        newest = next_id - (1 if has_report_begun else 2)
    # Without `CCS_ID`, nothing tells whether the report has detached stacks newer than any known.
    beyond = _MOST_NEWER if next_id is None and has_report_begun else 0
    wanted = range(main.id + 1, newest + beyond + 1)
    if sum(number in wanted for number in known) == max(newest + beyond - main.id, 0):
        return
    found = sorted(
        (values["id"], address, values)
        for address, values in _candidates(process, reader, wanted)
        if values["id"] not in known
    )
    detached = []
    for number, address, values in found:
        parent = reader.stacks.get(values["parent"])
        if not parent or address in reader.stacks or number in known:
            continue
        is_sound = values["depth"] == parent.depth + 1 and number > parent.id
        if is_sound and values["root"] in (address, reader.addresses[parent.root]):
            count = len(reader.stacks)
            stack = reader.subtree(Pointer(address, "a detached stack's address"), parent)
            added = islice(reversed(reader.stacks.values()), len(reader.stacks) - count)
            known.update(each.id for each in added if each.id in wanted)
            detached.append((parent, stack))
    changed = set()
    # Children first: a stack with no costs stays if a detached child is put back below it.
    for parent, stack in reversed(detached):
        if keeps_empty or stack.table or stack.scc_count or stack.time_ticks or stack.mem_alloc:
            parent.table.append(Cell(stack))
            changed.add(parent)
    for parent in changed:
        # Newest first, as the table was before the report.
        parent.table.sort(key=lambda cell: -cell.stack.id)
    if process.is_cut_short or process.address("prof_arena") is None:
        _require_all(process, reader, max(newest, *known) - main.id + 1)


def _require_all(process: Process, reader: TreeReader, count: int) -> None:
    """Refuse a tree that lacks some of the `count` stacks, or of the cost centres' allocation.

    A stack that a search of the whole arena does not find was pruned, and had no costs. If part of
    the arena is out of reach, that no longer follows.
    """
    centres, stacks = reader.centres.values(), reader.stacks.values()
    is_short = sum(each.mem_alloc for each in centres) > sum(each.mem_alloc for each in stacks)
    if is_short or len(stacks) < count:
        cause = (
            "the core is cut short"
            if process.is_cut_short
            else "the executable has no local symbols; use the file from before `strip -x`"
        )
        message = f"some stacks are in no table, as during the report, and cannot be found: {cause}"
        raise refuse_bytes("GHC-CORE-LOST", message)


def _candidates(
    process: Process, reader: TreeReader, ids: range
) -> Iterator[tuple[int, dict[str, int]]]:
    """Everything that could be a stack with one of these ids."""
    target, memory = process.target, process.memory
    places = {address + process.bias for address in process.executable.records.stacks}
    field = target.stack.fields["id"]
    for block in _arena_blocks(process, reader):
        data = memory.peek(block, _BLOCK)
        places.update(
            block + at
            for at in range(0, len(data), _ALIGNMENT)
            if target.number(data[at + field.offset : at + field.offset + field.size]) in ids
        )
    for address in places - reader.stacks.keys():
        data = memory.peek(address, target.stack.size)
        if len(data) == target.stack.size:
            values = process.engine.read(target.stack, data)
            if values["id"] in ids:
                yield address, values


def _arena_blocks(process: Process, reader: TreeReader) -> set[int]:
    """The addresses of the arena's blocks.

    The runtime frees the arena, and so its list of blocks, at exit. The bytes stay, so the blocks
    that hold a known cell are searched too.
    """
    size = process.target.word_size

    def word(address: int, index: int) -> int:
        return process.target.number(process.memory.peek(address + index * size, size))

    blocks = {address & -_BLOCK for address in reader.cells}
    seen = {0}
    descriptor = word(process.variable("prof_arena") or 0, 0)
    while descriptor not in seen:
        seen.add(descriptor)
        blocks.add(word(descriptor, _BLOCK_START) & -_BLOCK)
        descriptor = word(descriptor, _BLOCK_LINK)
    return blocks
