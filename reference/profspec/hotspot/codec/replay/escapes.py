"""The `\\uXXXX` escapes with which a replay file writes what is not ASCII in a name."""

import re
from functools import lru_cache

from profspec.values.scalars import Name

_ESCAPES = re.compile(rb"(?:\\u[0-9a-fA-F]{4})++")
_UNSAFE = re.compile(r"[^ -~]|\\(?=u)")
_UNSAFE_WORD = re.compile(r"[^!-~]|\\(?=u)|\A@|\Am(?=ethods\Z)|\A[0-9](?=[0-9]*\Z)")


@lru_cache(maxsize=4096)  # A class is named in many rows.
def unescape(written: bytes) -> Name:
    """Each escape is a UTF-16 unit. Half of a surrogate pair takes UTF-8's three-byte form."""

    def units(run: re.Match[bytes]) -> bytes:
        digits = run[0].replace(b"\\u", b"").decode()
        text = bytes.fromhex(digits).decode("utf-16-be", "surrogatepass")
        return text.encode("utf-8", "surrogatepass")

    return Name(_ESCAPES.sub(units, written))


@lru_cache(maxsize=4096)
def escape(name: bytes, is_one_word: bool = False) -> bytes:
    """The name as the JVM writes it. `is_one_word` also escapes what could end the name early."""

    def units(character: re.Match[str]) -> str:
        digits = character[0].encode("utf-16-be", "surrogatepass").hex(" ", 2)
        return "".join(f"\\u{unit}" for unit in digits.split())

    unsafe = _UNSAFE_WORD if is_one_word else _UNSAFE
    # Two halves of a surrogate pair would be read back as one character if both were escaped.
    errors = "strict" if is_one_word else "surrogatepass"
    try:
        return unsafe.sub(units, name.decode("utf-8", errors)).encode()
    except UnicodeDecodeError:
        # No escape stands for a byte that is not UTF-8, but a reader takes it as it is.
        text = unsafe.sub(lambda c: units(c) if c[0].isascii() else c[0], name.decode("latin-1"))
        return text.encode("latin-1")


@lru_cache(maxsize=4096)
def is_plain_word(name: bytes) -> bool:
    """Whether the name is one word that needs no escape, wherever it stands."""
    return bool(name) and name.isascii() and escape(name, is_one_word=True) == name
