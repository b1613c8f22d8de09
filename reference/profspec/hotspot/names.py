"""Names as a replay file writes them: escaped, never quoted, and free to hold spaces."""

import re
from collections.abc import Callable, Container
from typing import NamedTuple

from profspec.documents import from_json
from profspec.errors import InvalidInputError, UsageError
from profspec.values.scalars import Address, Json, Name
from profspec.values.wording import brief

MOST_WORDS = 256
"""In one method's names together. It bounds the search for where each ends."""
HIDDEN_MARKS = (b"@bci", b"@cpi")
KnownClasses = Callable[[], Container[bytes]]
"""The classes that the file lists elsewhere, as written. Asked only if a name is in doubt."""
_TYPE = rb"\[*+(?:[BCDFIJSZ]|L[^;]++;)"
_DESCRIPTOR = re.compile(rb"\((?:%b)*+\)(?:V|%b)" % (_TYPE, _TYPE))
_ESCAPES = re.compile(rb"(?:\\u[0-9a-fA-F]{4})++")
_UNSAFE = re.compile(r"[^ -~]|\\(?=u)")
_UNSAFE_WORD = re.compile(r"[^!-~]|\\(?=u)|\A@|\Am(?=ethods\Z)")


class MethodName(NamedTuple):
    holder: bytes
    name: bytes
    descriptor: bytes


def unescape(written: bytes) -> Name:
    """Each escape is a UTF-16 unit. Half of a surrogate pair takes UTF-8's three-byte form."""

    def units(run: re.Match[bytes]) -> bytes:
        digits = run[0].replace(b"\\u", b"").decode()
        text = bytes.fromhex(digits).decode("utf-16-be", "surrogatepass")
        return text.encode("utf-8", "surrogatepass")

    return Name(_ESCAPES.sub(units, written))


def escape(name: bytes, is_one_word: bool = False) -> bytes:
    """The name as the JVM writes it, or else with nothing left that could end it early."""

    def units(character: re.Match[str]) -> str:
        digits = character[0].encode("utf-16-be", "surrogatepass").hex(" ", 2)
        return "".join(f"\\u{unit}" for unit in digits.split())

    unsafe = _UNSAFE_WORD if is_one_word else _UNSAFE
    try:
        return unsafe.sub(units, name.decode("utf-8", "surrogatepass")).encode()
    except UnicodeDecodeError:
        # No escape stands for a byte that is not UTF-8, but a reader takes it as it is.
        text = unsafe.sub(lambda c: units(c) if c[0].isascii() else c[0], name.decode("latin-1"))
        return text.encode("latin-1")


def is_descriptor(text: bytes) -> bool:
    return _DESCRIPTOR.fullmatch(text) is not None


def split_method(written: bytes, known_classes: KnownClasses = tuple) -> MethodName | None:
    """Tell holder, name and descriptor apart (HS-REPLAY-NAMES). None if they are not there."""
    words = written.lstrip(b" ").split(b" ", MOST_WORDS)
    if len(words) > MOST_WORDS:
        return None
    starts = (i for i in range(len(words) - 1, 1, -1) if is_descriptor(b" ".join(words[i:])))
    if (start := next(starts, None)) is None:
        return None
    end = _end_of_holder(words[:start], known_classes)
    parts = MethodName(*map(b" ".join, (words[:end], words[end:start], words[start:])))
    return parts if all(parts) else None


def _end_of_holder(words: list[bytes], known_classes: KnownClasses) -> int:
    if words[0] in HIDDEN_MARKS:
        return words.index(b";") + 1 if b";" in words else 0
    if len(words) == 2 or words[-1] in (b"<init>", b"<clinit>"):
        return len(words) - 1
    # No method's name has a slash.
    least = max((i + 1 for i, word in enumerate(words[:-1]) if b"/" in word), default=1)
    known = known_classes()
    longest_first = range(len(words) - 1, least - 1, -1)
    return next((end for end in longest_first if b" ".join(words[:end]) in known), least)


def names_from(given: Json) -> dict[int, Name]:
    """The `names` option: an object from addresses to names."""
    if not isinstance(given, dict):
        example = '{"0x7f0010": "java/lang/String"}'
        raise UsageError(f"--names holds {brief(given)}, expected an object such as {example}")
    names: dict[int, Name] = {}
    for address, name in given.items():
        try:
            names[from_json(address, Address)] = (
                name if isinstance(name, Name) else from_json(name, Name)
            )
        except InvalidInputError as error:
            raise UsageError(f"--names, at {brief(address)}: {error.finding.message}") from None
    return names
