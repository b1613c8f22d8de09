"""The members of an `ar` archive, in GNU's form or in that of BSD and Darwin."""

import re
import struct
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from profspec.ghc.codec.limits import refuse_bytes

MAGIC, THIN_MAGIC = b"!<arch>\n", b"!<thin>\n"
_HEADER = re.compile(rb"(?P<name>.{16}).{32}(?=[0-9 ]{10})(?P<size>[0-9]+) *`\n", re.DOTALL)
_HEADER_SIZE = 60
_LONG_NAMES = b"//"
_LONGEST_NAME = 256
_INDEX_WORDS = {
    b"/": ">I",
    b"/SYM64/": ">Q",
    **dict.fromkeys([b"__.SYMDEF", b"__.SYMDEF SORTED"], "<I"),
    **dict.fromkeys([b"__.SYMDEF_64", b"__.SYMDEF_64 SORTED"], "<Q"),
}
"""By the name of an index of symbols, the format of its numbers."""


class Member(NamedTuple):
    name: str
    offset: int
    data: bytes


class Entry(NamedTuple):
    """A member or one of the archive's own tables. It may end beyond the data."""

    name: bytes
    header: int
    start: int
    end: int
    is_table: bool

    def member(self, data: bytes) -> Member:
        name = self.name.removesuffix(b"/").decode(errors="backslashreplace")
        return Member(name, self.start, data[self.start : self.end])


def is_archive(data: bytes) -> bool:
    return data.startswith((MAGIC, THIN_MAGIC))


def members(data: bytes) -> Iterator[Member]:
    """Every member but the archive's own tables. The archive has to be whole."""
    for entry in entries(data):
        if entry.end > len(data):
            message = f"a member ends at {entry.end}, but the archive ends at {len(data)}"
            raise refuse_bytes("GHC-ARCHIVE", message, entry.header)
        if not entry.is_table:
            yield entry.member(data)
        elif entry.header == len(MAGIC) and (last := _last_indexed(entry, data)) >= len(data):
            message = f"the archive is cut short: its index lists a member at {last}"
            raise refuse_bytes("GHC-ARCHIVE", message, len(data))


def entries(data: bytes) -> Iterator[Entry]:
    """Every header, with its name resolved. `data` may be only the archive's start."""
    if data.startswith(THIN_MAGIC):
        message = "a thin archive holds only the names of its objects; read those that `ar t` lists"
        raise refuse_bytes("GHC-ARCHIVE", message, 0)
    offset, long_names = len(MAGIC), b""
    while offset < len(data):
        start = offset + _HEADER_SIZE
        if not (header := _HEADER.fullmatch(data, offset, start)):
            raise refuse_bytes("GHC-ARCHIVE", "expected the 60-byte header of a member", offset)
        name, end = header["name"].rstrip(), start + int(header["size"])
        is_looked_up = name.startswith(b"/") and name[1:].isdigit()
        if name == _LONG_NAMES:
            long_names = data[start:end]
        elif is_looked_up:
            name = long_names[int(name[1:]) : int(name[1:]) + _LONGEST_NAME].partition(b"\n")[0]
        elif name.startswith(b"#1/") and name[3:].isdigit():
            # BSD puts the name in front of the content, and counts it in the size.
            at, start = start, start + int(name[3:])
            if start > end:
                raise refuse_bytes("GHC-ARCHIVE", "a member's name is longer than it is", offset)
            name = data[at : min(start, at + _LONGEST_NAME)].rstrip(b"\0")
        is_table = not is_looked_up and (name == _LONG_NAMES or name in _INDEX_WORDS)
        yield Entry(name, offset, start, end, is_table)
        offset = end + end % 2


def _last_indexed(table: Entry, data: bytes) -> int:
    """The offset of the last member that an index of symbols lists.

    An archive that is cut between two members looks whole, and only this offset betrays it.
    """
    if table.name not in _INDEX_WORDS:
        return 0
    word = struct.Struct(_INDEX_WORDS[table.name])
    body = data[table.start : table.end - (table.end - table.start) % word.size]
    numbers = chain.from_iterable(word.iter_unpack(body))
    count: int = next(numbers, 0)
    # GNU counts offsets. BSD counts the bytes of pairs, each a name's place and an offset.
    used, step = (count, 1) if table.name.startswith(b"/") else (count // word.size, 2)
    if used >= len(body) // word.size:
        return 0
    return max(islice(numbers, step - 1, used, step), default=0)
