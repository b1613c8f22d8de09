"""Where the text of a trace comes from: files, compressed files and pipes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from profspec.cachegrind.dinero import DinReader, XdinReader
from profspec.cachegrind.identify import HEAD, identify, significant_lines
from profspec.cachegrind.lackey import LackeyReader
from profspec.cachegrind.lines import LineReader, quote
from profspec.compression import Source, unpacking
from profspec.errors import Finding, InvalidInputError, UsageError
from profspec.files import open_stored
from profspec.near_misses import seems_to_be
from profspec.values.wording import brief

READERS: dict[str, type[LineReader]] = {
    "lackey": LackeyReader,
    "din": DinReader,
    "xdin": XdinReader,
}


@contextmanager
def open_trace(path: Path, watch: Callable[[int], None] | None = None) -> Iterator[Source]:
    """Open a file, or standard input for `-`. `watch` hears how many bytes each read takes."""
    with open_stored(path) as stored:
        yield unpacking(_Watched(stored, watch) if watch else stored, path)


def reader_for(format: str) -> LineReader:
    if format not in READERS:
        raise UsageError(f"{brief(format)} is no trace format; choose from {', '.join(READERS)}")
    return READERS[format]()


def choose_reader(source: Source, format: str | None) -> tuple[Source, LineReader]:
    """The reader of the format named, or else of the one that the first lines show."""
    head, source = peek(source)
    identity = identify(head)
    if identity and identity.format not in READERS:
        raise no_trace("a cachegrind.out file; `profspec show` reads it")
    if not identity and head.startswith(b"\x7fELF"):
        raise no_trace("a program; trace it with valgrind --tool=lackey --trace-mem=yes")
    if not identity and (other := seems_to_be(head)):
        raise no_trace(other)
    if not identity and not format:
        _refuse_further_numbers(head)
    # Only a Lackey log can begin with other text.
    return source, reader_for(format or (identity.format if identity else "lackey"))


def peek(source: Source) -> tuple[bytes, Source]:
    """The bytes that tell a format, and a source that begins with them again."""
    head = b""
    while len(head) < HEAD and (chunk := source.read(HEAD - len(head))):
        head += chunk
    return head, _Rewound(head, source)


def no_trace(what: str) -> InvalidInputError:
    message = f"expected a trace, but it seems to be {what}"
    return InvalidInputError(Finding("CG-TRACE-EMPTY", message, line=1))


def _refuse_further_numbers(head: bytes) -> None:
    lines = significant_lines(head)
    for reader in (DinReader, XdinReader):
        records = [(number, line) for number, line in lines if reader.pattern.match(line)]
        for number, line in records if 2 * len(records) >= len(lines) else ():
            if reader.has_further_number(line):
                reason = f"{quote(line)} has more numbers than {reader.format}'s {reader.example!r}"
                hint = f"if the address is the second field, give --format {reader.format}"
                message = f"{reason}; {hint}, which ignores the extra ones"
                raise InvalidInputError(Finding("CG-IDENTIFY", message, line=number))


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
