"""Which bytes are which field, for each format. What is read before a fault is still given."""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from io import BytesIO

from kaitaistruct import KaitaiStream

from profspec.errors import InvalidInputError
from profspec.generated.debug.ghc_image import GhcImage
from profspec.ghc import image, ipe
from profspec.ghc.faults import TextBudget
from profspec.ghc.memory import Link, Memory
from profspec.ghc.objects import ObjectReader, elf_members, open_object
from profspec.ghc.pointers import Place
from profspec.ghc.reader import walk_image
from profspec.ghc.variants import Codec, target_named
from profspec.ghc.walker import STRINGS, Walker
from profspec.schema.spans import Role, Span, read_spans
from profspec.values.wording import brief

Locate = Callable[[int], int | None]
"""From an offset in a record to one in the file."""
Keys = dict[str, str]
"""From a field's name to the key that it decides in the record's part of the document."""

_ROLES: dict[str, Role] = {"padding": "padding", "reserved": "padding", "garbage": "garbage"}
_OBJECT_KEYS = {name: name for name in (*STRINGS, "cost_centre", "info", "ccs")}
_OBJECT_KEYS["is_caf_word"] = "is_caf"
_LIVE_KEYS = {"is_caf_word": "is_caf", "link": ""}
_CELL_KEYS = {"cost_centre": "stack", "next": "", "back_edge": "is_back_edge"}
_NODE_KEYS = {"compressed": "is_compressed", "ofs_unit": "unit", "ofs_module": "module"}
_NODE_KEYS |= dict.fromkeys(("num_entries", "tables", "entries", "len_entries"), "entries")
_NODE_KEYS |= {"strings": "", "len_strings": ""}
_ENTRY_KEYS = {f"ofs_{name}": name for name in ipe.TEXTS}


def cost_centres(data: bytes, variant: str | None) -> Iterator[Span]:
    target = target_named(variant)
    size = target.cost_centre.size
    yield from _single(target.cost_centre, data)
    if len(data) > size and len(data) in target.cost_centre_sizes:
        yield Span(size, len(data) - size, "padding", role="padding")


def stacks(data: bytes, variant: str | None) -> Iterator[Span]:
    return _single(target_named(variant).stack, data)


def headers(data: bytes, variant: str | None) -> Iterator[Span]:
    target = target_named(variant)
    return _single(target.update_frame if len(data) > target.header.size else target.header, data)


def snapshots(data: bytes, variant: str | None) -> Iterator[Span]:
    opened = yield from _container(data, "ghc-memory", variant)
    if not opened:
        return
    memory, target, walker = opened.memory, opened.memory.target, Walker(opened.memory)
    with suppress(InvalidInputError):
        walk_image(opened, walker)
    yield from _bytes_at(memory, opened.cc_list, target.word_size, "CC_LIST")
    listed = [at for at, each in walker.centres.items() if each.is_listed]
    rest = sorted(walker.centres.keys() - set(listed), key=lambda at: -walker.centres[at].id)
    seen: set[int] = set()
    for index, address in enumerate(listed + rest):
        path, codec = f"cost_centres[{index}]", target.cost_centre
        yield from _record_at(memory, address, codec, path, f"$.{path}", _LIVE_KEYS)
        if (extra := max(target.cost_centre_sizes) - codec.size) and not any(
            memory.peek(address + codec.size, extra)
        ):
            yield from _bytes_at(memory, address + codec.size, extra, f"{path}.padding", "padding")
        values = memory.record(Link(address, path), codec)
        for name in STRINGS:
            if (at := values[name]) not in seen:
                seen.add(at)
                size = len(getattr(walker.centres[address], name)) + 1
                yield from _bytes_at(
                    memory, at, size, f"{path}.{name}.text", meaning=f"$.{path}.{name}"
                )
    paths = {stack: f"stacks[{index}]" for index, stack in enumerate(walker.stacks.values())}
    for address, stack in walker.stacks.items():
        yield from _record_at(memory, address, target.stack, paths[stack], f"$.{paths[stack]}", {})
    for address, (owner, index) in walker.cells.items():
        path = f"{paths[owner]}.index_table[{index}]"
        yield from _record_at(memory, address, target.cell, path, f"$.{path}", _CELL_KEYS)


