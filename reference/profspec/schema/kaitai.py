"""Driving Kaitai's generated classes, whose writers want every object made and checked in turn."""

from io import BytesIO
from typing import Any, NamedTuple

from kaitaistruct import KaitaiStream

Struct = Any
"""An object of a generated class. They carry no types."""


class Node(NamedTuple):
    """An object to be written: its generated class, field values and parameters."""

    cls: Any
    fields: dict[str, Any]
    """Numbers, bytes, nodes, or lists of one of them. Set in order, as later ones use earlier."""
    params: tuple[Any, ...] = ()


def class_of(top_class: Any, type_name: str) -> Any:
    """The class that Kaitai generates for one of a schema's types, such as `pu_header`."""
    return getattr(top_class, type_name.title().replace("_", ""))


def either_width(struct: Struct, name: str) -> list[int]:
    """The array that a schema calls `name` if its items have 64 bits, and `name_32` if 32."""
    items: list[int] = getattr(struct, name if hasattr(struct, name) else f"{name}_32")
    return items


def both_widths(name: str, items: list[int]) -> dict[str, list[int]]:
    """Such an array as fields of a node. The writer takes the one that its variant has."""
    return {name: items, f"{name}_32": items}


def read(cls: Any, data: bytes, *params: object) -> Struct:
    """Read a top-level type's `seq`. Its instances are read when first asked for."""
    root = cls(*params, KaitaiStream(BytesIO(data)))
    root._read()
    return root


def write(root: Struct, size: int) -> bytes:
    """Write a checked top-level object over `size` zero bytes."""
    buffer = BytesIO(bytes(size))
    root._write(KaitaiStream(buffer))
    return buffer.getvalue()


def assemble(node: Node, is_little_endian: bool | None = None) -> Struct:
    """Make a top-level object. Give the byte order if, and only if, its schema switches on one."""
    root = node.cls(*node.params)

    def fill(target: Struct, fields: dict[str, Any]) -> Struct:
        if is_little_endian is not None:
            target._is_le = is_little_endian
        for name, value in fields.items():
            setattr(target, name, make(value, target))
        target._check()
        return target

    def make(value: Any, parent: Struct) -> Any:
        if isinstance(value, Node):
            return fill(value.cls(*value.params, None, parent, root), value.fields)
        return [make(item, parent) for item in value] if isinstance(value, list) else value

    return fill(root, node.fields)
