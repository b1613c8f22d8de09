"""Refusing binary input, and the limits that keep any input cheap to read (GHC-LIMIT).

Records point at their strings, so a small file can name one long string, or its many tails, a
million times. Strings are therefore counted as they are read.
"""

from collections.abc import Collection, Iterable

from profspec.errors import Finding, InvalidInputError
from profspec.rules import RuleId
from profspec.values.scalars import Name

LONGEST_STRING = 2**20
"""In bytes, without the terminator."""
MOST_TEXT = 2**28
"""The most bytes of strings in one document, and of one unpacked IPE table."""


def growth_limit(input_size: int) -> int:
    """The most bytes that an input's overlapping or compressed strings may take once read."""
    return 2**24 + 32 * input_size


def refuse_bytes(rule: RuleId, message: str, offset: int | None = None) -> InvalidInputError:
    return InvalidInputError(Finding(rule, message, offset))


def refuse_unstarted(sign: str, offset: int | None = None) -> InvalidInputError:
    message = f"the runtime had not started yet, so there is no profile: {sign}"
    return refuse_bytes("GHC-NOT-STARTED", message, offset)


class TextBudget:
    """Counts the strings read and keeps each once, since many records can point at a long one."""

    def __init__(self, input_size: int) -> None:
        self._left_in_all, self._left_for_distinct = MOST_TEXT, growth_limit(input_size)
        self._names: dict[bytes, Name] = {}
        self._symbols: dict[bytes, str] = {}

    def spend(self, text: bytes, offset: int | None) -> Name:
        """A record's string, as a document holds it. `offset` is its place in the file."""
        if len(text) > LONGEST_STRING:
            message = f"a string is longer than {LONGEST_STRING} bytes"
            raise refuse_bytes("GHC-LIMIT", message, offset)
        name = self._names.get(text)
        self._count(len(text), name is None and text not in self._symbols, offset)
        if name is None:
            name = Name(text)
            self._names[name] = name
        return name

    def has_room(self, texts: Iterable[bytes], distinct: Collection[bytes]) -> bool:
        """True only if `spend` would take all the texts, each of which is among `distinct`."""
        sizes = list(map(len, distinct))
        return (
            max(sizes, default=0) <= LONGEST_STRING
            and sum(sizes) <= self._left_for_distinct
            and sum(map(len, texts)) <= self._left_in_all
        )

    def symbol(self, name: bytes) -> str:
        """A symbol's name, as a document holds it."""
        if len(name) > LONGEST_STRING:
            raise refuse_bytes("GHC-LIMIT", f"a symbol is longer than {LONGEST_STRING} bytes")
        is_new = name not in self._symbols
        self._count(len(name), is_new and name not in self._names, None)
        if is_new:
            self._symbols[name] = name.decode(errors="backslashreplace")
        return self._symbols[name]

    def _count(self, size: int, is_new: bool, offset: int | None) -> None:
        self._left_in_all -= size
        self._left_for_distinct -= size if is_new else 0
        if self._left_in_all < 0:
            raise refuse_bytes("GHC-LIMIT", f"the strings add up to over {MOST_TEXT} bytes", offset)
        if self._left_for_distinct < 0:
            message = "the distinct strings add up to far more than the input holds"
            raise refuse_bytes("GHC-LIMIT", message, offset)
