"""Where the text of a trace comes from: files, compressed files and pipes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from profspec.cachegrind.identify import HEAD, identify
from profspec.cachegrind.lines import LineReader, Source
from profspec.cachegrind.reader import reader_for
from profspec.compression import unpacking
from profspec.errors import Finding, InvalidInputError
from profspec.files import open_stored


@contextmanager
def open_trace(path: Path, watch: Callable[[int], None] | None = None) -> Iterator[Source]:
    """Open a file, or standard input for `-`. `watch` hears how many bytes each read takes."""
    with open_stored(path) as stored:
        yield unpacking(_Watched(stored, watch) if watch else stored, path)


def choose_reader(source: Source, format: str | None) -> tuple[Source, LineReader]:
    """The reader of the format named, or else of the one that the first lines show."""
    if format is not None:
        return source, reader_for(format)
    head = b""
    while len(head) < HEAD and (chunk := source.read(HEAD - len(head))):
        head += chunk
    identity = identify(head)
    if identity and identity.format == "cachegrind-out":
        message = "found a cachegrind.out file, expected a trace; `profspec show` reads it"
        raise InvalidInputError(Finding("CG-TRACE-EMPTY", message, line=1))
    # Only a Lackey log can begin with any amount of other text.
    return _Rewound(head, source), reader_for(identity.format if identity else "lackey")


class _Rewound:
    def __init__(self, head: bytes, rest: Source) -> None:
        self._head, self._rest = head, rest

    def read(self, size: int, /) -> bytes:
        chunk, self._head = self._head[:size], self._head[size:]
        return chunk or self._rest.read(size)


class _Watched:
    def __init__(self, source: Source, watch: Callable[[int], None]) -> None:
        self._source, self._watch = source, watch

    def read(self, size: int, /) -> bytes:
        chunk = self._source.read(size)
        self._watch(len(chunk))
        return chunk
