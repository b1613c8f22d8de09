"""Making a damaged case's bytes from its parent's, and storing only what differs."""

import re
from typing import AnyStr

import numpy as np

from profspec_conformance.suite.manifest import Change, Patch


def patched(data: bytes, at: int, new: bytes) -> bytes:
    """The data with `new` written over it, from offset `at`."""
    return data[:at] + new + data[at + len(new) :]


def swapped(data: AnyStr, old: AnyStr, new: AnyStr) -> AnyStr:
    """The data with `new` in place of its only `old`."""
    if data.count(old) != 1:
        raise ValueError(f"{old!r} occurs {data.count(old)} times")
    return data.replace(old, new)


def change_between(old: bytes, new: bytes) -> Change:
    """The shorter of two ways to turn `old` into `new`."""
    ways = _overwriting(old, new), _splicing(old, new)
    return min(ways, key=lambda change: sum(len(patch.hex) + 20 for patch in change.patches))


def _overwriting(old: bytes, new: bytes) -> Change:
    """Write each run of bytes that differ, then cut. It suits fields that were set in place."""
    differs = _differs(old, new).ljust(len(new), b"\1")
    runs = (match.span() for match in re.finditer(b"\1+", differs))
    patches = [Patch(at=start, hex=new[start:end].hex()) for start, end in runs]
    return Change(patches=patches, cut_at=len(new) if len(new) < len(old) else None)


def _splicing(old: bytes, new: bytes) -> Change:
    """Replace all between the common start and the common end. It suits edited text."""
    start = _common_start(old, new)
    end = _common_start(old[start:][::-1], new[start:][::-1])
    middle = new[start : len(new) - end]
    return Change(patches=[Patch(at=start, hex=middle.hex(), replaces=len(old) - start - end)])


def _common_start(one: bytes, other: bytes) -> int:
    return (_differs(one, other) + b"\1").index(1)


def _differs(one: bytes, other: bytes) -> bytes:
    """For each offset that both have, 1 if their bytes differ and otherwise 0."""
    size = min(len(one), len(other))
    return bytes(np.frombuffer(one, np.uint8, size) != np.frombuffer(other, np.uint8, size))
