"""Telling the four formats apart by their first lines.

CG-IDENTIFY settles only files whose first line shows their format. The rest is a guess, which
docs/guides/match-cachegrind.md describes.
"""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from profspec.cachegrind.codec.syntax import log
from profspec.cachegrind.codec.syntax.dinero import DineroReader, DinReader, XdinReader
from profspec.cachegrind.codec.syntax.open_lines import LOOSE
from profspec.cachegrind.tools.lenient import LenientLackeyReader
from profspec.errors import InvalidInputError
from profspec.files import HEAD
from profspec.near_misses import seems_to_be

NumberedLines = list[tuple[int, bytes]]
_FURTHER_NUMBER = re.compile(rb"[ \t]*+(?:0[xX])?(?=[a-fA-F]*+[0-9])[0-9a-fA-F]++(?:[ \t]|$)")


class Guess(NamedTuple):
    format: str
    reason: str


def extent(format: str, head: bytes) -> list[str]:
    """What the head shows of whether a Lackey trace is a whole run (CG-LACKEY-END)."""
    if format != "lackey":
        return []
    if len(head) == HEAD:
        return ["only its start was read; `profspec check` says whether it is whole"]
    reader = LenientLackeyReader()
    reader.allows_cut = True
    for line in head.splitlines(keepends=True):
        with suppress(InvalidInputError):  # A damaged log is still identified.
            reader.read(line)
    return [each.message for each in reader.warnings() if each.rule == "CG-LACKEY-END"]


def significant_lines(head: bytes) -> NumberedLines:
    """The lines that are neither blank nor comments, with their numbers."""
    lines = (line.removeprefix(BOM_UTF8) for line in head.splitlines())
    return [
        (number, line)
        for number, line in enumerate(lines, 1)
        if line.strip() and not line.lstrip().startswith(b"#")
    ]


def dinero_candidates(lines: NumberedLines) -> Iterator[tuple[type[DineroReader], NumberedLines]]:
    """Each Dinero format whose records make up half of the lines or more, with those records."""
    for reader in (DinReader, XdinReader):
        records = [(number, line) for number, line in lines if reader.pattern.match(line)]
        if 2 * len(records) >= len(lines):
            yield reader, records


def has_further_number(reader: type[DineroReader], line: bytes) -> bool:
    """Whether a number follows the record's fields.

    Dinero ignores such a number. But other simulators write lines that start like Dinero's and
    have the address in that place, so the line alone does not show the format.
    """
    found = reader.pattern.match(line)
    return bool(found and _FURTHER_NUMBER.match(line, found.end()))


@lru_cache(maxsize=1)  # Each of the four formats asks in turn.
def guess(head: bytes) -> Guess | None:
    numbered = significant_lines(head)
    if not numbered:
        return None
    if (found := re.match(rb"(desc|cmd):", numbered[0][1])) and not seems_to_be(head):
        return Guess("cachegrind-out", f"it begins with `{found[0].decode()}`")
    for number, line in numbered:
        if (message := log.MESSAGE.match(line)) and message["text"].startswith(log.BANNER):
            return Guess("lackey", f"line {number} is Lackey's banner")
    if seems_to_be(head):
        return None
    for number, line in numbered:
        if LOOSE.match(line):
            return Guess("lackey", f"line {number} is a Lackey record")
    for reader, records in dinero_candidates(numbered):
        if not any(has_further_number(reader, line) for _, line in records):
            reason = f"{len(records)} of its first {len(numbered)} lines hold {reader.fields}"
            return Guess(reader.format, reason)
    return None
