"""Walking records with the generated reader, which knows no area from another."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from kaitaistruct import (
    ValidationGreaterThanError,
    ValidationLessThanError,
    ValidationNotInEnumError,
)

from profspec.errors import Finding, InvalidInputError
from profspec.generated.hotspot_method_data import HotspotMethodData
from profspec.hotspot.variants import Geometry, piece
from profspec.schema.kaitai import Struct

FREE, BIT, COUNTER, JUMP, RECEIVER_TYPE, VIRTUAL_CALL, RET, BRANCH = range(8)
MULTI_BRANCH, ARG_INFO, CALL_TYPE, VIRTUAL_CALL_TYPE, PARAMETERS, SPECULATIVE_TRAP = range(8, 14)
WITH_RECEIVERS = frozenset({RECEIVER_TYPE, VIRTUAL_CALL, VIRTUAL_CALL_TYPE})
"""The tags whose size depends on the type-profile width and the nonprofiled cell."""
AFTER_MAIN = frozenset({FREE, BIT, ARG_INFO, SPECULATIVE_TRAP})
"""The tags with which the next area can begin."""
WITH_LENGTH = frozenset({MULTI_BRANCH, ARG_INFO, CALL_TYPE, VIRTUAL_CALL_TYPE, PARAMETERS})


class Placed(NamedTuple):
    """A record as the generated reader gives it, and where it lies."""

    position: int
    size: int
    tag: int
    stored: Struct


def walk(cells: bytes, geometry: Geometry, start: int = 0) -> Iterator[Placed]:
    """The records from `start` to the end. The offset in an error is a position."""
    first = piece("Record", cells, geometry)
    stream, root, is_le = first._io, first._root, first._is_le
    stream.seek(start)
    position = start
    while position < len(cells):
        stored = HotspotMethodData.Record(stream, root, root, is_le)
        try:
            stored._read()
        except ValidationNotInEnumError:
            message = f"the tag is {cells[position]}, expected 0 to 13"
            raise InvalidInputError(Finding("HS-TAG", message, position)) from None
        except (ValidationLessThanError, ValidationGreaterThanError) as error:
            raise InvalidInputError(_bad_length(error.actual, cells, position, geometry)) from None
        except EOFError:
            needed, left = fixed_size(cells[position], geometry), len(cells) - position
            message = f"a record with tag {cells[position]} needs {needed} bytes, found {left}"
            raise InvalidInputError(Finding("HS-BOUNDS", message, position)) from None
        end = stream.pos()
        yield Placed(position, end - position, cells[position], stored)
        position = end


@cache
def fixed_size(tag: int, geometry: Geometry) -> int:
    """The size of a record whose length, if it has one, is 0. The schema is asked."""
    blank = piece("Record", bytes([tag]).ljust(1024, b"\0"), geometry)
    blank._read()
    return int(blank._io.pos())


def _bad_length(length: int, cells: bytes, position: int, geometry: Geometry) -> Finding:
    tag = cells[position]
    after = position + fixed_size(tag, geometry)
    found = f"the length of a record with tag {tag} is {length}"
    if length < 0:
        return Finding("HS-LENGTH", f"{found}, expected 0 or more", after - geometry.len_cell)
    left = max(len(cells) - after, 0) // geometry.len_cell
    message = f"{found} cells, but its area has only {left} more"
    return Finding("HS-BOUNDS", message, after - geometry.len_cell)


def displacements(record: Placed) -> list[int]:
    """Those of a jump, a branch or a switch, in the order stored."""
    if record.tag in (JUMP, BRANCH):
        return [record.stored.body.displacement]
    if record.tag == MULTI_BRANCH:
        return [arm.displacement for arm in record.stored.body.arms]
    return []


class PointerCells(NamedTuple):
    """Where a record's pointers lie, in bytes from its start."""

    receivers: range
    methods: range
    entries: list[int]


def pointer_cells(tag: int, size: int, geometry: Geometry) -> PointerCells:
    """Rows end their part of a record; type entries follow the length, each after its slot."""
    cell, pair = geometry.len_cell, 2 * geometry.len_cell
    receivers = methods = range(0)
    entries: list[int] = []
    if tag in WITH_RECEIVERS:
        end = fixed_size(RECEIVER_TYPE, geometry)
        receivers = range(end - geometry.type_profile_width * pair, end, pair)
        if tag != RECEIVER_TYPE:
            methods = range(end, fixed_size(VIRTUAL_CALL, geometry), pair)
    elif tag == SPECULATIVE_TRAP:
        header = fixed_size(BIT, geometry)
        methods = range(header, header + 1)
    if tag in (CALL_TYPE, VIRTUAL_CALL_TYPE, PARAMETERS):
        start = fixed_size(tag, geometry)
        entries = list(range(start + cell, size, pair))
        if (size - start) % pair:
            entries.append(size - cell)
    return PointerCells(receivers, methods, entries)
