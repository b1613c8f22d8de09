"""The members of a GNU `ar` archive."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from profspec.ghc.faults import refuse_bytes

MAGIC, THIN_MAGIC = b"!<arch>\n", b"!<thin>\n"
_HEADER = re.compile(rb"(?P<name>.{16}).{32}(?=[0-9 ]{10})(?P<size>[0-9]+) *`\n", re.DOTALL)
_HEADER_SIZE = 60
_LONG_NAMES = b"//"
_LONGEST_NAME = 256


class Member(NamedTuple):
    name: str
    offset: int
    data: bytes


def is_archive(data: bytes) -> bool:
    return data.startswith((MAGIC, THIN_MAGIC))


def members(data: bytes) -> Iterator[Member]:
    """Every member but the archive's own tables."""
    if data.startswith(THIN_MAGIC):
        message = "a thin archive holds only the names of its objects; read those files instead"
        raise refuse_bytes("GHC-ARCHIVE", message, 0)
    offset, long_names = len(MAGIC), b""
    while offset < len(data):
        start = offset + _HEADER_SIZE
        if not (header := _HEADER.fullmatch(data, offset, start)):
            raise refuse_bytes("GHC-ARCHIVE", "expected the 60-byte header of a member", offset)
        name, end = header["name"].rstrip(), start + int(header["size"])
        if end > len(data):
            message = f"a member ends at {end}, but the archive ends at {len(data)}"
            raise refuse_bytes("GHC-ARCHIVE", message, offset)
        if name == _LONG_NAMES:
            long_names = data[start:end]
        elif name not in (b"/", b"/SYM64/"):
            if name.startswith(b"/") and name[1:].isdigit():
                name = long_names[int(name[1:]) : int(name[1:]) + _LONGEST_NAME].partition(b"\n")[0]
            shown = name.removesuffix(b"/").decode(errors="backslashreplace")
            yield Member(shown, start, data[start:end])
        offset = end + end % 2
