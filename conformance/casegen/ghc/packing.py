"""Bytes for any target, packed without the schemas, so that the cases can check those."""

import struct

from profspec.values.scalars import Json

VARIANTS = ("x86_64", "i386", "armhf", "s390x")
CENTRE, STACK = "wWWWQWWW", "wWWWWWQWWQQW"
"""The fields of a cost centre and of a stack, as codes for `pack`."""
STACK_KEYS = (
    "id cost_centre parent index_table root depth scc_count selected time_ticks mem_alloc "
    "inherited_alloc inherited_ticks"
)
CENTRE_KEYS = "id label module srcloc mem_alloc time_ticks is_caf_word link"
CELL_KEYS = "cost_centre stack next back_edge"
STACK_SIZES = {"x86_64": 96, "i386": 60, "armhf": 64, "s390x": 96}


def word_bits(variant: str) -> int:
    return 32 if variant in ("i386", "armhf") else 64


def pack(variant: str, codes: str, *values: int | bytes) -> bytes:
    """As `struct.pack` in the target's order, with `W` for a word and `w` for a signed one."""
    return struct.pack(_format(variant, codes), *values)


def unpack(variant: str, codes: str, data: bytes) -> tuple[int, ...]:
    return struct.unpack_from(_format(variant, codes), data)


def _format(variant: str, codes: str) -> str:
    word = "I" if word_bits(variant) == 32 else "Q"
    codes = codes.replace("W", word).replace("w", word.lower())
    return (">" if variant == "s390x" else "<") + codes


def distinct(variant: str, codes: str) -> list[int]:
    """A value for each field, with its top bit set and no two bytes alike."""
    sizes = [len(pack(variant, code, 0)) for code in codes]
    values = [int.from_bytes(range(0x82 + 8 * i, 0x82 + 8 * i + n)) for i, n in enumerate(sizes)]
    return [
        -(value >> 1) if code == "w" else value for code, value in zip(codes, values, strict=True)
    ]


def document(format: str, variant: str | None, /, **keys: Json) -> Json:
    return {"format": format, "variant": variant, **keys}


def name_bytes(name: Json) -> bytes:
    """The bytes of a name as a document holds it."""
    return bytes.fromhex(name["hex"]) if isinstance(name, dict) else str(name).encode()
