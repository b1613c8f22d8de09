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
_TUPLE = re.compile(r"\((?P<boxed>,*)\)|\(#,*#\)")
VERSION_DEPENDENT = {"(##)": "Z0H", "(# #)": "Z1H"}
"""As GHC 9.10 has them. No implementation is asked for these."""
_WHOLE_NAMES = {"()": "Z0T", **VERSION_DEPENDENT}


def z_encode(name: str) -> str:
    """A Haskell name as letters and digits (GHC-Z-ENCODE). It cannot always be undone."""
    if name in _WHOLE_NAMES:
        return _WHOLE_NAMES[name]
    if found := _TUPLE.match(name):
        return f"Z{found[0].count(',') + 1}{'H' if found['boxed'] is None else 'T'}"
    return "".join(_encode_one(char, place == 0) for place, char in enumerate(name))


def _encode_one(char: str, is_first: bool) -> str:
    if char in _CODES:
        return _CODES[char]
    if char.isascii() and (char.isalpha() or (char.isdigit() and not is_first)):
        return char
    digits = f"{ord(char):x}"
    return f"z{'' if digits[0].isdigit() else '0'}{digits}U"
