"""What the TOML files here say: each area's misreadings, blind bugs and equivalent mutants."""

import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")
_HERE = Path(__file__).parent


class Edit(msgspec.Struct, forbid_unknown_fields=True):
    """A change to the reference's hand-written code."""

    at: str
    """A module of `profspec` and a function, method or constant, as in `api:identify`."""
    new: str
    old: str | None = None
    """One expression, or whole statements. Without it, `new` runs first in the function."""
    times: int = 1
    """How often `old` must occur."""

    @property
    def file(self) -> str:
        return self.at.partition(":")[0].replace(".", "/") + ".py"

    @property
    def definition(self) -> str:
        return self.at.partition(":")[2]


class SchemaEdit(msgspec.Struct, forbid_unknown_fields=True):
    """A change to one key of a field in a Kaitai schema."""

    at: str
    """As in `open64_feedback:header.version.valid`."""
    new: Any = None
    """Without it, the key is removed."""


class Misreading(msgspec.Struct, forbid_unknown_fields=True):
    """One plausible way to break a rule."""

    rule: str
    mistake: str
    edits: list[Edit] = []
    schema_edits: list[SchemaEdit] = []


class Catalogue(msgspec.Struct, forbid_unknown_fields=True):
    """`misreadings.toml`"""

    misreading: list[Misreading]


class Bug(msgspec.Struct, forbid_unknown_fields=True):
    """An ordinary mistake in the second implementation."""

    rule: str
    mistake: str
    shown_by: str
    """An input on which it changes the answer."""
    file: str
    old: str
    new: str


class Equivalents(msgspec.Struct, forbid_unknown_fields=True):
    """Mutants that no request with a specified answer can tell from the original."""

    reason: str
    mutants: list[str]


def catalogue(area: str) -> Catalogue:
    return _load(_HERE / area / "misreadings.toml", Catalogue)


def rounds() -> list[int]:
    return sorted({int(path.stem.removeprefix("blind-")) for path in _HERE.glob("*/blind-*.toml")})


def blind_bugs(area: str, round: int) -> list[Bug]:
    return _entries(_HERE / area / f"blind-{round}.toml", dict[str, list[Bug]])


def equivalent_mutants(area: str) -> list[str]:
    groups = _entries(_HERE / area / "equivalent.toml", dict[str, list[Equivalents]])
    return [name for group in groups for name in group.mutants]


def _entries(path: Path, kind: type[dict[str, list[T]]]) -> list[T]:
    """The entries of a file that holds one list. A new area has no such file yet."""
    lists = _load(path, kind).values() if path.exists() else ()
    return [entry for entries in lists for entry in entries]


def _load(path: Path, kind: type[T]) -> T:
    return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8")), kind)
