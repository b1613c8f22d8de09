"""Packing and unpacking as a stream. The suffix of a file's name alone decides how."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import PurePath
from types import ModuleType
from typing import BinaryIO, Protocol, cast

from profspec.errors import Finding, InvalidInputError

_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
# These modules share one `open`. Each is imported only when a file needs it.
_MODULES = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2", ".zst": _ZSTD}
PACKED_SUFFIXES = tuple(_MODULES)


class Source(Protocol):
    """A binary file, or anything that reads like one."""

    def read(self, size: int, /) -> bytes: ...


def zstd() -> ModuleType:
    return import_module(_ZSTD)


def read_up_to(source: Source, size: int) -> bytes:
    """Fewer than `size` bytes only at the end, however few a pipe gives at a time."""
    found = b""
    while len(found) < size and (more := source.read(size - len(found))):
        found += more
    return found


def is_packed(path: PurePath) -> bool:
    return path.suffix.lower() in _MODULES


def unpacking(source: Source, path: PurePath) -> Source:
    """The content of the file `path`, whose stored bytes come from `source`."""
    return _Unpacked(source, path.suffix) if is_packed(path) else source


def packing(sink: BinaryIO, path: PurePath) -> BinaryIO:
    """A stream that packs into `sink`. Closing it ends the packed data, and leaves `sink` open."""
    module = import_module(_MODULES[path.suffix.lower()])
    if path.suffix.lower() == ".gz":
        # With no name and no time in gzip's header, the same content gives the same file.
        return cast("BinaryIO", module.GzipFile("", "wb", fileobj=sink, mtime=0))
    return cast("BinaryIO", module.open(sink, "wb"))


class Rewound:
    """A pipe cannot seek, so its head is kept and given out again."""

    def __init__(self, head: bytes, rest: Source) -> None:
        self._head, self._rest = head, rest

    def read(self, size: int, /) -> bytes:
        chunk, self._head = self._head[:size], self._head[size:]
        return chunk or self._rest.read(size)


class _Unpacked:
    def __init__(self, source: Source, suffix: str) -> None:
        self._source, self._suffix = source, suffix
        # Reading from start to end, the modules call nothing of the source but `read`.
        self._read: Callable[[int], bytes] = (
            import_module(_MODULES[suffix.lower()]).open(source).read
        )

    def read(self, size: int, /) -> bytes:
        try:
            chunk = self._read(size)
        except MemoryError:
            raise
        except Exception as error:  # Each module has error types of its own, with no common base.
            raise self._refusal(str(error)) from None
        # lzma and bz2 take a damaged second stream for the end of the file.
        if size and not chunk and self._source.read(1):
            raise self._refusal("other bytes follow the packed data")
        return chunk

    def _refusal(self, reason: str) -> InvalidInputError:
        message = f"the name ends in {self._suffix}, but it does not decompress: {reason}"
        return InvalidInputError(Finding("IO-COMPRESSED", message))
