"""Reading and writing the user's files, with one clear line for whatever goes wrong."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from profspec.errors import Finding, InvalidInputError, UsageError

LARGEST_INPUT = 2**31
"""The most bytes that a command holds in memory."""
_CHUNK = 2**24
_PACKERS = {".gz": "gzip", ".xz": "lzma"}


def display_name(path: Path) -> str:
    return "<stdin>" if str(path) == "-" else str(path)


@contextmanager
def open_input(path: Path) -> Iterator[BinaryIO]:
    """Open a file, or standard input for `-`."""
    if str(path) == "-":
        yield sys.stdin.buffer
        return
    try:
        source = path.open("rb")
    except OSError as error:
        raise UsageError(f"{path}: cannot read: {error.strerror}") from None
    with source:
        yield source


def read_input(path: Path) -> bytes:
    """All of a file, unpacked if its name ends in .gz or .xz; or of standard input for `-`."""
    with open_input(path) as source:
        size = os.fstat(source.fileno()).st_size
        if path.suffix.lower() not in _PACKERS:
            return _read_within_limit(source, size, path)
        import lzma
        import zlib

        try:
            with import_module(_PACKERS[path.suffix.lower()]).open(source) as unpacked:
                return _read_within_limit(unpacked, size, path)
        except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
            message = f"the name ends in {path.suffix}, but it does not decompress: {error}"
            raise InvalidInputError(Finding("ID-UNKNOWN", message)) from None


def _read_within_limit(source: BinaryIO, size: int, path: Path) -> bytes:
    """`size` is a first guess: pipes, devices and packed files do not say how much they hold."""
    chunks = [source.read(size)] if size <= LARGEST_INPUT else []
    while size <= LARGEST_INPUT and (chunk := source.read(_CHUNK)):
        chunks.append(chunk)
        size += len(chunk)
    if size > LARGEST_INPUT:
        raise UsageError(f"{display_name(path)}: over the limit of {LARGEST_INPUT >> 30} GiB")
    return b"".join(chunks)


@contextmanager
def open_output(path: Path) -> Iterator[BinaryIO]:
    """Write a file whole or not at all, packed if its name says so; `-` is standard output."""
    if str(path) == "-":
        yield sys.stdout.buffer
        return
    try:
        # A device or a pipe cannot be replaced, only written to.
        is_special = path.exists() and not path.is_file()
        with path.open("wb") if is_special else _replacing(path.resolve()) as sink:
            if packer := _PACKERS.get(path.suffix.lower()):
                with _packing(packer, sink) as packed:
                    yield packed
            else:
                yield sink
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UsageError(f"{path}: cannot write: {error.strerror}") from None


def refuse_to_overwrite(output: Path, source: Path) -> None:
    """For a command whose output could not stand in for its input."""
    if output.is_file() and source.is_file() and output.samefile(source):
        raise UsageError(f"{output} is the input; choose another name for the output")


def write_output(path: Path, data: bytes) -> None:
    with open_output(path) as sink:
        sink.write(data)


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    partial = target.with_name(f".profspec-{os.urandom(6).hex()}.partial")
    try:
        with partial.open("xb") as sink:
            if target.exists():
                partial.chmod(stat.S_IMODE(target.stat().st_mode))
            yield sink
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _packing(packer: str, sink: BinaryIO) -> BinaryIO:
    # With no name and no time in gzip's header, the same content gives the same file.
    module = import_module(packer)
    packed: BinaryIO = (
        module.GzipFile("", "wb", fileobj=sink, mtime=0)
        if packer == "gzip"
        else module.open(sink, "wb")
    )
    return packed
