"""Document values that JSON has no faithful type for: 64-bit integers, raw names, NaN."""

import math
import re
from collections.abc import Callable
from typing import Any, ClassVar, Self

import msgspec

from profspec.values.wording import brief

Json = Any
"""A value made of dicts, lists, strings, numbers, booleans and None."""

_INTEGER = re.compile(r"-?[0-9]{1,20}|0[xX][0-9a-fA-F]{1,16}")
_NOT_FINITE = {"NaN": math.nan, "Infinity": math.inf, "-Infinity": -math.inf}
LARGEST_SAFE_INTEGER = 2**53
"""Up to here, a JSON reader that holds numbers in doubles loses nothing."""
FOR_TOOLS = msgspec.Meta(extra={"for_tools": True})
"""Annotates a key that only profspec's own tools use. No adapter is asked for it."""


class Scalar:
    """A value with its own JSON form. `from_json` raises ValueError to refuse one."""

    __slots__ = ()
    json_schema: ClassVar[dict[str, Json]]

    @classmethod
    def from_json(cls, value: Json) -> Self:
        raise NotImplementedError

    def to_json(self) -> Json:
        raise NotImplementedError

    def matches(self, other: Self, variant: str | None) -> bool:
        """Whether the two are the same value at the type that the field has in `variant`."""
        return self == other


class UInt64(int, Scalar):
    """An unsigned 64-bit integer, written as a decimal string."""

    __slots__ = ()
    bounds: ClassVar[range] = range(2**64)
    json_schema: ClassVar[dict[str, Json]] = {
        "type": ["string", "integer"],
        "pattern": f"^({_INTEGER.pattern})$",
    }

    @classmethod
    def from_json(cls, value: Json) -> Self:
        # A document has millions of these, nearly all spelt as `to_json` spells them.
        try:
            number = cls(value, 0)
        except (TypeError, ValueError):
            return cls._from_any_spelling(value)
        if cls.bounds.start <= number < cls.bounds.stop and number.to_json() == value:
            return number
        return cls._from_any_spelling(value)

    @classmethod
    def _from_any_spelling(cls, value: Json) -> Self:
        if isinstance(value, str) and _INTEGER.fullmatch(value):
            value = int(value, 16 if "x" in value.lower() else 10)
        elif isinstance(value, float) and value.is_integer() and abs(value) <= LARGEST_SAFE_INTEGER:
            value = int(value)
        if type(value) is not int or value not in cls.bounds:
            raise ValueError(
                f"Expected an integer from {cls.bounds.start} to {cls.bounds.stop - 1}, as a "
                f"number, a decimal string or a string with 0x, got {brief(value)}"
            )
        return cls(value)

    to_json: ClassVar[Callable[[Any], Json]] = int.__repr__


class Int64(UInt64):
    """A signed 64-bit integer, written as a decimal string."""

    __slots__ = ()
    bounds = range(-(2**63), 2**63)


class Address(UInt64):
    """An address of up to 64 bits, written as a string with `0x`."""

    __slots__ = ()

    def to_json(self) -> Json:
        return hex(self)


class Real(float, Scalar):
    """A floating-point number. NaN and the infinities are written as strings."""

    __slots__ = ()
    json_schema: ClassVar[dict[str, Json]] = {
        "anyOf": [{"type": "number"}, {"enum": list(_NOT_FINITE)}]
    }

    @classmethod
    def from_json(cls, value: Json) -> Self:
        if isinstance(value, str) and value in _NOT_FINITE:
            return cls(_NOT_FINITE[value])
        if type(value) is float or (type(value) is int and value.bit_length() < 1024):
            return cls(value)
        raise ValueError(f'Expected a number, "NaN", "Infinity" or "-Infinity", got {brief(value)}')

    def to_json(self) -> Json:
        if math.isfinite(self):
            return float(self)
        return "NaN" if math.isnan(self) else "Infinity" if self > 0 else "-Infinity"

    def matches(self, other: Self, variant: str | None) -> bool:
        return self == other or (math.isnan(self) and math.isnan(other))


class Name(bytes, Scalar):
    """A name in no declared encoding: a string if it is UTF-8, otherwise `{"hex": …}`."""

    __slots__ = ()
    json_schema: ClassVar[dict[str, Json]] = {
        "anyOf": [
            {"type": "string"},
            {
                "type": "object",
                "properties": {"hex": {"type": "string", "pattern": "^([0-9a-fA-F]{2})*$"}},
                "required": ["hex"],
                "additionalProperties": False,
            },
        ]
    }

    @classmethod
    def from_json(cls, value: Json) -> Self:
        match value:
            case str():
                return cls(value.encode())
            case {"hex": str(digits)} if len(value) == 1:
                return cls.fromhex(digits)
        raise ValueError(f'Expected a string or {{"hex": "…"}}, got {brief(value)}')

    def to_json(self) -> Json:
        try:
            return self.decode()
        except UnicodeDecodeError:
            return {"hex": self.hex()}

    def __str__(self) -> str:
        return self.decode(errors="backslashreplace")
