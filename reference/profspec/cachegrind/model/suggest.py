"""The valid geometry to offer in place of a refused one. It only ever goes into a message."""

import math
import re

from profspec.cachegrind.document import INT32, MIN_LINE_SIZE, Geometry, triple

_LOOSE_NUMBER = re.compile(r"(0x[0-9a-f]{1,30}|[0-9]{1,30}) ?([kmg]?)")


def advice(refused: Geometry | str) -> str:
    """What to use in place of a geometry that fails a check, or of a value that does not parse."""
    wanted = _guess(refused) if isinstance(refused, str) else refused
    return f"the nearest valid one is {nearest_valid(wanted)}" if wanted else "try 32768,8,64"


def nearest_valid(wanted: Geometry) -> Geometry:
    """The valid geometry closest by ratio, where a change of size counts double."""
    size = min(max(abs(wanted.size), 1), INT32.stop - 1)
    assoc = max(abs(wanted.assoc), 1)
    line_bits = round(math.log2(abs(wanted.line_size) or 64))
    line_size = min(max(2**line_bits, MIN_LINE_SIZE), 2**29)
    candidates = (
        triple(ways * line_size << set_bits, ways, line_size)
        for set_bits in range(27)
        for fitting in [size // (line_size << set_bits)]
        for ways in (assoc, fitting, fitting + 1, 2)
    )
    return min(
        (each for each in candidates if line_size < each.size < INT32.stop),
        key=lambda each: 2 * abs(math.log(each.size / size)) + abs(math.log(each.assoc / assoc)),
    )


def _guess(value: str) -> Geometry | None:
    """What someone meant by `32K,8,64` or `32768:8:0x40`."""
    numbers = [
        int(digits, 16 if "x" in digits else 10) * 1024 ** ("", "k", "m", "g").index(unit)
        for digits, unit in _LOOSE_NUMBER.findall(value.lower())
    ]
    return triple(*numbers) if len(numbers) == 3 else None
