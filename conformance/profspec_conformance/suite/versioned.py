"""Opening the versioned JSON files that users keep: manifests, known failures and reports."""

from pathlib import Path
from typing import TypeVar

from profspec.documents import from_json, parse_json
from profspec.errors import InvalidInputError, UsageError
from profspec.scalars import Json

T = TypeVar("T")


def parse_file(path: Path, text: bytes) -> Json:
    """The JSON in a file, as an editor saved it."""
    try:
        return parse_json(text)
    except InvalidInputError as error:
        raise _mistake(path, error) from None


def parse_versioned(path: Path, text: bytes, kind: type[T], version_key: str, newest: int = 1) -> T:
    """A stored file's content. The version is looked at first, as a later one may have any keys."""
    value = parse_file(path, text)
    if not isinstance(value, dict) or version_key not in value:
        noun = version_key.removesuffix("_version").replace("_", "-")
        raise UsageError(f"{path}: not a {noun} file: expected an object with `{version_key}`")
    version = value[version_key]
    if isinstance(version, int) and version > newest:
        raise UsageError(
            f"{path}: {version_key} is {version}, and this profspec reads up to "
            f"{newest}; upgrade profspec"
        )
    try:
        return from_json(value, kind)
    except InvalidInputError as error:
        raise _mistake(path, error) from None


def _mistake(path: Path, error: InvalidInputError) -> UsageError:
    finding = error.finding
    return UsageError(f"{path}: {finding.path or f'line {finding.line}'}: {finding.message}")
