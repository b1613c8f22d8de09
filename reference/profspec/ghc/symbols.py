"""z-encoding, and the symbols that GHC gives to cost centres."""

import re

_CODES = dict(
    pair.split("=", 1)[::-1]
    for pair in (
        *("ZL=(", "ZR=)", "ZM=[", "ZN=]", "ZC=:", "ZZ=Z", "zz=z", "za=&", "zb=|", "zc=^", "zd=$"),
        *("ze==", "zg=>", "zh=#", "zi=.", "zl=<", "zm=-", "zn=!", "zp=+", "zq='", "zr=\\", "zs=/"),
        *("zt=*", "zu=_", "zv=%"),
    )
)
_TUPLE = re.compile(r"\((,+)\)|\(#(,+)#\)")


def z_encode(name: str) -> str:
    """A Haskell name as letters and digits (GHC-Z-ENCODE). It cannot always be undone."""
    if name == "()":
        return "Z0T"
    if found := _TUPLE.match(name):
        return f"Z{len(found[1]) + 1}T" if found[1] else f"Z{len(found[2]) + 1}H"
    return "".join(_encode_one(char, place == 0) for place, char in enumerate(name))


def _encode_one(char: str, is_first: bool) -> str:
    if char in _CODES:
        return _CODES[char]
    if char.isascii() and (char.isalpha() or (char.isdigit() and not is_first)):
        return char
    digits = f"{ord(char):x}"
    return f"z{'' if digits[0].isdigit() else '0'}{digits}U"


def module_prefix(module: str, unit: str = "main") -> str:
    """What the symbols of a module start with."""
    return z_encode(module) if unit == "main" else f"{z_encode(unit)}_{z_encode(module)}"


def cost_centre_symbol(prefix: str, label: str, is_caf: bool = False, repeat: int = 0) -> str:
    """The symbol of a CAF's cost centre or of an SCC on an expression, from GHC 8.6.

    `repeat` counts the module's earlier uses of the label.
    """
    if is_caf and not repeat:
        name = "CAFs" if label == "CAF" else f"{z_encode(label.removeprefix('CAF:'))}_CAF"
        return f"{prefix}_{name}_cc"
    return f"{prefix}_{z_encode(label)}_EXPR{repeat or ''}_cc"
