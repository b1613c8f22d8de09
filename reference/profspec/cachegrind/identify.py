"""Telling the four formats apart by their first lines (CG-IDENTIFY)."""

import re
from codecs import BOM_UTF8
from functools import lru_cache

from profspec.cachegrind import lackey, log
from profspec.cachegrind.dinero import DinReader, XdinReader
from profspec.formats import Identity
from profspec.near_misses import seems_to_be

HEAD = 2**16
"""How many bytes are looked at."""


def identify(data: bytes) -> Identity | None:
    return _identify_head(bytes(data[:HEAD]))


def significant_lines(head: bytes) -> list[tuple[int, bytes]]:
    """The lines that are neither blank nor comments, with their numbers."""
    return [
        (number, line)
        for number, line in enumerate(head.removeprefix(BOM_UTF8).splitlines(), 1)
        if line.strip() and not line.lstrip().startswith(b"#")
    ]


@lru_cache(maxsize=1)  # Each of the four formats asks in turn.
def _identify_head(head: bytes) -> Identity | None:
    numbered = significant_lines(head)
    for number, line in numbered:
        if (message := log.MESSAGE.match(line)) and message["text"].startswith(log.BANNER):
            return Identity("lackey", None, (f"line {number} is Lackey's banner",))
    if not numbered or seems_to_be(head):
        return None
    if found := re.match(rb"(desc|cmd):", numbered[0][1]):
        return Identity("cachegrind-out", None, (f"it begins with `{found[0].decode()}`",))
    for number, line in numbered:
        if lackey.TYPED.match(line):
            return Identity("lackey", None, (f"line {number} is a Lackey record",))
    for reader in (DinReader, XdinReader):
        records = [line for _, line in numbered if reader.pattern.match(line)]
        if 2 * len(records) >= len(numbered) and not any(map(reader.has_further_number, records)):
            reason = f"{len(records)} of its first {len(numbered)} lines hold {reader.fields}"
            return Identity(reader.format, None, (reason,))
    return None
