"""Arithmetic on frequencies, as documents write them."""

import math
from collections.abc import Iterable
from fractions import Fraction

from profspec.values.scalars import Json

TYPES = {"exact": 1, "guess": 0, "unknown": -1, "uninit": -2, "error": -3}
LARGEST = 2.0**128 - 2.0**104
"""The largest finite binary32 number."""


def binary32(number: float) -> float:
    """The nearest binary32 number, in one rounding. `round` takes a tie to the even side."""
    if not math.isfinite(number):
        return number
    step = Fraction(2) ** max(math.frexp(number)[1] - 24, -149)
    nearest = float(round(Fraction(number) / step) * step)
    return nearest if abs(nearest) <= LARGEST else math.copysign(math.inf, number)


def frequency(value: float, type: str = "exact") -> Json:
    """The shortest form of a frequency."""
    if not math.isfinite(value):
        return {"type": type, "value": str(value).replace("nan", "NaN").replace("inf", "Infinity")}
    if value == int(value) and abs(value) < 2**53:
        value = int(value)
    if type == "exact":
        return value
    return {"type": type} if value == TYPES[type] < 0 else {"type": type, "value": value}


def type_of(given: Json) -> str:
    return str(given["type"]) if isinstance(given, dict) else "exact"


def value_of(given: Json) -> float:
    return float(given.get("value", TYPES[given["type"]]) if isinstance(given, dict) else given)


def total(terms: Iterable[Json], is_sl: bool) -> Json:
    """The sum of frequencies. Raises OverflowError if a merger has to reject them."""
    type, value = "exact", 0.0
    for term in terms:
        type = min(type, type_of(term), key=TYPES.__getitem__)
        unrounded = TYPES[type] if TYPES[type] < 0 else value + value_of(term)
        value = unrounded if is_sl else binary32(unrounded)
        if value >= 2**32 if is_sl else math.isfinite(unrounded) and math.isinf(value):
            raise OverflowError
    return frequency(value, type)


def tolerance_below(high: float) -> float:
    """A merger takes any count above this one to be the same as `high`."""
    return binary32(binary32(high) * binary32(1 - binary32(0.0001)))


def are_alike(one: Json, other: Json) -> bool:
    low, high = sorted(binary32(value_of(each)) for each in (one, other))
    return not low < high or high < binary32(0.0001) or tolerance_below(high) < low
