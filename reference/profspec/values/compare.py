"""Where two JSON values differ, each field compared by value at its own type.

Nothing is filled in: a default that `build` would supply is not an answer. Only null and an
empty list may be left out. Keys that the type does not know are ignored.
"""

import base64
import json
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from itertools import compress, count
from operator import ne
from typing import Any, Final

import msgspec
from msgspec import UNSET, inspect

from profspec.values.scalars import FOR_TOOLS, LARGEST_SAFE_INTEGER, Json, Scalar
from profspec.values.wording import counted

ABSENT: Final = UNSET
"""Stands for the value of a key that is not there."""
SAME_DOUBLE: Final = "equal as doubles: the integer seems to have passed through one"
_NOT_COMPARED = "document_version"
WIDTH = 100
"""The most characters in which a value is shown."""
_LEAD = 30
"""Of two long texts, this many characters are shown before the first that differs."""
_JSON = json.JSONEncoder(ensure_ascii=False)
_type_info = cache(inspect.type_info)
_sorted_text = msgspec.json.Encoder(order="sorted").encode


@dataclass(frozen=True, slots=True)
class Difference:
    """One place where two values part."""

    path: str
    """As in `$.units[0].name`."""
    expected: Json
    actual: Json
    note: str = ""


def differences(
    expected: Json, actual: Json, kind: Any, variant: str | None = None, is_partial: bool = False
) -> Iterator[Difference]:
    """Compare two plain JSON values of type `kind`. `actual` may have any shape at all.

    If `is_partial`, keys that `expected` lacks are not compared.
    """
    return _Comparison(variant, is_partial).values("$", expected, actual, _type_info(kind))


def contrast(expected: Json, actual: Json) -> tuple[str, str]:
    """Both sides of a difference, each on one short line. What is left out is what they share."""
    match expected, actual:
        case str(), str():
            return _contrast_texts(expected, actual)
        case {"hex": str(ours)}, {"hex": str(theirs)} if len(expected) == len(actual) == 1:
            left, right = _contrast_texts(ours, theirs)
            return f'{{"hex": {left}}}', f'{{"hex": {right}}}'
        case list(), list() if len(expected) != len(actual) and describe(expected).endswith("…"):
            shared = min(len(expected), len(actual))
            return _after_items(shared, expected), _after_items(shared, actual)
    return describe(expected), describe(actual)


def _contrast_texts(ours: str, theirs: str) -> tuple[str, str]:
    at = _shared_length(ours, theirs)
    is_long = any(describe(text[:WIDTH]).endswith("…") for text in (ours, theirs))
    start = max(at - _LEAD, 0) if is_long else 0
    # An escape takes up to six columns, and could push the difference out of sight.
    while start < at and is_long and len(describe(ours[start:at])) > 2 * _LEAD:
        start += 1
    blank = "␣" if " " in ours[at : at + 1] + theirs[at : at + 1] else " "
    left, right = (
        "…" * bool(start) + describe(text[start : start + WIDTH]).replace(" ", blank)
        for text in (ours, theirs)
    )
    return left, right


def _shared_length(ours: str, theirs: str) -> int:
    unequal = compress(count(), map(ne, ours, theirs))
    return next(unequal, min(len(ours), len(theirs)))


def _after_items(skipped: int, items: list[Json]) -> str:
    rest = describe(items[skipped:], WIDTH - 20)[1:]
    return f"[… {counted(skipped, 'item')}{'' if rest == ']' else ', '}{rest}"


def describe(value: Json, width: int = WIDTH) -> str:
    """One side of a difference, as JSON on one line of at most `width` characters."""
    if value is ABSENT:
        return "(absent)"
    text = ""
    # Piece by piece, since the value may be huge or deeply nested.
    pieces = [_JSON.encode(value[:width])] if isinstance(value, str) else _JSON.iterencode(value)
    for piece in pieces:
        text += piece
        if len(text) > width:
            return text[: width - 1] + "…"
    return text


