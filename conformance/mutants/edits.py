"""Changing one function of the reference, whatever the layout of its source.

An edit names a module and a function, and gives the old and new code. Both are parsed, and
matched as syntax trees, so line breaks, indentation and comments make no difference.
"""

import ast
from collections.abc import Iterator

from mutants.settings import Edit
from profspec.errors import UsageError


def apply(edit: Edit, module: ast.Module) -> None:
    """Raises UsageError unless the old code occurs just as often as the edit says."""
    scope = _definition(module, edit)
    new = ast.parse(edit.new).body
    if edit.old is None:
        if not isinstance(scope, ast.FunctionDef):
            raise UsageError(f"{edit.at} is no function, so the edit needs `old`")
        scope.body[:0] = new
        return
    match ast.parse(edit.old).body, new:
        case [ast.Expr(value=old_value)], [ast.Expr(value=new_value)]:
            replacer = _ExpressionReplacer(old_value, new_value)
            replacer.visit(scope)
            count = replacer.count
        case old, _:
            count = sum(_replace_statements(block, old, new) for block in list(_blocks(scope)))
    if count != edit.times:
        raise UsageError(f"{edit.old!r} is in {edit.at} {count} times, not {edit.times}")


def _definition(module: ast.Module, edit: Edit) -> ast.AST:
    scope: ast.AST = module
    for name in edit.definition.split("."):
        # The last of a name wins, as it does when the module runs.
        inside = {_name_of(node): node for node in ast.iter_child_nodes(scope)}
        if name not in inside:
            raise UsageError(f"there is no {edit.at}")
        scope = inside[name]
    return scope


def _name_of(node: ast.AST) -> str | None:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return None


class _ExpressionReplacer(ast.NodeTransformer):
    def __init__(self, old: ast.expr, new: ast.expr) -> None:
        self._old, self._new = ast.dump(old), new
        self.count = 0

    def visit(self, node: ast.AST) -> ast.AST:
        if ast.dump(node) != self._old:
            return self.generic_visit(node)
        self.count += 1
        return self._new


def _blocks(scope: ast.AST) -> Iterator[list[ast.stmt]]:
    for node in ast.walk(scope):
        for _, value in ast.iter_fields(node):
            if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                yield value


def _replace_statements(block: list[ast.stmt], old: list[ast.stmt], new: list[ast.stmt]) -> int:
    wanted, present = [ast.dump(each) for each in old], [ast.dump(each) for each in block]
    starts = [at for at in range(len(block)) if present[at : at + len(old)] == wanted]
    for start in reversed(starts):
        block[start : start + len(old)] = new or [ast.Pass()]
    return len(starts)
