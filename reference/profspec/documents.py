"""Documents, the JSON meaning of some bytes, to and from typed values."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Any, Literal, TypeVar

import msgspec

from profspec.errors import Finding, InvalidInputError
from profspec.rules import RuleId
from profspec.values.repeated_keys import surely_unique
from profspec.values.scalars import Json, Scalar
from profspec.values.wording import brief

_ENCODER = msgspec.json.Encoder(enc_hook=lambda scalar: scalar.to_json())
_ITEMS_AT_ONCE = 64
_MOST_SHARED = 2**13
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


def from_text(text: bytes, kind: type[T]) -> T:
    """`from_json(parse_json(text), kind)`, but sooner and in less memory if nothing is amiss."""
    with suppress(msgspec.DecodeError, ValueError, RecursionError):
        if surely_unique(text):
            return msgspec.json.decode(text, type=kind, dec_hook=_sharing_scalars())
    return from_json(parse_json(text), kind)


def to_json(value: object) -> Json:
    """Turn a typed value into plain JSON values."""
    return msgspec.json.decode(to_text(value))


def to_text(value: object, indent: int = 0) -> bytes:
    """Serialise a typed value as UTF-8 JSON, on one line unless `indent` is given."""
    text = _ENCODER.encode(value)
    return msgspec.json.format(text, indent=indent) if indent else text


def to_text_in_parts(value: object) -> Iterator[bytes]:
    """`to_text(value, indent=2)`, never all in memory: one long name may stand in many items."""
    if isinstance(value, list) and value and isinstance(value[0], Document):
        for index, document in enumerate(value):
            yield b",\n  " if index else b"[\n  "
            yield from (part.replace(b"\n", b"\n  ") for part in to_text_in_parts(document))
        yield b"\n]"
        return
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
        if key in lists:
            yield from _list_in_parts(lists[key][1])
        else:
            yield to_text(member, indent=2).replace(b"\n", b"\n  ")
        opening = b","
    yield b"\n}"


def _list_in_parts(items: list[object]) -> Iterator[bytes]:
    """A list that is a member of a document. One more list round it gives the same indent."""
    for start in range(0, len(items), _ITEMS_AT_ONCE):
        yield b"," if start else b"["
        text = to_text([items[start : start + _ITEMS_AT_ONCE]], indent=2)
        yield text[len(b"[\n  [") : -len(b"\n  ]\n]")]
    yield b"\n  ]"


def shown_values(values: Sequence[object], width: int) -> list[str]:
    """Each typed value as JSON on one line of at most `width` characters."""
    present = [value for value in values if value is not msgspec.UNSET]
    text = _ENCODER.encode_lines(present)
    texts = text.decode().split("\n")[:-1]
    if b"," in text or b":" in text or (len(text) > width and max(map(len, texts)) > width):
        texts = [_shortened(msgspec.json.format(each, indent=0), width) for each in texts]
    if len(present) == len(values):
        return texts
    remaining = iter(texts)
    return ["(absent)" if value is msgspec.UNSET else next(remaining) for value in values]


def _shortened(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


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


def _sharing_scalars() -> Callable[[type[Scalar], Json], Scalar]:
    """`_scalar_from_json` for one large document, in which names and small counts recur."""
    made: defaultdict[type, dict[str | int, Scalar]] = defaultdict(dict)

    def scalar(kind: type[Scalar], value: Json) -> Scalar:
        if type(value) is not str and type(value) is not int:
            return kind.from_json(value)
        known = made[kind]
        if (found := known.get(value)) is None:
            found = kind.from_json(value)
            if len(known) < _MOST_SHARED:
                known[value] = found
        return found

    return scalar


def _scalar_schema(kind: type[Scalar]) -> dict[str, Json]:
    return dict(kind.json_schema)
