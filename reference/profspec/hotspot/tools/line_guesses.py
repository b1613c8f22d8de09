"""Guesses about a replay file's text: where a name ends, and whether a line is a spoilt profile.

Names are not quoted. `T$a b c ()V` may be the method `b c` of `T$a`, or `c` of `T$a b`. In a list
of indices and classes, the 4 in `3 T$adds 4 items` may be an index or a word of the name. The
specification takes the shortest holder, and each number for an index. The rest of the file often
shows better.
"""

import re
from collections.abc import Sequence
from functools import cached_property

from profspec.hotspot.model.names import HIDDEN_MARKS, MethodName
from profspec.values.wording import brief

_CLASS = re.compile(rb"instanceKlass (.+)|ciInstanceKlass (.+?) [01] [01] \d++(?: |$)")
_DISGUISED = re.compile(rb"(?!#)(?>.*?ciMethodData).*?orig\W++\d++\W++\d")
_LEAST_POINTER = 2**24


class LineGuesses:
    def __init__(self, lines: Sequence[bytes]) -> None:
        self._lines = lines

    def with_likelier_holder(self, method: MethodName) -> MethodName:
        """Move words from the name to the holder, if the file lists a class of that longer name."""
        if method.holder.partition(b" ")[0] in HIDDEN_MARKS:
            return method
        words = method.name.split(b" ")
        for moved in reversed(range(1, len(words))):
            holder = b" ".join([method.holder, *words[:moved]])
            if holder in self._listed_classes:
                return MethodName(holder, b" ".join(words[moved:]), method.descriptor)
        return method

    def is_index(self, number: int, cells: list[int]) -> bool:
        """An index leads to a cell that holds a pointer, and few counts are as large as one."""
        return number < len(cells) and cells[number] >= _LEAST_POINTER

    def fault_in_skipped(self, line: bytes) -> str | None:
        """Copying can spoil the start of a profile's line. To skip it would lose the profile."""
        if not _DISGUISED.match(line):
            return None
        return (
            f"a profile's line begins {brief(line[:20])}, expected `ciMethodData` and a space; "
            "remove any prefix, colour codes or non-breaking spaces"
        )

    @cached_property
    def _listed_classes(self) -> set[bytes]:
        return {found[1] or found[2] for found in map(_CLASS.match, self._lines) if found}
