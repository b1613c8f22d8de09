"""Mending the strings that make GHC's own report invalid JSON.

No release escapes the program's name, and older ones leave a quote or a tab in an argument or a
label as it is. But the layout is fixed, so what follows a quote tells whether it ends a string.
"""

import re

_GHCS_LAYOUT = re.compile(r'\s*\{[ \r]*\n"program": "')
_TEXT = re.compile(
    r'("(?:program|label|src_loc)": ")(.*?)(?=", "(?:module|is_caf)": |",[ \r]*$|$)', re.MULTILINE
)
_LIST = re.compile(r'^("(?:rts_)?arguments": \[")(.*)(?="\],[ \r]*$)', re.MULTILINE)
_SEPARATOR = '", "'
_SPECIAL = re.compile(r'(\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})|["\\\0-\x1f]')
_RAW_BYTE = re.compile("[\udc80-\udcff]")


def with_escapes(text: str) -> str:
    """An argument that holds `", "` cannot be told from two, and is read as two."""
    if not _GHCS_LAYOUT.match(text):
        return text
    text = _TEXT.sub(lambda found: found[1] + _escaped(found[2]), text)
    return _LIST.sub(
        lambda found: found[1] + _SEPARATOR.join(map(_escaped, found[2].split(_SEPARATOR))), text
    )


def without_raw_bytes(text: str) -> str:
    """Spell a byte that is not UTF-8 as a recovered report does, so that the two compare equal."""
    return _RAW_BYTE.sub(lambda found: rf"\\x{ord(found[0]) & 0xFF:02x}", text)


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: found[1] or rf"\u{ord(found[0]):04x}", text)
