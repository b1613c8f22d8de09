"""The spans of records, words and strings, wherever they lie. `explain` says which there are."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, repeat
from operator import add

from profspec.ghc.codec.address_space import AddressSpace
from profspec.ghc.fast.bulk import unpack_column
from profspec.ghc.variants import RecordType
from profspec.schema.spans import Role, Span
from profspec.values.wording import brief

Locate = Callable[[int], int | None]
"""From an offset in a record to one in the file."""
Keys = dict[str, str]
"""From a field's name to the document's key that it decides, if they differ. Empty for no key."""

ROLES: dict[str, Role] = {"padding": "padding", "reserved": "padding", "garbage": "garbage"}


def of_record(
    type: RecordType, stored: bytes, locate: Locate, path: str, meaning: str, keys: Keys
) -> Iterator[Span]:
    """Each field is taken by itself, as the record may be cut, or hold what an engine refuses."""
    for name, field in type.fields.items():
        offset, key = locate(field.offset), keys.get(name, name)
        if offset is None or field.offset + field.size > len(stored):
            return
        where = f"{path}.{name}".removeprefix(".")
        if name in type.numbers:
            decides = f"{meaning}.{key}" if key else None
            value = number(type.tables.integer(stored, field))
            yield Span(offset, field.size, where, value, meaning=decides)
        else:
            yield Span(offset, field.size, where, role=ROLES[name])


def of_record_at(
    memory: AddressSpace, address: int, type: RecordType, path: str, meaning: str, keys: Keys
) -> Iterator[Span]:
    stored = memory.peek(address, type.size)
    return of_record(type, stored, lambda at: memory.locate(address + at), path, meaning, keys)


def of_whole_records(
    type: RecordType,
    table: bytes,
    offsets: Sequence[int],
    paths: Sequence[str],
    keys: Keys,
    labels: Iterable[str],
) -> Iterator[Span]:
    """`of_record` for many, a field at a time. `table` has the records' bytes, end to end."""
    columns: list[Iterator[Span]] = []
    meanings = [f"$.{path}" for path in paths]
    for name, field in type.fields.items():
        key = keys.get(name, name) if name in type.numbers else ""
        values = map(number, unpack_column(type, table, name)) if name in type.numbers else None
        columns.append(
            map(
                Span,
                map(add, offsets, repeat(field.offset)),
                repeat(field.size),
                map(add, paths, repeat(f".{name}")),
                values or repeat(""),
                repeat(ROLES.get(name, "field")),
                map(add, meanings, repeat(f".{key}")) if key else repeat(None),
                repeat("") if columns else labels,
            )
        )
    return chain.from_iterable(zip(*columns, strict=True))


def of_bytes_at(
    memory: AddressSpace,
    address: int,
    size: int,
    path: str,
    role: Role = "field",
    meaning: str | None = None,
) -> Iterator[Span]:
    stored, offset = memory.peek(address, size), memory.locate(address)
    if offset is not None and stored:
        yield Span(offset, len(stored), path, quoted(stored), role, meaning)


def of_word_at(
    memory: AddressSpace, at: int, path: str, meaning: str | None = None
) -> Iterator[Span]:
    stored, offset = memory.peek(at, memory.target.word_size), memory.locate(at)
    if offset is not None and stored:
        yield Span(offset, len(stored), path, number(memory.target.number(stored)), meaning=meaning)


@lru_cache(2**12)
def number(value: int) -> str:
    return f"{value} ({hex(value)})" if abs(value) > 0xFFFF else str(value)


def quoted(text: bytes) -> str:
    return brief(text.removesuffix(b"\0")[:200].decode(errors="backslashreplace"), 100)
