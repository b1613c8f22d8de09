"""Reading records one after another with the generated reader, whatever area they are in.

A record's size follows from its tag and the layout, so only a walk from the first finds the rest.
A record's *position* is its distance in bytes from the first.
"""

from collections.abc import Iterator

import msgspec
from kaitaistruct import (
    ValidationGreaterThanError,
    ValidationLessThanError,
    ValidationNotInEnumError,
)

from profspec.errors import Finding, InvalidInputError
from profspec.hotspot.codec.records.offsets import fixed_size, length_offset
from profspec.hotspot.codec.schema import WITH_ONE_TARGET, WITH_TARGETS, Schema, Tag, unread
from profspec.hotspot.variants import RecordLayout
from profspec.schema.kaitai import Struct


class LocatedRecord(msgspec.Struct, frozen=True, gc=False):
    """A record as the generated reader gives it (`stored`), and where it lies."""

    position: int
    size: int
    tag: int
    stored: Struct

    @property
    def end(self) -> int:
        return self.position + self.size


def walk(cells: bytes, layout: RecordLayout, position: int = 0) -> Iterator[LocatedRecord]:
    """The records from a position to the end. The offset in an error is a position too."""
    first = unread(Schema.Record, cells, layout)
    stream, root, is_le = first._io, first._root, first._is_le
    stream.seek(position)
    while position < len(cells):
        tag, stored = cells[position], Schema.Record(stream, root, root, is_le)
        try:
            stored._read()
        except ValidationNotInEnumError:
            message = f"the tag is {tag}, expected 0 to {max(Tag)}"
            raise InvalidInputError(Finding("HS-TAG", message, position)) from None
        except (ValidationLessThanError, ValidationGreaterThanError) as error:
            raise InvalidInputError(_bad_length(error.actual, cells, position, layout)) from None
        except EOFError:
            needed, left = fixed_size(tag, layout), len(cells) - position
            message = f"a record with tag {tag} needs {needed} bytes, found {left}"
            raise InvalidInputError(Finding("HS-BOUNDS", message, position)) from None
        end = stream.pos()
        yield LocatedRecord(position, end - position, tag, stored)
        position = end


def _bad_length(length: int, cells: bytes, position: int, layout: RecordLayout) -> Finding:
    tag = cells[position]
    at = position + length_offset(tag, layout)
    found = f"the length of a record with tag {tag} is {length}"
    if length < 0:
        return Finding("HS-LENGTH", f"{found}, expected 0 or more", at)
    left = max(len(cells) - at - layout.len_cell, 0) // layout.len_cell
    return Finding("HS-BOUNDS", f"{found} cells, but its area has only {left} more", at)


def displacements(record: LocatedRecord) -> list[int]:
    """How far each way out of a jump, a branch or a switch leads, in bytes from the record."""
    if record.tag in WITH_ONE_TARGET:
        return [record.stored.body.displacement]
    if record.tag in WITH_TARGETS:
        return [arm.displacement for arm in record.stored.body.arms]
    return []
