"""What `valgrind -v -v` adds to a log: where each object was loaded, and some unwinding data."""

import re

from profspec.cachegrind.codec.reading import Load, TraceReader, Unload

_ADDRESS = rb"0x([0-9a-f]{1,16})"
_READING = b"Reading syms from "
_PLACED = re.compile(rb" *+svma %b, avma %b *+" % (_ADDRESS, _ADDRESS))
_DISCARDING = re.compile(
    rb"Discarding syms at %b-0x[0-9a-f]++ in (.+)(?: \(have_dinfo \d\)| due to \w+\(\)) *+"
    % _ADDRESS
)
_UNWINDING = re.compile(rb"0x[0-9a-f]++: \[0\]=\{.*\} *+")


class VerboseLog:
    """Adds to a reader's `changes` as it meets Valgrind's messages."""

    def __init__(self, reader: TraceReader) -> None:
        self._reader = reader
        self._path: bytes | None = None
        """The object that was named, and whose address is still to come."""
        self._unwinding_line = 0

    def read(self, message: re.Match[bytes]) -> None:
        reader, text = self._reader, message["text"]
        if message[1] != b"--":
            return
        if text.startswith(_READING):
            self._path = text.removeprefix(_READING)
        elif self._path and (found := _PLACED.fullmatch(text)):
            svma, avma = (int(address, 16) for address in found.groups())
            reader.changes.append(Load(reader.num_records, self._path, svma, avma))
            self._path = None
        elif found := _DISCARDING.fullmatch(text):
            reader.changes.append(Unload(reader.num_records, found[2], int(found[1], 16)))
        elif text.startswith(b"summarise_context("):
            self._unwinding_line = reader.line + 1

    def is_unwinding_data(self, text: bytes) -> bool:
        """Whether the line is the rest of a message, which Valgrind prints with no prefix."""
        return self._reader.line == self._unwinding_line and bool(_UNWINDING.fullmatch(text))
