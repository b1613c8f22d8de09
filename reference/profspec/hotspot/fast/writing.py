"""Writing with `struct`. In this engine a part of a record is simply its bytes."""

import struct
from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import itemgetter
from typing import Any

from profspec.hotspot.codec.records.engine import PartMaker
from profspec.hotspot.codec.schema import WITH_LENGTH, Tag
from profspec.hotspot.fast.tracing import Leaf, Tree, trace_record
from profspec.hotspot.variants import RecordLayout

_FULL_LENGTH = 3
"""A pair and an odd cell, so that the traced record has every field that its tag allows."""


@lru_cache(maxsize=256)
def part_maker(layout: RecordLayout) -> PartMaker:
    records = (trace_record(tag, _FULL_LENGTH * (tag in WITH_LENGTH), layout)[0] for tag in Tag)
    # Of the trees of one class the last is kept, and the last tag's record has a body.
    trees = {tree.cls: tree for record in records for tree in _trees_in(record)}
    plans = {cls: _plan(tree, layout.struct_order) for cls, tree in trees.items()}

    def part(cls: Any, fields: dict[str, Any]) -> bytes:
        pack, leading, others = plans[cls]
        data: bytes = pack(*leading(fields))
        for name, to_bytes in others:
            if (value := fields.get(name)) is not None:
                data += to_bytes(value) if to_bytes else value
        return data

    return part


def _trees_in(field: Leaf | Tree | list[Any]) -> Iterator[Tree]:
    if isinstance(field, Tree):
        yield field
        yield from _trees_in(list(field.fields.values()))
    elif isinstance(field, list):
        for item in field:
            yield from _trees_in(item)


def _plan(tree: Tree, order: str) -> tuple[Any, ...]:
    """How to pack a type's leading leaves, how to fetch them, and how to pack each other field."""
    leading, following = tree.split()
    pack = struct.Struct(order + "".join(leaf.code for leaf in leading.values())).pack
    others = [(name, _packer(field, order)) for name, field in following.items()]
    if len(leading) > 1:
        return pack, itemgetter(*leading), others
    return pack, lambda fields: map(fields.get, leading), others


def _packer(field: Leaf | Tree | list[Any], order: str) -> Callable[[Any], bytes] | None:
    """None for a part, which is bytes already."""
    if isinstance(field, Leaf):
        return struct.Struct(order + field.code).pack
    if isinstance(field, Tree):
        return None
    item = _packer(field[0], order) if field else None
    return (lambda items: b"".join(map(item, items))) if item else b"".join
