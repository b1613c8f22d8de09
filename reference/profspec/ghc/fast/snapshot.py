"""Knowing a `ghc-memory` document that can be used as it stands, without building its tree."""

from profspec.ghc.document import LiveStack, Snapshot


def is_complete(document: Snapshot) -> bool:
    """Whether it is as a reader gives it: sound, with every key, and its stacks in pre-order."""
    centres, stacks = document.cost_centres, document.stacks
    ids = {each.id for each in centres}
    used = {each.cost_centre for each in stacks}
    return (
        len(ids) == len(centres)
        and used | {each.id for each in centres if each.is_listed} == ids
        and _is_walk_of_a_tree(stacks)
    )


def _is_walk_of_a_tree(stacks: list[LiveStack]) -> bool:
    depths = {each.id: each.depth for each in stacks}
    if not stacks or len(depths) < len(stacks):
        return False
    main = stacks[0].id
    # The id, parent, root and depth of each stack that is to come, and the ids down from MAIN.
    waiting: list[tuple[int, int | None, int | None, int]] = [(main, None, main, 0)]
    path: list[int] = []
    for stack in stacks:
        id, root, depth = stack.id, stack.root, stack.depth
        if not waiting or depth is None or stack.index_table is None:
            return False
        is_static = root == id and depth == 1
        if waiting.pop() != (id, stack.parent, main if is_static else root, depth):
            return False
        path[depth:] = [id]
        for cell in reversed(stack.index_table):
            if not cell.is_back_edge:
                waiting.append((cell.stack, id, root, depth + 1))
            elif not 0 <= (at := depths.get(cell.stack) or 0) < depth or path[at] != cell.stack:
                return False
    return not waiting
