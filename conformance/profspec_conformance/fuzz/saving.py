"""Saving a disagreement as an ordinary case, which `run --cases` replays."""

import hashlib
from collections.abc import Collection
from importlib.metadata import version
from pathlib import Path

import msgspec

from profspec.errors import UsageError
from profspec.files import write_output
from profspec_conformance.manifest import Data, Manifest, StoredCase
from profspec_conformance.suite import Case

_SUFFIXES = (".cases.json", ".data", "-parent.data")


def save_case(case: Case, folder: Path, about: str) -> Case:
    """Write a manifest, and the bytes beside it. The name comes from the content alone."""
    digest = hashlib.sha256(msgspec.json.encode(case.stored)).hexdigest()[:12]
    name = f"{case.name}/{digest}"
    provenance = f"The expected answer is that of the reference, profspec {version('profspec')}, "
    provenance += "and no real tool has confirmed it."
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"{folder}: cannot write: {error.strerror}") from None
    parent = None
    if case.parent:
        intact = f"The intact input of {name}. {provenance}"
        parent = Case(_store(case.parent, folder, f"{name}-parent", intact), folder)
    stored = _store(case, folder, name, f"{about} {provenance}")
    stored = msgspec.structs.replace(stored, parent=parent.name if parent else None)
    manifest = Manifest(manifest_version=1, cases=[*([parent.stored] if parent else []), stored])
    text = msgspec.json.format(msgspec.json.encode(manifest)) + b"\n"
    write_output(folder / f"{_stem(name)}.cases.json", text)
    return Case(stored, folder, parent)


def discard_case(case: Case, kept: Collection[Path]) -> None:
    """Remove a case that a smaller one replaces, unless its files are among those to keep."""
    for path in (case.folder / f"{_stem(case.name)}{suffix}" for suffix in _SUFFIXES):
        if path not in kept:
            path.unlink(missing_ok=True)


def _store(case: Case, folder: Path, name: str, about: str) -> StoredCase:
    data, file = case.data(), f"{_stem(name)}.data"
    if data is not None:
        write_output(folder / file, data)
    source = None if data is None else Data(file=file)
    return msgspec.structs.replace(case.stored, name=name, about=about, data=source)


def _stem(name: str) -> str:
    return name.replace("/fuzzed/", "/").replace("/", "-")
