"""Errors in binary input, and the limits that keep any input cheap to refuse."""

from profspec.errors import Finding, InvalidInputError

LONGEST_STRING = 2**20
"""In bytes, without the terminator."""
MOST_TEXT = 2**28
"""The most bytes of strings in one document, and of one unpacked IPE table."""


def refuse_bytes(rule: str, message: str, offset: int | None = None) -> InvalidInputError:
    return InvalidInputError(Finding(rule, message, offset))


def refuse_unstarted(sign: str, offset: int | None = None) -> InvalidInputError:
    message = f"the runtime had not started yet, so there is no profile: {sign}"
    return refuse_bytes("GHC-NOT-STARTED", message, offset)


class TextBudget:
    """Counts the strings read, since many records can point at one long string."""

    def __init__(self) -> None:
        self._left = MOST_TEXT

    def spend(self, text: bytes, offset: int | None) -> bytes:
        self._left -= len(text)
        if len(text) > LONGEST_STRING:
            raise refuse_bytes(
                "GHC-LIMIT", f"a string is longer than {LONGEST_STRING} bytes", offset
            )
        if self._left < 0:
            raise refuse_bytes("GHC-LIMIT", f"the strings add up to over {MOST_TEXT} bytes", offset)
        return text
