"""Inputs on which the specification leaves the answer open. Each test names its page."""

import re
from collections.abc import Iterator

from profspec.formats import Exchange, LeftOpen
from profspec.hotspot.model.names import split_method
from profspec.values.places import root_of, values_in
from profspec.values.scalars import Json, Name

_ODD_JAVA_NAME = re.compile(rb"\[++(?!([BCDFIJSZ]|L[^;]+;)\Z)|.*\(.*\+0x", re.DOTALL)


def _has_an_odd_java_name(asked: Exchange) -> bool:
    """hotspot/accessors.md: an array of no type, or a hidden class among a method's parameters."""
    return any(map(_ODD_JAVA_NAME.match, _names_in([asked.given, asked.answer])))


def _searches_made_up_slots(asked: Exchange) -> bool:
    """hotspot/accessors.md: the search for a bci ends at slots that no JVM is known to make."""
    if asked.is_in_some_case("trap_slots"):
        return False
    return any(each["exception_seen"] is None for each in (asked.answer or {}).get("by_bci", ()))


def _names_a_method_that_cannot_be_split(asked: Exchange) -> bool:
    """hotspot/writing.md"""
    values = values_in(root_of(asked.format.codec().document_type), asked.given["document"])
    pointers = (x for place, _, x in values if place.name.endswith((">.method", ">.methods")))
    names = (name for each in pointers for name in _names_in(each) if not name.startswith(b"0x"))
    return not all(map(split_method, names))


def _names_in(value: Json) -> Iterator[bytes]:
    match value:
        case str() | {"hex": str()}:
            yield bytes(Name.from_json(value))
        case dict() | list():
            for item in value.values() if isinstance(value, dict) else value:
                yield from _names_in(item)


LEFT_OPEN: LeftOpen = {
    "hotspot-mdo accessors": [_has_an_odd_java_name, _searches_made_up_slots],
    "hotspot-mdo decode": [_has_an_odd_java_name],
    "hotspot-replay decode": [_has_an_odd_java_name],
    "hotspot-replay encode": [_names_a_method_that_cannot_be_split],
}
