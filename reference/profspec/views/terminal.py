"""Keeping text from a file or an adapter inert on a terminal."""

import re

_BEYOND_ASCII = "[^\0-~]+"


def printable_json(text: bytes) -> bytes:
    """JSON with the same meaning, in which no invisible character stands unescaped."""
    if text.isascii() and b"\x7f" not in text:
        return text
    import json

    def escaped(run: re.Match[str]) -> str:
        return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in run[0])

    return re.sub(_BEYOND_ASCII, escaped, text.decode()).encode()


def printable(text: str) -> str:
    """The text with control and other invisible characters, line ends too, as escapes."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