def ipe_nodes(data: bytes, variant: str | None) -> Iterator[Span]:
    opened = yield from _container(data, "ghc-ipe", variant)
    if not opened:
        return
    memory, target = opened.memory, opened.memory.target
    yield from _record_at(memory, opened.start, target.ipe_node, "node", "$", _NODE_KEYS)
    try:
        reader = ipe.NodeReader(opened)
    except InvalidInputError:
        return
    with suppress(InvalidInputError):
        reader.read()
    node, sizes = reader.node, reader.stored_sizes
    count = min(node["num_entries"], len(data) // target.word_size) if "entries" in sizes else 0
    for index in range(count):
        at, path = node["tables"] + index * target.word_size, f"entries[{index}]"
        yield from _bytes_at(
            memory, at, target.word_size, f"tables[{index}]", meaning=f"$.{path}.info"
        )
        if not node["compressed"]:
            at = node["entries"] + index * target.ipe_entry.size
            yield from _record_at(memory, at, target.ipe_entry, path, f"$.{path}", _ENTRY_KEYS)
    if node["compressed"]:
        for name, size in sizes.items():
            yield from _bytes_at(
                memory, node[name], size, f"{name}.zstd_frame", meaning="$.entries"
            )
        return
    at = node["strings"]
    for index, text in enumerate(memory.peek(at, sizes.get("strings", 0)).split(b"\0")[:-1]):
        yield from _bytes_at(memory, at, len(text) + 1, f"strings[{index}]")
        at += len(text) + 1


def objects(data: bytes, variant: str | None) -> Iterator[Span]:
    """The records and their strings. ELF's own structures are left as gaps."""
    counts = dict.fromkeys(("cost_centres", "stacks", "static_closures"), 0)
    budget = TextBudget(len(data))
    with suppress(InvalidInputError):
        for member in elf_members(data, []):
            reader = ObjectReader(open_object(member.data, variant), budget)
            for span in _object_spans(reader, counts):
                yield span._replace(offset=span.offset + member.offset)


def _object_spans(reader: ObjectReader, counts: dict[str, int]) -> Iterator[Span]:
    pointers, target = reader.pointers, reader.target

    def record(key: str, codec: Codec, place: Place, symbol: str) -> Iterator[Span]:
        start, meaning = pointers.file_offset(place), f"$.{key}[{counts[key]}]"
        counts[key] += 1
        keys = {name: _OBJECT_KEYS.get(name, "") for name in codec.fields}
        stored = pointers.read(place, codec.size, symbol)
        return _fields(codec, stored, lambda offset: start + offset, symbol, meaning, keys)

    seen: set[int] = set()
    for index, (place, symbol) in enumerate(reader.centres.items(), counts["cost_centres"]):
        yield from record("cost_centres", target.cost_centre, place, symbol)
        for name in STRINGS:
            pointer = place.plus(target.cost_centre.fields[name].offset)
            text = pointers.string(pointer, name)
            if (at := pointers.file_offset(pointers.destination(pointer, name))) not in seen:
                seen.add(at)
                meaning = f"$.cost_centres[{index}].{name}"
                yield Span(
                    at, len(text) + 1, f"{symbol}.{name}.text", _quoted(text), meaning=meaning
                )
    for place, symbol in reader.stacks.items():
        yield from record("stacks", target.stack, place, symbol)
    for place, closure in reader.static_closures():
        yield from record("static_closures", target.header, place, closure.symbol)


def _container(
    data: bytes, format: str, variant: str | None
) -> Generator[Span, None, image.Image | None]:
    header = GhcImage.Header(KaitaiStream(BytesIO(data)))
    for span in read_spans(header, "header"):
        yield span._replace(role=_ROLES.get(span.path.removeprefix("header."), "field"))
    at = image.HEADER.size
    for index in range(getattr(header, "num_ranges", 0)):
        if at + image.RANGE.size > len(data):
            break
        front = data[at : at + image.RANGE.size]
        values = {name: image.TABLES.integer(front, x) for name, x in image.RANGE.fields.items()}
        for name, field in image.RANGE.fields.items():
            yield Span(
                at + field.offset, field.size, f"ranges[{index}].{name}", _number(values[name])
            )
        at += image.RANGE.size + values["len_data"]
    try:
        return image.read_image(data, format, variant)
    except InvalidInputError:
        return None


def _single(codec: Codec, data: bytes) -> Iterator[Span]:
    return _fields(codec, data[: codec.size], lambda offset: offset, "", "$", {})


def _record_at(
    memory: Memory, address: int, codec: Codec, path: str, meaning: str, keys: Keys
) -> Iterator[Span]:
    stored = memory.peek(address, codec.size)
    return _fields(codec, stored, lambda at: memory.locate(address + at), path, meaning, keys)


def _fields(
    codec: Codec, stored: bytes, locate: Locate, path: str, meaning: str, keys: Keys
) -> Iterator[Span]:
    values = codec.unpack(stored.ljust(codec.size, b"\0"))
    for name, field in codec.fields.items():
        offset, key = locate(field.offset), keys.get(name, name)
        if offset is None or field.offset + field.size > len(stored):
            return
        where = f"{path}.{name}".removeprefix(".")
        if name in values:
            decides = f"{meaning}.{key}" if key else None
            yield Span(offset, field.size, where, _number(values[name]), meaning=decides)
        else:
            yield Span(offset, field.size, where, role=_ROLES[name])


def _bytes_at(
    memory: Memory,
    address: int,
    size: int,
    path: str,
    role: Role = "field",
    meaning: str | None = None,
) -> Iterator[Span]:
    stored, offset = memory.peek(address, size), memory.locate(address)
    if offset is not None and stored:
        is_word = path == "CC_LIST" or path.startswith("tables")
        value = _number(memory.target.number(stored)) if is_word else _quoted(stored)
        yield Span(offset, len(stored), path, value, role, meaning)


def _number(value: int) -> str:
    return f"{value} ({value:#x})" if abs(value) > 0xFFFF else str(value)


def _quoted(text: bytes) -> str:
    return brief(text.removesuffix(b"\0")[:200].decode(errors="backslashreplace"), 100)
