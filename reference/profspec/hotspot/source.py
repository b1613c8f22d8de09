"""Writing a document over the file that it was read from, so that only what was edited changes."""

import codecs
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from profspec.errors import InvalidInputError
from profspec.hotspot import document as doc
from profspec.hotspot.check import is_fault
from profspec.hotspot.check_lines import Surveyor
from profspec.hotspot.fitting import Fit
from profspec.hotspot.lines import Line, Text, bare, kind_of, read_text, rows_of
from profspec.hotspot.releases import Candidates
from profspec.hotspot.replay_reader import ReplayFile
from profspec.hotspot.variants import Geometry

_OPENING = (b"version", b"JvmtiExport")


class Source:
    """A document's `source`, read in the layout that is being written. It may be empty."""

    def __init__(self, rows: Sequence[bytes], candidates: Candidates, geometry: Geometry) -> None:
        ends = (row[len(row.rstrip(b"\r\n")) :] for row in rows)
        self._line_end = next(filter(None, ends), b"\n")
        # A line that was added by hand may lack its end.
        data = b"".join([*map(self._ended, rows[:-1]), *rows[-1:]])
        self._mark = codecs.BOM_UTF8 * data.startswith(codecs.BOM_UTF8)
        self._rows = rows_of(data.removeprefix(self._mark))
        self._text = Text()
        with suppress(InvalidInputError):  # No line is of a replay file.
            self._text = read_text(data)
        self._file = ReplayFile(self._text, Fit(candidates, geometry, [], Surveyor(), frozenset()))
        self._by_method: dict[tuple[bytes, ...], list[Line]] = defaultdict(list)
        for line in self._text.lines:
            self._by_method[_key(line)].append(line)
        self._asked = {key: iter(lines) for key, lines in self._by_method.items()}

    def line_for(self, method: doc.Method) -> bytes | None:
        """The next line of this method, as it was written, if it still means just the same."""
        line = next(self._asked.get(_key(method), iter(())), None)
        if line is None or any(map(is_fault, self._file.fit.findings(line))):
            return None
        is_same = self._file.method(line) == method
        return self._rows[line.number - 1].rstrip(b"\r\n") if is_same else None

    def rewritten(self, document: doc.Replay, profiles: list[bytes]) -> bytes:
        """The file, with these lines for the document's methods in place of its own."""
        old = {line.number - 1 for line in self._text.lines}
        new: dict[int, list[bytes]] = defaultdict(list)
        if (document.version, document.jvmti_exports) != (self._text.version, self._text.exports):
            old |= {at for at, row in enumerate(self._rows) if kind_of(bare(row)) in _OPENING}
            new[0] = [row + self._line_end for row in _opening(document)]
        for at, profile in zip(self._places(document.methods), profiles, strict=True):
            row = self._rows[at] if at in old else self._line_end
            new[at].append(profile + row[len(row.rstrip(b"\r\n")) :])
        rows: list[bytes] = []
        for at, row in enumerate([*self._rows, b""]):
            rows += new.get(at, ())
            if row and at not in old:
                rows.append(row)
        rows = rows or [b"# 0 ciObject found\n"]
        return b"".join([self._mark, *map(self._ended, rows[:-1]), rows[-1]])

    def _places(self, methods: list[doc.Method]) -> list[int]:
        """The row at which each method goes, in order. A new one goes with the one before it."""
        lines = self._text.lines
        if len(methods) == len(lines):
            return [line.number - 1 for line in lines]
        # The JVM compiles as soon as it reads the `compile` line, and a cut line must stay last.
        ends = (
            at
            for at, row in enumerate(self._rows)
            if kind_of(bare(row)) == b"compile" or not row.endswith((b"\n", b"\r"))
        )
        places, at = [], lines[0].number - 1 if lines else next(ends, len(self._rows))
        for method in methods:
            own = self._by_method.get(_key(method), [])
            if (index := bisect_left(own, at + 1, key=lambda line: line.number)) < len(own):
                at = own[index].number - 1
            places.append(at)
        return places

    def _ended(self, row: bytes) -> bytes:
        return row if row.endswith((b"\n", b"\r")) else row + self._line_end


def _key(method: Line | doc.Method) -> tuple[bytes, ...]:
    return method.holder, method.name, method.descriptor


def _opening(document: doc.Replay) -> list[bytes]:
    rows = [] if document.version is None else [b"version %d" % document.version]
    return rows + [
        b"JvmtiExport %b %d" % (k.encode(), v) for k, v in document.jvmti_exports.items()
    ]
