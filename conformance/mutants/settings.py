"""What each area's folder here says: its misreadings, the code to mutate, and the survivors."""

import tomllib
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")
_HERE = Path(__file__).parent


class Edit(msgspec.Struct, forbid_unknown_fields=True):
    file: str
    """In the package `profspec`."""
    old: str
    new: str
    times: int = 1
    """How often `old` must occur."""


class Misreading(msgspec.Struct, forbid_unknown_fields=True):
    """One plausible way to break a rule."""

    rule: str
    mistake: str
    edits: list[Edit]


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
    remove: list[str] = []
    """Patterns of files to take out of the copy, such as a compiled engine that would hide them."""
    largest_case: int | None = None
    """Mechanical mutants skip cases of more bytes than this, which can only lower the score."""
    survivors: list[Survivor] = []


def catalogue(area: str) -> Catalogue:
    return _load(_HERE / area / "misreadings.toml", Catalogue)


def mechanical(area: str) -> Mechanical:
    return _load(_HERE / area / "mechanical.toml", Mechanical)


def _load(path: Path, kind: type[T]) -> T:
    return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8")), kind)
