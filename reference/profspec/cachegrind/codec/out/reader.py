"""From a `cachegrind.out` file to its document (spec/cachegrind/output.md)."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import add

from profspec.cachegrind.codec.syntax.lines import quote
from profspec.cachegrind.document import LEVELS, Caches, Count, Profile, SourceLine, triple
from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.near_misses import seems_to_be
from profspec.rules import RuleId
from profspec.values.scalars import Name

MOST_EVENTS = 64
MOST_NAME_BYTES = 2**30
"""A document's text repeats a file's and a function's name for each line, up to this in all."""
_NO_FUNCTION = b"<unspecified>"
_CACHE = re.compile(
    rb"(I1|D1|LL) cache: +([0-9]{1,10}) B, ([0-9]{1,10}) B, "
    rb"(?:direct-mapped|([0-9]{1,10})-way associative)\s*"
)
_COUNT = re.compile(rb"-?[0-9]{1,20}|\.")
_LINE_NUMBER = re.compile(rb"[0-9]{1,10}")
_MOST_SHARED = 2**12
_Lines = dict[int, list[Count]]
_Files = dict[bytes, dict[bytes, _Lines]]
"""Counts by file, function and line. A flat key would compare a long name again at each line."""


def read(data: bytes) -> Profile:
    """The profile. Its lines share their names, so memory follows the size of the file."""
    return _Reader(data).profile()


