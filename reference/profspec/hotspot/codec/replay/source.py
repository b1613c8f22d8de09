"""Writing a document over the file that it was read from, so that only what was edited changes."""

import codecs
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from profspec.errors import InvalidInputError
from profspec.hotspot import document as doc
from profspec.hotspot.codec.records.check import first_fault
from profspec.hotspot.codec.records.engine import Engine
from profspec.hotspot.codec.replay.check import CheckedLine, areas_of
from profspec.hotspot.codec.replay.guesses import Guesser
from profspec.hotspot.codec.replay.lines import (
    ParsedFile,
    kind_of,
    parse_file,
    split_lines,
    trimmed,
)
from profspec.hotspot.codec.replay.reader import ReplayFile
from profspec.hotspot.codec.replay.syntax import ProfileLine
from profspec.hotspot.variants import Jvm

_OPENING = (b"version", b"JvmtiExport")


class Source:
    """A document's `source`, read in the layout that is being written. It may be empty."""

    def __init__(
        self, lines: Sequence[bytes], jvm: Jvm, guesser: Guesser | None, engine: Engine
    ) -> None:
        self._line_end = next(filter(None, map(_end_of, lines)), b"\n")
        # A line that was added by hand may lack its end.
        data = b"".join([*map(self._ended, lines[:-1]), *lines[-1:]])
        self._byte_order_mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
        self._lines = split_lines(data.removeprefix(self._byte_order_mark))
        self._parsed = ParsedFile([])
        with suppress(InvalidInputError):  # Raised if no line is of a replay file.
            self._parsed = parse_file(data, guesser)
        self._file = ReplayFile(self._parsed, jvm, partial(areas_of, engine=engine))
        self._by_method: dict[tuple[bytes, ...], list[CheckedLine]] = defaultdict(list)
        for checked in self._file.checked:
            self._by_method[_key(checked.profile)].append(checked)
        self._unused = {key: iter(lines) for key, lines in self._by_method.items()}

    def line_for(self, method: doc.Method, is_from_jhsdb: bool) -> bytes | None:
        """The next line of this method, as it was written, if it still means just the same."""
        old = next(self._unused.get(_key(method), iter(())), None)
        if old is None or old.profile.is_from_jhsdb != is_from_jhsdb:
            return None
        if first_fault(old.findings) or self._file.method(old) != method:
            return None
        return self._lines[old.profile.number - 1].rstrip(b"\r\n")

    def rewritten(self, document: doc.Replay, profiles: list[bytes]) -> bytes:
        """The file, with these lines for the document's methods in place of its own."""
        old = {each.number - 1 for each in self._parsed.profiles}
        new: dict[int, list[bytes]] = defaultdict(list)
        opening = self._parsed.version, self._parsed.exports
        if (document.version, document.jvmti_exports) != opening:
            old |= {at for at, line in enumerate(self._lines) if kind_of(trimmed(line)) in _OPENING}
            new[0] = [line + self._line_end for line in _opening(document)]
        for at, profile in zip(self._places(document.methods), profiles, strict=True):
            line = self._lines[at] if at in old else self._line_end
            new[at].append(profile + _end_of(line))
        lines: list[bytes] = []
        for at, line in enumerate([*self._lines, b""]):
            lines += new.get(at, ())
            if line and at not in old:
                lines.append(line)
        lines = lines or [b"# 0 ciObject found\n"]  # An empty file would be no replay file.
        return b"".join([self._byte_order_mark, *map(self._ended, lines[:-1]), lines[-1]])

    def _places(self, methods: list[doc.Method]) -> list[int]:
        """The line at which each method goes, in order. A new one goes with the one before it."""
        profiles = self._parsed.profiles
        if len(methods) == len(profiles):
            return [each.number - 1 for each in profiles]
        # The JVM compiles as soon as it reads the `compile` line, and a cut line must stay last.
        ends = (
            at
            for at, line in enumerate(self._lines)
            if kind_of(trimmed(line)) == b"compile" or not _end_of(line)
        )
        places, at = [], profiles[0].number - 1 if profiles else next(ends, len(self._lines))
        for method in methods:
            own = self._by_method.get(_key(method), [])
            if (index := bisect_left(own, at + 1, key=lambda each: each.profile.number)) < len(own):
                at = own[index].profile.number - 1
            places.append(at)
        return places

    def _ended(self, line: bytes) -> bytes:
        return line if _end_of(line) else line + self._line_end


def _end_of(line: bytes) -> bytes:
    return line[len(line.rstrip(b"\r\n")) :]


def _key(method: ProfileLine | doc.Method) -> tuple[bytes, ...]:
    return method.holder, method.name, method.descriptor


def _opening(document: doc.Replay) -> list[bytes]:
    """The lines with which the JVM begins a file."""
    lines = [] if document.version is None else [b"version %d" % document.version]
    exports = document.jvmti_exports.items()
    return lines + [b"JvmtiExport %b %d" % (name.encode(), value) for name, value in exports]
