"""The places in a document or message, and the values that stand in them.

A *place* is a path with its indices left out, so that all the items of a list share one:
`units[].tables.branch[].taken`. A record of a tagged union adds its tag, as in
`records[]<branch>.taken`. A type that holds itself, such as a tree, has the places of its root.

Cover points, the fuzzer's edges and the rule that a wrong key belongs to are all stated by place.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from msgspec import inspect

from profspec.values.scalars import FOR_TOOLS, Json

Path = tuple[str | int, ...]
"""The keys and indices that lead from the root to one value."""


class Place(NamedTuple):
    name: str
    type: inspect.Type
    """Without its annotations, and without None."""
    is_optional: bool
    inside: "dict[tuple[Json, str], Place]"
    """By the record's tag, or None, and by its key. A list's or a mapping's items have key `[]`."""


def root_of(kind: Any) -> Place:
    """The place of a whole value of this type."""
    return _root_of(kind)


def wildcard(pattern: str) -> re.Pattern[str]:
    """A pattern in which `*` stands for any text. Brackets are common in places, and are plain."""
    return re.compile(re.escape(pattern).replace(r"\*", ".*"))


def places_in(root: Place) -> Iterator[Place]:
    """Every place below the root, once."""
    seen, waiting = {root.name}, [root]
    while waiting:
        for place in waiting.pop().inside.values():
            if place.name not in seen:
                seen.add(place.name)
                waiting.append(place)
                yield place


def values_in(root: Place, whole: Json) -> Iterator[tuple[Place, Path, Json]]:
    """Every value below the root of some plain JSON. What does not fit the type is passed over."""
    waiting: list[tuple[Place, Path, Json]] = [(root, (), whole)]
    while waiting:
        place, path, value = waiting.pop()
        if isinstance(value, dict | list) and place.inside:
            for step, item in value.items() if isinstance(value, dict) else enumerate(value):
                if inner := step_into(place, value, step):
                    waiting.append((inner, (*path, step), item))
                    yield waiting[-1]


def step_into(place: Place, value: Json, step: str | int) -> Place | None:
    """The place of `value[step]`, given that of `value`."""
    if items := place.inside.get((None, "[]")):
        return items
    tag_key = next((each.tag_field for each in _records(place.type)), None)
    tag = value.get(tag_key) if tag_key and isinstance(value, dict) else None
    return place.inside.get((tag, str(step))) if isinstance(tag, str | int | None) else None


@cache
def _root_of(kind: Any) -> Place:
    return _place("", inspect.type_info(kind), {})


def _place(name: str, kind: inspect.Type, enclosing: dict[type, Place]) -> Place:
    while isinstance(kind, inspect.Metadata):
        kind = kind.type
    members = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    others = tuple(each for each in members if not isinstance(each, inspect.NoneType))
    kind = others[0] if len(others) == 1 else inspect.UnionType(others)
    if isinstance(kind, inspect.StructType) and kind.cls in enclosing:
        return enclosing[kind.cls]
    place = Place(name, kind, len(others) < len(members), {})
    if isinstance(kind, inspect.CollectionType | inspect.DictType):
        item = kind.value_type if isinstance(kind, inspect.DictType) else kind.item_type
        place.inside[None, "[]"] = _place(f"{name}[]", item, enclosing)
    if isinstance(kind, inspect.TupleType):
        for index, item in enumerate(kind.item_types):
            place.inside[None, str(index)] = _place(f"{name}[{index}]", item, enclosing)
    for record in _records(kind):
        stem = name if record.tag is None else f"{name}<{record.tag}>"
        for field in record.fields:
            if getattr(field.type, "extra", None) != FOR_TOOLS.extra:
                key = field.encode_name
                inner = f"{stem}.{key}".lstrip(".")
                place.inside[record.tag, key] = _place(
                    inner, field.type, enclosing | {record.cls: place}
                )
    return place


def _records(kind: inspect.Type) -> Iterator[inspect.StructType]:
    members = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    return (each for each in members if isinstance(each, inspect.StructType))
