"""Splitting `HOLDER NAME DESCRIPTOR`, the way that the JVM writes a method.

The parts are never quoted, and Kotlin and Groovy put spaces in all three.
"""

import re
from typing import NamedTuple

MOST_WORDS = 256
"""In a holder, name and descriptor together. It bounds the search for where each ends."""
HIDDEN_MARKS = (b"@bci", b"@cpi")
"""A hidden class, such as a lambda's, is written as one of these and then words up to `;`."""
_TYPE = rb"\[*+(?:[BCDFIJSZ]|L[^;]++;)"
_DESCRIPTOR = re.compile(rb"\((?:%b)*+\)(?:V|%b)" % (_TYPE, _TYPE))


class MethodName(NamedTuple):
    holder: bytes
    name: bytes
    descriptor: bytes


def is_descriptor(text: bytes) -> bool:
    return _DESCRIPTOR.fullmatch(text) is not None


def split_method(written: bytes) -> MethodName | None:
    """Tell holder, name and descriptor apart (HS-REPLAY-NAMES). None if they are not there."""
    words = written.lstrip(b" ").split(b" ", MOST_WORDS)
    if len(words) == 3 and all(words) and words[0] not in HIDDEN_MARKS:
        return MethodName(*words) if is_descriptor(words[2]) else None
    if len(words) > MOST_WORDS:
        return None
    starts = (i for i in range(len(words) - 1, 1, -1) if is_descriptor(b" ".join(words[i:])))
    if (start := next(starts, None)) is None:
        return None
    end = _end_of_holder(words[:start])
    parts = MethodName(*map(b" ".join, (words[:end], words[end:start], words[start:])))
    return parts if all(parts) else None


def _end_of_holder(words: list[bytes]) -> int:
    """How many of the words before the descriptor must be the holder's."""
    if words[0] in HIDDEN_MARKS:
        return words.index(b";") + 1 if b";" in words else 0
    if len(words) == 2 or words[-1] in (b"<init>", b"<clinit>"):
        return len(words) - 1
    # A method's name cannot have a slash, so each word with one belongs to the holder.
    return max((i + 1 for i, word in enumerate(words[:-1]) if b"/" in word), default=1)