@dataclass(frozen=True)
class _Comparison:
    variant: str | None
    is_partial: bool

    def values(
        self, path: str, expected: Json, actual: Json, kind: inspect.Type
    ) -> Iterator[Difference]:
        if _is_same_text(expected, actual):
            return
        kind = _narrow(kind, expected)
        if isinstance(kind, inspect.CustomType) and issubclass(kind.cls, Scalar):
            yield from self.scalars(path, expected, actual, kind.cls)
        elif isinstance(expected, dict) and isinstance(actual, dict):
            if isinstance(kind, inspect.StructType):
                yield from self.records(path, expected, actual, kind)
            else:
                yield from self.mappings(path, expected, actual, kind)
        elif isinstance(expected, list) and isinstance(actual, list):
            yield from self.sequences(path, expected, actual, kind)
        elif not _same_leaf(expected, actual, kind):
            yield Difference(path, expected, actual, _line_note(expected, actual))

    def scalars(
        self, path: str, expected: Json, actual: Json, kind: type[Scalar]
    ) -> Iterator[Difference]:
        wanted = kind.from_json(expected)
        try:
            if wanted.matches(kind.from_json(actual), self.variant):
                return
            note = ""
        except (ValueError, OverflowError) as error:
            note = str(error)
        if isinstance(wanted, int) and _is_same_double(wanted, actual):
            note = SAME_DOUBLE
        yield Difference(path, expected, actual, note)

    def records(
        self, path: str, expected: Json, actual: Json, kind: inspect.StructType
    ) -> Iterator[Difference]:
        tag = kind.tag_field
        if tag is not None and not _same_leaf(kind.tag, actual.get(tag, ABSENT), kind):
            # The other keys belong to another type, so comparing them would only add noise.
            yield Difference(f"{path}.{tag}", kind.tag, actual.get(tag, ABSENT))
            return
        for field in kind.fields:
            key = field.encode_name
            ours, theirs = expected.get(key, ABSENT), actual.get(key, ABSENT)
            if key == _NOT_COMPARED or _is_for_tools(field.type):
                continue
            if ours is ABSENT:
                if not (self.is_partial or _is_empty(theirs)):
                    yield Difference(f"{path}.{key}", ours, theirs)
            elif theirs is not ABSENT:
                yield from self.values(f"{path}.{key}", ours, theirs, field.type)
            elif not _is_empty(ours):
                yield Difference(f"{path}.{key}", ours, theirs, _typo_note(key, actual, kind))

    def mappings(
        self, path: str, expected: Json, actual: Json, kind: inspect.Type
    ) -> Iterator[Difference]:
        value_type = kind.value_type if isinstance(kind, inspect.DictType) else inspect.AnyType()
        for key in expected | actual:
            place = f"{path}.{key}" if key.isidentifier() else f"{path}[{describe(key)}]"
            ours, theirs = expected.get(key, ABSENT), actual.get(key, ABSENT)
            if ours is not ABSENT and theirs is not ABSENT:
                yield from self.values(place, ours, theirs, value_type)
            elif not (_is_empty(ours) and _is_empty(theirs)) and not (
                ours is ABSENT and self.is_partial
            ):
                yield Difference(place, ours, theirs)

    def sequences(
        self, path: str, expected: Json, actual: Json, kind: inspect.Type
    ) -> Iterator[Difference]:
        if len(expected) != len(actual):
            note = f"the length is {len(actual)}, not {len(expected)}"
            yield Difference(path, expected, actual, note)
        for index, (ours, theirs) in enumerate(zip(expected, actual, strict=False)):
            yield from self.values(f"{path}[{index}]", ours, theirs, _item_type(kind, index))


def _is_same_text(expected: Json, actual: Json) -> bool:
    """Most answers are spelt as expected, which is far quicker to see than walking the types."""
    try:
        # Equal values may still be true and 1, and equal texts NaN and null.
        return bool(expected == actual) and _sorted_text(expected) == _sorted_text(actual)
    except (TypeError, ValueError, RecursionError):
        return False


def _is_for_tools(kind: inspect.Type) -> bool:
    return isinstance(kind, inspect.Metadata) and kind.extra == FOR_TOOLS.extra


def _narrow(kind: inspect.Type, expected: Json) -> inspect.Type:
    """The type without annotations; of a union, the member that `expected` belongs to."""
    if isinstance(kind, inspect.Metadata):
        return _narrow(kind.type, expected)
    if not isinstance(kind, inspect.UnionType):
        return kind
    members = (_narrow(member, expected) for member in kind.types)
    return next((member for member in members if _holds(member, expected)), inspect.AnyType())


def _holds(kind: inspect.Type, value: Json) -> bool:
    """msgspec allows a union one member of each JSON shape, tagged structs aside."""
    match kind:
        case inspect.StructType(tag_field=str(tag)):
            return isinstance(value, dict) and value.get(tag) == kind.tag
        case inspect.StructType() | inspect.DictType():
            return isinstance(value, dict)
        case inspect.CollectionType() | inspect.TupleType():
            return isinstance(value, list)
        case inspect.BytesType():
            return isinstance(value, str)
        case inspect.CustomType():
            return value is not None
    return False


def _item_type(kind: inspect.Type, index: int) -> inspect.Type:
    if isinstance(kind, inspect.TupleType):
        return kind.item_types[index]
    return kind.item_type if isinstance(kind, inspect.CollectionType) else inspect.AnyType()


def _same_leaf(expected: Json, actual: Json, kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.BytesType) and isinstance(actual, str):
        try:
            return base64.b64decode(expected) == base64.b64decode(actual, validate=True)
        except ValueError:
            return False
    # In Python True equals 1; in JSON it does not.
    return isinstance(expected, bool) == isinstance(actual, bool) and bool(expected == actual)


def _is_same_double(wanted: int, actual: Json) -> bool:
    try:
        number = int(actual, 0) if isinstance(actual, str) else actual
        return abs(wanted) > LARGEST_SAFE_INTEGER and float(wanted) == float(number)
    except (TypeError, ValueError, OverflowError):
        return False


def _is_empty(value: Json) -> bool:
    return value is ABSENT or value is None or value == []


def _line_note(expected: Json, actual: Json) -> str:
    if not (isinstance(expected, str) and isinstance(actual, str) and "\n" in expected):
        return ""
    lines = expected[: _shared_length(expected, actual)].split("\n")
    return f"they part at line {len(lines)}, column {len(lines[-1]) + 1}"


def _typo_note(missing: str, actual: Json, kind: inspect.StructType) -> str:
    known = {field.encode_name for field in kind.fields}
    strays = {key.lower(): key for key in actual if key not in known}
    close = get_close_matches(missing.lower(), strays, n=1)
    return f"the unknown key {describe(strays[close[0]])} may be meant for it" if close else ""
