"""Opening the files that users keep: manifests and their files, known failures and reports."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from profspec.documents import from_json, parse_json
from profspec.errors import InvalidInputError, UsageError
from profspec.files import read_input
from profspec.values.repeated_keys import surely_unique
from profspec.values.scalars import Json

T = TypeVar("T")


def read_bytes(path: Path) -> bytes:
    """A file's content, decompressed if its name says so."""
    with _as_usage_error(path):
        return read_input(path)


def read_json(path: Path) -> Json:
    return json_of(read_bytes(path), path)


def json_of(text: bytes, path: Path | str) -> Json:
    """The JSON in a file's content. The quicker parser takes all but unusual or faulty text."""
    try:
        if surely_unique(text, value := msgspec.json.decode(text)):
            return value
    except (msgspec.DecodeError, ValueError, RecursionError):
        pass
    with _as_usage_error(Path(path)):
        return parse_json(text)


def read_versioned(path: Path, kind: type[T], version_key: str, newest: int = 1) -> T:
    """A later version may have any keys, so the version is checked before the rest is."""
    value = read_json(path)
    if not isinstance(value, dict) or version_key not in value:
        noun = version_key.removesuffix("_version").replace("_", "-")
        raise UsageError(f"{path}: not a {noun} file: expected an object with `{version_key}`")
    if isinstance(version := value[version_key], int) and version > newest:
        raise UsageError(
            f"{path}: {version_key} is {version}, and this profspec reads up to "
            f"{newest}; upgrade profspec"
        )
    with _as_usage_error(path):
        return from_json(value, kind)


@contextmanager
def _as_usage_error(path: Path) -> Iterator[None]:
    """Status 1 means that the adapter failed, so a mistake in these files must give status 2."""
    try:
        yield
    except InvalidInputError as error:
        found = error.finding
        place = found.path or (f"line {found.line}" if found.line else None)
        raise UsageError(": ".join(filter(None, [str(path), place, found.message]))) from None
