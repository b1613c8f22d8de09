"""Reading a record in one `struct` call, into light objects with the generated classes' fields."""

import struct
from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import itemgetter
from types import SimpleNamespace
from typing import Any, NamedTuple

from msgspec import defstruct
from msgspec.structs import asdict

from profspec.hotspot.codec.records import walk as plain
from profspec.hotspot.codec.records.walk import LocatedRecord
from profspec.hotspot.codec.schema import WITH_LENGTH, Schema, Tag, root_of
from profspec.hotspot.fast.tracing import Leaf, Tree, trace_header, trace_record
from profspec.hotspot.variants import RecordLayout
from profspec.schema.kaitai import Struct

_LONGEST = 512
"""A record whose length is more than this is too rare for its shape to be worth keeping."""
Values = tuple[Any, ...]
"""The leaves of one record, in order."""


class Shape(NamedTuple):
    """How to read the records that have one tag and one length, or an object's header."""

    size: int
    unpack: Callable[[bytes, int], Values]
    """From some cells and the record's position in them."""
    assemble: Callable[[Values], Any]
    length: Callable[[Values], int] | None
    """None if the tag has no length cell."""


def walk(cells: bytes, layout: RecordLayout, position: int) -> Iterator[LocatedRecord]:
    """What the plain `walk` gives. That reads each record which has no shape or does not fit."""
    shortest, end = _shortest_shapes(layout), len(cells)
    while position < end:
        tag = cells[position]
        try:
            size, unpack, assemble, length = shortest[tag]
            values = unpack(cells, position)
            if length:
                size, unpack, assemble, _ = _record_shape(tag, length(values), layout)
                values = unpack(cells, position)
            record = LocatedRecord(position, size, tag, assemble(values))
        except (_NoShapeError, struct.error):
            record = next(plain.walk(cells, layout, position))
        yield record
        position += record.size


def read_header(data: bytes, variant: str, layout: RecordLayout) -> Struct:
    shape = _header_shape(variant, layout)
    return shape.assemble(shape.unpack(data, 0))


class _NoShapeError(Exception):
    """The tag or the length is wrong, or the record is very long."""


@lru_cache(maxsize=1024)
def _record_shape(tag: int, length: int, layout: RecordLayout) -> Shape:
    if tag > max(Tag) or not 0 <= length <= _LONGEST:
        raise _NoShapeError
    return _shape(*trace_record(tag, length, layout), layout, has_length=tag in WITH_LENGTH)


@lru_cache(maxsize=256)
def _header_shape(variant: str, layout: RecordLayout) -> Shape:
    return _shape(*trace_header(variant, layout), layout, has_length=False)


def _shape(tree: Tree, codes: list[str], layout: RecordLayout, has_length: bool) -> Shape:
    format = struct.Struct(layout.struct_order + "".join(codes))
    length_in = itemgetter(_length_leaf(tree).place) if has_length else None
    return Shape(format.size, format.unpack_from, _assembler(tree, layout), length_in)


class _ShortestShapes(dict[int, Shape]):
    """By tag, each traced when it is first met: a wrong guess at a layout meets few tags."""

    def __init__(self, layout: RecordLayout) -> None:
        self._layout = layout

    def __missing__(self, tag: int) -> Shape:
        return self.setdefault(tag, _record_shape(tag, 0, self._layout))


_shortest_shapes = lru_cache(maxsize=256)(_ShortestShapes)


def _length_leaf(tree: Any) -> Any:
    """A length is the last thing in the fixed part of a record, at whatever depth."""
    while tree.cls is not Schema.Length:
        *_, tree = (each for each in tree.fields.values() if isinstance(each, Tree))
    return tree.fields["num_cells"]


def _assembler(field: Leaf | Tree | list[Any], layout: RecordLayout) -> Callable[[Values], Any]:
    """A function that makes this field's value from the leaves of its record."""
    if isinstance(field, Leaf):
        return itemgetter(field.place)
    if isinstance(field, list):
        return _list_assembler(field, layout)
    light = _class_for(field, layout)
    # Most types are some leaves and then at most two other fields, and need no loop.
    leading, following = field.split()
    places = [leaf.place for leaf in leading.values()]
    leaves = slice(places[0], places[-1] + 1) if places else slice(0)
    match [_assembler(each, layout) for each in following.values()]:
        case []:
            return lambda values: light(*values[leaves])
        case [last]:
            return lambda values: light(*values[leaves], last(values))
        case [one, two]:
            return lambda values: light(*values[leaves], one(values), two(values))
        case others:
            return lambda values: light(*values[leaves], *[other(values) for other in others])


def _list_assembler(items: list[Any], layout: RecordLayout) -> Callable[[Values], list[Any]]:
    match items:
        case []:
            return lambda values: []
        case [Tree() as first, *_] if len(first.fields) == len(leaves := first.split()[0]) == 2:
            # Rows, arms and arguments are pairs of leaves, and are made in one sweep.
            start, light = min(leaves.values()).place, _class_for(first, layout)
            stop = start + 2 * len(items)
            return lambda values: [*map(light, values[start:stop:2], values[start + 1 : stop : 2])]
    assemblers = [_assembler(item, layout) for item in items]
    return lambda values: [assemble(values) for assemble in assemblers]


def _class_for(tree: Tree, layout: RecordLayout) -> Any:
    root = root_of(layout) if _instances(tree.cls) else None
    return _light_class(tree.cls, tuple(tree.fields), root)


@lru_cache(maxsize=1024)
def _light_class(generated: Any, names: tuple[str, ...], root: Struct) -> Any:
    """A class with these fields. The generated code still works out the schema's `instances`."""

    def borrowed(instance: Any) -> property:
        return property(lambda self: instance.fget(SimpleNamespace(_root=root, **asdict(self))))

    instances = {name: borrowed(each) for name, each in _instances(generated).items()}
    return defstruct(generated.__name__, names, namespace=instances, gc=False)


def _instances(generated: Any) -> dict[str, property]:
    return {name: each for name, each in vars(generated).items() if isinstance(each, property)}
