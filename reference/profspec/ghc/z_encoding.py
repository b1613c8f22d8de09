"""z-encoding: how GHC spells a Haskell name in a symbol."""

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
