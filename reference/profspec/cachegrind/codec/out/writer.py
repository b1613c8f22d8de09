"""From a document to a `cachegrind.out` file that `cg_annotate` reads."""

import re
from codecs import BOM_UTF8
from collections.abc import Collection, Iterator
from itertools import chain, groupby, repeat
from operator import add, attrgetter

from profspec.cachegrind.codec.out.reader import MOST_EVENTS, are_valid_events, described_caches
from profspec.cachegrind.codec.syntax.lines import quote
from profspec.cachegrind.document import Count, Geometry, Profile, SourceLine
from profspec.cachegrind.model.simulator import EVENTS
from profspec.documents import refuse
from profspec.errors import Finding
from profspec.values.wording import brief

_NAME = re.compile(rb"[^\r\n]*(?<!\s)")
_DESCRIPTION = re.compile(rb"(?!\s)" + _NAME.pattern)
_JOINED = re.compile(rb"(?:cmd|events):(?!\s)")
_DOT = re.compile(rb"(?:[ \t]*[0-9]|summary:).*(?<![^\s:])\.(?!\S)")
_PLACE = attrgetter("file", "function", "line")


def encode(profile: Profile) -> bytes:
    events = _events(profile)
    _check_text(profile)
    levels = profile.caches.levels() if profile.caches else {}
    header = [
        *(_describe(level, geometry) for level, geometry in levels.items()),
        *(b"desc: " + text for text in profile.descriptions),
        b"cmd: " + profile.command,
        # Cachegrind leaves a space after these nine names, and after no others.
        f"events: {' '.join(events)}{' ' if tuple(events) == EVENTS else ''}".encode(),
    ]
    text = bytearray()
    for line in chain(header, _body(profile.lines, events)):
        text += line + b"\n"
    text += b"summary: %b\n" % _numbers(_totals(profile, events))
    return bytes(text)


def check_written(data: bytes) -> Iterator[Finding]:
    """Lines that our reader takes, but that some `cg_annotate` does not."""
    for number, line in enumerate(data.split(b"\n"), 1):
        if b"\r" in line or line.startswith(BOM_UTF8) or _DOT.match(line):
            expected = "expected no byte-order mark, carriage return or `.` for a count"
            yield Finding("CG-OUT-WRITE", f"found {quote(line)}, {expected}", line=number)
        elif _JOINED.match(line):
            message = f"found {quote(line)}, expected a blank after the colon"
            yield Finding("CG-OUT-WRITE", message, line=number)


def _events(profile: Profile) -> list[str]:
    events = profile.events or list({name: 0 for line in profile.lines for name in line.counts})
    if not are_valid_events(events):
        expected = f"expected 1 to {MOST_EVENTS} different names in printable ASCII, with no space"
        raise refuse("$.events", f"found {brief(events)}, {expected}", "CG-OUT-HEADER")
    known = set(events)
    for index, line in enumerate(profile.lines):
        if not known.issuperset(line.counts):
            name = next(name for name in line.counts if name not in known)
            problem = f"found {brief(name)}, expected one of {', '.join(events)}"
            raise refuse(f"$.lines[{index}].counts", problem, "CG-OUT-COUNTS")
    return events


def _check_text(profile: Profile) -> None:
    _check_one_line(profile.command, _DESCRIPTION, "$.command")
    for index, text in enumerate(profile.descriptions):
        _check_one_line(text, _DESCRIPTION, f"$.descriptions[{index}]")
    if not profile.caches and described_caches(profile.descriptions):
        problem = "the first three would be read back as caches, so give them as `caches`"
        raise refuse("$.descriptions", problem, "CG-OUT-LOSS")
    seen = set()
    for index, line in enumerate(profile.lines):
        for key, name in (("file", line.file), ("function", line.function)):
            if name not in seen:
                seen.add(name)
                _check_one_line(name, _NAME, f"$.lines[{index}].{key}")
    for level, geometry in (profile.caches.levels() if profile.caches else {}).items():
        if min(geometry.size, geometry.assoc, geometry.line_size) < 0:
            raise refuse(f"$.caches.{level}", f"{geometry} has a negative number", "CG-OUT-LOSS")


def _check_one_line(text: bytes, pattern: re.Pattern[bytes], path: str) -> None:
    if not pattern.fullmatch(text):
        problem = f"{quote(text)} would not be read back: remove its line ends or outer spaces"
        raise refuse(path, problem, "CG-OUT-LOSS")


def _describe(level: str, cache: Geometry) -> bytes:
    ways = "direct-mapped" if cache.assoc == 1 else f"{cache.assoc}-way associative"
    return f"desc: {level} cache:         {cache.size} B, {cache.line_size} B, {ways}".encode()


def _body(lines: list[SourceLine], events: list[str]) -> Iterator[bytes]:
    last_file = last_function = None
    for (file, function, number), namesakes in groupby(sorted(lines, key=_PLACE), _PLACE):
        counts: list[int] = []
        for line in namesakes:
            more = map(line.counts.get, events, repeat(0))
            counts = [*map(add, counts, more)] if counts else [*more]
            if problem := _out_of_range(counts):
                index = next(index for index, each in enumerate(lines) if each is line)
                raise refuse(f"$.lines[{index}].counts", problem, "CG-OUT-COUNTS")
        if file != last_file:
            yield b"fl=" + file
        if (file, function) != (last_file, last_function):
            yield b"fn=" + function
        last_file, last_function = file, function
        yield _numbers([number, *counts])


def _totals(profile: Profile, events: list[str]) -> list[int]:
    counts = [line.counts for line in profile.lines]
    totals = {name: sum([each.get(name, 0) for each in counts]) for name in events}
    for name, stated in profile.summary.items():
        if stated != totals.get(name):
            problem = f"{brief(name)} is {stated:d}, but the lines add up to {totals.get(name)}"
            raise refuse("$.summary", f"{problem}; leave `summary` out", "CG-OUT-TOTALS")
    if too_large := _out_of_range(totals.values()):
        raise refuse("$.summary", too_large, "CG-OUT-COUNTS")
    return list(totals.values())


def _out_of_range(counts: Collection[int]) -> str | None:
    for count in (int(min(counts)), int(max(counts))):
        if count not in Count.bounds:
            return f"a sum is {count}, expected -2^63 to 2^64 - 1"
    return None


def _numbers(numbers: list[int]) -> bytes:
    return (b" %d" * len(numbers))[1:] % tuple(numbers)
