"""Loading cases. The manifests are read at once, and the files that they name when needed."""

import base64
import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import msgspec

from profspec import __version__
from profspec.compression import PACKED_SUFFIXES
from profspec.errors import UsageError
from profspec.values.scalars import Json
from profspec.values.wording import brief
from profspec_conformance.suite.manifest import Change, Manifest, StoredCase, SuiteVersion
from profspec_conformance.suite.versioned import json_of, read_bytes, read_versioned

_SMALL_FILE = 2**16


@dataclass(frozen=True, eq=False, repr=False)
class Case:
    """A stored case, with the means to find its files and its parent."""

    stored: StoredCase
    folder: Path
    parent: "Case | None" = None

    def __repr__(self) -> str:
        return f"<case {self.name}>"

    @property
    def name(self) -> str:
        return self.stored.name

    @property
    def area(self) -> str:
        return self.name.partition("/")[0]

    @cached_property
    def size(self) -> int:
        """The size of the input in bytes. Of several failed cases, the smallest is shown first."""
        given = self.resolve(self.stored.input)
        return len(self.data() or b"") + (len(msgspec.json.encode(given)) if given else 0)

    @cached_property
    def asked_files(self) -> list[str]:
        """The names of the files that hold its question and its answer."""
        stored = self.stored
        own = [stored.data.file] if stored.data and stored.data.file else []
        for value in filter(None, (stored.input, stored.expected)):
            own += _named_files(value)
        return own

    def data(self) -> bytes | None:
        """The case's bytes, if it has any."""
        source, change = self.stored.data, self.stored.change
        if change is not None:
            original = self.parent.data() if self.parent else None
            if original is None:
                raise UsageError(f"{self.name} has a change, but no parent with bytes")
            return apply_change(original, change)
        if source is None:
            return None
        if source.file is not None:
            return _read(self.path_of(source.file))
        return _from_hex(source.hex) if source.hex is not None else (source.text or "").encode()

    def input(self) -> dict[str, Json]:
        """The `input` of the case's request."""
        data = self.data()
        encoded = {} if data is None else {"data": base64.b64encode(data).decode()}
        return encoded | self.resolve(self.stored.input) if self.stored.input else encoded

    def expected(self) -> Json:
        """The stored answer, or None."""
        return self.resolve(self.stored.expected)

    def resolve(self, value: Json) -> Json:
        """Some of the case's JSON, with each `{"$file": NAME}` replaced by that file's JSON."""
        if not isinstance(value, dict | list):
            return value
        if name := _file_named_by(value):
            path = self.path_of(name)
            return json_of(_read(path), path)
        if b'"$file"' not in (text := msgspec.json.encode(value)):
            # The quickest way to a copy.
            return msgspec.json.decode(text)
        if isinstance(value, dict):
            return {key: self.resolve(item) for key, item in value.items()}
        return [self.resolve(item) for item in value]

    def path_of(self, name: str) -> str:
        """Where a file that the case names is. Making a `Path` would cost as much as reading it."""
        return name if name.startswith("/") else f"{self.folder}/{name}"


def bundled_folder() -> Path:
    """Where the suite's own cases are."""
    return Path(next(iter(import_module("profspec_conformance.cases").__path__)))


def load_cases(folders: Iterable[Path] = ()) -> list[Case]:
    """The cases of every manifest under the folders (by default the suite's), parents first."""
    return _load(given) if (given := list(folders)) else list(_load_bundled())


@cache
def _load_bundled() -> list[Case]:
    return _load([])


def _load(folders: Iterable[Path]) -> list[Case]:
    found: dict[str, tuple[StoredCase, Path, Path]] = {}
    for source in _manifests(folders):
        manifest = read_versioned(source, Manifest, "manifest_version")
        folder = source.parent
        for stored in manifest.cases:
            if stored.name in found:
                raise UsageError(f"{source}: {stored.name} is in {found[stored.name][1]} too")
            found[stored.name] = stored, source, folder
    cases: dict[str, Case] = {}

    def link(name: str, children: tuple[str, ...]) -> Case:
        if name not in cases:
            stored, source, folder = found[name]
            parent = None
            if stored.parent is not None:
                if stored.parent not in found or stored.parent in children:
                    raise UsageError(f"{source}: {name} cannot have the parent {stored.parent}")
                parent = link(stored.parent, (*children, name))
            cases[name] = Case(stored, folder, parent)
        return cases[name]

    for name in found:
        link(name, ())
    return list(cases.values())


def files_of(cases: Iterable[Case], folders: Iterable[Path] = ()) -> set[Path]:
    """The manifests under the folders, and every file that their cases name."""
    named = {
        case.path_of(name)
        for case in cases
        for name in (*case.asked_files, *_named_files(case.stored.upstream))
    }
    return {*_manifests(folders), *map(Path, named)}


def suite_version(cases: Iterable[Case]) -> SuiteVersion:
    """The release, and a digest that changes with any of the cases or their files."""
    digest = hashlib.sha256()
    seen: set[str] = set()
    for case in sorted(cases, key=attrgetter("stored.name")):
        digest.update(msgspec.json.encode(case.stored))
        for path in map(case.path_of, case.asked_files):
            if path not in seen and (path := os.path.normpath(path)) not in seen:
                seen.add(path)
                if os.path.isfile(path):  # noqa: PTH113
                    stored = _read_small(path) or Path(path).read_bytes()
                    digest.update(hashlib.sha256(stored).digest())
    return SuiteVersion(version=__version__, digest=f"sha256:{digest.hexdigest()}")


def apply_change(original: bytes, change: Change) -> bytes:
    """A parent's bytes after the patches and the cut."""
    data = bytearray(original)
    for patch in change.patches:
        new = _from_hex(patch.hex)
        if not 0 <= patch.at <= len(data):
            raise UsageError(f"a patch at {patch.at} lies outside its {len(data)} bytes")
        data[patch.at : patch.at + (len(new) if patch.replaces is None else patch.replaces)] = new
    return bytes(data[: change.cut_at])


def _manifests(folders: Iterable[Path]) -> Iterator[Path]:
    for folder in list(folders) or [bundled_folder()]:
        if not (found := sorted(folder.rglob("*.cases.json"))):
            raise UsageError(f"{folder} holds no *.cases.json manifest")
        yield from found


def _from_hex(digits: str) -> bytes:
    try:
        return bytes.fromhex(digits)
    except ValueError as error:
        raise UsageError(f"a case's hex {brief(digits)} is malformed: {error}") from None


def _read(path: str) -> bytes:
    """A file's content. Most are small and plain, and the general way costs more than they do."""
    is_packed = path.lower().endswith(PACKED_SUFFIXES)
    return (not is_packed and _read_small(path)) or read_bytes(Path(path))


def _read_small(path: str) -> bytes | None:
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            data = os.read(descriptor, _SMALL_FILE)
        finally:
            os.close(descriptor)
    except OSError:
        return None
    return data if len(data) < _SMALL_FILE else None


def _file_named_by(value: Json) -> str | None:
    name = value.get("$file") if isinstance(value, dict) else None
    return name if isinstance(name, str) else None


def _named_files(value: Json) -> Iterator[str]:
    if name := _file_named_by(value):
        yield name
    elif isinstance(value, dict | list) and b'"$file"' in msgspec.json.encode(value):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _named_files(item)
