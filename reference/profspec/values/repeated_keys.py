"""Seeing that no object in some JSON has a key twice, which msgspec lets pass.

A key that is lost in parsing takes a colon with it. Counting colons before and after is far
quicker than a parser that calls back for each object.
"""

import msgspec

from profspec.values.scalars import Json

_PART_SIZE = 2**18
"""A longer text is taken apart, since its plain values need several times its memory."""
_ITEMS_AT_ONCE = 64
_DEEPEST_PART = 4
"""Each level that is taken apart costs one more pass over the text."""


def surely_unique(text: bytes, parsed: Json = msgspec.UNSET) -> bool:
    """False if a key may stand twice. `parsed` is what msgspec made of the text, if at hand."""
    if b"\\u003a" in text or b"\\u003A" in text:
        return False
    kept = _colons_kept(text, 0) if parsed is msgspec.UNSET else _colons(parsed)
    return kept == text.count(b":")


def _colons(value: Json) -> int:
    return msgspec.json.encode(value).count(b":")


def _colons_kept(text: bytes | msgspec.Raw, depth: int) -> int:
    if len(text) > _PART_SIZE and depth < _DEEPEST_PART:
        first = bytes(memoryview(text)[:1])
        if first == b"{":
            members = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
            inner = sum(_colons_kept(member, depth + 1) for member in members.values())
            return _colons([*members]) + len(members) + inner
        if first == b"[":
            return _colons_in_items(msgspec.json.decode(text, type=list[msgspec.Raw]), depth + 1)
    return _colons(msgspec.json.decode(text))


def _colons_in_items(items: list[msgspec.Raw], depth: int) -> int:
    count = 0
    for start in range(0, len(items), _ITEMS_AT_ONCE):
        some = items[start : start + _ITEMS_AT_ONCE]
        if sum(map(len, some)) > _PART_SIZE:
            count += sum(_colons_kept(item, depth) for item in some)
        else:
            count += _colons(msgspec.json.decode(b"[%s]" % b",".join(some)))
    return count
