"""Pieces of the text that JVMCI prints for a record: Java's spelling of names, and its rounding."""

import re
from functools import lru_cache

from profspec.hotspot.model.names import split_method
from profspec.values.scalars import Name

_PRIMITIVES = {
    "B": "byte", "C": "char", "D": "double", "F": "float",
    "I": "int", "J": "long", "S": "short", "Z": "boolean",
}  # fmt: skip
_SHARES = [f"{hundredths / 100:.2f}" for hundredths in range(101)]
_HIDDEN_SUFFIX = re.compile(r"\+(?=0x[0-9a-f]+\Z)")
_PARAMETER = re.compile(r"(\[*+)(?:([BCDFIJSZ])|L([^;]++);)")


def thrown(threw: bool) -> str:
    return "exception_seen(TRUE)" if threw else "exception_seen(FALSE)"


def counted(count: int, null_seen: bool, threw: bool) -> str:
    return f"count({count}) null_seen({'TRUE' if null_seen else 'FALSE'}) {thrown(threw)}"


def two_places(number: float) -> str:
    """Round half up from the shortest decimal form, not from the exact value (HS-ROUNDING)."""
    if 0.0 <= number <= 1.0:
        nearest = int(shifted := number * 100.0 + 0.5)
        if 0.001 < shifted - nearest < 0.999:  # Away from a tie, every way of rounding agrees.
            return _SHARES[nearest]
    if number < 0:
        return "-" + two_places(-number)
    if number < 0.001:
        return "0.00"  # `repr` would use an exponent.
    whole, _, fraction = repr(number).partition(".")
    hundredths = (int(whole + fraction[:3].ljust(3, "0")) + 5) // 10
    return f"{hundredths // 100}.{hundredths % 100:02}"


@lru_cache(maxsize=4096)
def class_name(name: Name) -> str:
    """`java.lang.String[]` for `[Ljava/lang/String;`."""
    internal = str(name)
    if internal.startswith("@"):
        return internal
    element = internal.lstrip("[")
    dimensions = len(internal) - len(element)
    if dimensions:
        element = _PRIMITIVES.get(element) or element.removeprefix("L").removesuffix(";")
    return _HIDDEN_SUFFIX.sub("/", element.replace("/", ".")) + "[]" * dimensions


def method_name(name: Name) -> str:
    """`a.B.f(int, String)` for `a/B f (ILjava/lang/String;)V`."""
    parts = None if name.startswith(b"@") else split_method(name)
    return str(name) if parts is None else signature(*map(Name, parts))


def signature(holder: Name, name: Name, descriptor: Name) -> str:
    """The method with the simple names of its parameter types."""
    parameters, position, text = [], 1, str(descriptor)
    while found := _PARAMETER.match(text, position):
        element = _PRIMITIVES.get(found[2]) or found[3].rpartition("/")[2]
        parameters.append(element + "[]" * len(found[1]))
        position = found.end()
    return f"{class_name(holder)}.{name}({', '.join(parameters)})"
