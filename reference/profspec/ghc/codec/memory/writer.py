"""Writing a `ghc-memory` image: the variable `CC_LIST`, the records kind by kind, the strings."""

from itertools import pairwise

from profspec.ghc.codec.engine import Engine
from profspec.ghc.codec.image import FIRST_RECORD, write_image
from profspec.ghc.codec.string_table import StringTable
from profspec.ghc.document import Snapshot
from profspec.ghc.model.snapshot import to_tree
from profspec.ghc.variants import COMPILED_CAF, COUNTERS, STRINGS, Target


def encode(document: Snapshot, target: Target, engine: Engine) -> bytes:
    tree, stacks = to_tree(document)
    # Records point forwards as well as back, so every address is settled before any is written.
    first_centre, cc_list = FIRST_RECORD, FIRST_RECORD - target.word_size
    centre_size = max(target.cost_centre_sizes)
    centre_at = {each: first_centre + i * centre_size for i, each in enumerate(tree.cost_centres)}
    first_stack = first_centre + len(centre_at) * centre_size
    stack_at = {each: first_stack + i * target.stack.size for i, each in enumerate(stacks)}
    first_cell = first_stack + len(stacks) * target.stack.size
    first_string = first_cell + sum(len(each.table) for each in stacks) * target.cell.size

    listed = [centre_at[each] for each in tree.cost_centres if each.is_listed]
    following = dict(pairwise([cc_list, *listed, 0]))
    records = [target.word(following[cc_list])]
    strings = StringTable()
    for index, (centre, address) in enumerate(centre_at.items()):
        path = f"$.cost_centres[{index}]"
        values = {
            name: first_string + strings.add(getattr(centre, name), f"{path}.{name}")
            for name in STRINGS
        }
        values |= {"id": centre.id, "mem_alloc": centre.mem_alloc, "time_ticks": centre.time_ticks}
        values["is_caf_word"] = COMPILED_CAF if centre.is_caf else 0
        values["link"] = following.get(address, 0)
        records.append(engine.write(target.cost_centre, values, path).ljust(centre_size, b"\0"))

    cells: list[bytes] = []
    for index, stack in enumerate(stacks):
        table = [first_cell + (len(cells) + i) * target.cell.size for i in range(len(stack.table))]
        table.append(0)
        values = {name: getattr(stack, name) for name in ("id", "depth", *COUNTERS)}
        values |= {"cost_centre": centre_at[stack.cost_centre], "index_table": table[0]}
        values |= {"parent": stack_at[stack.parent] if stack.parent else 0}
        values |= {"root": stack_at[stack.root]}
        records.append(engine.write(target.stack, values, f"$.stacks[{index}]"))
        for cell, after in zip(stack.table, table[1:], strict=True):
            values = {"cost_centre": centre_at[cell.stack.cost_centre], "next": after}
            values |= {"stack": stack_at[cell.stack], "back_edge": cell.is_back_edge}
            cells.append(engine.write(target.cell, values))
    data = b"".join([*records, *cells, strings.data])
    return write_image("stacks", target, first_stack, cc_list, [(cc_list, data)])
