"""Which bytes are which field, from the positions that Kaitai's debug readers record."""

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from typing import Any, Literal

from kaitaistruct import KaitaiStruct, KaitaiStructError
from msgspec import Struct

Role = Literal["field", "garbage", "padding", "gap", "omitted"]


class Span(Struct, frozen=True, order=True, gc=False):
    """Some bytes of a file, and what they are."""

    offset: int
    size: int
    path: str
    """The field, under the schema's names, as in `pus[0].branches[1].taken.value`."""
    value: str = ""
    role: Role = "field"
    meaning: str | None = None
    """The place in the document that these bytes decide, as in `$.units[0].checksum`."""
    label: str = ""
    """What these bytes add to the name of the path's first step, as `main` does to `pus[0]`."""


def read_spans(struct: Any, path: str, shift: int = 0) -> Iterator[Span]:
    """Read an object of a class in `generated.debug`, and give what was read before any fault."""
    with suppress(KaitaiStructError, EOFError):
        struct._read()
    return spans_of(struct, path, shift)


def spans_of(struct: Any, path: str, shift: int = 0) -> Iterator[Span]:
    """The innermost `seq` fields of a debug object. `shift` is where its stream starts."""
    for name, place in list(struct._debug.items()):
        if name.startswith("_m_") or not hasattr(struct, name):
            continue
        value, inner = getattr(struct, name), f"{path}.{name}" if path else name
        if "arr" not in place:
            yield from _spans(struct, value, place, inner, shift)
            continue
        inner = inner.removesuffix("_32")  # As in the layout tables, both widths have one name.
        for index, (item, item_place) in enumerate(zip(value, place["arr"], strict=False)):
            yield from _spans(struct, item, item_place, f"{inner}[{index}]", shift)


def _spans(parent: Any, value: Any, place: dict[str, int], path: str, shift: int) -> Iterator[Span]:
    if isinstance(value, KaitaiStruct):
        has_own_stream = value._io is not parent._io
        yield from spans_of(value, path, shift + place["start"] if has_own_stream else shift)
    elif place.get("end", 0) > place["start"]:
        yield Span(shift + place["start"], place["end"] - place["start"], path, shown(value))


def shown(value: object) -> str:
    """A field's value, as a span gives it."""
    match value:
        case Enum():
            return f"{value.name} ({value.value})"
        case bytes():
            return repr(value).removeprefix("b")
        case int() if abs(value) > 0xFFFF:
            return f"{value} ({value:#x})"
    return str(value)