def decode(data: bytes) -> Profile:
    """The profile, unless its document would be too large to print."""
    profile = read(data)
    size = sum(len(line.file) + len(line.function) for line in profile.lines)
    if size > MOST_NAME_BYTES:
        limit = f"over the limit of {MOST_NAME_BYTES >> 30} GiB; try show"
        raise UsageError(f"the profile's document would repeat {size:,} bytes of names, {limit}")
    return profile


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.number = data, 0
        self.lines = self._significant_lines(data)
        self.events: list[str] = []
        # Most counts are small, so they recur, and the lines can share them.
        self.count = lru_cache(_MOST_SHARED)(_count)

    def profile(self) -> Profile:
        descriptions, command = self._header()
        files, summary = self._body()
        rows = (row for file in files.values() for each in file.values() for row in each.values())
        totals = [sum(column) for column in zip([0] * len(summary), *rows, strict=True)]
        for index, (event, total) in enumerate(zip(self.events, totals, strict=True)):
            if total != summary[index]:
                reason = f"the summary has {summary[index]} for {event}, but the lines add up to"
                raise self._refuse("CG-OUT-TOTALS", f"{reason} {total}")
        for line in self.lines:
            raise self._refuse("CG-OUT-SUMMARY", f"found {quote(line)} after the summary")
        caches = described_caches(descriptions)
        return Profile(
            format="cachegrind-out",
            caches=caches,
            descriptions=[Name(text) for text in descriptions[len(LEVELS) if caches else 0 :]],
            command=Name(command),
            events=self.events,
            lines=list(self._source_lines(files)),
            summary=self._named(summary),
        )

    def _source_lines(self, files: _Files) -> Iterator[SourceLine]:
        for file in map(Name, sorted(files)):
            functions = files.pop(file)
            for function in map(Name, sorted(functions)):
                for number, counts in sorted(functions[function].items()):
                    named = self._named(counts)
                    yield SourceLine(file=file, function=function, line=number, counts=named)

    def _significant_lines(self, data: bytes) -> Iterator[bytes]:
        for line in data.removeprefix(BOM_UTF8).splitlines():
            self.number += 1
            if line.strip() and not line.startswith(b"#"):
                yield line.rstrip()

    def _header(self) -> tuple[list[bytes], bytes]:
        descriptions = []
        while (line := next(self.lines, b"")).startswith(b"desc:"):
            descriptions.append(line.removeprefix(b"desc:").strip())
        if not line.startswith(b"cmd:"):
            what = quote(line) if line else "the end"
            reason = f"found {what}, expected `desc:` or `cmd:`"
            if other := seems_to_be(self.data):
                reason += f"; it seems to be {other}"
            raise self._refuse("CG-OUT-HEADER", reason)
        # Cachegrind copies any line feed in an argument, so the command runs on until `events:`.
        command = [line.removeprefix(b"cmd:")]
        for line in self.lines:
            if line.startswith(b"events:"):
                self._read_events(line)
                return descriptions, b"\n".join(command).strip()
            command.append(line)
        raise self._refuse("CG-OUT-HEADER", "found the end, expected `events:`")

    def _read_events(self, line: bytes) -> None:
        self.events = [name.decode("latin-1") for name in line.removeprefix(b"events:").split()]
        if not are_valid_events(self.events):
            hint = f"expected 1 to {MOST_EVENTS} different names in printable ASCII"
            raise self._refuse("CG-OUT-HEADER", f"found {quote(line)}, {hint}")

    def _body(self) -> tuple[_Files, list[Count]]:
        files: _Files = {}
        functions: dict[bytes, _Lines] | None = None
        counts: _Lines = {}
        for line in self.lines:
            if line.startswith(b"fl="):
                functions = files.setdefault(line[3:], {})
                counts = functions.setdefault(_NO_FUNCTION, {})
            elif line.startswith(b"fn="):
                counts = {} if functions is None else functions.setdefault(line[3:], {})
            elif line.startswith(b"summary:"):
                return files, self._counts(line.removeprefix(b"summary:").split())
            else:
                first, *words = line.split()
                if line[:1].isspace() or not _LINE_NUMBER.fullmatch(first) or int(first) >= 2**32:
                    hint = "expected `fl=`, `fn=`, `summary:` or a line number below 2^32"
                    raise self._refuse("CG-OUT-LINE", f"found {quote(line)}, {hint}")
                if functions is None:
                    raise self._refuse("CG-OUT-LINE", "found counts, expected `fl=` first")
                number, new = int(first), self._counts(words)
                if number in counts:
                    new = self._sums(counts[number], new)
                counts[number] = new
        raise self._refuse("CG-OUT-SUMMARY", "the file is cut off: it ends with no `summary:`")

    def _counts(self, words: list[bytes]) -> list[Count]:
        missing = len(self.events) - len(words)
        if missing < 0:
            reason = f"found {len(words)} counts, expected at most {len(self.events)}"
            raise self._refuse("CG-OUT-COUNTS", reason)
        if missing:
            words += [b"."] * missing
        try:
            return [*map(self.count, words)]
        except ValueError as error:
            raise self._refuse("CG-OUT-COUNTS", str(error)) from None

    def _sums(self, old: list[Count], new: list[Count]) -> list[Count]:
        try:
            return [*map(_in_range, map(add, old, new))]
        except ValueError as error:
            raise self._refuse("CG-OUT-COUNTS", str(error)) from None

    def _named(self, counts: list[Count]) -> dict[str, Count]:
        return dict(zip(self.events, counts))  # noqa: B905 (`strict` is slow)

    def _refuse(self, rule: RuleId, message: str) -> InvalidInputError:
        return InvalidInputError(Finding(rule, message, line=self.number or None))


def _count(word: bytes) -> Count:
    if not _COUNT.fullmatch(word):
        raise ValueError(f"found {quote(word)}, expected a count")
    return _in_range(0 if word == b"." else int(word))


def _in_range(count: int) -> Count:
    if count not in Count.bounds:
        raise ValueError(f"a count is {count}, expected -2^63 to 2^64 - 1")
    return Count(count)


def are_valid_events(names: Sequence[str]) -> bool:
    is_printable = all(re.fullmatch("[!-~]+", name) for name in names)
    return is_printable and 0 < len(names) == len(set(names)) <= MOST_EVENTS


def described_caches(descriptions: Sequence[bytes]) -> Caches | None:
    """The caches that the first three descriptions name, if they do (CG-OUT-CACHES)."""
    found = {}
    for level, text in zip(LEVELS, descriptions, strict=False):
        if (match := _CACHE.fullmatch(text)) and match[1].decode() == level:
            # The line size comes before the ways here, unlike in an option.
            numbers = int(match[2]), int(match[4] or 1), int(match[3])
            if max(numbers) < 2**31:
                found[level] = triple(*numbers)
    return Caches(**found) if len(found) == len(LEVELS) else None
