"""What a document may hold at the place of a mistake, where msgspec's own message does not say."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from msgspec import inspect

from profspec.values.scalars import Json

_STEP = re.compile(r"\.(\w+)|\[(\d+|\.\.\.)\]")


def advice(message: str, path: str, value: Json, kind: Any) -> str:
    """A clause to add to the message, or nothing."""
    is_key = "unknown field" in message
    if not (is_key or message.startswith(("Invalid enum value", "Invalid value"))):
        return ""
    places = [inspect.type_info(kind)]
    for key, index in _STEP.findall(path):
        places = [inner for each in _members(places, value) for inner in _inside(each, key)]
        value = value.get(key) if isinstance(value, dict) else _item(value, index)
    choices = [str(choice) for each in _members(places, value) for choice in _choices(each, is_key)]
    choices = list(dict.fromkeys(choices))
    wrong = message.split()[-1].strip("`'").lower()
    close = get_close_matches(wrong, choices, n=1)
    guess = f" (did you mean `{close[0]}`?)" if close else ""
    return f"{guess}; allowed: {', '.join(choices)}" if choices else ""


def _item(value: Json, index: str) -> Json:
    return value[int(index)] if isinstance(value, list) and index.isdigit() else None


def _members(kinds: list[inspect.Type], value: Json) -> Iterator[inspect.Type]:
    """The types without annotations and unions. Of tagged records, the value's own if any."""
    for kind in kinds:
        if isinstance(kind, inspect.Metadata):
            yield from _members([kind.type], value)
        elif isinstance(kind, inspect.UnionType):
            members = list(_members(list(kind.types), value))
            yield from [member for member in members if _has_tag(member, value)] or members
        else:
            yield kind


def _has_tag(kind: inspect.Type, value: Json) -> bool:
    if not (isinstance(kind, inspect.StructType) and kind.tag_field and isinstance(value, dict)):
        return False
    return bool(value.get(kind.tag_field) == kind.tag)


def _inside(kind: inspect.Type, key: str) -> list[inspect.Type]:
    match kind:
        case inspect.StructType(tag=int() | str() as tag) if key == kind.tag_field:
            return [inspect.LiteralType((tag,))]
        case inspect.StructType():
            return [field.type for field in kind.fields if field.encode_name == key]
        case inspect.CollectionType():
            return [kind.item_type]
        case inspect.DictType():
            return [kind.value_type]
    return []


def _choices(kind: inspect.Type, is_key: bool) -> list[object]:
    match kind:
        case inspect.StructType() if is_key:
            return [field.encode_name for field in kind.fields]
        case inspect.LiteralType():
            return [*kind.values]
        case inspect.EnumType():
            return [member.value for member in kind.cls]
    return []
