"""Saving a disagreement as an ordinary case, which `run --cases` replays."""

import hashlib
import os
import re
from collections.abc import Collection
from importlib.metadata import version
from itertools import count
from pathlib import Path

import msgspec

from profspec.files import write_output
from profspec_conformance.suite.cases import Case
from profspec_conformance.suite.manifest import Data, Manifest

_SUFFIXES = (".cases.json", ".data", "-parent.data")
_ABOUT = re.compile(rb'^ *"about": .*', re.MULTILINE)


def save_case(case: Case, folder: Path, about: str) -> Case:
    """Write a manifest, and the bytes beside it, under a name that comes from the content.

    No file is replaced. If the user has edited an earlier copy, the name gets a number.
    """
    digest = hashlib.sha256(msgspec.json.encode(case.stored)).hexdigest()[:12]
    about += f" The expected answer is that of the reference, profspec {version('profspec')}, "
    about += "and no real tool has confirmed it."
    for number in count(1):
        name = f"{case.name}/{digest}" + (f"-{number}" if number > 1 else "")
        files: dict[Path, bytes] = {}
        intact = f"The intact input of {name}. {about}"
        parent = case.parent and _named(case.parent, f"{name}-parent", intact, None, folder, files)
        saved = _named(case, name, about, parent, folder, files)
        manifest = Manifest(manifest_version=1, cases=[x.stored for x in (parent, saved) if x])
        files[folder / f"{_stem(name)}.cases.json"] = manifest.to_text()
        if all(_is_free(path, content) for path, content in files.items()):
            break
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        if not path.exists():
            write_output(path, content)
    return saved


def discard_case(case: Case, kept: Collection[Path]) -> None:
    """Remove a case that a smaller one replaces, unless its files are among those to keep."""
    for path in (case.folder / f"{_stem(case.name)}{suffix}" for suffix in _SUFFIXES):
        if path not in kept:
            path.unlink(missing_ok=True)


def _named(
    case: Case, name: str, about: str, parent: Case | None, folder: Path, files: dict[Path, bytes]
) -> Case:
    """The case as it is saved. Its bytes are added to the `files` to write."""
    data, file = case.data(), f"{_stem(name)}.data"
    if data is not None:
        files[folder / file] = data
    source = None if data is None else Data(file=file)
    stored = msgspec.structs.replace(
        case.stored, name=name, about=about, data=source, parent=parent and parent.name
    )
    return Case(stored, folder, parent)


def _is_free(path: Path, content: bytes) -> bool:
    """Nothing has that name, or the same case does, perhaps found from another seed."""
    if not path.is_file():
        return not os.path.lexists(path)
    return _ABOUT.sub(b"", path.read_bytes()) == _ABOUT.sub(b"", content)


def _stem(name: str) -> str:
    return name.replace("/fuzzed/", "/").replace("/", "-")
