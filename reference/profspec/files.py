"""Reading and writing the user's files, with one clear line for whatever goes wrong."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from profspec.errors import UsageError

LARGEST_INPUT = 2**31
"""The most bytes that a command holds in memory."""
_CHUNK = 2**24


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
    """All of a file, or of standard input for `-`."""
    too_large = UsageError(f"{display_name(path)}: over the limit of {LARGEST_INPUT >> 30} GiB")
    with open_input(path) as source:
        size = os.fstat(source.fileno()).st_size
        if size > LARGEST_INPUT:
            raise too_large
        chunks = [source.read(size)]
        # Pipes and devices do not say how much they hold.
        while chunk := source.read(_CHUNK):
            chunks.append(chunk)
            size += len(chunk)
            if size > LARGEST_INPUT:
                raise too_large
    return b"".join(chunks)


@contextmanager
def open_output(path: Path) -> Iterator[BinaryIO]:
    """Write a file whole or not at all; `-` is standard output."""
    if str(path) == "-":
        yield sys.stdout.buffer
        return
    try:
        # A device or a pipe cannot be replaced, only written to.
        is_special = path.exists() and not path.is_file()
        with path.open("wb") if is_special else _replacing(path.resolve()) as sink:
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
