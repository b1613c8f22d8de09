"""Writing a `ghc-memory` image: the variable `CC_LIST`, the records kind by kind, the strings."""

from itertools import pairwise
from typing import NamedTuple

from profspec.ghc.codec.engine import Engine
from profspec.ghc.codec.image import FIRST_RECORD, write_image
from profspec.ghc.codec.string_table import StringTable
from profspec.ghc.document import Snapshot
from profspec.ghc.model.snapshot import to_tree
from profspec.ghc.variants import COMPILED_CAF, COUNTERS, STRINGS, Target


class Plan(NamedTuple):
    """Records point forwards as well as back, so every address is settled before any is written."""

    cc_list: int
    centres: range
    stacks: range
    cells: range
    strings: int

    def image(self, target: Target, data: bytes) -> bytes:
        return write_image("stacks", target, self.stacks[0], self.cc_list, [(self.cc_list, data)])


def plan_for(target: Target, num_centres: int, num_stacks: int, num_cells: int) -> Plan:
    def array(start: int, count: int, size: int) -> range:
        return range(start, start + count * size, size)

    centres = array(FIRST_RECORD, num_centres, max(target.cost_centre_sizes))
    stacks = array(centres.stop, num_stacks, target.stack.size)
    cells = array(stacks.stop, num_cells, target.cell.size)
    return Plan(FIRST_RECORD - target.word_size, centres, stacks, cells, strings=cells.stop)


def encode(document: Snapshot, target: Target, engine: Engine) -> bytes:
    tree, stacks = to_tree(document)
    num_cells = sum(len(each.table) for each in stacks)
    plan = plan_for(target, len(tree.cost_centres), len(stacks), num_cells)
    centre_at = dict(zip(tree.cost_centres, plan.centres, strict=True))
    stack_at = dict(zip(stacks, plan.stacks, strict=True))

    listed = [centre_at[each] for each in tree.cost_centres if each.is_listed]
    following = dict(pairwise([plan.cc_list, *listed, 0]))
    records = [target.word(following[plan.cc_list])]
    strings = StringTable()
    for index, (centre, address) in enumerate(centre_at.items()):
        path = f"$.cost_centres[{index}]"
        values = {
            name: plan.strings + strings.add(getattr(centre, name), f"{path}.{name}")
            for name in STRINGS
        }
        values |= {"id": centre.id, "mem_alloc": centre.mem_alloc, "time_ticks": centre.time_ticks}
        values["is_caf_word"] = COMPILED_CAF if centre.is_caf else 0
        values["link"] = following.get(address, 0)
        records.append(
            engine.write(target.cost_centre, values, path).ljust(plan.centres.step, b"\0")
        )

    cells: list[bytes] = []
    for index, stack in enumerate(stacks):
        table = [*plan.cells[len(cells) : len(cells) + len(stack.table)], 0]
        values = {name: getattr(stack, name) for name in ("id", "depth", *COUNTERS)}
        values |= {"cost_centre": centre_at[stack.cost_centre], "index_table": table[0]}
        values |= {"parent": stack_at[stack.parent] if stack.parent else 0}
        values |= {"root": stack_at[stack.root]}
        records.append(engine.write(target.stack, values, f"$.stacks[{index}]"))
        for cell, after in zip(stack.table, table[1:], strict=True):
            values = {"cost_centre": centre_at[cell.stack.cost_centre], "next": after}
            values |= {"stack": stack_at[cell.stack], "back_edge": cell.is_back_edge}
            cells.append(engine.write(target.cell, values))
    return plan.image(target, b"".join([*records, *cells, strings.data]))
