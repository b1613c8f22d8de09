"""Keeping text from a file or an adapter inert on a terminal."""


def printable(text: str) -> str:
    """The text with control and other invisible characters, line ends too, as escapes."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
