"""A case's bytes and JSON as lines to show, cut to a few screens."""

import re
from typing import NamedTuple

import msgspec

from profspec.values.scalars import Json
from profspec.views.terminal import printable

_ROW = 16
_MOST_ROWS = 48
_MOST_LINES = 120
_MOST_COLUMNS = 600
_NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x1a]")
_AS_ASCII = bytes(byte if 32 <= byte < 127 else ord(".") for byte in range(256))


class Line(NamedTuple):
    place: str
    text: str
    is_changed: bool = False


class Listing(NamedTuple):
    lines: list[Line]
    cut: str
    """What is shown, in words, if that is not everything."""


def of_bytes(data: bytes, parent: bytes | None) -> Listing:
    """Text as lines and anything else as a hex dump, around the first change from the parent."""
    changed = None if parent is None else _first_difference(data, parent)
    if _NOT_TEXT.search(data):
        count, at = -(-len(data) // _ROW), None if changed is None else changed // _ROW
        shown = _window(count, at, _MOST_ROWS)
        lines = [Line(f"{row * _ROW:06x}", _hex_row(data, row), row == at) for row in shown]
        first, last = shown.start * _ROW, min(shown.stop * _ROW, len(data)) - 1
        return Listing(lines, f"bytes {first:#x} to {last:#x}" if len(shown) < count else "")
    texts = data.decode(errors="backslashreplace").removesuffix("\n").split("\n") if data else []
    return _of_lines(texts, None if changed is None else data.count(b"\n", 0, changed))


def of_json(value: Json, parent: Json = None) -> Listing:
    return of_bytes(_indented(value), _indented(parent) if parent else None)


def _indented(value: Json) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value))


def _of_lines(texts: list[str], at: int | None) -> Listing:
    shown = _window(len(texts), at, _MOST_LINES)
    lines = [Line(str(index + 1), _clipped(texts[index]), index == at) for index in shown]
    cuts = []
    if len(shown) < len(texts):
        cuts.append(f"lines {shown.start + 1:,} to {shown.stop:,} of {len(texts):,}")
    if any(len(texts[index]) > _MOST_COLUMNS for index in shown):
        cuts.append(f"the first {_MOST_COLUMNS} characters of a line")
    return Listing(lines, ", and ".join(cuts))


def _window(count: int, around: int | None, most: int) -> range:
    start = max(0, min((around or 0) - most // 4, count - most))
    return range(start, min(start + most, count))


def _first_difference(data: bytes, parent: bytes) -> int | None:
    """None if the bytes are the parent's. If they are only its start, their last offset."""
    if data == parent:
        return None
    pairs = enumerate(zip(data, parent, strict=False))
    return next((at for at, (new, old) in pairs if new != old), min(len(data) - 1, len(parent)))


def _hex_row(data: bytes, row: int) -> str:
    stored = data[row * _ROW : (row + 1) * _ROW]
    return f"{stored.hex(' '):{3 * _ROW}} {stored.translate(_AS_ASCII).decode()}"


def _clipped(text: str) -> str:
    return printable(text[:_MOST_COLUMNS]) + ("…" if len(text) > _MOST_COLUMNS else "")
