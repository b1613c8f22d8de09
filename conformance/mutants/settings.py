"""What each area's folder here says: its misreadings, the code to mutate, and the survivors."""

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


class Survivor(msgspec.Struct, forbid_unknown_fields=True):
    """Mechanical mutants that no case catches, for one reason."""

    reason: str
    equivalent: bool
    """True only if no request of the protocol can tell them from the reference."""
    mutants: list[str]


class Mechanical(msgspec.Struct, forbid_unknown_fields=True):
    """`mechanical.toml`"""

    code: list[str]
    """The area's hand-written decoders, checks and models."""
    largest_case: int | None = None
    """Mechanical mutants skip cases of more bytes than this, which can only lower the score."""
    survivors: list[Survivor] = []


def catalogue(area: str) -> Catalogue:
    return _load(_HERE / area / "misreadings.toml", Catalogue)


def mechanical(area: str) -> Mechanical:
    path = _HERE / area / "mechanical.toml"
    return _load(path, Mechanical) if path.exists() else Mechanical(code=[])


def _load(path: Path, kind: type[T]) -> T:
    return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8")), kind)
