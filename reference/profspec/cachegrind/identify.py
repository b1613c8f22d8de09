"""Telling the four formats apart by their first lines (CG-IDENTIFY)."""

import re
from codecs import BOM_UTF8
from functools import lru_cache

from profspec.cachegrind import lackey
from profspec.cachegrind.dinero import DinReader, XdinReader
from profspec.formats import Identity

HEAD = 2**16
"""How many bytes are looked at."""


def identify(data: bytes) -> Identity | None:
    return _identify_head(bytes(data[:HEAD]))


@lru_cache(maxsize=1)  # Each of the four formats asks in turn.
def _identify_head(head: bytes) -> Identity | None:
    numbered = [
        (number, line)
        for number, line in enumerate(head.removeprefix(BOM_UTF8).splitlines(), 1)
        if line.strip() and not line.lstrip().startswith(b"#")
    ]
    if not numbered:
        return None
    if found := re.match(rb"(desc|cmd):", numbered[0][1]):
        return Identity("cachegrind-out", None, (f"it begins with `{found[0].decode()}`",))
    for number, line in numbered:
        if lackey.MESSAGE.match(line) and b" Lackey, " in line:
            return Identity("lackey", None, (f"line {number} is Lackey's banner",))
        if lackey.TYPED.match(line):
            return Identity("lackey", None, (f"line {number} is a Lackey record",))
    for reader in (DinReader, XdinReader):
        records = sum(bool(reader.pattern.match(line)) for _, line in numbered)
        if 2 * records >= len(numbered):
            reason = f"{records} of its first {len(numbered)} lines hold {reader.fields}"
            return Identity(reader.format, None, (reason,))
    return None
