"""The stored form of cases: `*.cases.json` manifests, and the files that they name.

File names are relative to the manifest's folder. Wherever a manifest holds JSON for a request or
an answer, `{"$file": NAME}` stands for the JSON in that file.
"""

from typing import Any, Literal

import msgspec

Origin = Literal["captured", "corrected", "constructed", "damaged", "fuzzed"]
"""The answer of a `fuzzed` case is the reference's. The suite has no such case."""


class _Stored(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True
):
    pass


class Data(_Stored, frozen=True, kw_only=True):
    """A case's bytes, given in exactly one way."""

    file: str | None = None
    hex: str | None = None
    text: str | None = None


class Patch(_Stored, frozen=True, kw_only=True):
    """Bytes written over the parent's, or in place of `replaces` of them."""

    at: int
    hex: str
    replaces: int | None = None


class Change(_Stored, frozen=True, kw_only=True):
    """What turns the parent's bytes into this case's: the patches in order, then the cut."""

    patches: list[Patch] = []
    cut_at: int | None = None


class StoredCase(_Stored, frozen=True, kw_only=True):
    """One question, and its answer."""

    name: str
    """Permanent, as in `open64/decode/invalid/version-3`. It begins with the area."""
    about: str
    """The one thing that the case shows; for a damaged case, the change."""
    origin: Origin
    rules: list[str]
    points: list[str] = []
    """The listed cover points that it reaches, each as a rule's id and the point's name."""
    op: str
    format: str
    variant: str | None = None
    parts: list[str] = []
    """Optional parts that an adapter must claim to be asked."""
    data: Data | None = None
    """Sent as `input.data`. A case with a `change` has none of its own."""
    input: dict[str, Any] = {}
    """The other keys of the request's `input`: `document` for encode, `options` for decode."""
    expected: Any = None
    """The answer. For encode, what the bytes must mean, if that is more than `input.document`."""
    is_partial: bool = False
    """The real consumer gave only some keys of the answer, so the others are not compared."""
    rejected: str | None = None
    """The rule under which the input must be rejected, in place of an answer."""
    parent: str | None = None
    """For a damaged case, the valid case that it was made from."""
    change: Change | None = None
    upstream: Any = None
    """For a corrected case, what the real consumer answered."""


class SuiteVersion(_Stored, frozen=True, kw_only=True):
    """Which cases a report or an export was made from."""

    version: str
    """The release of profspec."""
    digest: str
    """Of every case that was loaded, selected or not, and its files."""


class StoredRule(_Stored, frozen=True, kw_only=True):
    """A rule, quoted for those who have no copy of the specification."""

    level: str
    text: str
    part: str | None = None


class Manifest(_Stored, frozen=True, kw_only=True):
    """A list of cases."""

    manifest_version: Literal[1]
    suite: SuiteVersion | None = None
    """In an export: where it came from."""
    digest: str | None = None
    """In an export: of the file SHA256SUMS, which lists every file but itself and this one."""
    rules: dict[str, StoredRule] = {}
    """In an export: the rules that its cases test."""
    cases: list[StoredCase]

    def to_text(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self)) + b"\n"
