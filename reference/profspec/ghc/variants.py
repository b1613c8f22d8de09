"""The four targets, and their records' layouts as the schemas give them."""

import struct
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from typing import Any

from profspec.documents import refuse
from profspec.errors import UsageError
from profspec.schema import kaitai, layouts
from profspec.values.wording import brief

NAMES = ("x86_64", "i386", "armhf", "s390x")
DEFAULT = "x86_64"
COMPILED_CAF = 99
"""What the compiler writes in `is_caf`: the letter c."""
_CODES = {"u1": "B", "u4": "I", "u8": "Q", "s4": "i", "s8": "q"}


class Codec:
    """One record on one target.

    `read` and `write` go through the generated class. `unpack` and `pack` are for records in bulk,
    and come from the same schema's layout table.
    """

    def __init__(self, schema_id: str, variant: str) -> None:
        self.schema_id = schema_id
        self._tables = layouts.load(schema_id).variants[variant]
        layout = self._tables.types[schema_id]
        self.size, self.fields = layout.size, layout.fields
        self.numbers = [name for name, field in self.fields.items() if field.type in _CODES]
        record = schema_id.removeprefix("ghc_")
        self.places = {name: (f"{record}.{name}", x.offset) for name, x in self.fields.items()}
        """Each field's name in messages, and its offset."""
        codes = (_CODES.get(field.type, f"{field.size}x") for field in self.fields.values())
        self._struct = struct.Struct({"le": "<", "be": ">"}[self._tables.endian] + "".join(codes))

    def unpack(self, data: bytes) -> dict[str, int]:
        return dict(zip(self.numbers, self._struct.unpack(data), strict=True))

    def pack(self, values: Mapping[str, int], path: str = "$") -> bytes:
        """`path` is where a document holds the values."""
        try:
            return self._struct.pack(*[values[name] for name in self.numbers])
        except struct.error:
            self._check(values, path)
            raise

    def read(self, data: bytes) -> dict[str, int]:
        record = kaitai.read(self._generated, data, *self._tables.params.values())
        return {name: getattr(record, name) for name in self.numbers}

    def write(self, values: Mapping[str, int], path: str = "$") -> bytes:
        self._check(values, path)
        fields = {
            name: values[name] if name in self.numbers else bytes(field.size)
            for name, field in self.fields.items()
        }
        node = kaitai.Node(self._generated, fields, tuple(self._tables.params.values()))
        return kaitai.write(kaitai.assemble(node, self._tables.endian == "le"), self.size)

    @cached_property
    def _generated(self) -> Any:
        module = import_module(f"profspec.generated.{self.schema_id}")
        return getattr(module, self.schema_id.title().replace("_", ""))

    def _check(self, values: Mapping[str, int], path: str) -> None:
        for name in self.numbers:
            field = self.fields[name]
            require_fit(values[name], field.size, f"{path}.{name}", field.type[0] == "s")


def require_fit(value: int, size: int, path: str, is_signed: bool = False) -> int:
    """The value, once it is known to fit a field of `size` bytes."""
    least = -(1 << 8 * size - 1) if is_signed else 0
    most = least + (1 << 8 * size) - 1
    if not least <= value <= most:
        message = f"found {int(value)}, expected {least} to {most} in a field of {size} bytes"
        raise refuse(path, message, "GHC-WRITE-RANGE")
    return value


@dataclass(frozen=True)
class Target:
    """A machine that GHC compiles for."""

    name: str
    word_size: int
    is_big_endian: bool

    @property
    def word_mask(self) -> int:
        return (1 << 8 * self.word_size) - 1

    def number(self, data: bytes) -> int:
        return int.from_bytes(data, "big" if self.is_big_endian else "little")

    def word(self, value: int) -> bytes:
        return value.to_bytes(self.word_size, "big" if self.is_big_endian else "little")

    def runtime_sees_caf(self, is_caf_word: int) -> bool:
        """From GHC 8.8 the runtime reads only the word's first 4 bytes (GHC-CAF-RUNTIME)."""
        return any(self.word(is_caf_word)[:4])

    def is_caf(self, is_caf_word: int) -> bool:
        """What the compiler, or the C code that declared the record, meant (GHC-CAF)."""
        return is_caf_word == COMPILED_CAF or self.runtime_sees_caf(is_caf_word)

    @cached_property
    def cost_centre(self) -> Codec:
        return Codec("ghc_cost_centre", self.name)

    @cached_property
    def cost_centre_sizes(self) -> tuple[int, ...]:
        """As the compiler emits it, and as C has it if that differs: padded like a stack."""
        padding = self.stack.fields.get("padding")
        size = self.cost_centre.size
        return (size, size + padding.size) if padding else (size,)

    @cached_property
    def stack(self) -> Codec:
        return Codec("ghc_stack", self.name)

    @cached_property
    def cell(self) -> Codec:
        return Codec("ghc_index_cell", self.name)

    @cached_property
    def header(self) -> Codec:
        return Codec("ghc_header", self.name)

    @cached_property
    def update_frame(self) -> Codec:
        return Codec("ghc_update_frame", self.name)

    @cached_property
    def ipe_node(self) -> Codec:
        return Codec("ghc_ipe_node", self.name)

    @cached_property
    def ipe_entry(self) -> Codec:
        return Codec("ghc_ipe_entry", self.name)


@cache
def target_named(name: str | None) -> Target:
    """The target of a variant's name."""
    if name not in NAMES:
        reason = "the bytes do not show it" if name is None else f"there is no {brief(name)}"
        raise UsageError(f"give --variant as one of {', '.join(NAMES)}; {reason}")
    params = layouts.load("ghc_header").variants[name].params
    return Target(name, params["len_word"], bool(params["is_big_endian"]))
