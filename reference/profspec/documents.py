"""Documents, the JSON meaning of some bytes, to and from typed values."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from profspec.errors import Finding, InvalidInputError
from profspec.rules import RuleId
from profspec.values.scalars import Json, Scalar
from profspec.values.wording import brief

_ENCODER = msgspec.json.Encoder(enc_hook=lambda scalar: scalar.to_json())
_PART_SIZE = 2**20
T = TypeVar("T")
Int32 = Annotated[int, msgspec.Meta(ge=-(2**31), le=2**31 - 1)]
UInt32 = Annotated[int, msgspec.Meta(ge=0, le=2**32 - 1)]


class Record(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An object in a document. Subclasses repeat `frozen=True, kw_only=True`."""


class Document(Record, frozen=True, kw_only=True):
    """What every document has. Each format narrows `format` to its own name."""

    document_version: Literal[1] = 1
    format: str
    variant: str | None = None


def default(value: T) -> T:
    """Declare a Scalar as a field's default. msgspec cannot put a bare one in a JSON Schema."""
    return msgspec.field(default_factory=lambda: value)


def refuse(path: str, message: str, rule: RuleId = "DOC-SCHEMA") -> InvalidInputError:
    """The error for a mistake at one place in a document."""
    return InvalidInputError(Finding(rule, message, path=path))


def parse_json(text: bytes) -> Json:
    """Parse JSON as an editor saved it: with or without a byte-order mark, UTF-16 too."""
    import json

    try:
        return json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        message = f"not JSON at column {error.colno}: {error.msg}"
        raise InvalidInputError(Finding("DOC-SCHEMA", message, line=error.lineno)) from None
    except RecursionError:
        raise refuse("$", "JSON is nested too deeply") from None
    except ValueError as error:
        raise refuse("$", f"not JSON: {error}") from None


def from_json(value: Json, kind: type[T]) -> T:
    """Turn plain JSON values into `kind`, or name the path of the first mistake."""
    try:
        return msgspec.convert(value, kind, dec_hook=_scalar_from_json)
    except msgspec.ValidationError as error:
        message, _, path = str(error).rpartition(" - at `")
        if not message:
            message, path = path, "$"
        from profspec.values.advice import advice

        path = path.rpartition("`$")[2] if path.startswith("key`") else path.removeprefix("$")
        path = "$" + path.removesuffix("`")
        raise refuse(path, message[:300] + advice(message, path, value, kind)) from None
    except UnicodeEncodeError:
        raise refuse("$", "a string holds half of a surrogate pair") from None


def to_json(value: object) -> Json:
    """Turn a typed value into plain JSON values."""
    return msgspec.json.decode(to_text(value))


def to_text(value: object, indent: int = 0) -> bytes:
    """Serialise a typed value as UTF-8 JSON, on one line unless `indent` is given."""
    text = _ENCODER.encode(value)
    return msgspec.json.format(text, indent=indent) if indent else text


def to_text_in_parts(value: object) -> Iterator[bytes]:
    """`to_text(value, indent=2)`, never all in memory: one long name may stand in many items."""
    if not isinstance(value, Document):
        yield to_text(value, indent=2)
        return
    lists = {
        field.encode_name: (field.name, items)
        for field in msgspec.structs.fields(value)
        if isinstance(items := getattr(value, field.name), list) and items
    }
    outline = msgspec.structs.replace(value, **{name: [None] for name, _ in lists.values()})
    opening = b"{"
    for key, member in to_json(outline).items():
        yield b"%s\n  %s: " % (opening, to_text(key))
        parts = _list_in_parts(lists[key][1]) if key in lists else [to_text(member, indent=2)]
        yield from (part.replace(b"\n", b"\n  ") for part in parts)
        opening = b","
    yield b"\n}"


def _list_in_parts(items: list[object]) -> Iterator[bytes]:
    opening, batch = b"[", bytearray()
    for number, item in enumerate(items, 1):
        _ENCODER.encode_into(item, batch, -1)
        if len(batch) < _PART_SIZE and number < len(items):
            batch += b","
            continue
        yield opening + msgspec.json.format(b"[%s]" % batch, indent=2)[1:-2]
        opening, batch = b",", bytearray()
    yield b"\n]"


def json_schema(kind: Any) -> dict[str, Json]:
    """The JSON Schema of a document or message type."""
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **msgspec.json.schema(kind, schema_hook=_scalar_schema),
    }


def _object(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    """Refuse a repeated key, whose first value would silently be lost."""
    members = dict(pairs)
    if len(members) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise refuse("$", f"one object has the key {brief(key)} twice; each may stand only once")
    return members


def _scalar_from_json(kind: type[Scalar], value: Json) -> Scalar:
    return kind.from_json(value)


def _scalar_schema(kind: type[Scalar]) -> dict[str, Json]:
    return dict(kind.json_schema)
