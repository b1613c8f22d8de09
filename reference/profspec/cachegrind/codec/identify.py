"""Telling the four formats apart by their first lines (CG-IDENTIFY)."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import lru_cache

from profspec.cachegrind.codec.syntax import lackey, log
from profspec.cachegrind.codec.syntax.dinero import DineroReader, DinReader, XdinReader
from profspec.formats import HEAD, Identity, Sliceable
from profspec.near_misses import seems_to_be

NumberedLines = list[tuple[int, bytes]]


def identify(data: Sliceable) -> Identity | None:
    return _identify_head(bytes(data[:HEAD]))


def significant_lines(head: bytes) -> NumberedLines:
    """The lines that are neither blank nor comments, with their numbers."""
    return [
        (number, line)
        for number, line in enumerate(head.removeprefix(BOM_UTF8).splitlines(), 1)
        if line.strip() and not line.lstrip().startswith(b"#")
    ]


def dinero_candidates(lines: NumberedLines) -> Iterator[tuple[type[DineroReader], NumberedLines]]:
    """Each Dinero format whose records make up half of the lines or more, with those records."""
    for reader in (DinReader, XdinReader):
        records = [(number, line) for number, line in lines if reader.pattern.match(line)]
        if 2 * len(records) >= len(lines):
            yield reader, records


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
    for reader, records in dinero_candidates(numbered):
        if not any(reader.has_further_number(line) for _, line in records):
            reason = f"{len(records)} of its first {len(numbered)} lines hold {reader.fields}"
            return Identity(reader.format, None, (reason,))
    return None
