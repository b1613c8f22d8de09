"""The messages of the adapter protocol (spec/protocol.md), and the types of each operation."""

from typing import Any, Final, Literal

import msgspec

from profspec import registry
from profspec.documents import Record
from profspec.formats import Format

VERSION: Final = 1


class Hello(Record, frozen=True, kw_only=True):
    """The runner's first line to each adapter process."""

    id: Literal[0]
    op: Literal["hello"]
    protocol: int


class Claim(Record, frozen=True, kw_only=True, omit_defaults=True):
    """What an adapter does with one format. Omitted `variants` or `parts` mean all of them."""

    format: str
    operations: list[str]
    variants: list[str] | None = None
    parts: list[str] | None = None


class Greeting(msgspec.Struct, frozen=True, kw_only=True):
    """The `value` of the reply to `hello`."""

    protocol: int
    name: str
    version: str
    claims: list[Claim]


class Request(Record, frozen=True, kw_only=True):
    """One question. `identify` has neither `format` nor `variant`."""

    id: int
    op: str
    format: str | msgspec.UnsetType = msgspec.UNSET
    variant: str | msgspec.UnsetType | None = msgspec.UNSET
    input: dict[str, Any]


class _Reply(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="status"):
    id: int


class Ok(_Reply, frozen=True, kw_only=True, tag="ok"):
    """The answer."""

    value: Any


class Rejected(_Reply, frozen=True, kw_only=True, tag="rejected"):
    """The input breaks a rule of the specification."""

    rule: str | None = None
    message: str | None = None


class Unsupported(_Reply, frozen=True, kw_only=True, tag="unsupported"):
    """The implementation does not do what was asked."""

    message: str | None = None


class Error(_Reply, frozen=True, kw_only=True, tag="error"):
    """The implementation failed, which says nothing about the input."""

    message: str


Reply = Ok | Rejected | Unsupported | Error


class IdentifyInput(Record, frozen=True, kw_only=True):
    """Bytes of an unstated format."""

    data: bytes


class Identified(Record, frozen=True, kw_only=True):
    """What the bytes are."""

    format: str
    variant: str | None = None


class DecodeInput(Record, frozen=True, kw_only=True):
    """Bytes to read, and what the reader must be told about them."""

    data: bytes
    options: dict[str, Any] = msgspec.field(default_factory=dict)


class EncodeInput(Record, frozen=True, kw_only=True):
    """A document to write, and the options with which the bytes will be read back."""

    document: Any
    options: dict[str, Any] = msgspec.field(default_factory=dict)


class Encoded(msgspec.Struct, frozen=True, kw_only=True):
    """The bytes written."""

    data: bytes


def operations_of(format: Format[Any]) -> list[str]:
    """Every operation that an adapter can claim for the format."""
    own = [each.name for each in registry.operations().values() if format.name in each.formats]
    return ["identify", "decode", *(["encode"] if format.writable else []), *own]


def input_type(op: str) -> type[Any]:
    """The type of a request's `input`."""
    general = {"identify": IdentifyInput, "decode": DecodeInput, "encode": EncodeInput}
    return general.get(op) or registry.operations()[op].input_type


def result_type(op: str, format: Format[Any]) -> type[Any]:
    """The type of the `value` that answers a request."""
    if op == "decode":
        return format.codec().document_type
    general = {"identify": Identified, "encode": Encoded}
    return general.get(op) or registry.operations()[op].result_type
