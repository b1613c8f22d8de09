"""One record at a time through `struct`, with a format made from its schema's layout table.

A library or a core holds records by the hundred thousand, and the generated classes take several
times as long over each. A record that is wrong in any way goes to the plain engine for its error.
"""

import struct
from collections.abc import Mapping
from functools import cache

from profspec.ghc.codec.engine import Engine
from profspec.ghc.variants import RecordType
from profspec.schema.layouts import Field

CODES = {"u1": "B", "u4": "I", "u8": "Q", "s4": "i", "s8": "q"}


class FastEngine(Engine):
    def read(self, type: RecordType, data: bytes) -> dict[str, int]:
        format, bounded = compiled(type)
        values = dict(zip(type.numbers, format.unpack(data), strict=True))
        return super().read(type, data) if bounded and _breaks(bounded, values) else values

    def write(self, type: RecordType, values: Mapping[str, int], path: str = "$") -> bytes:
        format, bounded = compiled(type)
        try:
            data = format.pack(*[values[name] for name in type.numbers])
        except struct.error:
            return super().write(type, values, path)
        return super().write(type, values, path) if bounded and _breaks(bounded, values) else data


FAST = FastEngine()


@cache
def compiled(type: RecordType) -> tuple[struct.Struct, dict[str, Field]]:
    """The record's format, and the fields that its schema bounds with `valid`."""
    codes = (f"{x.size}x" if x.type == "bytes" else CODES[x.type] for x in type.fields.values())
    bounded = {name: x for name, x in type.numbers.items() if (x.min, x.max) != (None, None)}
    return struct.Struct({"le": "<", "be": ">"}[type.tables.endian] + "".join(codes)), bounded


def _breaks(bounded: dict[str, Field], values: Mapping[str, int]) -> bool:
    return any(field.refuses(values[name]) for name, field in bounded.items())
