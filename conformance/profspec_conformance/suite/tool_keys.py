"""Leaving out the keys marked FOR_TOOLS, which no implementation is given or asked for."""

from collections.abc import Iterator
from functools import cache, reduce
from typing import Any

from msgspec import inspect

from profspec import protocol, registry
from profspec.values.scalars import FOR_TOOLS, Json
from profspec_conformance.suite.manifest import StoredCase

KeyPath = tuple[str | None, ...]
"""The keys that lead to a value. None stands for every item of a list or mapping."""


def adapters_input(stored: StoredCase, given: dict[str, Json]) -> dict[str, Json]:
    """The `input` of the case's request, as an adapter gets it."""
    if stored.op == "encode" and "document" in given:
        return given | {"document": adapters_answer(stored, given["document"])}
    return dict(reduce(_without, _tool_paths_of_input(stored.op), given))


def adapters_answer(stored: StoredCase, answer: Json) -> Json:
    """What an adapter owes of the case's answer. That of `encode` is a document too."""
    op = "decode" if stored.op == "encode" else stored.op
    return without_tool_keys(answer, protocol.result_type(op, registry.find_format(stored.format)))


def without_tool_keys(value: Json, kind: Any) -> Json:
    """A copy of plain JSON that is meant to be of type `kind`, though it may have any shape."""
    return reduce(_without, _tool_paths(kind), value)


@cache
def _tool_paths_of_input(op: str) -> set[KeyPath]:
    kind: Any = protocol.input_type(op)
    return _tool_paths(kind)


@cache
def _tool_paths(kind: Any) -> set[KeyPath]:
    return set(_paths(inspect.type_info(kind), ()))


def _paths(kind: inspect.Type, enclosing: tuple[type, ...]) -> Iterator[KeyPath]:
    match kind:
        case inspect.Metadata(extra=FOR_TOOLS.extra):
            yield ()
        case inspect.Metadata():
            yield from _paths(kind.type, enclosing)
        case inspect.UnionType():
            yield from (path for member in kind.types for path in _paths(member, enclosing))
        case inspect.CollectionType(item_type=item) | inspect.DictType(value_type=item):
            yield from ((None, *path) for path in _paths(item, enclosing))
        case inspect.StructType() if kind.cls not in enclosing:
            for field in kind.fields:
                inner = _paths(field.type, (*enclosing, kind.cls))
                yield from ((field.encode_name, *path) for path in inner)


def _without(value: Json, path: KeyPath) -> Json:
    step, rest = path[0], path[1:]
    if isinstance(value, list) and step is None:
        return [_without(item, rest) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: _without(item, rest) if step in (key, None) else item
        for key, item in value.items()
        if rest or key != step
    }
