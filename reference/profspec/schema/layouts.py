"""The layout tables that compiling ksy/ writes: each type's fields, placed for each variant."""

import math
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import msgspec

if TYPE_CHECKING:
    import numpy as np


class Field(msgspec.Struct, frozen=True):
    offset: int
    size: int
    """Of the whole field, if it repeats."""
    type: str
    """A Kaitai number type such as `u4`, `bytes`, or the name of another type in the schema."""
    count: int | None = None
    min: int | None = None
    """With `max`, the bounds that the schema's `valid` sets."""
    max: int | None = None

    def refuses(self, found: Any) -> Any:
        """Whether a number, or each number in an array, is outside the bounds."""
        least = -math.inf if self.min is None else self.min
        most = math.inf if self.max is None else self.max
        return (found < least) | (found > most)

    @property
    def capacity(self) -> range:
        """Every number that an integer field has room for, whatever its `valid` says."""
        size = 256 ** int(self.type[1])
        return range(-size // 2, size // 2) if self.type[0] == "s" else range(size)

    @property
    def allowed(self) -> str:
        """The bounds in words."""
        if self.min is None or self.max is None:
            return f"at most {self.max}" if self.min is None else f"at least {self.min}"
        return str(self.min) if self.min == self.max else f"{self.min} to {self.max}"


class TableLayout(msgspec.Struct, frozen=True):
    """An instance that is an array of records, placed and counted by two fields of its type."""

    instance: str
    type: str
    offset_field: str
    count_field: str
    condition: str = ""
    """The instance's `if`, as the schema spells it."""


class Layout(msgspec.Struct, frozen=True):
    """The fields of a type, up to the first whose size depends on the data."""

    fields: dict[str, Field]
    size: int
    is_whole: bool
    """False if more fields follow."""
    tables: dict[str, TableLayout] = {}
    """The instances that the schema marks with `-table: NAME`, by that name."""


class VariantLayouts(msgspec.Struct, frozen=True):
    params: dict[str, int | bool]
    """The arguments that the generated class takes for this variant, in order."""
    endian: Literal["le", "be"]
    types: dict[str, Layout]

    def integer(self, record: bytes, field: Field) -> int:
        """One integer field of a record, for a look at bytes whose variant is not yet known."""
        stored = record[field.offset : field.offset + field.size]
        is_signed = field.type.startswith("s")
        return int.from_bytes(stored, "big" if self.endian == "be" else "little", signed=is_signed)

    def dtype(self, type_name: str) -> "np.dtype[Any]":
        """The numpy type with the layout of a number type or of a type in the schema."""
        import numpy as np

        if type_name not in self.types:
            order = {"le": "<", "be": ">"}[self.endian]
            return np.dtype(order + type_name.replace("s", "i"))
        members: list[Any] = []
        for name, field in self.types[type_name].fields.items():
            if field.type == "bytes":
                members.append((name, np.uint8, (field.size,)))
            else:
                shape = () if field.count is None else (field.count,)
                members.append((name, self.dtype(field.type), shape))
        return np.dtype(members)


class Description(msgspec.Struct, frozen=True):
    """What the schema says of a type or of one of its fields."""

    orig_id: str | None = None
    doc: str | None = None
    doc_refs: tuple[str, ...] = ()
    enum: str | None = None
    body_of: str | None = None
    """The type that is a header with a tag, and then this type if the tag calls for it."""
    piece_of: str | None = None
    """Likewise, for a type that lies somewhere inside such a body."""
    fields: "dict[str, Description]" = {}


class Schema(msgspec.Struct, frozen=True):
    variants: dict[str, VariantLayouts]
    descriptions: dict[str, Description]
    enums: dict[str, dict[str, int]]


@cache
def load(schema_id: str) -> Schema:
    """The tables of `ksy/*/<schema_id>.ksy`."""
    source = Path(__file__).parents[1] / "generated" / f"{schema_id}.json"
    return msgspec.json.decode(source.read_bytes(), type=Schema)
