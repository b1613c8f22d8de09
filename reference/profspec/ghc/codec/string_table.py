"""A table of C strings, as the writers build one."""

from profspec.documents import refuse
from profspec.ghc.codec.limits import LONGEST_STRING, MOST_TEXT


def require_c_string(text: bytes, path: str) -> bytes:
    if b"\0" in text:
        raise refuse(path, "a C string cannot hold a zero byte", "GHC-WRITE-STRING")
    if len(text) > LONGEST_STRING:
        raise refuse(path, f"the string is longer than {LONGEST_STRING} bytes", "GHC-LIMIT")
    return text


class StringTable:
    """Each distinct string once, in order of first use."""

    def __init__(self) -> None:
        self.data = bytearray()
        self._offsets: dict[bytes, int] = {}
        self._total = 0

    def add(self, text: bytes, path: str) -> int:
        """The string's offset. `path` is where a document holds it."""
        self._total += len(text)
        if self._total > MOST_TEXT:
            raise refuse(path, f"the strings add up to over {MOST_TEXT} bytes", "GHC-LIMIT")
        if text not in self._offsets:
            self._offsets[text] = len(self.data)
            self.data += require_c_string(text, path) + b"\0"
        return self._offsets[text]
