"""Collecting one area's cases and their files, and saving them or comparing with what is saved."""

import json
import lzma
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from profspec.files import read_input
from profspec.values.scalars import Json
from profspec_conformance.suite.manifest import Data, Manifest, StoredCase

CASES = Path(__file__).parent.parent / "cases"
_COMPRESS_FROM = 100_000


@dataclass
class Store:
    """An area's case files, by their names in the area's folder."""

    area: str
    files: dict[str, bytes] = field(default_factory=dict)
    """Uncompressed, whatever the name says."""

    @property
    def folder(self) -> Path:
        return CASES / self.area

    def data(self, name: str, content: bytes) -> Data:
        return Data(file=self._add(name, content))

    def json(self, name: str, value: Json) -> Json:
        """Keep a value in a file of its own, and return what stands for it in a manifest."""
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        return {"$file": self._add(name, f"{text}\n".encode())}

    def manifest(self, name: str, cases: list[StoredCase]) -> None:
        """Add `<name>.cases.json`, a case to a line."""
        text = msgspec.json.encode(Manifest(manifest_version=1, cases=[]))
        lines = b",\n".join(map(msgspec.json.encode, cases))
        self.files[f"{name}.cases.json"] = text.replace(b"[]", b"[\n%b\n]" % lines) + b"\n"

    def stale(self) -> list[str]:
        """The files that are not saved as they were made."""
        return [name for name, content in self.files.items() if self._saved(name) != content]

    def left_over(self) -> list[str]:
        """The saved files that were not made. Real tools' files are in captured/, and stay."""
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        saved = {path.relative_to(self.folder).as_posix() for path in paths}
        return sorted(
            name for name in saved - self.files.keys() if not name.startswith("captured/")
        )

    def save(self) -> None:
        for name in self.left_over():
            (self.folder / name).unlink()
        for name in self.stale():
            path, content = self.folder / name, self.files[name]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(lzma.compress(content) if name.endswith(".xz") else content)

    def _add(self, name: str, content: bytes) -> str:
        name += ".xz" if len(content) >= _COMPRESS_FROM else ""
        self.files[name] = content
        return name

    def _saved(self, name: str) -> bytes | None:
        path = self.folder / name
        return read_input(path) if path.exists() else None
