"""The spans of many records of one type, worked out a field at a time from the layout tables."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat, zip_longest
from typing import NamedTuple

import numpy as np
from kaitaistruct import KaitaiStream

from profspec.generated.open64_feedback import Open64Feedback
from profspec.open64.arrays import Integers, at_every_byte
from profspec.open64.codec.file import FeedbackFile
from profspec.schema.kaitai import class_of
from profspec.schema.layouts import load
from profspec.schema.spans import Span, shown


class Places(NamedTuple):
    """For each record: where it is in the file, in the schema and in the document."""

    offsets: Sequence[int]
    paths: list[str]
    meanings: list[str]


class _Number(NamedTuple):
    """An innermost field. Its offset and path start at the record."""

    offset: int
    path: str
    type: str
    enum: str | None


def fields_of(
    file: FeedbackFile, record: str, places: Places, key_of: Callable[[str], str | None]
) -> Iterator[Span]:
    """`key_of` turns a field's path into the document's, if it has one. Only the last record may
    be cut short by the end of the file."""
    starts, columns = np.array(places.offsets, np.int64), []
    for number in _numbers(file, record, 0, "") if starts.size else ():
        size, key = file.variant.layouts.dtype(number.type).itemsize, key_of(number.path)
        offsets = starts + number.offset
        offsets = offsets[offsets + size <= len(file.data)]
        paths = map(str.__add__, places.paths, repeat(number.path))
        meanings = repeat(None) if key is None else map(str.__add__, places.meanings, repeat(key))
        values = _values(file, number, offsets)
        columns.append(
            map(Span, offsets.tolist(), repeat(size), paths, values, repeat("field"), meanings)
        )
    return filter(None, chain.from_iterable(zip_longest(*columns)))


def _numbers(file: FeedbackFile, type_name: str, offset: int, path: str) -> Iterator[_Number]:
    types, described = file.variant.layouts.types, load("open64_feedback").descriptions[type_name]
    for name, field in types[type_name].fields.items():
        steps = [f"[{index}]" for index in range(field.count)] if field.count else [""]
        for index, step in enumerate(steps):
            place = offset + field.offset + index * field.size // len(steps), f"{path}.{name}{step}"
            if field.type in types:
                yield from _numbers(file, field.type, *place)
            else:
                yield _Number(*place, field.type, described.fields[name].enum)


def _values(file: FeedbackFile, number: _Number, offsets: Integers) -> list[str]:
    """Each distinct value is put into words once."""
    dtype = file.variant.layouts.dtype(number.type)
    stored = at_every_byte(file.data, dtype.itemsize)[offsets].view(f"u{dtype.itemsize}")
    bits, places = np.unique(stored, return_inverse=True)
    values = bits.view(dtype).tolist()
    if number.enum:
        enum = class_of(Open64Feedback, number.enum)
        values = [KaitaiStream.resolve_enum(enum, value) for value in values]
    return list(np.array([*map(shown, values)], object)[places].tolist())
