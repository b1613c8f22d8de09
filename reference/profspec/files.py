"""Reading and writing the user's files, with one clear line for whatever goes wrong.

A file is written whole or not at all, and never over an input. `-`, a device, a pipe and a name
for an open descriptor, such as /dev/stdout, are streams: they are written to, never replaced.
"""

import mmap
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from profspec.compression import Rewound, Source, is_packed, packing, unpacking
from profspec.errors import UsageError

HEAD = 2**16
"""A file's *head* is this many bytes from its start."""
Sliceable = bytes | mmap.mmap
"""A file's content, in memory or mapped. Of a mapped file, only what is sliced is read."""
STANDARD_STREAM = Path("-")
LARGEST_INPUT = 2**31
"""The most bytes that a command holds in memory."""
_CHUNK = 2**24
_MOST_LINKS = 40


def display_name(path: Path) -> str:
    return "<stdin>" if path == STANDARD_STREAM else str(path)


@contextmanager
def open_stored(path: Path) -> Iterator[BinaryIO]:
    """A file's bytes as they are stored, packed or not; or standard input for `-`."""
    if path == STANDARD_STREAM:
        yield sys.stdin.buffer
        return
    try:
        stored = path.open("rb")
    except OSError as error:
        raise UsageError(f"{path}: cannot read: {error.strerror}") from None
    with stored:
        yield stored


@contextmanager
def open_input(path: Path) -> Iterator[Source]:
    """A file's content as a stream, unpacked if its name says so."""
    with open_stored(path) as stored:
        yield unpacking(stored, path)


class Opened:
    """A file whose head is read. The rest can be had once: as a stream, or whole."""

    def __init__(self, path: Path, stored: BinaryIO) -> None:
        self.path, self._stored = path, stored
        self._source = unpacking(stored, path)
        self.head = self._source.read(HEAD)

    def stream(self) -> Source:
        return Rewound(self.head, self._source)

    def read(self, most: int = sys.maxsize) -> bytes:
        """The content from its start: `most` bytes, but at least the head."""
        content, end = BytesIO(), min(most, LARGEST_INPUT + 1)
        content.write(self.head)
        # A pipe or a packed file shows its size only as it is read.
        size = 0 if is_packed(self.path) else min(end, os.fstat(self._stored.fileno()).st_size)
        while size <= LARGEST_INPUT and (missing := end - content.tell()) > 0:
            if not content.write(self._source.read(min(missing, _CHUNK))):
                break
            size = content.tell()
        if size > LARGEST_INPUT:
            limit = f"the limit of {LARGEST_INPUT >> 30} GiB for a file that is read whole"
            name = display_name(self.path)
            raise UsageError(f"{name}: over {limit}; only `cachesim` streams a trace")
        return content.getvalue()


@contextmanager
def open_head(path: Path) -> Iterator[Opened]:
    with open_stored(path) as stored:
        yield Opened(path, stored)


def read_input(path: Path, wanted: Callable[[bytes], int] | None = None) -> bytes:
    """A file's content. If given, `wanted` sees its head, and says how much to read."""
    with open_head(path) as opened:
        return opened.read(wanted(opened.head)) if wanted else opened.read()


@contextmanager
def map_input(path: Path) -> Iterator[Sliceable]:
    """A file's content, of any size. A pipe or a packed file is first copied to disk."""
    import tempfile

    with ExitStack() as open_files:
        stored = open_files.enter_context(open_stored(path))
        mode = os.fstat(stored.fileno()).st_mode
        if is_packed(path) or stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode):
            source = unpacking(stored, path)
            stored = open_files.enter_context(tempfile.TemporaryFile())
            stored.writelines(iter(lambda: source.read(_CHUNK), b""))
            stored.flush()
        if os.fstat(stored.fileno()).st_size == 0:
            yield b""
        else:
            yield open_files.enter_context(mmap.mmap(stored.fileno(), 0, access=mmap.ACCESS_READ))


def protect_inputs(inputs: Iterable[Path], outputs: Iterable[Path]) -> None:
    """Refuse an output that is an input or another output, under whatever name or link."""
    taken = {_identity(path, 0): f"the input {display_name(path)}" for path in inputs}
    for path in outputs:
        name = "standard output" if path == STANDARD_STREAM else str(path)
        identity = _identity(path, 1)
        if identity is not None and identity in taken:
            raise UsageError(f"{name} would overwrite {taken[identity]}; choose another output")
        if not is_stream(path):
            taken[identity] = f"the output {name}"


def is_stream(path: Path) -> bool:
    """Whether writing to the path leaves no file of that name to replace."""
    return _descriptor(path) is not None or (path.exists() and not path.is_file())


@contextmanager
def open_output(path: Path) -> Iterator[BinaryIO]:
    """Write a file whole or not at all, packed if its name says so; or write to a stream."""
    try:
        with (
            _streaming(path) if is_stream(path) else _replacing(path) as sink,
            packing(sink, path) if is_packed(path) else nullcontext(sink) as output,
        ):
            yield output
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "standard output" if path == STANDARD_STREAM else path
        raise UsageError(f"{name}: cannot write: {error.strerror}") from None


def write_output(path: Path, data: bytes) -> None:
    with open_output(path) as sink:
        sink.write(data)


def _identity(path: Path, standard_descriptor: int) -> tuple[int, int] | str | None:
    """What all names of one regular file share. A terminal may be both read and written."""
    try:
        status = os.fstat(standard_descriptor) if path == STANDARD_STREAM else path.stat()
    except OSError:
        return os.path.realpath(path)
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _descriptor(path: Path) -> int | None:
    """The open descriptor that an output's name stands for, as /dev/stdout does for 1."""
    if path == STANDARD_STREAM:
        return 1
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


@contextmanager
def _streaming(path: Path) -> Iterator[BinaryIO]:
    descriptor = _descriptor(path)
    if descriptor == 1:
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    # Opening a descriptor again by its name would empty the file that the shell appends to.
    with path.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb") as sink:
        yield sink


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".profspec-{os.urandom(6).hex()}.partial")
    try:
        # Renaming would also replace a write-protected file, or a link that leads to itself.
        with target.open("r+b") as old:
            mode = stat.S_IMODE(os.fstat(old.fileno()).st_mode)
    except FileNotFoundError:
        mode = None
    try:
        with partial.open("xb") as sink:
            if mode is not None:
                partial.chmod(mode)
            yield sink
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
