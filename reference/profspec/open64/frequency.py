"""`FB_FREQ` in a document: a bare number if exact, otherwise an object with its type."""

import math
from array import array
from collections.abc import Iterable
from typing import ClassVar, Final, Self, cast

from profspec.open64.variants import variant_named
from profspec.values.scalars import LARGEST_SAFE_INTEGER, Json, Real, Scalar
from profspec.values.wording import brief

TYPE_NUMBERS = {"exact": 1, "guess": 0, "unknown": -1, "uninit": -2, "error": -3}
"""From the most certain down. With a negative type there is no count, and the value repeats it."""
TYPE_NAMES = {number: name for name, number in TYPE_NUMBERS.items()}


class Frequency(Scalar):
    """How often something ran, and how far that is known."""

    # Not a dataclass, which msgspec would serialise field by field.
    __slots__ = ("_json", "type", "value")

    json_schema: ClassVar[dict[str, Json]] = {
        "anyOf": [
            {"type": "number"},
            {
                "type": "object",
                "properties": {"type": {"enum": list(TYPE_NUMBERS)}, "value": Real.json_schema},
                "required": ["type"],
                "additionalProperties": False,
            },
        ]
    }

    def __init__(self, value: float, type: str = "exact") -> None:
        self.value: Final = value
        self.type: Final = type
        self._json: Json = None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Frequency):
            return False
        ours, theirs = self.value, other.value
        return (ours == theirs or (ours != ours and theirs != theirs)) and self.type == other.type

    def __hash__(self) -> int:
        return hash((self.type, 0 if math.isnan(self.value) else self.value))

    def __repr__(self) -> str:
        return f"Frequency({self.value!r}, {self.type!r})"

    @classmethod
    def from_json(cls, value: Json) -> Self:
        if type(value) in (int, float):
            return cls(value if 0 <= value <= LARGEST_SAFE_INTEGER else _number(value))
        if value == {"type": "unknown"}:  # Every loop has two.
            return cast(Self, UNKNOWN)
        match value:
            case {"type": str(name), "value": number} if len(value) == 2 and name in TYPE_NUMBERS:
                return cls(_number(number), name)
            case {"type": str(name)} if len(value) == 1 and TYPE_NUMBERS.get(name, 0) < 0:
                return cls(TYPE_NUMBERS[name], name)
        raise ValueError(
            'Expected a count, {"type": "guess" or "exact", "value": a number} or '
            f'{{"type": "unknown", "uninit" or "error"}}, got {brief(value)}'
        )

    def to_json(self) -> Json:
        # A decoded document uses one object for all the places that hold the same frequency.
        if self._json is None:
            self._json = self._spelt()
        return self._json

    def _spelt(self) -> Json:
        if self.type == "exact" and math.isfinite(self.value):
            return _plain(self.value)
        if self.value < 0 and self.value == TYPE_NUMBERS[self.type]:
            return {"type": self.type}
        return {"type": self.type, "value": _plain(self.value)}

    def matches(self, other: Self, variant: str | None) -> bool:
        ours, theirs = self.value, other.value
        if not variant_named(variant).is_sl:
            ours, theirs = to_binary32(ours), to_binary32(theirs)
        return self.type == other.type and Real(ours).matches(Real(theirs), variant)


ZERO = Frequency(0)
UNKNOWN = Frequency(-1, "unknown")
UNINIT = Frequency(-2, "uninit")


def least_certain(terms: Iterable[Frequency]) -> str:
    """The type of a sum, which is only as certain as its least certain term."""
    return min((term.type for term in terms), key=TYPE_NUMBERS.__getitem__, default="exact")


def to_binary32(value: float) -> float:
    """Round to nearest, ties to even, as storing a counter does (O64-WRITE-ROUND)."""
    if isinstance(value, int) and (excess := value.bit_length() - 53) > 0:
        # `array` goes through a double, and rounding twice can turn a near tie into a tie. So
        # replace the bits that a double would lose by one bit that says whether any was set.
        kept, low_bits = divmod(value, 1 << excess)
        value = (kept | (low_bits != 0)) << excess
    return array("f", [value])[0]


def _number(value: Json) -> float:
    """An integer stays one, so that `to_binary32` rounds it only once."""
    real = float(Real.from_json(value))
    return value if isinstance(value, int) else real


def _plain(value: float) -> Json:
    """A whole number is written without a fraction, unless that would lose something."""
    if isinstance(value, int):
        return value
    is_negative_zero = value == 0 and math.copysign(1, value) < 0
    if value.is_integer() and abs(value) <= LARGEST_SAFE_INTEGER and not is_negative_zero:
        return int(value)
    return Real(value).to_json()
