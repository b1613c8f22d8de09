"""Finding the stacks that the report has taken out of their parent's table.

While the report sorts a table, most of its cells hang from local variables only. Stacks have
consecutive ids, so the gaps tell which are missing. Each is static, or lies in the runtime's arena,
and still points at its parent.
"""

from collections.abc import Iterator

from profspec.ghc.faults import refuse_bytes
from profspec.ghc.memory import Link
from profspec.ghc.process import Process
from profspec.ghc.runtime import Cell, Stack
from profspec.ghc.walker import Walker

_BLOCK = 4096
_BLOCK_START, _BLOCK_LINK = 0, 2
"""Words of the runtime's block descriptor. An arena's first word points at its newest one."""
_ALIGNMENT = 8
_MOST_NEWER = 4096


def reattach(process: Process, walker: Walker, main: Stack, keeps_empty: bool) -> None:
    """Put detached stacks back; those without any cost only if `keeps_empty`."""
    known = {stack.id for stack in walker.stacks.values()}
    newest = max(known)
    has_report_begun = any(x.mem_alloc or x.time_ticks for x in walker.centres.values())
    if (next_id := process.variable("CCS_ID", 4)) is not None:
        # A push that is under way has taken its id, but its counters may still be garbage.
        newest = max(newest, next_id - (1 if has_report_begun else 2))
    # Without that variable, the report may have detached stacks that are newer than any known.
    beyond = _MOST_NEWER if next_id is None and has_report_begun else 0
    wanted = range(main.id + 1, newest + beyond + 1)
    if sum(number in wanted for number in known) == max(newest + beyond - main.id, 0):
        return
    found = sorted(
        (values["id"], address, values)
        for address, values in _candidates(process, walker, wanted)
        if values["id"] not in known
    )
    changed = set()
    for number, address, values in found:
        parent = walker.stacks.get(values["parent"])
        if not parent or address in walker.stacks or number in known:
            continue
        is_sound = values["depth"] == parent.depth + 1 and number > parent.id
        if is_sound and values["root"] in (address, walker.addresses[parent.root]):
            known.add(number)
            stack = walker.subtree(Link(address, "a detached stack's address"), parent)
            if keeps_empty or stack.table or stack.scc_count or stack.time_ticks or stack.mem_alloc:
                parent.table.append(Cell(stack))
                changed.add(parent)
    for parent in changed:
        # Newest first, as the table was before the report.
        parent.table.sort(key=lambda cell: -cell.stack.id)
    if process.is_cut_short or process.address("prof_arena") is None:
        _require_all(process, walker, max(newest, *known) - main.id + 1)


def _require_all(process: Process, walker: Walker, count: int) -> None:
    """With part of the arena out of reach, a stack that was not found may have had costs."""
    centres, stacks = walker.centres.values(), walker.stacks.values()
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
    process: Process, walker: Walker, ids: range
) -> Iterator[tuple[int, dict[str, int]]]:
    """Everything that could be a stack with one of these ids."""
    target, memory = process.target, process.memory
    places = {address + process.bias for address in process.executable.stacks}
    field = target.stack.fields["id"]
    for block in _arena_blocks(process, walker):
        data = memory.peek(block, _BLOCK)
        places.update(
            block + at
            for at in range(0, len(data), _ALIGNMENT)
            if target.number(data[at + field.offset : at + field.offset + field.size]) in ids
        )
    for address in places - walker.stacks.keys():
        data = memory.peek(address, target.stack.size)
        if len(data) == target.stack.size and (values := target.stack.unpack(data))["id"] in ids:
            yield address, values


def _arena_blocks(process: Process, walker: Walker) -> set[int]:
    """The blocks that the arena lists, and those that hold a known cell, in case it is freed."""
    size = process.target.word_size

    def word(address: int, index: int) -> int:
        return process.target.number(process.memory.peek(address + index * size, size))

    blocks = {address & -_BLOCK for address in walker.cells}
    seen = {0}
    descriptor = word(process.variable("prof_arena") or 0, 0)
    while descriptor not in seen:
        seen.add(descriptor)
        blocks.add(word(descriptor, _BLOCK_START) & -_BLOCK)
        descriptor = word(descriptor, _BLOCK_LINK)
    return blocks
