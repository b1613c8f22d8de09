"""z-encoding: how GHC spells a Haskell name in a symbol."""

import re

_LOWER = "&a |b ^c $d =e >g #h .i <l -m !n +p 'q \\r /s *t _u %v zz"
_UPPER = "(L )R [M ]N :C ZZ"
"""Each character that has a code of its own, and the letter that follows `z` or `Z` in it."""
_CODES = {pair[0]: f"z{pair[1]}" for pair in _LOWER.split()}
_CODES |= {pair[0]: f"Z{pair[1]}" for pair in _UPPER.split()}
_TUPLE = re.compile(r"\((?P<boxed>,*)\)|\(#,*#\)")
VERSION_DEPENDENT = {"(##)": "Z0H", "(# #)": "Z1H"}
"""Releases of GHC spell these two differently, so no case asks for them. This is 9.10's way."""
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
