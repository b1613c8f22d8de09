"""What `diff` finds, and the lines that it prints."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec

from profspec.documents import shown_values, to_json
from profspec.values.compare import ABSENT, WIDTH, contrast

_AT_ONCE = 256


class Change(msgspec.Struct, gc=False):
    """One place where two documents part, and its typed value in each, or ABSENT."""

    path: str
    left: Any
    right: Any


def change_lines(changes: Iterator[Change]) -> Iterator[str]:
    """A line for each change: its path, and both values in short."""
    while some := list(islice(changes, _AT_ONCE)):
        lefts = shown_values([change.left for change in some], WIDTH)
        rights = shown_values([change.right for change in some], WIDTH)
        for change, left, right in zip(some, lefts, rights, strict=True):
            # Only a cut, or a blank in a text, can hide where two values part.
            is_cut = left[-1] == "…" or right[-1] == "…"
            has_blank = (" " in left or " " in right) and left[0] == right[0] == '"'
            if has_blank or (is_cut and change.left is not ABSENT and change.right is not ABSENT):
                left, right = contrast(to_json(change.left), to_json(change.right))
            yield f"{change.path}: {left} -> {right}"
