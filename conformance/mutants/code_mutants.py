"""A seeded sample of what mutmut's operators make of an area's hand-written code."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import libcst as cst
from mutmut.mutation.mutators import mutation_operators

from mutants import settings
from mutants.trial import REFERENCE, Mutant

# Message text is left out: the wording, place and rule id of an error, and reasons given in prose.
_MESSAGE_CALLS = re.compile(r"Finding|Identity|_?refuse\w*|\w*Error")
_MESSAGE_NAMES = re.compile(r"message|reasons?|hint|label|blames?|what")


class _Change(NamedTuple):
    name: str
    file: str
    module: cst.Module
    old: cst.CSTNode
    new: Any


def mutants(area: str, seed: int, count: int) -> Iterator[Mutant]:
    """Chosen by a hash of each name, so that an edit elsewhere does not redraw the sample."""
    changes = [
        change for file in settings.mechanical(area).code for change in _changes(f"{area}/{file}")
    ]
    changes.sort(key=lambda change: hashlib.sha256(f"{seed} {change.name}".encode()).digest())
    for change in sorted(changes[:count], key=lambda change: change.name):
        mutated = change.module.deep_replace(change.old, change.new)
        assert isinstance(mutated, cst.Module)
        yield Mutant(change.name, area, {change.file: mutated.code})


def _changes(file: str) -> Iterator[_Change]:
    module = cst.parse_module((REFERENCE / file).read_text(encoding="utf-8"))
    seen: Counter[str] = Counter()
    for scope, node in _nodes(module, "top"):
        for kind, _, operator in mutation_operators:
            for new in operator(node) if isinstance(node, kind) else ():
                change = _difference(module.code_for_node(node), module.code_for_node(new))
                name = f"{file} {scope}: {change}"
                seen[name] += 1
                yield _Change(
                    name + (f" #{seen[name]}" if seen[name] > 1 else ""), file, module, node, new
                )


def _nodes(node: cst.CSTNode, scope: str) -> Iterator[tuple[str, cst.CSTNode]]:
    if _is_left_out(node):
        return
    if isinstance(node, cst.FunctionDef):
        scope = node.name.value
    yield scope, node
    for child in node.children:
        yield from _nodes(child, scope)


def _is_left_out(node: cst.CSTNode) -> bool:
    match node:
        case cst.Annotation() | cst.Decorator() | cst.Import() | cst.ImportFrom():
            return True
        case cst.FormattedString() | cst.ConcatenatedString() | cst.Expr(value=cst.SimpleString()):
            return True
        case cst.Call(func=cst.Name(name) | cst.Attribute(attr=cst.Name(name))):
            return bool(_MESSAGE_CALLS.fullmatch(name)) and name != "refuses"
        case (
            cst.Assign(targets=[cst.AssignTarget(cst.Name(name))]) | cst.Arg(keyword=cst.Name(name))
        ):
            return bool(_MESSAGE_NAMES.fullmatch(name))
        case cst.SimpleString(value=text):
            return bool(
                re.search(
                    r"[A-Za-z]{2} [A-Za-z]{2,} [A-Za-z]|^.[A-Z][A-Z0-9]+(-[A-Z0-9]+)+.$", text
                )
            )
    return False


def _difference(old: str, new: str, context: int = 25) -> str:
    """The two texts on one line, cut down to where they part."""
    old, new = " ".join(old.split()), " ".join(new.split())
    same = next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), 0)
    start = max(0, same - context)
    return f"{old[start : same + context]} => {new[start : same + context]}"
