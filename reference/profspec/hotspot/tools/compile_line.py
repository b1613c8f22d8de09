"""A replay file's last line: the method that was being compiled, and what was inlined into it.

    compile METHOD ENTRY_BCI LEVEL [inline COUNT (DEPTH BCI [IS_LATE] METHOD)...]

A METHOD is a holder, a name and a descriptor, and each of those may have spaces.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from profspec.hotspot.codec.replay.lines import kind_of, trimmed
from profspec.hotspot.model.names import MethodName, split_method

_NUMBER = rb"(-?\d{1,9})"
# A descriptor never ends in a digit, so two numbers after anything else follow a method.
_AFTER_METHOD = re.compile(
    rb"(?<=[;A-Z]) %b %b(?: inline %b \d -1)?(?: [01])?(?: |\Z)" % (_NUMBER, _NUMBER, _NUMBER)
)


class Inlined(NamedTuple):
    depth: int
    """1 if the compiled method itself makes the call."""
    bci: int
    """Of the call, in the nearest method before this one that is less deep."""
    method: MethodName


class Compilation(NamedTuple):
    method: MethodName
    entry_bci: int
    """-1, unless the code was to replace a running loop."""
    level: int
    inlined: list[Inlined]
    """As far as they can be read."""
    num_inlined: int | None
    """How many the line announces. Only C2 lists them, and only once it has begun to parse."""


def compile_line(lines: Sequence[bytes]) -> bytes:
    """Empty if there is none."""
    return next((x for x in map(trimmed, reversed(lines)) if kind_of(x) == b"compile"), b"")


def compilation_in(line: bytes) -> Compilation | None:
    """None if not even the line's start can be read."""
    first, *rest = _AFTER_METHOD.split(b" ".join(line.split()[1:]))
    if not rest or (method := split_method(first)) is None:
        return None
    entry_bci, level, count, _ = rest[:4]  # The list begins with the compiled method.
    inlined = []
    for depth, bci, written in zip(rest[4::4], rest[5::4], rest[7::4], strict=True):
        if (callee := split_method(written)) is None:
            break
        inlined.append(Inlined(int(depth), int(bci), callee))
    num_inlined = None if count is None else int(count) - 1
    return Compilation(method, int(entry_bci), int(level), inlined, num_inlined)
