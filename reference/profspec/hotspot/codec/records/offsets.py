"""Sizes of records, and offsets within them.

The schema states these, but its layout tables cover only each variant's usual widths. So they are
measured here, by letting the generated reader read a made-up record.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from profspec.hotspot.codec.schema import (
    WITH_CALL_TYPES,
    WITH_LENGTH,
    WITH_POINTERS,
    Schema,
    Tag,
    unread,
)
from profspec.hotspot.variants import RecordLayout


@cache
def fixed_size(tag: int, layout: RecordLayout) -> int:
    """The size of a record whose length, if it has one, is 0."""
    blank = unread(Schema.Record, bytes([tag]).ljust(1024, b"\0"), layout)
    blank._read()
    return int(blank._io.pos())


def length_offset(tag: int, layout: RecordLayout) -> int:
    """A length counts the cells after it, so it is the last cell of the fixed part."""
    return fixed_size(tag, layout) - layout.len_cell


class PointerOffsets(NamedTuple):
    """Where a record's pointers lie, in bytes from its start."""

    receivers: Sequence[int] = ()
    methods: Sequence[int] = ()
    entries: Sequence[int] = ()
    """The type entries: of each argument or parameter, and then of the result."""


@lru_cache(maxsize=1024)
def pointer_offsets(tag: int, size: int, layout: RecordLayout) -> PointerOffsets:
    """In the made-up record each cell holds its own offset, so each pointer reads as that."""
    if tag not in WITH_POINTERS:
        return PointerOffsets()
    cells = list(range(0, size, layout.len_cell))
    if tag in WITH_LENGTH:
        at = length_offset(tag, layout) // layout.len_cell
        cells[at] = len(cells) - at - 1
    record = unread(Schema.Record, bytes([tag]) + layout.pack(cells)[1:], layout)
    record._read()
    body = record.body
    if tag == Tag.speculative_trap:
        return PointerOffsets(methods=[body.method])
    if tag == Tag.parameters_type:
        return PointerOffsets(entries=[each.entry for each in body.parameters])
    entries = []
    if tag in WITH_CALL_TYPES:
        entries = [each.entry for each in body.types.arguments]
        if body.types.length.num_cells % 2:
            entries.append(body.types.returned)
    call = getattr(body, "call", body)
    receivers = [row.pointer for row in getattr(call, "receivers", ())]
    return PointerOffsets(receivers, [row.pointer for row in getattr(call, "methods", ())], entries)
